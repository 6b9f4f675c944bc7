//! One path as a pantograph meets it: how the room between rail and wire changes, step by step.

use std::ops::Range;

use super::wires::{HALF_WIDTH_M, Stance, Wires};
use maszyna_track::Result;
use maszyna_track::TrackPath;

/// Short enough to miss no more than about 0.1 mm of a gap at the deepest joint dips.
const STEP_M: f64 = 0.25;
/// So many steps share one search for spans.
const STEPS_A_SEARCH: usize = 64;

/// How much higher the pantograph must reach after one step.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) uneven_m: f64,
    pub(super) even_m: f64,
}

/// How much a span rises over the design rail for each metre.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Slope {
    pub(super) span: usize,
    pub(super) climb: f64,
}

#[derive(Clone)]
pub(super) struct Profile {
    pub(super) step_m: f64,
    /// For each step, how much the wire rises over the design rail: backwards and forwards.
    climbs_m: Vec<[f32; 2]>,
    /// For each sample, at both ends of every step, how far unevenness raises the rail.
    lifts_m: Vec<f32>,
    /// The span overhead, from each sample on at which it changes.
    spans: Vec<(usize, Option<usize>)>,
}

impl Profile {
    pub(super) fn new(path: &TrackPath, wires: &Wires) -> Result<Self> {
        let steps = ((path.length_m() / STEP_M).ceil() as usize).max(1);
        let mut profile = Self {
            step_m: path.length_m() / steps as f64,
            climbs_m: Vec::with_capacity(steps),
            lifts_m: Vec::with_capacity(steps + 1),
            spans: Vec::new(),
        };
        let (mut before, mut span_before): (Option<Stance>, _) = (None, None);
        let mut near = Vec::new();
        for sample in 0..=steps {
            let pose = path.pose(sample as f64 * profile.step_m);
            profile.lifts_m.push(pose.displacement.y as f32);
            if sample % STEPS_A_SEARCH == 0 {
                near = wires.near(pose.design_position, STEPS_A_SEARCH as f64 * profile.step_m)?;
            }
            let stance = (!near.is_empty()).then(|| Stance::new(&pose)).flatten();
            let lowest = stance.and_then(|stance| wires.lowest_over(&near, &stance, HALF_WIDTH_M));
            let span = lowest.map(|lowest| lowest.span);
            if sample > 0 {
                // Measuring both ends of a step against one span leaves out the jump to another.
                let climb_m = |span: Option<usize>| {
                    let height_m = |at: Option<Stance>| Some(wires.passage(span?, &at?).height_m);
                    Some(height_m(stance)? - height_m(before)?)
                };
                let new_m = climb_m(span).unwrap_or(0.0) as f32;
                // Where the span changes within the step, each direction gets the worse of the two.
                let old_m = if span == span_before {
                    new_m
                } else {
                    climb_m(span_before).unwrap_or(0.0) as f32
                };
                profile.climbs_m.push([-old_m.min(new_m), old_m.max(new_m)]);
            }
            if span != span_before {
                profile.spans.push((sample, span));
            }
            (before, span_before) = (stance, span);
        }
        Ok(profile)
    }

    /// Takes the unevenness afresh from the same design line.
    pub(super) fn resample(&mut self, path: &TrackPath) {
        for (lift_m, sample) in self.lifts_m.iter_mut().zip(0_u32..) {
            *lift_m = path.pose(f64::from(sample) * self.step_m).displacement.y as f32;
        }
    }

    pub(super) fn length_m(&self) -> f64 {
        self.step_m * self.climbs_m.len() as f64
    }

    pub(super) fn is_wired(&self) -> bool {
        !self.spans.is_empty()
    }

    pub(super) fn wire_at(&self, sample: usize) -> Option<usize> {
        let later = self.spans.partition_point(|&(first, _)| first <= sample);
        self.spans[later.checked_sub(1)?].1
    }

    /// The slope at each of some steps, counted as a train passes them, that lie under one span.
    pub(super) fn slopes(&self, steps: Range<usize>, forward: bool) -> impl Iterator<Item = Slope> {
        steps.filter_map(move |passed| {
            let at = self.sample_after(passed + usize::from(!forward), forward);
            let span = self
                .wire_at(at)
                .filter(|&span| self.wire_at(at + 1) == Some(span))?;
            let climb = f64::from(self.climbs_m[at][usize::from(forward)]) / self.step_m;
            Some(Slope { span, climb })
        })
    }

    pub(super) fn lift_m(&self, sample: usize) -> f64 {
        self.lifts_m[sample].into()
    }

    /// The sample that a train reaches after so many steps.
    pub(super) fn sample_after(&self, passed: usize, forward: bool) -> usize {
        if forward {
            passed
        } else {
            self.climbs_m.len() - passed
        }
    }

    #[inline]
    pub(super) fn steps(&self, forward: bool) -> impl Iterator<Item = Step> {
        let count = self.climbs_m.len();
        (0..count).map(move |passed| {
            let (at, sign) = if forward {
                (passed, 1.0)
            } else {
                (count - 1 - passed, -1.0)
            };
            let climb_m = f64::from(self.climbs_m[at][usize::from(forward)]);
            Step {
                uneven_m: climb_m + sign * (self.lift_m(at) - self.lift_m(at + 1)),
                even_m: climb_m,
            }
        })
    }
}
