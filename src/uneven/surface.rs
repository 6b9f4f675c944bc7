//! Where the points and directions of a section go in each of eight rings.

use crate::simd::{Vec3x8, f32x8, prelude::*};

/// The track near one line along it, displaced or as designed, with a lane for each ring.
#[derive(Clone, Copy)]
pub(crate) struct Surface<S: Simd> {
    /// Where x = 0 goes.
    base: Vec3x8<S>,
    /// What each metre of x adds.
    across: Vec3x8<S>,
    /// How far each metre of x is lowered, out to the rails.
    cross_slope: f32x8<S>,
    /// Unit vectors at right angles to each other and to the way the surface runs.
    pub(crate) right: Vec3x8<S>,
    pub(crate) up: Vec3x8<S>,
}

impl<S: Simd> Surface<S> {
    #[inline(always)]
    pub(super) fn new(
        base: Vec3x8<S>,
        across: Vec3x8<S>,
        cross_slope: f32x8<S>,
        [sideways, forward]: [Vec3x8<S>; 2],
    ) -> Self {
        let up = sideways.cross(forward).normalize();
        Self {
            base,
            across,
            cross_slope,
            right: forward.cross(up).normalize(),
            up,
        }
    }

    /// The track as designed, with its centre at `base`.
    #[inline(always)]
    pub(crate) fn design(base: Vec3x8<S>, right: Vec3x8<S>, forward: Vec3x8<S>) -> Self {
        Self::new(
            base,
            right,
            f32x8::splat(base.x.simd, 0.0),
            [right, forward],
        )
    }

    /// Where a point of the section goes: `x` to the right of the centre, and `y` above it.
    #[inline(always)]
    pub(crate) fn point(&self, x: f32x8<S>, y: f32x8<S>, half_gauge: f32x8<S>) -> Vec3x8<S> {
        let mut point = self.base + self.across * x;
        point.y += y - self.cross_slope * x.max(-half_gauge).min(half_gauge);
        point
    }
}
