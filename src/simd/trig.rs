//! Sines, cosines and arc tangents from minimax polynomials. Angles in turns need no division
//! to reduce them.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use fearless_simd::{f32x8, prelude::*};

/// Adding this and taking it away again rounds a number under 2⁵¹, as it leaves no bits for a
/// fraction. Unlike `round` and `floor`, that is no function call on older processors.
pub(crate) const ROUNDER: f64 = (3_u64 << 51) as f64;

/// The same angle, within half a turn of zero.
#[inline(always)]
pub(crate) fn reduce_turns<S: Simd>(turns: f32x8<S>) -> f32x8<S> {
    const NARROW_ROUNDER: f32 = (3 << 22) as f32;
    turns - ((turns + NARROW_ROUNDER) - NARROW_ROUNDER)
}

/// The sine of a reduced angle, to 7e-6: under two micrometres on the roughest track.
#[inline(always)]
pub(crate) fn sin_turns<S: Simd>(turns: f32x8<S>) -> f32x8<S> {
    let square = turns * turns;
    let tail = (square * 32.781_395 - 74.478) * square + 81.366_81;
    ((tail * square - 41.331_215) * square + 6.283_056) * turns
}

/// The cosine of a reduced angle, to 1.4e-3. It serves only for slopes.
#[inline(always)]
pub(crate) fn cos_turns<S: Simd>(turns: f32x8<S>) -> f32x8<S> {
    let square = turns * turns;
    ((square * -59.662_613 + 61.138_126) * square - 19.555_618) * square + 0.998_606_6
}

/// The sine and the cosine of an angle in radians, scaled so that turning by them keeps lengths.
#[inline(always)]
pub(crate) fn sin_cos<S: Simd>(angle_rad: f32x8<S>) -> (f32x8<S>, f32x8<S>) {
    let turns = angle_rad * (1.0 / std::f32::consts::TAU);
    let (sin, cos) = (
        sin_turns(reduce_turns(turns)),
        sin_turns(reduce_turns(turns + 0.25)),
    );
    let length = (sin * sin + cos * cos).sqrt();
    (sin / length, cos / length)
}

/// The arc tangents of `y / x`, in radians from -π to π, to 2e-13. (0, 0) gives 0.
#[inline(always)]
pub(crate) fn atan2<S: Simd, V: SimdFloat<S, Element = f64>>(y: V, x: V) -> V {
    const TAN_PI_8: f64 = std::f64::consts::SQRT_2 - 1.0;
    let (low, high) = (y.abs().min(x.abs()), y.abs().max(x.abs()));

    // Past π/8, the angle is measured from the diagonal.
    let diagonal = low.simd_gt(high * TAN_PI_8);
    let divisor = diagonal.select(low + high, high.max(f64::MIN_POSITIVE));
    let z = diagonal.select(low - high, low) / divisor;
    let z2 = z * z;
    let z4 = z2 * z2;
    let head = (z2 * 0.199_999_908_152_566 - 0.333_333_332_572_17)
        + (z2 * 0.111_022_096_531_465 - 0.142_853_089_089_478) * z4;
    let tail = (z2 * 0.069_322_143_323_492 - 0.089_822_922_981_664) + z4 * -0.036_977_536_115_315;
    let angle = z + z * z2 * (head + tail * (z4 * z4));

    let angle = diagonal.select(angle + FRAC_PI_4, angle);
    let angle = y.abs().simd_gt(x.abs()).select(-angle + FRAC_PI_2, angle);
    let angle = x.simd_lt(0.0).select(-angle + PI, angle);
    angle.copysign(y)
}

#[cfg(test)]
mod tests {
    use fearless_simd::f64x2;

    use super::*;
    use crate::simd::{Kernel, Vectors};

    struct Turn(f32);

    impl Kernel for Turn {
        type Output = [f64; 3];

        fn run<S: Simd>(self, simd: S) -> [f64; 3] {
            let turns = reduce_turns(f32x8::splat(simd, self.0));
            let (sin, cos) = (f64::from(self.0) * 2.0 * PI).sin_cos();
            [
                f64::from(sin_turns(turns)[0]) - sin,
                f64::from(cos_turns(turns)[0]) - cos,
                atan2(f64x2::splat(simd, sin * 7.0), f64x2::splat(simd, cos * 7.0))[0]
                    - sin.atan2(cos),
            ]
        }
    }

    #[test]
    fn the_polynomials_are_as_good_as_stated() {
        for step in -3000..3000 {
            let [sin, cos, atan] = Vectors::detect().run(Turn(step as f32 * 0.000_937));
            assert!(
                sin.abs() < 7e-6 && cos.abs() < 1.4e-3 && atan.abs() < 2e-13,
                "{step}"
            );
        }
    }
}
