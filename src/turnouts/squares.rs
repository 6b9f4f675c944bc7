//! Which tracks lie in each square of the plan.

use std::sync::Arc;

use imbl::GenericHashMap;
use imbl::shared_ptr::DefaultSharedPtr;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::trace::{BULGE_M, Bounds, Trace};
use crate::limits::MAX_TRACKS_IN_A_SQUARE;
use crate::track::TrackId;

const SQUARE_M: f64 = 64.0;

pub(super) type Square = (i32, i32);

/// The squares of a track. Two tracks within `reach_m` of one another have one in common.
pub(super) fn squares_of(trace: &Trace, reach_m: f64) -> SmallVec<[Square; 6]> {
    let margin_m = reach_m / 2.0 + BULGE_M;
    let squares = trace.spans.iter().flat_map(|span| {
        let Bounds([low, high]) = span.bounds;
        let [low, high] = [low - margin_m, high + margin_m].map(|at| (at / SQUARE_M).floor());
        let along_z = move |x| (low.y as i32..=high.y as i32).map(move |z| (x, z));
        (low.x as i32..=high.x as i32).flat_map(along_z)
    });
    let mut all = SmallVec::new();
    for square in squares {
        if !all.contains(&square) {
            all.push(square);
        }
    }
    all
}

/// The tracks that a commit takes out of the squares and puts into them.
#[derive(Default)]
pub(super) struct Moves(FxHashMap<Square, Stir>);

/// What becomes of one square.
struct Stir {
    /// Around all the tracks that leave or come.
    bounds: Bounds,
    coming: Vec<(TrackId, Bounds)>,
}

impl Moves {
    pub(super) fn leave(&mut self, square: Square, bounds: Bounds) {
        self.stir(square, bounds);
    }

    pub(super) fn enter(&mut self, square: Square, id: TrackId, bounds: Bounds) {
        self.stir(square, bounds).coming.push((id, bounds));
    }

    fn stir(&mut self, square: Square, bounds: Bounds) -> &mut Stir {
        let stir = self.0.entry(square).or_insert(Stir {
            bounds,
            coming: Vec::new(),
        });
        stir.bounds = stir.bounds.with(bounds);
        stir
    }
}

type Tracks = Arc<Vec<(TrackId, Bounds)>>;

#[derive(Clone, Debug, Default)]
pub(super) struct Squares(GenericHashMap<Square, Tracks, FxBuildHasher, DefaultSharedPtr>);

impl Squares {
    /// Makes the moves, and names at least the tracks whose surroundings they change.
    pub(super) fn apply(
        &mut self,
        moves: Moves,
        has_moved: impl Fn(TrackId) -> bool,
        reach_m: f64,
    ) -> Vec<TrackId> {
        let mut stirred = Vec::new();
        for (square, stir) in moves.0 {
            let mut tracks = Arc::unwrap_or_clone(self.0.remove(&square).unwrap_or_default());
            let was_heap = is_heap(&tracks);
            tracks.retain(|&(id, _)| !has_moved(id));
            let staying = tracks.len();
            tracks.extend(stir.coming);
            let is_stirred = |bounds: Bounds| match (was_heap, is_heap(&tracks)) {
                (false, false) => bounds.is_within(reach_m + 2.0 * BULGE_M, stir.bounds),
                (before, after) => before != after,
            };
            let found = tracks[..staying].iter().filter(|entry| is_stirred(entry.1));
            stirred.extend(found.map(|entry| entry.0));
            if !tracks.is_empty() {
                self.0.insert(square, Arc::new(tracks));
            }
        }
        stirred
    }

    /// All the tracks in some squares. One may come twice.
    pub(super) fn tracks_in(&self, squares: &[Square]) -> impl Iterator<Item = TrackId> {
        let lists = squares.iter().filter_map(|square| self.0.get(square));
        lists.flat_map(|tracks| tracks.iter().map(|entry| entry.0))
    }

    /// At least the tracks of these squares within reach of a box; `None` in a heap.
    pub(super) fn around(
        &self,
        squares: &[Square],
        bounds: Bounds,
        reach_m: f64,
    ) -> Option<Vec<TrackId>> {
        let mut found = Vec::with_capacity(64);
        for square in squares {
            let tracks = Some(&self.0[square]).filter(|tracks| !is_heap(tracks))?;
            let earlier = found.len();
            for &(id, other) in tracks.iter() {
                if other.is_within(reach_m + 2.0 * BULGE_M, bounds)
                    && !found[..earlier].contains(&id)
                {
                    found.push(id);
                }
            }
        }
        Some(found)
    }
}

fn is_heap<T>(tracks: &[T]) -> bool {
    tracks.len() > MAX_TRACKS_IN_A_SQUARE
}
