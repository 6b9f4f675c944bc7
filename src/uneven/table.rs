//! A table of waves, in the form that every evaluation reads.
//!
//! Sceneries were made against [`BUILT_IN`], and each place in them must keep its shape. A retuned
//! field is a table that the host gives, never a change to that one.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};

use crate::simd::LANES;

const _: () = assert!(crate::limits::MAX_WAVES_IN_A_SET == LANES);

/// Metres of displacement for a millimetre of the attribute and a unit of the field.
pub(super) const METRES_PER_MM: f64 = 0.001_45;
/// Cross level for a unit of the tilt sets.
pub(super) const CROSS_SHARE: f64 = 0.53;

/// π(3 - √5): each wave runs at this angle to the one before, so no two line up.
const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;

const SIDE: [(f64, f64); 8] = [
    (5.3, 0.0721),
    (7.1, 0.0997),
    (9.7, 0.1344),
    (13.1, 0.1703),
    (17.9, 0.1549),
    (23.9, 0.1386),
    (31.7, 0.1226),
    (41.9, 0.1074),
];
const UP: [(f64, f64); 8] = [
    (8.3, 0.14),
    (11.9, 0.19),
    (16.7, 0.22),
    (23.9, 0.22),
    (37.1, 0.23),
    (47.3, 0.23),
    (61.9, 0.23),
    (83.3, 0.23),
];
const TILT: [(f64, f64); 3] = [(23.9, 1.0 / 3.0), (31.7, 1.0 / 3.0), (41.9, 1.0 / 3.0)];

pub(super) static BUILT_IN: Table = Table {
    x: WaveSet::new(1.1, &SIDE),
    y: WaveSet::new(0.0, &UP),
    z: WaveSet::new(2.3, &SIDE),
    tilt_x: WaveSet::new(0.7, &TILT),
    tilt_z: WaveSet::new(2.9, &TILT),
};

/// The displacement on each axis, and the slope of the plane that gives the cross level.
#[derive(PartialEq)]
pub(super) struct Table {
    pub(super) x: WaveSet,
    pub(super) y: WaveSet,
    pub(super) z: WaveSet,
    pub(super) tilt_x: WaveSet,
    pub(super) tilt_z: WaveSet,
}

impl Table {
    pub(super) fn sets(&self) -> [&WaveSet; 5] {
        [&self.x, &self.y, &self.z, &self.tilt_x, &self.tilt_z]
    }

    /// The unit displacement at a place, in full precision.
    pub(super) fn displacement(&self, place: DVec2) -> DVec3 {
        DVec3::new(self.x.at(place), self.y.at(place), self.z.at(place))
    }
}

/// A sum of plane waves, `weight · sin(2π(turns_x · x + turns_z · z + phase))`. The entries past
/// `count` are zero.
#[derive(PartialEq)]
#[repr(C, align(32))]
pub(super) struct WaveSet {
    pub(super) turns_x: [f64; LANES],
    pub(super) turns_z: [f64; LANES],
    pub(super) phase: [f64; LANES],
    pub(super) weight: [f64; LANES],
    /// With a lane for each wave.
    pub(super) all: Narrow,
    /// Each wave in all the lanes, which spares the kernels a broadcast for each use.
    pub(super) each: [Narrow; LANES],
    /// As they were given.
    pub(super) length_m: [f64; LANES],
    pub(super) heading_rad: f64,
    pub(super) count: usize,
}

/// The same numbers in 32 bits, and the steepest slopes along x and z.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Narrow {
    pub(super) turns_x: [f32; LANES],
    pub(super) turns_z: [f32; LANES],
    pub(super) weight: [f32; LANES],
    pub(super) slope_x: [f32; LANES],
    pub(super) slope_z: [f32; LANES],
}

impl Narrow {
    const fn splat(turns_x: f64, turns_z: f64, weight: f64) -> Self {
        Self {
            turns_x: [turns_x as f32; LANES],
            turns_z: [turns_z as f32; LANES],
            weight: [weight as f32; LANES],
            slope_x: [(TAU * weight * turns_x) as f32; LANES],
            slope_z: [(TAU * weight * turns_z) as f32; LANES],
        }
    }
}

impl WaveSet {
    /// From the heading of the first wave, and each wave's length in metres and weight.
    pub(super) const fn new(heading: f64, waves: &[(f64, f64)]) -> Self {
        let silent = Narrow::splat(0.0, 0.0, 0.0);
        let mut set = Self {
            count: waves.len(),
            heading_rad: heading,
            length_m: [0.0; LANES],
            turns_x: [0.0; LANES],
            turns_z: [0.0; LANES],
            phase: [0.0; LANES],
            weight: [0.0; LANES],
            all: silent,
            each: [silent; LANES],
        };
        let mut i = 0;
        while i < waves.len() {
            let (length_m, weight) = waves[i];
            let (sin, cos) = sin_cos(heading + GOLDEN_ANGLE * i as f64);
            set.turns_x[i] = cos / length_m;
            set.turns_z[i] = sin / length_m;
            set.phase[i] = GOLDEN_ANGLE * (i + 1) as f64 * (1.0 + 3.0 * heading) / TAU;
            set.weight[i] = weight;
            set.length_m[i] = length_m;
            let wave = Narrow::splat(set.turns_x[i], set.turns_z[i], weight);
            set.each[i] = wave;
            set.all.turns_x[i] = wave.turns_x[0];
            set.all.turns_z[i] = wave.turns_z[0];
            set.all.weight[i] = wave.weight[0];
            set.all.slope_x[i] = wave.slope_x[0];
            set.all.slope_z[i] = wave.slope_z[0];
            i += 1;
        }
        set
    }

    /// The set's value at a place, in full precision.
    pub(super) fn at(&self, place: DVec2) -> f64 {
        let wave = |i: usize| {
            let turns = self.turns_x[i] * place.x + self.turns_z[i] * place.y + self.phase[i];
            self.weight[i] * libm::sin(TAU * (turns - turns.round()))
        };
        (0..self.count).map(wave).sum()
    }

    /// The most that the set can reach.
    pub(super) fn reach(&self) -> f64 {
        self.weight.iter().sum()
    }
}

/// Taylor's series, since no library's sine runs at compile time.
const fn sin_cos(angle: f64) -> (f64, f64) {
    let x = angle - TAU * (angle / TAU).round();
    let (mut sin, mut cos) = (1.0, 1.0);
    let mut n = 32.0;
    while n > 0.0 {
        sin = 1.0 - sin * x * x / (n * (n + 1.0));
        cos = 1.0 - cos * x * x / (n * (n - 1.0));
        n -= 2.0;
    }
    (sin * x, cos)
}
