//! Switch groups: switches that are joined directly take their lowest amounts together.

use rustc_hash::FxHashSet;

use super::nodes::{Node, Nodes};
use super::{End, TrackId};
use crate::uneven::Amounts;

/// The paths of a switch that end this near a point decide the amounts there.
const SAME_POINT_M: f64 = 0.3;

/// What one switch brings to its group. While it stays the same, the group is not walked.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Input {
    /// Its declared amounts, less the components that a plain neighbour lacks.
    amounts: [Amounts; 2],
    peers: [Option<TrackId>; 4],
}

#[derive(Debug, Default)]
pub(super) struct Grouping {
    input: Option<Input>,
    /// The group's amounts for each path.
    pub(super) amounts: [Amounts; 2],
}

fn input(nodes: &Nodes, node: &Node) -> Option<Input> {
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
    Some(Input { amounts, peers })
}

/// Brings the groups of these tracks up to date, and names the switches whose amounts changed.
pub(super) fn regroup(nodes: &mut Nodes, ids: &[TrackId]) -> Vec<TrackId> {
    let (mut seeds, mut relinked) = (Vec::new(), false);
    for &id in ids {
        let input = input(nodes, &nodes[id]);
        let before = std::mem::replace(&mut nodes[id].grouping.input, input);
        if before != input {
            relinked |= before.map(|input| input.peers) != input.map(|input| input.peers);
            seeds.extend(input.map(|_| id));
        }
    }

    // After a change to one value alone, no other member can be below the group's amounts. So
    // finding those amounts again shows that they stand.
    let may_stop_early = seeds.len() == 1 && !relinked;
    let (mut seen, mut changed) = (FxHashSet::default(), Vec::new());
    for seed in seeds {
        if !seen.insert(seed) {
            continue;
        }
        let mut members = vec![seed];
        let mut lowest = [Amounts::new(f32::INFINITY, f32::INFINITY, 0.0); 2];
        let mut next = 0;
        while let Some(&id) = members.get(next) {
            next += 1;
            let input = nodes[id].grouping.input.expect("a peer is a switch");
            lowest = [0, 1].map(|path| lowest[path].min(input.amounts[path]));
            if may_stop_early && lowest == nodes[seed].grouping.amounts {
                return changed;
            }
            members.extend(
                input
                    .peers
                    .into_iter()
                    .flatten()
                    .filter(|&peer| seen.insert(peer)),
            );
        }
        members.retain(|&id| std::mem::replace(&mut nodes[id].grouping.amounts, lowest) != lowest);
        changed.append(&mut members);
    }
    changed
}

/// A switch's amounts at one of its ends: the lowest of the paths that end there.
pub(super) fn amounts_at(switch: &Node, end: End) -> Amounts {
    let point = switch.shape.mouth(switch.speaker(end)).point;
    let near = |other: &End| switch.shape.mouth(*other).point.distance(point) <= SAME_POINT_M;
    let amounts = |end: End| switch.grouping.amounts[end.path()];
    End::ALL
        .into_iter()
        .filter(near)
        .map(amounts)
        .fold(amounts(end), Amounts::min)
}
