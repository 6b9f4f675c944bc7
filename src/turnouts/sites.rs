//! Where each track lies, and which others lie near it.

use std::cmp::{Ordering, Reverse};
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::built::Built;
use super::fault::TurnoutFault;
use super::squares::{Moves, Square, Squares, squares_of};
use super::trace::{Approach, Trace};
use crate::limits::{MAX_TRACKS_TOUCHING, MAX_TURNOUT_TRACK_M};
use crate::track::{BareTrack, End, Table, TrackId, TrackKind, TrackPath, break_tie, distinct};

/// Tracks whose centre lines come this near have a say in one another's rails.
const TOUCH_M: f64 = 2.6;
/// Tracks further apart than this have no say in one another at all.
pub(super) const NEAR_M: f64 = 10.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Neighbour {
    pub(super) id: TrackId,
    pub(super) approach: Approach,
}

/// A visible plain track or switch.
#[derive(Clone, Debug)]
pub(super) struct Site {
    pub(super) track: BareTrack,
    pub(super) built: Built,
    pub(super) trace: Trace,
    pub(super) squares: SmallVec<[Square; 6]>,
    /// What sorts it among the others, duplicates aside.
    key: (bool, Reverse<u64>, [u64; 5]),
    /// In an order that follows from the tracks alone. Empty in a heap.
    pub(super) touching: SmallVec<[TrackId; 6]>,
    pub(super) is_crowded: bool,
    /// The sine of the largest angle at which a track touches it, in whole quarters.
    pub(super) steepness: u8,
}

/// Whether a track takes part in turnouts, or why it cannot.
pub(super) fn takes_part(track: &BareTrack) -> Result<bool, TurnoutFault> {
    let desc = &track.desc;
    let is_too_long = |path: &TrackPath| path.length_m() > MAX_TURNOUT_TRACK_M;
    match desc.visible && matches!(desc.kind, TrackKind::Plain | TrackKind::Switch) {
        true if track.paths.iter().any(is_too_long) => Err(TurnoutFault::TooLong),
        takes_part => Ok(takes_part),
    }
}

impl Site {
    fn new(track: &BareTrack) -> Self {
        let (trace, desc) = (Trace::of(track), &track.desc);
        let (start, end) = (desc.paths[0].start, desc.paths[0].end);
        Self {
            squares: squares_of(&trace, NEAR_M),
            trace,
            track: track.clone(),
            built: Built::default(),
            key: (
                desc.kind != TrackKind::Switch,
                Reverse(track.paths[0].length_m().to_bits()),
                [
                    start.x.to_bits(),
                    start.z.to_bits(),
                    end.x.to_bits(),
                    end.z.to_bits(),
                    desc.name_key,
                ],
            ),
            touching: SmallVec::new(),
            is_crowded: false,
            steepness: 0,
        }
    }
}

/// All the sites of a snapshot. Its copies share what they have in common.
#[derive(Clone, Debug, Default)]
pub(super) struct Sites {
    pub(super) table: Table<Site>,
    pub(super) squares: Squares,
}

impl Index<TrackId> for Sites {
    type Output = Site;

    fn index(&self, id: TrackId) -> &Site {
        self.get(id).expect("only sites are near one another")
    }
}

impl IndexMut<TrackId> for Sites {
    fn index_mut(&mut self, id: TrackId) -> &mut Site {
        let site = self.table.slot_mut(id.slot()).as_mut();
        Arc::make_mut(site.expect("only sites are near one another"))
    }
}

impl Sites {
    pub(super) fn get(&self, id: TrackId) -> Option<&Site> {
        let site = self.table.get(id.slot()).map(Arc::as_ref);
        site.filter(|site| site.track.id == id)
    }

    /// Switches come first, then the longer tracks. Only exact duplicates go by their ids.
    pub(super) fn order(&self, a: TrackId, b: TrackId) -> Ordering {
        let whole = |id: TrackId| (&*self[id].track.desc, id.end(End::P1));
        self[a].key.cmp(&self[b].key).then_with(|| match a == b {
            true => Ordering::Equal,
            false => break_tie(whole(a), whole(b)),
        })
    }

    /// Takes in the tracks that were settled anew or removed. Names the sites that have changed
    /// themselves, or in the tracks that touch them.
    pub(super) fn update(&mut self, settled: &[&BareTrack], removed: &[TrackId]) -> Vec<TrackId> {
        let changed = settled.iter().map(|track| track.id);
        let changed: FxHashSet<TrackId> = changed.chain(removed.iter().copied()).collect();
        let mut moves = Moves::default();
        for &id in &changed {
            if let Some(old) = self.get(id) {
                for &square in &old.squares {
                    moves.leave(square, old.trace.bounds);
                }
                self.table.replace(id.slot(), None);
            }
        }
        let mut unsure = Vec::new();
        for track in settled.iter().filter(|track| takes_part(track) == Ok(true)) {
            let site = Site::new(track);
            for &square in &site.squares {
                moves.enter(square, track.id, site.trace.bounds);
            }
            self.table.replace(track.id.slot(), Some(Arc::new(site)));
            unsure.push(track.id);
        }
        let has_changed = |id| changed.contains(&id);
        unsure.extend(self.squares.apply(moves, has_changed, TOUCH_M));

        let mut stirred = distinct(unsure);
        stirred.retain(|&id| {
            let found = self.within(id, TOUCH_M);
            let found = found.filter(|all| all.len() <= MAX_TRACKS_TOUCHING);
            let (before, is_crowded) = (&self[id], found.is_none());
            let others = || found.iter().flatten();
            let is_stirred = has_changed(id)
                || before.is_crowded != is_crowded
                || others().any(|other| has_changed(other.id))
                || before.touching.iter().any(|&other| has_changed(other));
            if is_stirred {
                let sines = others().map(|other| other.approach.steepness);
                let site = &mut self[id];
                site.touching = others().map(|other| other.id).collect();
                site.steepness = (4.0 * sines.fold(0.0, f64::max)) as u8;
                site.is_crowded = is_crowded;
            }
            is_stirred
        });
        stirred
    }

    /// The other tracks within a reach of one, in their order; `None` in a heap.
    pub(super) fn within(&self, id: TrackId, reach_m: f64) -> Option<Vec<Neighbour>> {
        let Site { trace, squares, .. } = &self[id];
        let others = self.squares.around(squares, trace.bounds, reach_m)?;
        let neighbour = |id| {
            let approach = trace.approach(&self[id].trace, reach_m, TOUCH_M)?;
            Some(Neighbour { id, approach })
        };
        let others = others.into_iter().filter(|&other| other != id);
        let mut near = Vec::with_capacity(16);
        near.extend(others.filter_map(neighbour));
        near.sort_unstable_by(|a, b| self.order(a.id, b.id));
        Some(near)
    }
}
