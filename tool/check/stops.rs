//! Buffer stops, which authors build from ramps, closed tracks and hidden pieces.
//!
//! One rule serves every finding: it is an error only on open line, where a train can get and run on.

use glam::DVec3;
use pathfinding::prelude::bfs_reach;
use rustc_hash::FxHashSet;

use super::linking::Linking;
use super::tip::Tip;

/// A stop has no more track than this, and no more with what is hidden behind it than that.
const MOST_M: f64 = 5.0;
const MOST_HIDDEN_M: f64 = 50.0;
/// Its pieces lie this near to each other, linked or not.
const BESIDE_M: f64 = 1.0;

/// The indices of the entries that are a buffer stop, or a part of one.
pub(super) struct Stops(FxHashSet<usize>);

impl Stops {
    /// Those are the tracks that no train is to pass, and any short run of linked track that has a
    /// ramp or such a track at hand.
    pub(super) fn new(linking: &Linking) -> Self {
        let tips = &linking.tips;
        let (closed, open): (Vec<usize>, Vec<usize>) = linking
            .firsts()
            .filter(|&first| tips[first].is_railway())
            .partition(|&first| tips[first].is_stop());
        let mut stops: FxHashSet<usize> = closed.iter().map(|&first| tips[first].index).collect();
        let neighbours = |&first: &usize| {
            let others = linking
                .of_same_track(first)
                .filter_map(|end| linking.links[end]);
            let others = others.filter(|&other| tips[other].is_railway() && !tips[other].is_stop());
            others.map(|other| linking.of_same_track(other).start)
        };
        let marks = |end: usize| {
            let around = linking
                .around(tips[end].point, DVec3::splat(BESIDE_M))
                .map(|at| tips[at]);
            around.filter(|tip| tip.is_railway() && (tip.is_stop() || tip.is_ramp()))
        };
        let mut seen = FxHashSet::default();
        for first in open {
            if seen.contains(&first) {
                continue;
            }
            let run: Vec<usize> = bfs_reach(first, neighbours).collect();
            let length_m = |counts: fn(Tip) -> bool| -> f64 {
                let counted = run
                    .iter()
                    .map(|&first| tips[first])
                    .filter(|&tip| counts(tip));
                counted.map(Tip::length_m).sum()
            };
            let all_m = length_m(|_| true);
            let is_hidden =
                all_m <= MOST_HIDDEN_M && length_m(|tip| tip.entry.desc.visible) <= MOST_M;
            let ends = run.iter().flat_map(|&first| linking.of_same_track(first));
            if is_hidden
                && ends
                    .flat_map(marks)
                    .any(|mark| all_m <= MOST_M || mark.entry.desc.visible)
            {
                stops.extend(run.iter().map(|&first| tips[first].index));
            }
            seen.extend(run);
        }
        Self(stops)
    }

    pub(super) fn has(&self, track: usize) -> bool {
        self.0.contains(&track)
    }
}
