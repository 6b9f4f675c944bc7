//! Where sleepers lie.

use crate::network::{Track, TrackPath};

/// Copies of a model at even steps along a path.
pub(crate) struct Row<'a> {
    pub(crate) path: &'a TrackPath,
    pub(crate) first_m: f64,
    pub(crate) step_m: f64,
    pub(crate) count: usize,
    /// Of the model: to the left, forwards and up.
    pub(crate) offset_m: [f32; 3],
}

/// A track's sleepers, which start afresh on each of its paths.
pub(crate) fn rows(track: &Track) -> impl Iterator<Item = Row<'_>> {
    let paths = track.paths().iter();
    paths.filter_map(|path| {
        let sleepers = track
            .desc()
            .sleepers
            .filter(|_| path.line.curve.has_length())?;
        let step_m = f64::from(sleepers.step_m);
        let first_m = step_m.min(path.length_m()) / 2.0;
        Some(Row {
            path,
            first_m,
            step_m,
            count: ((path.length_m() - first_m) / step_m).ceil() as usize,
            offset_m: sleepers.offset_m,
        })
    })
}
