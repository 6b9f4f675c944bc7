//! Where an axle is.

use std::f64::consts::PI;

use arrayvec::ArrayVec;
use glam::DVec3;

use crate::network::TrackPath;
use crate::path::Frame;
use crate::simd::{Kernel, Vec3x8, atan2_pair, f32x8, prelude::*};
use crate::uneven::lanes::Anchored;
use crate::uneven::waves::{TILT_X, TILT_Z, X, Y, Z};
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

/// An axle whose pose is wanted.
#[derive(Clone, Copy)]
pub(crate) struct Axle<'a> {
    pub(crate) path: &'a TrackPath,
    pub(crate) s_m: f64,
    pub(crate) bend: bool,
}

impl Axle<'_> {
    /// How many axles [`poses`](Self::poses) takes at once.
    pub(crate) const BATCH: usize = 8;

    #[inline]
    pub(crate) fn pose(self) -> Pose {
        let mut pose = [Pose::default()];
        self.path.vectors.run(Poses {
            axles: &[self],
            poses: &mut pose,
        });
        pose[0]
    }

    /// The same poses for up to [`BATCH`](Self::BATCH) axles, in less time.
    pub(crate) fn poses(axles: &[Self], poses: &mut [Pose; Axle::BATCH]) {
        if let Some(first) = axles.first() {
            first.path.vectors.run(Poses { axles, poses });
        }
    }
}

impl TrackPath {
    /// The pose of an axle at a distance along the path, without its bend.
    #[inline]
    pub fn pose(&self, s_m: f64) -> Pose {
        Axle {
            path: self,
            s_m,
            bend: false,
        }
        .pose()
    }

    /// The pose of an axle at a distance along the path, with its bend.
    #[inline]
    pub fn pose_with_bend(&self, s_m: f64) -> Pose {
        Axle {
            path: self,
            s_m,
            bend: true,
        }
        .pose()
    }
}

struct Poses<'a, const N: usize> {
    axles: &'a [Axle<'a>],
    poses: &'a mut [Pose; N],
}

impl<const N: usize> Kernel for Poses<'_, N> {
    type Output = ();

    /// One pose is a long chain in which each step waits for the last. Taking all the axles
    /// through a stage before the next lets the processor overlap them.
    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { axles, poses } = self;
        let mut frames = ArrayVec::<Frame, N>::new();
        for axle in axles {
            frames.push(axle.path.line.frame(axle.s_m));
        }
        let mut strengths = [Strength::default(); N];
        for (axle, strength) in axles.iter().zip(&mut strengths) {
            if let Some(course) = &axle.path.course {
                *strength = course.at(axle.s_m).0;
            }
        }
        for (frame, pose) in frames.iter().zip(&mut *poses) {
            *pose = design_pose(simd, frame);
        }
        for (((axle, frame), pose), &strength) in
            axles.iter().zip(&frames).zip(poses).zip(&strengths)
        {
            if let Some(course) = &axle.path.course {
                let terms = displace(simd, pose, frame, strength);
                if axle.bend {
                    pose.bend_per_m = bend(simd, axle, course, &terms);
                }
            }
        }
    }
}

/// Adds the unevenness to a design pose.
#[inline(always)]
fn displace<S: Simd>(simd: S, pose: &mut Pose, frame: &Frame, strength: Strength) -> Terms<S> {
    let waves = Anchored::<S, Y>::new(simd, frame.position);
    let terms = Terms::new(simd, waves, frame.position, strength);
    let (right_x, right_z) = (frame.right.x as f32, frame.right.z as f32);
    let across = (terms.waves.x * right_x + terms.waves.z * right_z).reduce_sum();
    let up = f64::from(terms.waves.y.reduce_sum()) - terms.dip;
    pose.displacement = (frame.right * f64::from(across)).with_y(up);

    let half_gauge = 0.5 * frame.gauge_m as f32;
    let right_rises = waves.terms_across(right_x * half_gauge, right_z * half_gauge);
    let right_sinks = cross_level_terms(simd, frame) * strength.cross as f32;
    let right_low = (right_sinks - right_rises * strength.up as f32).reduce_sum();
    pose.roll_offset_rad = f64::from(right_low) * (1.0 / frame.gauge_m);
    terms
}

#[inline(always)]
fn bend<S: Simd>(simd: S, axle: &Axle, course: &Course, here: &Terms<S>) -> DVec3 {
    let before = Terms::at(simd, axle.path, course, axle.s_m - BEND_BASE_M);
    let after = Terms::at(simd, axle.path, course, axle.s_m + BEND_BASE_M);
    let second_difference = Terms {
        waves: (before.waves - here.waves) + (after.waves - here.waves),
        dip: (before.dip - here.dip) + (after.dip - here.dip),
    };
    second_difference.sum() * (1.0 / (BEND_BASE_M * BEND_BASE_M))
}

#[inline(always)]
fn design_pose<S: Simd>(simd: S, frame: &Frame) -> Pose {
    let (heading, turning) = (frame.heading, frame.turning);
    let plan_squared = heading.x * heading.x + heading.z * heading.z;
    let plan = plan_squared.sqrt();
    let [yaw_rad, pitch_rad] = atan2_pair(simd, [0.0 - heading.x, heading.y], [heading.z, plan]);
    let turn = heading.x * turning.z - heading.z * turning.x;
    Pose {
        design_position: frame.position,
        yaw_rad,
        pitch_rad,
        cant_rad: frame.cant_rad,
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
    pub(super) fn new(simd: S, vertical: Anchored<S, Y>, place: DVec3, strength: Strength) -> Self {
        let waves = Vec3x8::new(
            Anchored::<S, X>::new(simd, place).terms() * strength.side as f32,
            vertical.terms() * strength.up as f32,
            Anchored::<S, Z>::new(simd, place).terms() * strength.side as f32,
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
            Anchored::<S, Y>::new(simd, place),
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
    Anchored::<S, TILT_X>::new(simd, frame.position).terms() * frame.right.x as f32
        + Anchored::<S, TILT_Z>::new(simd, frame.position).terms() * frame.right.z as f32
}
