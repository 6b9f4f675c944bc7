//! A cubic Bézier curve.

use glam::DVec3;

/// A direction shorter than this is rounding noise.
const NO_DIRECTION_M: f64 = 1e-9;

/// The level unit vector to the right of a direction, unless that is zero or vertical.
#[inline(always)]
pub(crate) fn right_of(direction: DVec3) -> Option<DVec3> {
    let plan = (direction.x * direction.x + direction.z * direction.z).sqrt();
    let scale = 1.0 / plan;
    (plan > NO_DIRECTION_M).then_some(DVec3::new(-direction.z * scale, 0.0, direction.x * scale))
}

/// `start + t·(c + t·(b + t·a))` for `t` from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bezier {
    start: DVec3,
    a: DVec3,
    b: DVec3,
    c: DVec3,
}

impl Bezier {
    pub(crate) fn new([p0, p1, p2, p3]: [DVec3; 4]) -> Self {
        let c = (p1 - p0) * 3.0;
        let b = (p2 - p1) * 3.0 - c;
        Self {
            start: p0,
            a: p3 - p0 - c - b,
            b,
            c,
        }
    }

    #[inline(always)]
    pub(crate) fn point(&self, t: f64) -> DVec3 {
        self.start + ((self.a * t + self.b) * (t * t) + self.c * t)
    }

    #[inline(always)]
    pub(crate) fn velocity(&self, t: f64) -> DVec3 {
        (self.a * (1.5 * t) + self.b) * (2.0 * t) + self.c
    }

    #[inline(always)]
    pub(crate) fn acceleration(&self, t: f64) -> DVec3 {
        (self.a * (3.0 * t) + self.b) * 2.0
    }
}
