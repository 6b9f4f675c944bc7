//! The grading script's own copy of the vertical waves.
//!
//! It stands apart from the library's on purpose: `--compat` must give the script's values even
//! when the library's waves are retuned or replaced.

use std::f64::consts::{PI, TAU};

use glam::DVec2;

const LENGTHS_M: [f64; 8] = [8.3, 11.9, 16.7, 23.9, 37.1, 47.3, 61.9, 83.3];
const WEIGHTS: [f64; 8] = [0.14, 0.19, 0.22, 0.22, 0.23, 0.23, 0.23, 0.23];
const HEIGHT_M_A_MM: f64 = 0.00145;

/// Their height at a point of the map, for a vertical value of 1 mm.
pub(super) fn heights() -> impl Fn(DVec2) -> f64 + Sync {
    let golden_rad = PI * (3.0 - 5.0_f64.sqrt());
    let radians_per_m: [DVec2; 8] = std::array::from_fn(|i| {
        let (sin, cos) = libm::sincos(golden_rad * i as f64);
        DVec2::new(cos, sin) * TAU / LENGTHS_M[i]
    });
    move |point| {
        let wave = |i: usize| {
            WEIGHTS[i] * libm::sin(radians_per_m[i].dot(point) + golden_rad * (i + 1) as f64)
        };
        HEIGHT_M_A_MM * (0..WEIGHTS.len()).map(wave).sum::<f64>()
    }
}
