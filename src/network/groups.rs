//! Switch groups: switches that are joined directly take their lowest amounts together.
//!
//! No list of a group is kept. Each member knows the minimum, and an edit spreads only as far as
//! it changes that, or as it takes to find a member that still holds it.

use rustc_hash::FxHashSet;

use super::nodes::{Node, Nodes};
use super::stages::{Grouping, Membership, UNKNOWN};
use crate::track::{End, TrackId};
use crate::uneven::Amounts;

/// The paths of a switch that end this near a point decide the amounts there.
const SAME_POINT_M: f64 = 0.3;

fn input(nodes: &Nodes, node: &Node) -> Option<Membership> {
    if !node.is_switch() {
        return None;
    }
    let mut amounts = [0, 1].map(|path| node.desc.declared_amounts(path));
    let mut peers = [None; 4];
    for end in End::ALL {
        let Some((other, _)) = nodes.neighbour(node, end) else {
            continue;
        };
        if !other.is_switch() {
            let declared = other.desc.declared_amounts(0);
            let cap = |mm: f32| if mm > 0.0 { f32::INFINITY } else { 0.0 };
            let allowed = Amounts::new(cap(declared.up_mm), cap(declared.side_mm), 0.0);
            amounts = amounts.map(|amounts| amounts.min(allowed));
        } else if !node.desc.is_passive() {
            peers[end as usize] = Some(other.id);
        }
    }
    let [main, branch] = amounts;
    let own_mm = [main.up_mm, main.side_mm, branch.up_mm, branch.side_mm];
    Some(Membership { own_mm, peers })
}

/// One of the four minima, across all groups.
struct Minimum<'a> {
    nodes: &'a mut Nodes,
    index: usize,
}

impl Minimum<'_> {
    fn input(&self, id: TrackId) -> Membership {
        self.nodes[id].grouping.input.expect("a peer is a switch")
    }

    fn get(&self, id: TrackId) -> f32 {
        self.nodes[id].grouping.lowest_mm[self.index]
    }

    fn set(&mut self, id: TrackId, value_mm: f32) {
        self.nodes[id].grouping.lowest_mm[self.index] = value_mm;
    }

    /// Whether an edit took from a switch the minimum itself, or a link that it may have come by.
    fn is_in_doubt(&self, id: TrackId, before: Membership) -> bool {
        let kept = |peer| self.input(id).peers.contains(&Some(peer));
        before.own_mm[self.index] == self.get(id) || !before.peers().all(kept)
    }

    /// Looks outwards from a switch for one that holds its minimum. If there is none, all that
    /// shared the minimum forget it, and are returned.
    fn confirm(&mut self, from: TrackId, confirmed: &mut FxHashSet<TrackId>) -> Vec<TrackId> {
        let value_mm = self.get(from);
        let (mut members, mut seen) = (vec![from], FxHashSet::from_iter([from]));
        let mut next = 0;
        while let Some(&id) = members.get(next) {
            next += 1;
            let input = self.input(id);
            if input.own_mm[self.index] <= value_mm || confirmed.contains(&id) {
                confirmed.extend(members);
                return Vec::new();
            }
            let sharing = input.peers().filter(|&peer| self.get(peer) == value_mm);
            members.extend(sharing.filter(|&peer| seen.insert(peer)));
        }
        members.iter().for_each(|&id| self.set(id, UNKNOWN));
        members
    }

    /// Spreads from each of these switches the lowest value that it or a peer has, and adds those
    /// that it lowers to `touched`. The lowest goes first, so none is lowered twice.
    fn spread(&mut self, from: &[TrackId], touched: &mut Vec<TrackId>) {
        let offer = |&id: &TrackId| {
            let input = self.input(id);
            let of_peers = input.peers().map(|peer| self.get(peer));
            (of_peers.fold(input.own_mm[self.index], f32::min), id)
        };
        let mut pending: Vec<_> = from.iter().map(offer).collect();
        pending.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        while let Some((value_mm, id)) = pending.pop() {
            if value_mm < self.get(id) {
                self.set(id, value_mm);
                touched.push(id);
                pending.extend(self.input(id).peers().map(|peer| (value_mm, peer)));
            }
        }
    }
}

/// Brings the groups of these tracks up to date, and names the switches whose amounts changed.
pub(super) fn regroup(nodes: &mut Nodes, ids: &[TrackId]) -> Vec<TrackId> {
    let mut edited = Vec::new();
    for &id in ids {
        let input = input(nodes, &nodes[id]);
        let grouping = &mut nodes[id].grouping;
        if input.is_none() {
            *grouping = Grouping::default();
        } else if input != grouping.input {
            edited.push((id, std::mem::replace(&mut grouping.input, input)));
        }
    }

    let mut touched = Vec::new();
    for index in 0..4 {
        let mut minimum = Minimum { nodes, index };
        let (mut unsure, mut confirmed) = (Vec::new(), FxHashSet::default());
        for &(id, before) in &edited {
            unsure.push(id);
            if before.is_some_and(|before| minimum.is_in_doubt(id, before)) {
                unsure.extend(minimum.confirm(id, &mut confirmed));
            }
        }
        minimum.spread(&unsure, &mut touched);
    }
    touched.retain(|&id| {
        let grouping = &mut nodes[id].grouping;
        std::mem::replace(&mut grouping.settled_mm, grouping.lowest_mm) != grouping.lowest_mm
    });
    touched
}

/// A switch's amounts at one of its ends: the lowest of the paths that end there.
pub(super) fn amounts_at(switch: &Node, end: End) -> Amounts {
    let point = switch.shape.mouth(switch.speaker(end)).point;
    let near = |other: &End| switch.shape.mouth(*other).point.distance(point) <= SAME_POINT_M;
    let amounts = |end: End| switch.grouping.amounts(end.path());
    End::ALL
        .into_iter()
        .filter(near)
        .map(amounts)
        .fold(amounts(end), Amounts::min)
}
