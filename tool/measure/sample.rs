//! What the recording car reads, and where.

use std::ops::Range;

use crate::railway::line::Line;

/// The distance between samples.
pub(crate) const STEP_M: f64 = 0.5;

/// What the car records at one place. Pairs are the left rail and the right, seen along the line.
#[derive(Clone, Copy)]
pub(crate) struct Sample {
    /// The index of the line's leg that it lies on.
    pub(crate) leg: u32,
    /// How far each rail lies above the middle of its chord.
    pub(crate) vertical_mm: [f32; 2],
    /// How far each rail lies to the right of the middle of its chord.
    pub(crate) horizontal_mm: [f32; 2],
    /// How much the cross level grows over the base.
    pub(crate) twist_mm: f32,
    /// How much wider the gauge is than designed.
    pub(crate) gauge_mm: f32,
    /// How much lower the right rail lies than the left, less the design's cant.
    pub(crate) cross_level_mm: f32,
    /// How much the gauge grows over a metre.
    pub(crate) gauge_gradient_mm: f32,
}

pub(super) fn sample_count(line: &Line) -> usize {
    (line.length_m / STEP_M + 1e-6) as usize + 1
}

/// The indices of the samples on a leg, with those at its ends. A leg between two samples has the
/// one before it.
pub(super) fn samples_of(line: &Line, leg: usize) -> Range<usize> {
    let leg = &line.legs[leg];
    let last =
        (((leg.start_m + leg.length_m) / STEP_M + 1e-6) as usize).min(sample_count(line) - 1);
    ((leg.start_m / STEP_M - 1e-6).ceil() as usize).min(last)..last + 1
}
