//! One way in short steps, and the wire that a collector is under after each.

use maszyna_track::scenery::TrackEntry;
use maszyna_track::{Track, TrackPath};

use super::wires::{Passage, Stance, Wires};
use crate::railway::way::RAMP_SLOPE;
use crate::support::failure::Outcome;

/// Short enough to miss no more than about 0.1 mm of a gap at the deepest joint dips.
const STEP_M: f64 = 0.25;
/// So many steps share one search for spans.
const STEPS_A_SEARCH: usize = 64;

/// Whether trains take current on a path. With `overhead` they coast, and none climbs a ramp.
pub(super) fn draws_current(entry: &TrackEntry, path: &TrackPath) -> bool {
    let [start, .., end] = path.outline().controls;
    let is_ramp = (end.y - start.y).abs() > RAMP_SLOPE * path.length_m();
    entry.overhead.is_none_or(|value| value < 0.0) && !is_ramp
}

/// Whether trains take current from a wire on any part of a track.
pub(crate) fn is_wired(wires: &Wires, entry: &TrackEntry, track: &Track) -> Outcome<bool> {
    for path in track
        .paths()
        .iter()
        .filter(|path| draws_current(entry, path))
    {
        let steps = Steps::along(path, true);
        let mut walk = Walk::new(wires, path, steps, 0, None);
        for _ in 0..steps.count {
            if walk.advance()?.is_some() {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// A way's steps. Both directions of a path share their places.
#[derive(Clone, Copy)]
pub(super) struct Steps {
    pub(super) count: usize,
    pub(super) length_m: f64,
    forward: bool,
}

impl Steps {
    pub(super) fn along(path: &TrackPath, forward: bool) -> Self {
        let count = ((path.length_m() / STEP_M).ceil() as usize).max(1);
        Self {
            count,
            length_m: path.length_m() / count as f64,
            forward,
        }
    }

    /// The place after so many steps, counted from the path's start.
    pub(super) fn place(self, passed: usize) -> usize {
        if self.forward {
            passed
        } else {
            self.count - passed
        }
    }

    pub(super) fn s_m(self, passed: usize) -> f64 {
        self.place(passed) as f64 * self.length_m
    }
}

pub(super) struct Walk<'a> {
    wires: &'a Wires,
    path: &'a TrackPath,
    steps: Steps,
    passed: usize,
    /// The spans that can be overhead, for so many more steps.
    near: (Vec<usize>, usize),
    /// The wire that the collector is under.
    pub(super) wire: Option<Passage>,
}

impl<'a> Walk<'a> {
    /// Starts after so many steps, under a span.
    pub(super) fn new(
        wires: &'a Wires,
        path: &'a TrackPath,
        steps: Steps,
        passed: usize,
        span: Option<usize>,
    ) -> Self {
        let mut walk = Self {
            wires,
            path,
            steps,
            passed,
            near: (Vec::new(), 0),
            wire: None,
        };
        walk.wire = span.and_then(|span| wires.passage(span, &walk.stance()));
        walk
    }

    pub(super) fn stance(&self) -> Stance {
        Stance::new(&self.path.pose(self.steps.s_m(self.passed)))
    }

    /// Takes a step. Returns how much higher the collector must reach, if it is then under a wire.
    pub(super) fn advance(&mut self) -> Outcome<Option<f64>> {
        if self.near.1 == 0 {
            let place = self.path.point(self.steps.s_m(self.passed));
            let reach_m = STEPS_A_SEARCH as f64 * self.steps.length_m;
            self.near = (self.wires.near(place, reach_m)?, STEPS_A_SEARCH);
        }
        self.near.1 -= 1;
        self.passed += 1;
        let before = self.wire;
        if before.is_some() || !self.near.0.is_empty() {
            self.wire = self.wires.taken(&self.near.0, &self.stance(), before);
        }
        Ok((self.wire).map(|now| now.met_m() - before.unwrap_or(now).met_m()))
    }
}
