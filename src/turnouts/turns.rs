//! The order in which tracks lay their beams, and which of them an edit makes lay anew.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::sites::{NEAR_M, Neighbour, Site, Sites};
use super::timbers::{FURTHEST_M, Member, Other, Pattern, Timbers, lay};
use crate::track::{Settings, TrackId};

const _: () = assert!(2.0 * FURTHEST_M < NEAR_M);

/// A track's place in the order. Those in steep crossings come first, as they have least choice.
#[derive(Clone, Copy)]
struct Turn<'a> {
    id: TrackId,
    sites: &'a Sites,
}

impl Ord for Turn<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        let steepness = |turn: &Self| Reverse(self.sites[turn.id].steepness);
        let by_steepness = steepness(self).cmp(&steepness(other));
        by_steepness.then_with(|| self.sites.order(self.id, other.id))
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
/// only the beams of earlier ones, so the result is that of laying them all. Names those whose beams changed.
pub(super) fn relay(ids: Vec<TrackId>, sites: &mut Sites, settings: Settings) -> Vec<TrackId> {
    let mut relaid: FxHashMap<TrackId, Option<Arc<Timbers>>> = FxHashMap::default();
    let turn_of = |id| Turn { id, sites };
    let mut queued: FxHashSet<TrackId> = ids.into_iter().collect();
    let mut queue: BinaryHeap<_> = queued.iter().map(|&id| Reverse(turn_of(id))).collect();
    while let Some(Reverse(turn)) = queue.pop() {
        let member = |id| {
            let Site {
                track,
                trace,
                built,
                ..
            } = &sites[id];
            let pattern = Pattern::of(track, settings).filter(|_| built.may_have_timbers())?;
            Some(Member {
                track,
                trace,
                pattern,
            })
        };
        let other = |neighbour: &Neighbour| {
            let laid = relaid
                .get(&neighbour.id)
                .unwrap_or(&sites[neighbour.id].built.timbers);
            Some(Other {
                member: member(neighbour.id)?,
                apart_m: neighbour.approach.apart_m,
                laid: laid.as_deref().filter(|_| turn_of(neighbour.id) < turn),
            })
        };
        let Site { near, built, .. } = &sites[turn.id];
        let laid = member(turn.id)
            .map(|own| Arc::new(lay(own, &Vec::from_iter(near.iter().filter_map(other)))));
        if laid != built.timbers {
            relaid.insert(turn.id, laid);
            for next in near.iter().map(|neighbour| turn_of(neighbour.id)) {
                if !queued.contains(&next.id) && turn < next {
                    queued.insert(next.id);
                    queue.push(Reverse(next));
                }
            }
        }
    }
    drop(queue);
    let keep = |(id, laid)| {
        sites[id].built.timbers = laid;
        id
    };
    relaid.into_iter().map(keep).collect()
}
