//! Which ends the grading script takes as joined. Only `--compat` goes by these.

use glam::DVec2;
use rustc_hash::FxHashMap;

use crate::railway::way::Way;

/// Ends this close in x and in z are joined, whatever their heights.
const JOINED_M: f64 = 0.3;

/// The ends in each square metre, in reading order.
pub(super) struct ScriptJoints(FxHashMap<[i32; 2], Vec<(Way, DVec2)>>);

impl ScriptJoints {
    pub(super) fn new(ends: impl Iterator<Item = (Way, DVec2)>) -> Self {
        let mut squares = FxHashMap::<_, Vec<_>>::default();
        ends.for_each(|end| squares.entry(square_of(end.1)).or_default().push(end));
        Self(squares)
    }

    /// Which speed reaches a track first depends on their order: by square, then as read.
    pub(super) fn at(&self, position: DVec2) -> Vec<Way> {
        let (low, high) = (square_of(position - 0.5), square_of(position + 0.5));
        let squares = (low[0]..=high[0]).flat_map(|x| (low[1]..=high[1]).map(move |z| [x, z]));
        let near = squares.filter_map(|square| self.0.get(&square)).flatten();
        let joined = near.filter(|end| (end.1 - position).abs().max_element() <= JOINED_M);
        joined.map(|end| end.0).collect()
    }
}

fn square_of(position: DVec2) -> [i32; 2] {
    position.to_array().map(|m| m.round_ties_even() as i32)
}
