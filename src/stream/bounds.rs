//! Rough bounds, in 32 bits: they only choose what to build.

use glam::{DVec3, Vec3, Vec3A};

/// All the points within a radius of a line.
#[derive(Clone, Copy, Debug)]
pub(super) struct Capsule {
    pub(super) middle: Vec3,
    /// From the middle to one end of the line.
    pub(super) half: Vec3,
    pub(super) radius_m: f32,
}

impl Capsule {
    /// Around some points, along the line between two ends.
    pub(super) fn around(
        [start, end]: [DVec3; 2],
        points: impl Iterator<Item = DVec3>,
        margin_m: f64,
    ) -> Self {
        let (middle, line) = (start.midpoint(end), end - start);
        let off_m = |point: DVec3| {
            let share = (point - start).dot(line) / line.length_squared().max(f64::MIN_POSITIVE);
            point.distance(start + line * share.clamp(0.0, 1.0))
        };
        let rounding_m = 4.0 * f64::from(f32::EPSILON) * middle.length();
        Self {
            middle: middle.as_vec3(),
            half: (line / 2.0).as_vec3(),
            radius_m: (points.map(off_m).fold(0.0, f64::max) + margin_m + rounding_m) as f32,
        }
    }

    /// The radius of a ball about its middle that holds it.
    #[inline]
    pub(super) fn reach_m(&self) -> f32 {
        self.half.length() + self.radius_m
    }

    /// Its distance from the line that runs from a point by `way`, which may be zero.
    #[inline]
    pub(super) fn distance_m(&self, from: Vec3A, way: Vec3A) -> f32 {
        let (half, apart) = (Vec3A::from(self.half), from - Vec3A::from(self.middle));
        let (own, both, other) = (half.dot(half), half.dot(way), way.dot(way));
        let along_own = |at: Vec3A| (at.dot(half) / own.max(f32::MIN_POSITIVE)).clamp(-1.0, 1.0);
        let mut nearest = apart;
        if other > 0.0 {
            // Where the two lines come nearest, and then each end point that that lies beyond.
            let skew = own * other - both * both;
            let first = match skew > 1e-6 * own * other {
                true => (other * apart.dot(half) - both * apart.dot(way)) / skew,
                false => along_own(apart),
            };
            let share = (half * first.clamp(-1.0, 1.0) - apart).dot(way) / other;
            nearest += way * share.clamp(0.0, 1.0);
        }
        (nearest.distance(half * along_own(nearest)) - self.radius_m).max(0.0)
    }

    pub(super) fn extent(&self) -> Extent {
        let reach = self.half.abs() + self.radius_m;
        Extent([self.middle - reach, self.middle + reach])
    }
}

/// A box, by its lowest and its highest corner.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extent(pub(super) [Vec3; 2]);

impl Default for Extent {
    /// Around nothing.
    fn default() -> Self {
        Self([Vec3::INFINITY, Vec3::NEG_INFINITY])
    }
}

impl Extent {
    pub(super) fn with(self, Self([low, high]): Self) -> Self {
        Self([self.0[0].min(low), self.0[1].max(high)])
    }

    pub(super) fn distance_m(self, point: Vec3) -> f32 {
        let outside = (self.0[0] - point).max(point - self.0[1]);
        outside.max(Vec3::ZERO).length()
    }

    pub(super) fn meets(self, Self([low, high]): Self) -> bool {
        self.0[0].cmple(high).all() && low.cmple(self.0[1]).all()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn the_distance_from_a_line_is_that_from_its_nearest_point(
            [half, from, way] in proptest::array::uniform3(proptest::array::uniform3(-50.0_f32..50.0)),
            is_parallel: bool,
        ) {
            let capsule = Capsule { middle: Vec3::ZERO, half: half.into(), radius_m: 0.0 };
            let (from, way) = (Vec3A::from(from), Vec3A::from(if is_parallel { half } else { way }));
            let from_point = |step| capsule.distance_m(from + way * (step as f32 / 1000.0), Vec3A::ZERO);
            let least_m = (0..=1000).map(from_point).fold(f32::MAX, f32::min);
            prop_assert!((capsule.distance_m(from, way) - least_m).abs() < 0.05);
        }
    }
}
