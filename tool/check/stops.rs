//! Buffer stops, which authors build from ramps, closed tracks and hidden pieces.
//!
//! One rule serves every finding: it is an error only on open line, where a train can get and run on.

use glam::DVec3;
use maszyna_track::Scenery;
use pathfinding::prelude::{bfs_reach, dijkstra_reach};
use rustc_hash::{FxHashMap, FxHashSet};

use super::linking::{Linking, STEP_M};
use super::tip::Tip;
use crate::railway::route::micrometres;

/// A stop reaches this far along the line, and so far with what lies behind it.
const MOST_M: f64 = 5.0;
const MOST_BEHIND_M: f64 = 50.0;
/// Its pieces lie this near to each other, linked or not.
const BESIDE_M: f64 = 1.0;

/// The indices of the entries that are a buffer stop, or a part of one.
pub(super) struct Stops(FxHashSet<usize>);

impl Stops {
    /// Those are the ramps and closed tracks that end a line, the track next to them, and what lies behind.
    pub(super) fn new(scenery: &Scenery, linking: &Linking) -> Self {
        let (layout, tips) = (Layout::new(linking), &linking.tips);
        let named: FxHashSet<&str> = scenery
            .event_tracks()
            .iter()
            .map(|target| &*target.name)
            .collect();
        // A ramp or a slow piece between two lines ends neither, nor does one that an event may open.
        let ends_line = |&first: &usize| {
            let entry = tips[first].entry;
            let is_shut = entry.velocity_kmh == Some(0.0) && !named.contains(&*entry.name);
            let least_m = if tips[first].is_stop() {
                MOST_BEHIND_M
            } else {
                MOST_M
            };
            is_shut
                || tips[first].has_no_rails()
                || !layout
                    .ends(first)
                    .all(|end| layout.has_line_at(end, least_m))
        };
        let marks = layout.firsts().filter(|&first| is_mark(tips[first]));
        let marks: FxHashSet<usize> = marks.filter(ends_line).collect();
        let marks_at = |end| {
            layout
                .beside(end)
                .map(|at| layout.first(at))
                .filter(|first| marks.contains(first))
        };
        let mut stops = marks.clone();
        stops.extend(layout.next_to(&marks));
        for run in layout
            .runs
            .iter()
            .filter(|run| layout.run_m[&run[0]] <= MOST_BEHIND_M)
        {
            let ends = || run.iter().flat_map(|&first| layout.ends(first));
            let is_hidden = layout.length_m(run, |tip| tip.entry.desc.visible) <= MOST_M
                && ends()
                    .flat_map(marks_at)
                    .any(|mark| tips[mark].entry.desc.visible);
            let is_behind = ends().flat_map(marks_at).any(|mark| {
                layout
                    .ends(mark)
                    .any(|end| layout.has_line_at(end, MOST_BEHIND_M))
            }) && !ends()
                .any(|end| linking.links[end].is_none() && layout.has_line_at(end, MOST_BEHIND_M));
            stops.extend(run.iter().filter(|_| is_hidden || is_behind));
        }
        Self(stops.into_iter().map(|first| tips[first].index).collect())
    }

    pub(super) fn has(&self, track: usize) -> bool {
        self.0.contains(&track)
    }
}

fn is_mark(tip: Tip) -> bool {
    tip.is_stop() || tip.is_ramp()
}

/// The railway, cut at every ramp and closed track. A track is known by its first tip.
struct Layout<'a> {
    linking: &'a Linking<'a>,
    /// The tracks that stay linked to each other.
    runs: Vec<Vec<usize>>,
    /// For each of their tracks, the length of its run.
    run_m: FxHashMap<usize, f64>,
}

impl<'a> Layout<'a> {
    fn new(linking: &'a Linking) -> Self {
        let mut layout = Self {
            linking,
            runs: Vec::new(),
            run_m: FxHashMap::default(),
        };
        for first in linking.firsts() {
            if layout.is_open(first) && !layout.run_m.contains_key(&first) {
                let run: Vec<usize> = bfs_reach(first, |&first| layout.linked(first)).collect();
                let run_m = layout.length_m(&run, |_| true);
                layout.run_m.extend(run.iter().map(|&first| (first, run_m)));
                layout.runs.push(run);
            }
        }
        layout
    }

    fn firsts(&self) -> impl Iterator<Item = usize> {
        self.linking
            .firsts()
            .filter(|&first| self.linking.tips[first].is_railway())
    }

    fn first(&self, tip: usize) -> usize {
        self.ends(tip).start
    }

    fn ends(&self, tip: usize) -> std::ops::Range<usize> {
        self.linking.of_same_track(tip)
    }

    fn is_open(&self, tip: usize) -> bool {
        let tip = self.linking.tips[self.first(tip)];
        tip.is_railway() && !is_mark(tip)
    }

    fn linked(&self, first: usize) -> impl Iterator<Item = usize> + use<'_, 'a> {
        let others = self.ends(first).filter_map(|end| self.linking.links[end]);
        others
            .filter(|&other| self.is_open(other))
            .map(|other| self.first(other))
    }

    fn beside(&self, end: usize) -> impl Iterator<Item = usize> {
        self.linking
            .around(self.linking.tips[end].point, DVec3::splat(BESIDE_M))
    }

    /// Whether more track than this leads on from an end, linked or not.
    fn has_line_at(&self, end: usize, least_m: f64) -> bool {
        let (tips, reach_m) = (&self.linking.tips, DVec3::new(BESIDE_M, STEP_M, BESIDE_M));
        self.linking.around(tips[end].point, reach_m).any(|other| {
            let run_m = self.run_m.get(&self.first(other));
            run_m.is_some_and(|&m| m > least_m) && tips[other].faces(tips[end])
        })
    }

    fn length_m(&self, run: &[usize], counts: fn(Tip) -> bool) -> f64 {
        let tips = run.iter().map(|&first| self.linking.tips[first]);
        tips.filter(|&tip| counts(tip)).map(Tip::length_m).sum()
    }

    /// The tracks that lie wholly within [`MOST_M`] of one of these, along the links.
    fn next_to(&self, marks: &FxHashSet<usize>) -> Vec<usize> {
        let onward = |from: &Option<usize>| {
            let next: Vec<usize> = match *from {
                Some(first) => self.linked(first).collect(),
                None => {
                    let ends = marks.iter().flat_map(|&mark| self.ends(mark));
                    let near = ends.flat_map(|end| self.beside(end));
                    near.filter(|&tip| self.is_open(tip))
                        .map(|tip| self.first(tip))
                        .collect()
                }
            };
            let length = |first: usize| micrometres(self.linking.tips[first].length_m());
            next.into_iter()
                .map(move |first| (Some(first), length(first)))
        };
        let reached = dijkstra_reach(&None, onward);
        let near = reached.take_while(|reached| reached.total_cost <= micrometres(MOST_M));
        near.filter_map(|reached| reached.node).collect()
    }
}
