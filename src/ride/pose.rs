//! Where an axle is.

use std::f64::consts::PI;

use glam::DVec3;

use crate::network::TrackPath;
use crate::path::Frame;
use crate::simd::{Kernel, Vec3x8, atan2_pair, f32x8, prelude::*};
use crate::uneven::lanes::Anchored;
use crate::uneven::waves::WAVES;
use crate::uneven::{Course, Strength};

/// The bend is taken between places this far before and after the axle.
const BEND_BASE_M: f64 = 1.5;

/// An axle on a path, facing along it.
///
/// The design values are the same bits with and without unevenness: physics takes those, and
/// drawing takes [`position`](Self::position) and [`roll_rad`](Self::roll_rad).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Pose {
    /// The middle of the axle at rail-top height, by the design.
    pub design_position: DVec3,
    /// The design heading: 0 along +z, growing to the right, from -π to π.
    pub yaw_rad: f64,
    /// The design gradient, positive uphill.
    pub pitch_rad: f64,
    /// The design roll, positive with the right rail low.
    pub cant_rad: f64,
    /// One over the design radius in plan, positive to the right.
    pub curvature_per_m: f64,
    /// What unevenness adds to the position: across and up, never along the track.
    pub displacement: DVec3,
    /// What unevenness adds to the roll.
    pub roll_offset_rad: f64,
    /// The second derivative of the unevenness along the track; times the speed squared, it is the
    /// axle's acceleration. Zero unless asked for.
    pub bend_per_m: DVec3,
}

impl Pose {
    /// Where the axle really is.
    pub fn position(&self) -> DVec3 {
        self.design_position + self.displacement
    }

    /// How the axle really leans.
    pub fn roll_rad(&self) -> f64 {
        self.cant_rad + self.roll_offset_rad
    }

    /// The same axle, facing against the path.
    #[must_use]
    pub fn reversed(self) -> Self {
        Self {
            yaw_rad: self.yaw_rad + if self.yaw_rad > 0.0 { -PI } else { PI },
            pitch_rad: -self.pitch_rad,
            cant_rad: -self.cant_rad,
            curvature_per_m: -self.curvature_per_m,
            roll_offset_rad: -self.roll_offset_rad,
            ..self
        }
    }
}

impl TrackPath {
    /// The pose of an axle at a distance along the path, without its bend.
    #[inline]
    pub fn pose(&self, s_m: f64) -> Pose {
        self.vectors.run(PoseAt::<false> { path: self, s_m })
    }

    /// The pose of an axle at a distance along the path, with its bend.
    #[inline]
    pub fn pose_with_bend(&self, s_m: f64) -> Pose {
        self.vectors.run(PoseAt::<true> { path: self, s_m })
    }
}

struct PoseAt<'a, const BEND: bool> {
    path: &'a TrackPath,
    s_m: f64,
}

impl<const BEND: bool> Kernel for PoseAt<'_, BEND> {
    type Output = Pose;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Pose {
        let Self { path, s_m } = self;
        let frame = path.line.frame(s_m);
        let mut pose = design_pose(simd, path, &frame);
        let Some(course) = &path.course else {
            return pose;
        };

        let (strength, _) = course.at(s_m);
        let waves = Anchored::new(simd, &WAVES.y, frame.position);
        let terms = Terms::new(simd, waves, frame.position, strength);
        let (right_x, right_z) = (frame.right.x as f32, frame.right.z as f32);
        let across = (terms.waves.x * right_x + terms.waves.z * right_z).reduce_sum();
        let up = f64::from(terms.waves.y.reduce_sum()) - terms.dip;
        pose.displacement = (frame.right * f64::from(across)).with_y(up);

        let half_gauge = 0.5 * frame.gauge_m as f32;
        let right_rises = waves.terms_across(right_x * half_gauge, right_z * half_gauge);
        let right_sinks = cross_level_terms(simd, &frame) * strength.cross as f32;
        let right_low = (right_sinks - right_rises * strength.up as f32).reduce_sum();
        pose.roll_offset_rad = f64::from(right_low) / frame.gauge_m;

        if BEND {
            let before = Terms::at(simd, path, course, s_m - BEND_BASE_M);
            let after = Terms::at(simd, path, course, s_m + BEND_BASE_M);
            let second_difference = Terms {
                waves: (before.waves - terms.waves) + (after.waves - terms.waves),
                dip: (before.dip - terms.dip) + (after.dip - terms.dip),
            };
            pose.bend_per_m = second_difference.sum() * (1.0 / (BEND_BASE_M * BEND_BASE_M));
        }
        pose
    }
}

#[inline(always)]
fn design_pose<S: Simd>(simd: S, path: &TrackPath, frame: &Frame) -> Pose {
    let (heading, turning) = (frame.heading, path.line.curve.bezier.acceleration(frame.t));
    let plan_squared = heading.x * heading.x + heading.z * heading.z;
    let plan = plan_squared.sqrt();
    let [yaw_rad, pitch_rad] = atan2_pair(simd, [0.0 - heading.x, heading.y], [heading.z, plan]);
    let turn = heading.x * turning.z - heading.z * turning.x;
    Pose {
        design_position: frame.position,
        yaw_rad,
        pitch_rad,
        cant_rad: path.line.cant_rad(frame.t),
        curvature_per_m: if plan > 1e-6 {
            turn / (plan_squared * plan)
        } else {
            0.0
        },
        ..Pose::default()
    }
}

/// The displacement at one place, with a lane for each wave, not yet added up.
pub(super) struct Terms<S: Simd> {
    waves: Vec3x8<S>,
    dip: f64,
}

impl<S: Simd> Terms<S> {
    #[inline(always)]
    pub(super) fn new(simd: S, vertical: Anchored<S>, place: DVec3, strength: Strength) -> Self {
        let waves = Vec3x8::new(
            Anchored::new(simd, &WAVES.x, place).terms() * strength.side as f32,
            vertical.terms() * strength.up as f32,
            Anchored::new(simd, &WAVES.z, place).terms() * strength.side as f32,
        );
        Self {
            waves,
            dip: strength.dip,
        }
    }

    #[inline(always)]
    fn at(simd: S, path: &TrackPath, course: &Course, s_m: f64) -> Self {
        let place = path.line.position(s_m);
        Self::new(
            simd,
            Anchored::new(simd, &WAVES.y, place),
            place,
            course.at(s_m).0,
        )
    }

    #[inline(always)]
    pub(super) fn sum(&self) -> DVec3 {
        DVec3::new(
            self.waves.x.reduce_sum().into(),
            f64::from(self.waves.y.reduce_sum()) - self.dip,
            self.waves.z.reduce_sum().into(),
        )
    }
}

/// How much lower the right rail lies for a unit of strength, with a lane for each wave.
#[inline(always)]
pub(super) fn cross_level_terms<S: Simd>(simd: S, frame: &Frame) -> f32x8<S> {
    Anchored::new(simd, &WAVES.tilt_x, frame.position).terms() * frame.right.x as f32
        + Anchored::new(simd, &WAVES.tilt_z, frame.position).terms() * frame.right.z as f32
}
