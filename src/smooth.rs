//! The one easing curve that amounts and joints share.

/// Rises from 0 at `x ≤ 0` to 1 at `x ≥ 1`, level at both ends. Gives the value and its slope.
#[inline(always)]
pub(crate) fn smoothstep(x: f64) -> (f64, f64) {
    let c = x.clamp(0.0, 1.0);
    (c * c * (3.0 - 2.0 * c), 6.0 * c * (1.0 - c))
}

/// The steepest slope of [`smoothstep`].
pub(crate) const MAX_SLOPE: f64 = 1.5;
/// The largest second derivative of [`smoothstep`].
pub(crate) const MAX_BEND: f64 = 6.0;
