//! Tracks lay their beams in turns, and each sees those of the earlier ones near it.
//!
//! Nothing is laid until it is asked for. The earlier tracks around it are then laid first, so the
//! result is that of laying all the tracks in order.

use std::cmp::Reverse;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use imbl::GenericHashMap;
use imbl::shared_ptr::DefaultSharedPtr;
use rustc_hash::FxBuildHasher;

use super::sites::{NEAR_M, Neighbour, Sites};
use super::timbers::{FURTHEST_M, Member, Other, Pattern, Timbers, lay};
use crate::track::{Settings, TrackId};

const _: () = assert!(2.0 * FURTHEST_M < NEAR_M);

/// A track that has had its turn, and the later ones that may have seen its beams.
#[derive(Clone, Debug)]
struct Turn {
    laid: Arc<Timbers>,
    later: Arc<[TrackId]>,
}

type Taken = GenericHashMap<TrackId, Turn, FxBuildHasher, DefaultSharedPtr>;

/// The turns that were taken so far. With each, it has all the earlier ones near it. The lock is never
/// held while beams are laid, so two threads may both lay a track, to the same result.
#[derive(Debug, Default)]
pub(super) struct Turns(Mutex<Taken>);

/// `None` for a track that lays no beams.
fn member(sites: &Sites, settings: Settings, id: TrackId) -> Option<Member<'_>> {
    let site = sites.get(id).filter(|site| site.built.has_timbers)?;
    Some(Member {
        track: &site.track,
        trace: &site.trace,
        pattern: Pattern::of(&site.track, settings)?,
    })
}

/// A track that waits for the earlier ones near it.
struct Waiting<'a> {
    own: Member<'a>,
    /// Each with whether it is earlier.
    near: Vec<(Other<'a>, bool)>,
    /// What the first few of those have laid, as far as it has seen.
    seen: Vec<Option<Arc<Timbers>>>,
}

impl<'a> Waiting<'a> {
    /// Tracks in steep crossings come first, as they have least choice.
    fn new(sites: &'a Sites, settings: Settings, own: Member<'a>) -> Self {
        let (own_id, steepness) = (own.track.id, |id: TrackId| Reverse(sites[id].steepness));
        let other = |Neighbour { id, approach }| {
            let other = Other {
                member: member(sites, settings, id)?,
                apart_m: approach.apart_m,
                laid: None,
            };
            let order = steepness(id).cmp(&steepness(own_id));
            Some((other, order.then_with(|| sites.order(id, own_id)).is_lt()))
        };
        let near = sites.within(own_id, NEAR_M).into_iter().flatten();
        Self {
            own,
            near: near.filter_map(other).collect(),
            seen: Vec::new(),
        }
    }

    fn take_turn(self) -> Turn {
        let later = self.near.iter().filter(|(_, is_earlier)| !is_earlier);
        let later = later.map(|(other, _)| other.member.track.id).collect();
        let near = self.near.into_iter().zip(&self.seen);
        let near = near.map(|((other, _), laid)| Other {
            laid: laid.as_deref(),
            ..other
        });
        let laid = Arc::new(lay(self.own, &Vec::from_iter(near)));
        Turn { laid, later }
    }
}

impl Turns {
    fn taken(&self) -> MutexGuard<'_, Taken> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn timbers(
        &self,
        sites: &Sites,
        settings: Settings,
        id: TrackId,
    ) -> Option<Arc<Timbers>> {
        let known = |id| self.taken().get(&id).map(|turn| turn.laid.clone());
        let own = member(sites, settings, id)?;
        // A line of tracks can make this as deep as it is long, so it is no recursion.
        let mut stack = Vec::from_iter(
            known(id)
                .is_none()
                .then(|| Waiting::new(sites, settings, own)),
        );
        while let Some(mut waiting) = stack.pop() {
            let Some(&(Other { member, .. }, is_earlier)) = waiting.near.get(waiting.seen.len())
            else {
                let (id, turn) = (waiting.own.track.id, waiting.take_turn());
                self.taken().insert(id, turn);
                continue;
            };
            let first = match is_earlier.then(|| known(member.track.id)) {
                Some(None) => Some(Waiting::new(sites, settings, member)),
                laid => {
                    waiting.seen.push(laid.flatten());
                    None
                }
            };
            stack.push(waiting);
            stack.extend(first);
        }
        known(id)
    }

    /// A copy that forgets these tracks' turns, and all that have seen them.
    pub(super) fn without(&self, ids: impl Iterator<Item = TrackId>) -> Self {
        let mut taken = self.taken().clone();
        let mut stale = Vec::from_iter(ids.take_while(|_| !taken.is_empty()));
        while let Some(id) = stale.pop() {
            stale.extend(taken.remove(&id).iter().flat_map(|turn| turn.later.iter()));
        }
        Self(Mutex::new(taken))
    }
}
