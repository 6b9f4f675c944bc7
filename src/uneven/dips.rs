//! Dips at the rail joints.

use std::f64::consts::PI;

use crate::simd::ROUNDER;

/// How far a dip reaches on each side of its joint.
pub(crate) const REACH_M: f64 = 3.0;

/// Whether joints this far apart have dips: closer ones would run into one another.
pub(crate) fn fit_between(spacing_m: f32) -> bool {
    f64::from(spacing_m) > 2.0 * REACH_M
}

/// The signed distance from the nearest joint, at a distance along a run.
#[inline(always)]
fn from_nearest_m(run_m: f64, spacing_m: f64) -> f64 {
    run_m - spacing_m * ((run_m * (1.0 / spacing_m) + ROUNDER) - ROUNDER)
}

/// The distance since the last joint, from 0 up to but not including the spacing.
#[inline(always)]
pub(crate) fn phase_m(run_m: f64, spacing_m: f64) -> f64 {
    let past_m = from_nearest_m(run_m, spacing_m);
    let phase_m = past_m + if past_m < 0.0 { spacing_m } else { 0.0 };
    // Rounding can leave it on the far side of a joint.
    if (0.0..spacing_m).contains(&phase_m) {
        phase_m
    } else {
        0.0
    }
}

/// The share of a dip's depth at a signed distance from its joint, and the share's slope.
#[inline(always)]
pub(crate) fn share(from_joint_m: f64) -> (f64, f64) {
    const RADIANS_PER_M: f64 = PI / (2.0 * REACH_M);
    if from_joint_m.abs() >= REACH_M {
        return (0.0, 0.0);
    }
    // Taylor's series, good to 1e-8 over a quarter turn.
    let x = RADIANS_PER_M * from_joint_m;
    let x2 = x * x;
    let x4 = x2 * x2;
    let cos = (1.0 - x2 * 0.5)
        + x4 * (1.0 / 24.0 - x2 * (1.0 / 720.0))
        + x4 * x4 * (1.0 / 40_320.0 - x2 * (1.0 / 3_628_800.0) + x4 * (1.0 / 479_001_600.0));
    let sin = x * (1.0 - x2 * (1.0 / 6.0) + x4 * (1.0 / 120.0 - x2 * (1.0 / 5040.0)));
    (cos * cos, -2.0 * RADIANS_PER_M * sin * cos)
}

/// Where the joints of a run of tracks fall on one of its paths.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Joints {
    pub(crate) spacing_m: f64,
    /// Distance along the run at the start of the path.
    pub(crate) origin_m: f64,
    /// 1 if the path goes the way of the run, else -1.
    pub(crate) sign: f64,
}

impl Joints {
    #[inline(always)]
    pub(crate) fn phase_m(self, s_m: f64) -> f64 {
        phase_m(self.origin_m + self.sign * s_m, self.spacing_m)
    }

    /// The signed distance along the path from the nearest joint.
    #[inline(always)]
    pub(crate) fn past_nearest_m(self, s_m: f64) -> f64 {
        self.sign * from_nearest_m(self.origin_m + self.sign * s_m, self.spacing_m)
    }
}
