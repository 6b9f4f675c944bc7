//! The design curve of a path, before its neighbours have a say.

use glam::DVec3;

use super::arc_length::ArcLength;
use super::{Bezier, PathDesc, right_of};

/// How near the first control must be to a third of the chord for a path to count as straight.
const STRAIGHT_WITHIN_M: f64 = 0.02;
/// The roll fix raises an end by this, times the sine of its roll.
const ROLL_FIX_ARM_M: f64 = 0.75;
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

impl PathDesc {
    /// Whether both control vectors are zero.
    pub(crate) fn has_no_controls(&self) -> bool {
        self.start_control == DVec3::ZERO && self.end_control == DVec3::ZERO
    }

    /// Whether the simulator draws this path straight: both control vectors are zero, or the
    /// first is within 2 cm of a third of the chord, whatever the second is. A crossing heeds
    /// only the first rule.
    pub fn counts_as_straight(&self) -> bool {
        let third = (self.end - self.start) / 3.0;
        self.has_no_controls() || self.start_control.distance(third) < STRAIGHT_WITHIN_M
    }

    /// The same ends, joined by a straight line that is run at an even pace.
    pub(crate) fn straightened(self) -> Self {
        let third = (self.end - self.start) / 3.0;
        Self {
            start_control: third,
            end_control: -third,
            ..self
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Curve {
    pub(crate) bezier: Bezier,
    arc: ArcLength,
    pub(crate) controls: [DVec3; 4],
    /// The entered rolls.
    pub(crate) rolls_rad: [f64; 2],
    /// How far the roll fix raised the start.
    pub(crate) start_lift_m: f64,
}

impl Curve {
    /// Takes the control vectors as they are, and raises the whole by `raise_m`.
    pub(crate) fn new(path: &PathDesc, raise_m: f64, roll_fix: bool) -> Self {
        let rolls_rad =
            [path.start_roll_deg, path.end_roll_deg].map(|deg| f64::from(deg).to_radians());
        let arm_m = if roll_fix { ROLL_FIX_ARM_M } else { 0.0 };
        let lifts_m = rolls_rad.map(|roll| arm_m * libm::sin(roll).abs());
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
            start_lift_m: lifts_m[0],
        }
    }

    #[inline(always)]
    pub(crate) fn length_m(&self) -> f64 {
        self.arc.length_m()
    }

    pub(crate) fn span_count(&self) -> usize {
        self.arc.span_count()
    }

    pub(crate) fn has_length(&self) -> bool {
        self.length_m() >= NO_LENGTH_M
    }

    #[inline(always)]
    pub(crate) fn parameter(&self, s_m: f64) -> f64 {
        self.arc.parameter(s_m)
    }

    pub(crate) fn end_point(&self, side: Side) -> DVec3 {
        self.controls[3 * side as usize]
    }

    pub(crate) fn chord(&self) -> DVec3 {
        self.controls[3] - self.controls[0]
    }

    /// The right vector at an end: the chord's where the end has no direction in plan, and none
    /// where the chord has none either.
    pub(crate) fn end_right(&self, side: Side) -> Option<DVec3> {
        let first = 2 * side as usize;
        let direction = self.controls[first + 1] - self.controls[first];
        let right = right_of(direction).or_else(|| right_of(self.chord()));
        right.filter(|_| self.has_length())
    }

    /// The sharpest bend in space, as one over its radius, with a margin for the places between
    /// those that are looked at.
    pub(crate) fn max_curvature(&self) -> f64 {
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

    /// The control points, whose hull holds the curve.
    pub(crate) fn control_polygons(&self) -> impl Iterator<Item = [DVec3; 4]> {
        std::iter::once(self.controls)
    }

    /// The point at half the parameter.
    pub(crate) fn halfway(&self) -> DVec3 {
        self.bezier.point(0.5)
    }

    /// The mean of the ends and the middle, by which the simulator files a track.
    pub(crate) fn middle(&self) -> DVec3 {
        (self.controls[0] + self.halfway() + self.controls[3]) / 3.0
    }
}
