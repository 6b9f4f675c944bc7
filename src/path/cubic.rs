//! One cubic curve, measured by its length.

use glam::DVec3;

use super::arc_length::ArcLength;
use super::bezier::{Bezier, right_of};
use super::description::PathDesc;

/// A path shorter than this has no length.
const NO_LENGTH_M: f64 = 1e-6;

/// One of the two ends of a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Start,
    End,
}

impl Side {
    pub(crate) const BOTH: [Self; 2] = [Self::Start, Self::End];

    /// Turns what is seen along the path into what is seen going into it at this end, and back.
    pub(crate) fn inwards(self) -> f64 {
        match self {
            Self::Start => 1.0,
            Self::End => -1.0,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Cubic {
    pub(super) bezier: Bezier,
    arc: ArcLength,
    pub(super) controls: [DVec3; 4],
    /// The entered rolls.
    pub(super) rolls_rad: [f64; 2],
    /// The distance along its chain at which it starts.
    pub(super) start_m: f64,
}

impl Cubic {
    /// Takes the control vectors as they are, and raises the whole by `raise_m`.
    pub(super) fn new(path: &PathDesc, raise_m: f64, roll_fix: bool) -> Self {
        let rolls_rad =
            [path.start_roll_deg, path.end_roll_deg].map(|deg| f64::from(deg).to_radians());
        let lifts_m = path.lifts_m(roll_fix);
        let start = path.start + DVec3::Y * (raise_m + lifts_m[0]);
        let end = path.end + DVec3::Y * (raise_m + lifts_m[1]);
        let controls = [
            start,
            start + path.start_control,
            end + path.end_control,
            end,
        ];
        let bezier = Bezier::new(controls);
        Self {
            arc: ArcLength::new(&bezier),
            bezier,
            controls,
            rolls_rad,
            start_m: 0.0,
        }
    }

    #[inline(always)]
    pub(super) fn length_m(&self) -> f64 {
        self.arc.length_m()
    }

    pub(super) fn span_count(&self) -> usize {
        self.arc.span_count()
    }

    pub(super) fn has_length(&self) -> bool {
        self.length_m() >= NO_LENGTH_M
    }

    #[inline(always)]
    pub(super) fn parameter(&self, s_m: f64) -> f64 {
        self.arc.parameter(s_m)
    }

    pub(super) fn end_point(&self, side: Side) -> DVec3 {
        self.controls[3 * side as usize]
    }

    /// The ways from an end to the other control points, nearest first, pointing along the curve.
    /// The first that is not zero is the tangent.
    fn ways_at(&self, side: Side) -> [DVec3; 3] {
        let [a, b, c, d] = self.controls;
        match side {
            Side::Start => [b - a, c - a, d - a],
            Side::End => [d - c, d - b, d - a],
        }
    }

    /// The way that it runs at an end; never zero, and of any length.
    pub(super) fn end_heading(&self, side: Side) -> DVec3 {
        let mut ways = self.ways_at(side).into_iter();
        ways.find(|way| way.length() > NO_LENGTH_M)
            .unwrap_or(DVec3::Z)
    }

    /// The right vector at an end, if it has a direction in plan.
    pub(super) fn end_right(&self, side: Side) -> Option<DVec3> {
        let right = self.ways_at(side).into_iter().find_map(right_of);
        right.filter(|_| self.has_length())
    }

    /// The heading and the right vector where it does not move in plan, as at an end that lacks
    /// its control vector.
    #[cold]
    pub(super) fn directions_at_standstill(&self, t: f64) -> (DVec3, DVec3) {
        let side = if t < 0.5 { Side::Start } else { Side::End };
        let velocity = Some(self.bezier.velocity(t)).filter(|way| way.length() > NO_LENGTH_M);
        (
            velocity.unwrap_or_else(|| self.end_heading(side)),
            self.end_right(side).unwrap_or(DVec3::NEG_X),
        )
    }

    /// The sharpest bend in space, as one over its radius, with a margin for the places between
    /// those that are looked at.
    pub(super) fn max_curvature(&self) -> f64 {
        const SAMPLES: usize = 16;
        let at = |i: usize| {
            // Not the very ends, where a curve without a control vector stands still.
            let t = (i as f64 / SAMPLES as f64).clamp(0.01, 0.99);
            let velocity = self.bezier.velocity(t);
            let speed = velocity.length().max(NO_LENGTH_M);
            velocity.cross(self.bezier.acceleration(t)).length() / (speed * speed * speed)
        };
        1.05 * (0..=SAMPLES).map(at).fold(0.0, f64::max)
    }
}
