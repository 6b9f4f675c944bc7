//! The centre line of a path as designed: its curve, seated in the joints that it shares.

use glam::{DVec3, Vec3Swizzles};

use super::bezier::right_of;
use super::cubic::{Cubic, Side};
use super::curve::Curve;
use crate::smooth::smoothstep;

/// The longest stretch over which a path leaves a joint for its own curve.
const EASE_M: f64 = 2.0;
/// Rolls this near put a rail within a hundredth of a millimetre.
const SAME_CANT_RAD: f64 = 1e-5;

/// Where an end of a path sits, seen along the path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Seat {
    /// The centre and the right vector of the joint, if the end shares one.
    pub(crate) shared: Option<(DVec3, DVec3)>,
    pub(crate) roll_rad: f64,
    pub(crate) gauge_m: f64,
}

/// How an end's joint differs from the path's own end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Misfit {
    pub(crate) position: DVec3,
    pub(crate) right: DVec3,
    gauge_m: f64,
}

/// The design at one distance along a path.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    pub(crate) position: DVec3,
    /// The way that the curve runs; never zero, and of any length.
    pub(crate) heading: DVec3,
    /// How the heading changes: the curve's second derivative, where the heading is its first.
    pub(crate) turning: DVec3,
    /// How fast the position leaves the curve for a joint, for each metre.
    pub(crate) drift: DVec3,
    /// Level and of unit length.
    pub(crate) right: DVec3,
    pub(crate) cant_rad: f64,
    /// The width over which cross level becomes roll.
    pub(crate) gauge_m: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Centreline {
    pub(crate) curve: Curve,
    pub(crate) seats: [Seat; 2],
    pub(crate) misfits: [Misfit; 2],
    pub(crate) ease_m: f64,
    gauge_m: f64,
}

impl Centreline {
    /// Cross level is divided by the gauge, so a narrower one counts as this.
    const MIN_GAUGE_M: f64 = 0.1;

    pub(crate) fn new(curve: Curve, gauge_m: f64, seats: [Seat; 2]) -> Self {
        let gauge_m = gauge_m.max(Self::MIN_GAUGE_M);
        let misfits = Side::BOTH.map(|side| {
            let seat = seats[side as usize];
            let (position, right) = match (seat.shared, curve.end_right(side)) {
                (Some((centre, right)), Some(own)) => (centre - curve.end_point(side), right - own),
                _ => (DVec3::ZERO, DVec3::ZERO),
            };
            let gauge_m = seat.gauge_m.max(Self::MIN_GAUGE_M) - gauge_m;
            Misfit {
                position,
                right,
                gauge_m,
            }
        });
        let ease_m = if curve.has_length() {
            EASE_M.min(curve.length_m() / 2.0)
        } else {
            EASE_M
        };
        Self {
            curve,
            seats,
            misfits,
            ease_m,
            gauge_m,
        }
    }

    #[inline(always)]
    pub(crate) fn length_m(&self) -> f64 {
        self.curve.length_m()
    }

    /// The design at any distance. Beyond an end, the line runs straight on.
    #[inline(always)]
    pub(crate) fn frame(&self, s_m: f64) -> Frame {
        let (cubic, t) = self.curve.locate(s_m);
        let rolls_rad = self
            .curve
            .rolls_of(cubic, [self.seats[0].roll_rad, self.seats[1].roll_rad]);
        let velocity = cubic.bezier.velocity(t);
        // In plan until the end. Carrying its y of zero along makes the compiler use a form of
        // `vmovq` on which valgrind 3.19 stops.
        let (heading, mut right) = match right_of(velocity) {
            Some(right) => (velocity, right.xz()),
            None => {
                let (heading, right) = cubic.directions_at_standstill(t);
                (heading, right.xz())
            }
        };
        let mut frame = Frame {
            position: cubic.bezier.point(t),
            heading,
            turning: cubic.bezier.acceleration(t),
            drift: DVec3::ZERO,
            right: DVec3::ZERO,
            cant_rad: rolls_rad[0] + (rolls_rad[1] - rolls_rad[0]) * t,
            gauge_m: self.gauge_m,
        };
        let (side, inside_m) = self.nearer_end(s_m);
        if inside_m < self.ease_m {
            let (eased, slope) = smoothstep(inside_m / self.ease_m);
            let (misfit, share) = (&self.misfits[side as usize], 1.0 - eased);
            frame.position += misfit.position * share;
            frame.drift = misfit.position * (-slope * side.inwards() / self.ease_m);
            right = (right + misfit.right.xz() * share).normalize();
            frame.gauge_m += misfit.gauge_m * share;
            if inside_m < 0.0 {
                frame.position += heading.normalize() * (inside_m * side.inwards());
            }
        }
        (frame.right.x, frame.right.z) = right.into();
        frame
    }

    /// The position of [`frame`](Self::frame), for less.
    #[inline(always)]
    pub(crate) fn position(&self, s_m: f64) -> DVec3 {
        if self.nearer_end(s_m).1 < self.ease_m {
            return self.position_near_end(s_m);
        }
        self.curve.point(s_m)
    }

    #[cold]
    fn position_near_end(&self, s_m: f64) -> DVec3 {
        self.frame(s_m).position
    }

    /// Whether its cant runs evenly from end to end. The pieces of a chain may have their own.
    #[inline]
    pub(crate) fn has_even_cant(&self) -> bool {
        let [start, end] = self.seats.map(|seat| seat.roll_rad);
        self.curve.cubics().skip(1).all(|cubic| {
            let even = start + (end - start) * cubic.start_m / self.length_m();
            (cubic.rolls_rad[0] - even).abs() < SAME_CANT_RAD
        })
    }

    /// How much the cant would change from end to end at its steepest rate.
    pub(crate) fn cant_swing_rad(&self) -> f64 {
        let swing = |cubic: &Cubic| {
            let [start, end] = self
                .curve
                .rolls_of(cubic, self.seats.map(|seat| seat.roll_rad));
            (end - start).abs() * (self.length_m() / cubic.length_m()).max(1.0)
        };
        self.curve.cubics().map(swing).fold(0.0, f64::max)
    }

    /// The nearer end, and how far inside it a distance lies.
    #[inline(always)]
    fn nearer_end(&self, s_m: f64) -> (Side, f64) {
        match self.length_m() - s_m {
            to_go_m if to_go_m < s_m => (Side::End, to_go_m),
            _ => (Side::Start, s_m),
        }
    }
}
