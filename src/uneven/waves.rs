//! The waves that make up the field: the one table that every evaluation reads.
//!
//! Sceneries were made against these numbers, and each place in them must keep its shape. A
//! retuned field is a second table beside [`WAVES`], never a change to it.

use std::f64::consts::TAU;

use crate::simd::LANES;

/// Metres of displacement for a millimetre of the attribute and a unit of the field.
pub(crate) const METRES_PER_MM: f64 = 0.001_45;
/// Cross level for a unit of the tilt sets.
pub(crate) const CROSS_SHARE: f64 = 0.53;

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

/// The sets of [`WAVES`]: the displacement on each axis, and the slope of the plane that gives the
/// cross level.
pub(crate) const X: usize = 0;
pub(crate) const Y: usize = 1;
pub(crate) const Z: usize = 2;
pub(crate) const TILT_X: usize = 3;
pub(crate) const TILT_Z: usize = 4;

pub(crate) const WAVES: [WaveSet; 5] = [
    WaveSet::new(1.1, &SIDE),
    WaveSet::new(0.0, &UP),
    WaveSet::new(2.3, &SIDE),
    WaveSet::new(0.7, &TILT),
    WaveSet::new(2.9, &TILT),
];

/// A sum of plane waves, `weight · sin(2π(turns_x · x + turns_z · z + phase))`. The entries past
/// `count` are zero.
pub(crate) struct WaveSet {
    pub(crate) count: usize,
    pub(crate) turns_x: [f64; LANES],
    pub(crate) turns_z: [f64; LANES],
    pub(crate) phase: [f64; LANES],
    pub(crate) weight: [f64; LANES],
    pub(super) narrow: Narrow,
}

/// The same numbers in 32 bits, and each wave's steepest slope along x and z.
pub(super) struct Narrow {
    pub(super) turns_x: [f32; LANES],
    pub(super) turns_z: [f32; LANES],
    pub(super) weight: [f32; LANES],
    pub(super) slope_x: [f32; LANES],
    pub(super) slope_z: [f32; LANES],
}

impl WaveSet {
    /// From the heading of the first wave, and each wave's length in metres and weight.
    const fn new(heading: f64, waves: &[(f64, f64)]) -> Self {
        let mut set = Self {
            count: waves.len(),
            turns_x: [0.0; LANES],
            turns_z: [0.0; LANES],
            phase: [0.0; LANES],
            weight: [0.0; LANES],
            narrow: Narrow {
                turns_x: [0.0; LANES],
                turns_z: [0.0; LANES],
                weight: [0.0; LANES],
                slope_x: [0.0; LANES],
                slope_z: [0.0; LANES],
            },
        };
        let mut i = 0;
        while i < waves.len() {
            let (length_m, weight) = waves[i];
            let (sin, cos) = sin_cos(heading + GOLDEN_ANGLE * i as f64);
            set.turns_x[i] = cos / length_m;
            set.turns_z[i] = sin / length_m;
            set.phase[i] = GOLDEN_ANGLE * (i + 1) as f64 * (1.0 + 3.0 * heading) / TAU;
            set.weight[i] = weight;
            set.narrow.turns_x[i] = set.turns_x[i] as f32;
            set.narrow.turns_z[i] = set.turns_z[i] as f32;
            set.narrow.weight[i] = weight as f32;
            set.narrow.slope_x[i] = (TAU * weight * set.turns_x[i]) as f32;
            set.narrow.slope_z[i] = (TAU * weight * set.turns_z[i]) as f32;
            i += 1;
        }
        set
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
