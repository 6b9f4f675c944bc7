//! The wave field in vector lanes.
//!
//! Only the phases at one anchor point need 64 bits. Everything near it follows in 32: either
//! with a lane for each wave, for one axle, or with a lane for each place, for a mesh.

use fearless_simd::f64x8;
use glam::DVec3;

use super::waves::{WAVES, WaveSet};
use crate::simd::{LANES, ROUNDER, cos_turns, f32x8, prelude::*, reduce_turns, sin_turns};

/// A wave set with its phases at an anchor point.
#[derive(Clone, Copy)]
pub(crate) struct Anchored<S: Simd, const SET: usize> {
    phases: f32x8<S>,
}

/// A wave set's value at eight places, and its slope along x and z, for each metre.
#[derive(Clone, Copy)]
pub(crate) struct Samples<S: Simd> {
    pub(crate) value: f32x8<S>,
    pub(crate) slope_x: f32x8<S>,
    pub(crate) slope_z: f32x8<S>,
}

impl<S: Simd> Samples<S> {
    /// The slope along a direction of the plan.
    #[inline(always)]
    pub(crate) fn slope(self, x: f32x8<S>, z: f32x8<S>) -> f32x8<S> {
        self.slope_x * x + self.slope_z * z
    }
}

#[inline(always)]
fn wide<S: Simd>(simd: S, values: [f64; LANES]) -> f64x8<S> {
    values.simd_into(simd)
}

impl<S: Simd, const SET: usize> Anchored<S, SET> {
    const WAVES: &WaveSet = &WAVES[SET];

    #[inline(always)]
    pub(crate) fn new(simd: S, anchor: DVec3) -> Self {
        let set = Self::WAVES;
        let turns = wide(simd, set.turns_x) * anchor.x
            + (wide(simd, set.turns_z) * anchor.z + wide(simd, set.phase));
        let (low, high) = (turns - ((turns + ROUNDER) - ROUNDER)).split();
        let phases = low.narrow(high);
        Self { phases }
    }

    #[inline(always)]
    fn weights(self) -> f32x8<S> {
        Self::WAVES.narrow.weight.simd_into(self.phases.simd)
    }

    /// Each wave's share of the value at the anchor.
    #[inline(always)]
    pub(crate) fn terms(self) -> f32x8<S> {
        sin_turns(self.phases) * self.weights()
    }

    /// Each wave's share of the value at `(x, z)` from the anchor, less that at `(-x, -z)`.
    #[inline(always)]
    pub(crate) fn terms_across(self, x: f32, z: f32) -> f32x8<S> {
        let (simd, set) = (self.phases.simd, &Self::WAVES.narrow);
        let shift =
            f32x8::simd_from(simd, set.turns_x) * x + f32x8::simd_from(simd, set.turns_z) * z;
        let ahead = sin_turns(reduce_turns(self.phases + shift));
        let behind = sin_turns(reduce_turns(self.phases - shift));
        (ahead - behind) * self.weights()
    }

    /// The set at eight places, given from the anchor. Without `SLOPES`, those are zero.
    #[inline(always)]
    pub(crate) fn sample<const SLOPES: bool>(&self, x: f32x8<S>, z: f32x8<S>) -> Samples<S> {
        let (set, zero) = (&Self::WAVES.narrow, f32x8::splat(x.simd, 0.0));
        let count = Self::WAVES.count;
        // Two short loops, rather than one long chain, let the processor overlap the waves.
        let mut turns = [zero; LANES];
        for (i, turns) in turns[..count].iter_mut().enumerate() {
            *turns = reduce_turns(x * set.turns_x[i] + (z * set.turns_z[i] + self.phases[i]));
        }
        let mut sum = Samples {
            value: zero,
            slope_x: zero,
            slope_z: zero,
        };
        for (i, &turns) in turns[..count].iter().enumerate() {
            sum.value += sin_turns(turns) * set.weight[i];
            if SLOPES {
                let cos = cos_turns(turns);
                sum.slope_x += cos * set.slope_x[i];
                sum.slope_z += cos * set.slope_z[i];
            }
        }
        sum
    }
}
