//! Where each track lies, and which others lie near it.

use std::cmp::{Ordering, Reverse};
use std::ops::{Index, IndexMut};

use rustc_hash::FxHashSet;

use super::built::Built;
use super::fault::TurnoutFault;
use super::squares::{Moves, Square, Squares, squares_of};
use super::trace::{Approach, Trace};
use crate::limits::{MAX_TRACKS_TOUCHING, MAX_TURNOUT_TRACK_M};
use crate::track::{BareTrack, End, TrackId, TrackKind, TrackPath, break_tie, distinct};

/// Tracks whose centre lines come this near have a say in one another's rails.
const TOUCH_M: f64 = 2.6;
/// Tracks further apart than this have no say in one another at all.
pub(super) const NEAR_M: f64 = 10.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Neighbour {
    pub(super) id: TrackId,
    pub(super) approach: Approach,
}

impl Neighbour {
    pub(super) fn touches(&self) -> bool {
        self.approach.apart_m <= TOUCH_M
    }
}

/// A visible plain track or switch.
#[derive(Debug)]
pub(crate) struct Site {
    pub(super) track: BareTrack,
    pub(super) built: Built,
    pub(super) trace: Trace,
    squares: Vec<Square>,
    /// What sorts it among the others, duplicates aside.
    key: (bool, Reverse<u64>, [u64; 5]),
    /// In an order that follows from the tracks alone. Empty in a heap.
    pub(super) near: Vec<Neighbour>,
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
            near: Vec::new(),
            is_crowded: false,
            steepness: 0,
        }
    }
}

/// A track whose surroundings a commit has changed.
pub(super) struct Stirred {
    pub(super) id: TrackId,
    /// Whether it changed itself, or among the tracks that touch it.
    pub(super) is_touched: bool,
    /// The tracks that are or were near it, if it has become crowded or steep, or ceased to be.
    pub(super) witnesses: Vec<TrackId>,
}

#[derive(Debug, Default)]
pub(crate) struct Sites {
    by_slot: Vec<Option<Site>>,
    squares: Squares,
}

impl Index<TrackId> for Sites {
    type Output = Site;

    fn index(&self, id: TrackId) -> &Site {
        self.get(id).expect("only sites are near one another")
    }
}

impl IndexMut<TrackId> for Sites {
    fn index_mut(&mut self, id: TrackId) -> &mut Site {
        let site = self.by_slot[id.slot()].as_mut();
        site.expect("only sites are near one another")
    }
}

impl Sites {
    pub(super) fn get(&self, id: TrackId) -> Option<&Site> {
        let site = self.by_slot.get(id.slot())?.as_ref();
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

    /// Takes in the tracks that were settled anew or removed, and names the sites that they stir.
    pub(super) fn update(&mut self, settled: &[&BareTrack], removed: &[TrackId]) -> Vec<Stirred> {
        let changed = settled.iter().map(|track| track.id);
        let changed: FxHashSet<TrackId> = changed.chain(removed.iter().copied()).collect();
        let mut moves = Moves::default();
        for id in &changed {
            let slot = self.by_slot.get_mut(id.slot());
            if let Some(old) = slot.and_then(Option::take) {
                for square in old.squares {
                    moves.leave(square, old.trace.bounds);
                }
            }
        }
        let mut unsure = Vec::new();
        for track in settled {
            if takes_part(track) == Ok(true) {
                let (id, site) = (track.id, Site::new(track));
                for &square in &site.squares {
                    moves.enter(square, id, site.trace.bounds);
                }
                if self.by_slot.len() <= id.slot() {
                    self.by_slot.resize_with(id.slot() + 1, || None);
                }
                self.by_slot[id.slot()] = Some(site);
                unsure.push(id);
            }
        }
        let has_changed = |id| changed.contains(&id);
        unsure.extend(self.squares.apply(moves, has_changed, NEAR_M));

        let stir = |id: TrackId| {
            let near = self.look_around(id);
            let site = self.by_slot[id.slot()].as_mut()?;
            let was_crowded = std::mem::replace(&mut site.is_crowded, near.is_none());
            let before = std::mem::replace(&mut site.near, near.unwrap_or_default());
            let sines = site.near.iter().map(|other| other.approach.steepness);
            let steepness = (4.0 * sines.fold(0.0, f64::max)) as u8;
            let was_steep = std::mem::replace(&mut site.steepness, steepness);
            let is_new = has_changed(id) || was_crowded != site.is_crowded;
            let all = before.iter().chain(&site.near);
            let is_news =
                !has_changed(id) && (was_crowded, was_steep) != (site.is_crowded, steepness);
            let witnesses = all.clone().take_while(|_| is_news).map(|other| other.id);
            let witnesses = witnesses.filter(|&other| !has_changed(other)).collect();
            let mut causes = all.filter(|other| has_changed(other.id)).peekable();
            (is_new || causes.peek().is_some()).then(|| Stirred {
                id,
                is_touched: is_new || causes.any(Neighbour::touches),
                witnesses,
            })
        };
        distinct(unsure).into_iter().filter_map(stir).collect()
    }

    /// The tracks near one; `None` in a heap.
    fn look_around(&self, id: TrackId) -> Option<Vec<Neighbour>> {
        let Site { trace, squares, .. } = &self[id];
        let others = self.squares.around(squares, trace.bounds, NEAR_M)?;
        let neighbour = |id| {
            let approach = trace.approach(&self[id].trace, NEAR_M, TOUCH_M)?;
            Some(Neighbour { id, approach })
        };
        let others = others.into_iter().filter(|&other| other != id);
        let mut near: Vec<_> = others.filter_map(neighbour).collect();
        if near.iter().filter(|other| other.touches()).count() > MAX_TRACKS_TOUCHING {
            return None;
        }
        near.sort_unstable_by(|a, b| self.order(a.id, b.id));
        Some(near)
    }
}
