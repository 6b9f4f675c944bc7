//! The wave field in vector lanes.
//!
//! Only the phases at one anchor point need 64 bits. Everything near it follows in 32: either
//! with a lane for each wave, for one axle, or with a lane for each place, for a mesh.

use std::f64::consts::TAU;

use fearless_simd::f64x8;
use glam::DVec3;

use super::waves::WaveSet;
use crate::simd::{LANES, cos_turns, f32x8, prelude::*, reduce_turns, sin_turns};

/// A wave set with its phases at an anchor point.
#[derive(Clone, Copy)]
pub(crate) struct Anchored<S: Simd> {
    set: &'static WaveSet,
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

#[inline(always)]
fn narrow<S: Simd>(values: f64x8<S>) -> f32x8<S> {
    let (low, high) = values.split();
    low.narrow(high)
}

impl<S: Simd> Anchored<S> {
    #[inline(always)]
    pub(crate) fn new(simd: S, set: &'static WaveSet, anchor: DVec3) -> Self {
        // Adding this leaves no bits for a fraction.
        const ROUNDER: f64 = (3_u64 << 51) as f64;
        let turns = wide(simd, set.turns_x) * anchor.x
            + (wide(simd, set.turns_z) * anchor.z + wide(simd, set.phase));
        let phases = narrow(turns - ((turns + ROUNDER) - ROUNDER));
        Self { set, phases }
    }

    #[inline(always)]
    fn weights(self) -> f32x8<S> {
        narrow(wide(self.phases.simd, self.set.weight))
    }

    /// Each wave's share of the value at the anchor.
    #[inline(always)]
    pub(crate) fn terms(self) -> f32x8<S> {
        sin_turns(self.phases) * self.weights()
    }

    /// Each wave's share of the value at `(x, z)` from the anchor, less that at `(-x, -z)`.
    #[inline(always)]
    pub(crate) fn terms_across(self, x: f32, z: f32) -> f32x8<S> {
        let simd = self.phases.simd;
        let shift =
            narrow(wide(simd, self.set.turns_x)) * x + narrow(wide(simd, self.set.turns_z)) * z;
        let ahead = sin_turns(reduce_turns(self.phases + shift));
        let behind = sin_turns(reduce_turns(self.phases - shift));
        (ahead - behind) * self.weights()
    }

    /// The set at eight places, given from the anchor.
    #[inline(always)]
    pub(crate) fn sample(&self, x: f32x8<S>, z: f32x8<S>) -> Samples<S> {
        let zero = f32x8::splat(x.simd, 0.0);
        let mut sum = Samples {
            value: zero,
            slope_x: zero,
            slope_z: zero,
        };
        let set = self.set;
        for i in 0..set.count {
            let turns = x * set.turns_x[i] as f32 + (z * set.turns_z[i] as f32 + self.phases[i]);
            let turns = reduce_turns(turns);
            let cos = cos_turns(turns);
            sum.value += sin_turns(turns) * set.weight[i] as f32;
            sum.slope_x += cos * (TAU * set.weight[i] * set.turns_x[i]) as f32;
            sum.slope_z += cos * (TAU * set.weight[i] * set.turns_z[i]) as f32;
        }
        sum
    }
}
