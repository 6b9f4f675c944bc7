//! The wave field in vector lanes. Only the phases need 64 bits; all that follows is in 32.

use fearless_simd::f64x8;

use super::table::{Narrow, WaveSet};
use crate::simd::{LANES, ROUNDER, cos_turns, f32x8, prelude::*, reduce_turns, sin_turns};

/// A place of the map in each lane.
#[derive(Clone, Copy)]
pub(super) struct Points<S: Simd> {
    pub(super) x: f64x8<S>,
    pub(super) z: f64x8<S>,
}

impl<S: Simd> Points<S> {
    #[inline(always)]
    pub(super) fn splat(simd: S, place: glam::DVec3) -> Self {
        Self {
            x: place.x.simd_into(simd),
            z: place.z.simd_into(simd),
        }
    }
}

/// Which waves of a set the lanes hold.
#[derive(Clone, Copy)]
pub(super) enum Pick {
    /// A lane for each wave, which suits one place.
    All,
    /// The same wave in each lane, which suits eight places.
    One(usize),
}

/// Waves with their phases, each at the place of its lane.
#[derive(Clone, Copy)]
pub(super) struct Phased<'a, S: Simd> {
    waves: &'a Narrow,
    phases: f32x8<S>,
}

#[inline(always)]
fn load<S: Simd>(simd: S, values: &[f32; LANES]) -> f32x8<S> {
    (*values).simd_into(simd)
}

impl Pick {
    #[inline(always)]
    fn wide<S: Simd>(self, simd: S, values: &[f64; LANES]) -> f64x8<S> {
        match self {
            Self::All => (*values).simd_into(simd),
            Self::One(wave) => values[wave].simd_into(simd),
        }
    }

    #[inline(always)]
    pub(super) fn phased<S: Simd>(self, set: &WaveSet, at: Points<S>) -> Phased<'_, S> {
        let simd = at.x.simd;
        let turns = self.wide(simd, &set.turns_x) * at.x
            + (self.wide(simd, &set.turns_z) * at.z + self.wide(simd, &set.phase));
        let (low, high) = (turns - ((turns + ROUNDER) - ROUNDER)).split();
        Phased {
            waves: match self {
                Self::All => &set.all,
                Self::One(wave) => &set.each[wave],
            },
            phases: low.narrow(high),
        }
    }

    /// The [terms](Phased::terms) of a set that may have few waves.
    #[inline(always)]
    pub(super) fn few_terms<S: Simd>(self, set: &WaveSet, at: Points<S>) -> f32x8<S> {
        match self {
            Self::One(wave) if wave >= set.count => f32x8::splat(at.x.simd, 0.0),
            _ => self.phased(set, at).terms(),
        }
    }
}

impl<S: Simd> Phased<'_, S> {
    /// Each wave's share of its set's value.
    #[inline(always)]
    pub(super) fn terms(self) -> f32x8<S> {
        sin_turns(self.phases) * load(self.phases.simd, &self.waves.weight)
    }

    /// Each wave's share of the value at `(x, z)` from the place, less that at `(-x, -z)`.
    #[inline(always)]
    pub(super) fn terms_across(self, x: f32x8<S>, z: f32x8<S>) -> f32x8<S> {
        let (simd, waves) = (self.phases.simd, self.waves);
        let shift = load(simd, &waves.turns_x) * x + load(simd, &waves.turns_z) * z;
        let ahead = sin_turns(reduce_turns(self.phases + shift));
        let behind = sin_turns(reduce_turns(self.phases - shift));
        (ahead - behind) * load(simd, &waves.weight)
    }
}

/// A wave set with its phases at an anchor point, from which it is sampled at places nearby.
#[derive(Clone, Copy)]
pub(super) struct Anchored<'a, S: Simd> {
    set: &'a WaveSet,
    phases: f32x8<S>,
}

/// A wave set's value at eight places, and its slope along x and z, for each metre.
#[derive(Clone, Copy)]
pub(super) struct Samples<S: Simd> {
    pub(super) value: f32x8<S>,
    pub(super) slope_x: f32x8<S>,
    pub(super) slope_z: f32x8<S>,
}

impl<S: Simd> Samples<S> {
    /// The slope along a direction of the plan.
    #[inline(always)]
    pub(super) fn slope(self, x: f32x8<S>, z: f32x8<S>) -> f32x8<S> {
        self.slope_x * x + self.slope_z * z
    }
}

impl<'a, S: Simd> Anchored<'a, S> {
    #[inline(always)]
    pub(super) fn new(set: &'a WaveSet, anchor: Points<S>) -> Self {
        let phases = Pick::All.phased(set, anchor).phases;
        Self { set, phases }
    }

    /// The set at eight places, given from the anchor. Without `SLOPES`, those are zero.
    #[inline(always)]
    pub(super) fn sample<const SLOPES: bool>(&self, x: f32x8<S>, z: f32x8<S>) -> Samples<S> {
        // A loop of a known length is unrolled, which saves more than skipping waves would.
        self.sample_first::<SLOPES>(LANES, x, z)
    }

    /// The same for a set that may have few waves.
    #[inline(always)]
    pub(super) fn sample_few(&self, x: f32x8<S>, z: f32x8<S>) -> Samples<S> {
        self.sample_first::<true>(self.set.count.min(LANES), x, z)
    }

    #[inline(always)]
    fn sample_first<const SLOPES: bool>(
        &self,
        count: usize,
        x: f32x8<S>,
        z: f32x8<S>,
    ) -> Samples<S> {
        let (simd, waves) = (x.simd, &self.set.each[..count]);
        let zero = f32x8::splat(simd, 0.0);
        // Two short loops, rather than one long chain, let the processor overlap the waves.
        let mut turns = [zero; LANES];
        for (i, (turns, wave)) in turns.iter_mut().zip(waves).enumerate() {
            let along_z = z * load(simd, &wave.turns_z) + self.phases[i];
            *turns = reduce_turns(x * load(simd, &wave.turns_x) + along_z);
        }
        let mut sum = Samples {
            value: zero,
            slope_x: zero,
            slope_z: zero,
        };
        for (&turns, wave) in turns.iter().zip(waves) {
            sum.value += sin_turns(turns) * load(simd, &wave.weight);
            if SLOPES {
                let cos = cos_turns(turns);
                sum.slope_x += cos * load(simd, &wave.slope_x);
                sum.slope_z += cos * load(simd, &wave.slope_z);
            }
        }
        sum
    }
}
