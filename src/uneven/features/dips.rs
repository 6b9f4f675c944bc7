//! Dips at the rail joints.

use std::f64::consts::PI;

use super::shape::{Bump, Offset, Stretch};
use crate::simd::ROUNDER;
use crate::uneven::fade::Envelope;

/// How far a dip reaches on each side of its joint.
const REACH_M: f64 = 3.0;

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
    fn past_nearest_m(self, s_m: f64) -> f64 {
        self.sign * from_nearest_m(self.origin_m + self.sign * s_m, self.spacing_m)
    }

    /// The dip at a distance along the path, from the faded depth there and its slope.
    #[inline(always)]
    pub(super) fn offset(self, s_m: f64, [depth_m, depth_slope]: [f64; 2]) -> [Offset; 2] {
        let (share, share_slope) = share(self.past_nearest_m(s_m));
        [depth_m * share, depth_slope * share + depth_m * share_slope].map(Offset::down)
    }

    pub(super) fn bump(depth: Envelope) -> Bump {
        let k = PI / REACH_M;
        Bump {
            slope: depth.peak * k / 2.0 + depth.slope,
            bend_per_m: depth.peak * k * k / 2.0 + depth.slope * k + depth.bend,
            height_m: depth.peak,
        }
    }

    /// A dip is two stretches, which meet on its joint.
    pub(super) fn stretch(self, s_m: f64) -> Stretch {
        let past_m = self.past_nearest_m(s_m);
        let marks_m = [-REACH_M, 0.0, REACH_M, self.spacing_m - REACH_M];
        let mark_m = marks_m.into_iter().find(|&mark_m| mark_m > past_m);
        Stretch {
            inside: past_m.abs() < REACH_M,
            end_m: mark_m.map_or(f64::INFINITY, |mark_m| s_m + mark_m - past_m),
        }
    }
}
