//! Figures as findings give them.

use glam::DVec3;

use crate::support::text::rounded;

/// Nine decimals hide what the sum with an `origin` adds.
pub(super) fn as_entered(m: f64) -> f64 {
    rounded(m, 9)
}

pub(super) fn numbers(vector: DVec3) -> String {
    let [x, y, z] = vector.to_array().map(as_entered);
    format!("{x} {y} {z}")
}

pub(super) fn length(m: f64) -> String {
    match m < 0.0995 {
        true => format!("{:.0} mm", m * 1000.0),
        false => format!("{m:.2} m"),
    }
}
