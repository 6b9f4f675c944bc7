//! The order in which tracks lay their beams, and which of them an edit makes lay anew.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::pattern::Pattern;
use super::{Member, Other, lay};
use crate::network::nodes::Nodes;
use crate::network::turnouts::sites::{Neighbour, Sites};
use crate::network::{Settings, Snapshot, TrackId};

/// A track's place in the order. Those in steep crossings come first, as they have least choice.
#[derive(Clone, Copy)]
struct Turn<'a> {
    id: TrackId,
    sites: &'a Sites,
    nodes: &'a Nodes,
}

impl Ord for Turn<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        let steepness = |turn: &Self| Reverse(self.sites[turn.id].steepness);
        let by_steepness = steepness(self).cmp(&steepness(other));
        by_steepness.then_with(|| self.sites.order(self.nodes, self.id, other.id))
    }
}

impl PartialOrd for Turn<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Turn<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for Turn<'_> {}

/// Lays these tracks anew, and each later one beside a track whose beams have changed. A track sees
/// only the beams of earlier ones, so the result is that of laying them all.
pub(in crate::network::turnouts) fn relay(
    ids: Vec<TrackId>,
    sites: &Sites,
    nodes: &Nodes,
    tracks: &mut Snapshot,
    settings: Settings,
) {
    let turn_of = |id| Turn { id, sites, nodes };
    let mut queued: FxHashSet<TrackId> = ids.into_iter().collect();
    let mut queue: BinaryHeap<_> = queued.iter().map(|&id| Reverse(turn_of(id))).collect();
    while let Some(Reverse(turn)) = queue.pop() {
        let member = |id| {
            let (track, trace) = (tracks.live(id), &sites[id].trace);
            Pattern::of(track, settings).map(|pattern| Member {
                track,
                trace,
                pattern,
            })
        };
        let other = |neighbour: &Neighbour| {
            let member = member(neighbour.id)?;
            let laid = member.track.built.timbers.as_deref();
            Some(Other {
                member,
                apart_m: neighbour.approach.apart_m,
                laid: laid.filter(|_| turn_of(neighbour.id) < turn),
            })
        };
        let near = &sites[turn.id].near;
        let laid = member(turn.id)
            .map(|own| Arc::new(lay(own, &Vec::from_iter(near.iter().filter_map(other)))));
        if tracks.rebuild(turn.id, |built| built.timbers = laid) {
            for next in near.iter().map(|neighbour| turn_of(neighbour.id)) {
                if !queued.contains(&next.id) && turn < next {
                    queued.insert(next.id);
                    queue.push(Reverse(next));
                }
            }
        }
    }
}
