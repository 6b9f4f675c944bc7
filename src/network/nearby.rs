//! Which railway tracks pass near a point.
//!
//! A stack of grids, each with cells four times as wide as the one below. A track is listed in
//! the finest grid in which it touches at most four cells, so a long track costs no more than a
//! short one, and a look-up reads one cell of each grid.

use glam::{DVec2, DVec3, Vec3Swizzles};
use imbl::GenericHashMap;
use imbl::shared_ptr::DefaultSharedPtr;
use rustc_hash::FxBuildHasher;

use super::Track;
use crate::track::TrackId;

/// How far from its design line a track is found.
pub(crate) const REACH_M: f64 = 10.0;
const CELLS_M: [f64; 7] = [64.0, 256.0, 1024.0, 4096.0, 16_384.0, 65_536.0, 262_144.0];

type Cell = (usize, i32, i32);

fn cell_of(grid: usize, point: DVec2) -> Cell {
    let cell = (point / CELLS_M[grid]).floor();
    (grid, cell.x as i32, cell.y as i32)
}

/// The corners of the part of the plan in which a railway track is found.
fn bounds(track: &Track) -> Option<[DVec2; 2]> {
    let corners = track
        .paths()
        .iter()
        .flat_map(|path| path.line.curve.control_polygons().flatten())
        .map(DVec3::xz);
    let empty = [DVec2::INFINITY, DVec2::NEG_INFINITY];
    let [low, high] = corners.fold(empty, |[low, high], corner| {
        [low.min(corner), high.max(corner)]
    });
    // A joint can pull the line a little way out of its control points.
    let margin_m = REACH_M + 1.0;
    track
        .desc()
        .kind
        .is_rail()
        .then_some([low - margin_m, high + margin_m])
}

fn cells([low, high]: [DVec2; 2]) -> impl Iterator<Item = Cell> {
    let size_m = (high - low).max_element();
    let grid = CELLS_M
        .partition_point(|&cell_m| cell_m < size_m)
        .min(CELLS_M.len() - 1);
    let (low, high) = (cell_of(grid, low), cell_of(grid, high));
    (low.1..=high.1).flat_map(move |x| (low.2..=high.2).map(move |z| (grid, x, z)))
}

#[derive(Clone, Debug, Default)]
pub(super) struct Nearby {
    cells: GenericHashMap<Cell, Vec<(TrackId, [DVec2; 2])>, FxBuildHasher, DefaultSharedPtr>,
}

impl Nearby {
    pub(super) fn replace(&mut self, old: Option<&Track>, new: Option<&Track>) {
        let [old, new] =
            [old, new].map(|track| track.and_then(|track| Some((track.id(), bounds(track)?))));
        if old == new {
            return;
        }
        if let Some((id, bounds)) = old {
            for cell in cells(bounds) {
                let entries = self.cells.entry(cell).or_default();
                entries.retain(|entry| entry.0 != id);
                if entries.is_empty() {
                    self.cells.remove(&cell);
                }
            }
        }
        if let Some(entry) = new {
            for cell in cells(entry.1) {
                self.cells.entry(cell).or_default().push(entry);
            }
        }
    }

    /// At least the tracks within [`REACH_M`] of a point, in no particular order.
    pub(super) fn around(&self, point: DVec3) -> impl Iterator<Item = TrackId> {
        let point = point.xz();
        let lists =
            (0..CELLS_M.len()).filter_map(move |grid| self.cells.get(&cell_of(grid, point)));
        let inside = lists
            .flatten()
            .filter(move |(_, [low, high])| point.clamp(*low, *high) == point);
        inside.map(|(id, _)| *id)
    }
}
