//! A vehicle's body on its two pivots.

use glam::DVec3;

use super::pose::Pose;
use crate::path::right_of;

/// A wider curve is straight track and rounding.
const STRAIGHT_RADIUS_M: f64 = 1e7;
/// At or below 0.5 km/h, the track does not shake the cab.
const CREEPING_M_S: f64 = 0.5 / 3.6;
/// The cab's spring takes sideways acceleration this many times as hard as vertical.
const SIDEWAYS_GAIN: f64 = 5.0;

/// A vehicle's body, from the poses of its two pivots.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Body {
    /// Midway between the pivots, with unevenness.
    pub position: DVec3,
    /// The unit vector from the rear pivot to the front one, with unevenness.
    pub forward: DVec3,
    /// The unit vector to the left, rolled.
    pub left: DVec3,
    /// The unit vector up, rolled.
    pub up: DVec3,
    /// The pivots' mean roll, with unevenness.
    pub roll_rad: f64,
    /// The design radius: positive to the right, and 0 on straight track.
    pub radius_m: f64,
    /// The design rise for each metre run, positive uphill.
    pub grade: f64,
    /// The pivots' mean bend.
    pub bend_per_m: DVec3,
}

/// What the track adds to the input of the cab's spring in one step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct CabInput {
    /// Along the body's left axis.
    pub sideways: f64,
    /// Up.
    pub vertical: f64,
}

impl Body {
    /// Both poses must face the way that the vehicle does.
    pub fn between(front: &Pose, rear: &Pose) -> Self {
        let design = front.design_position - rear.design_position;
        let forward = (front.position() - rear.position())
            .try_normalize()
            .unwrap_or_else(|| {
                let ((sin_yaw, cos_yaw), (rise, run)) =
                    (libm::sincos(front.yaw_rad), libm::sincos(front.pitch_rad));
                DVec3::new(-sin_yaw * run, rise, cos_yaw * run)
            });
        let level_left = -right_of(forward).unwrap_or(DVec3::NEG_X);
        let level_up = forward.cross(level_left);
        let roll_rad = front.roll_rad().midpoint(rear.roll_rad());
        let (sin, cos) = libm::sincos(roll_rad);

        let mut half_turn_rad = (front.yaw_rad - rear.yaw_rad) / 2.0;
        if half_turn_rad.abs() > std::f64::consts::FRAC_PI_2 {
            half_turn_rad -= std::f64::consts::PI.copysign(half_turn_rad);
        }
        let radius_m = design.length() / (2.0 * libm::sin(half_turn_rad));
        Self {
            position: front.position().midpoint(rear.position()),
            forward,
            left: level_left * cos + level_up * sin,
            up: level_up * cos - level_left * sin,
            roll_rad,
            radius_m: if radius_m.abs() < STRAIGHT_RADIUS_M {
                radius_m
            } else {
                0.0
            },
            grade: design.try_normalize().unwrap_or(forward).y,
            bend_per_m: front.bend_per_m.midpoint(rear.bend_per_m),
        }
    }

    /// The shake of a step of `dt_s` seconds, before the user's multipliers. It is zero unless the
    /// poses were asked for with their bend.
    pub fn cab_input(&self, speed_m_s: f64, dt_s: f64) -> CabInput {
        if speed_m_s.abs() <= CREEPING_M_S {
            return CabInput::default();
        }
        let acceleration = self.bend_per_m * (speed_m_s * speed_m_s);
        CabInput {
            sideways: -SIDEWAYS_GAIN * dt_s * acceleration.dot(self.left),
            vertical: -dt_s * acceleration.y,
        }
    }
}
