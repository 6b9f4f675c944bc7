//! Where an axle is.

use std::f64::consts::PI;

use fearless_simd::{f64x2, f64x4};
use glam::DVec3;

use crate::network::TrackPath;
use crate::simd::{Kernel, LANES, atan2, prelude::*};
use crate::uneven::AxleBatch;

/// An axle on a path, facing along it.
///
/// The design values are the same bits with and without unevenness: physics takes those, and
/// drawing takes [`position`](Self::position) and [`roll_rad`](Self::roll_rad).
///
/// ```
/// # use maszyna_track::*;
/// let mut desc = TrackDesc::new(TrackKind::Plain);
/// desc.paths[0] = PathDesc::straight(DVec3::ZERO, DVec3::Z * 100.0);
/// desc.uneven = Uneven::new(18.0);
/// let mut network = Network::default();
/// let id = network.add(desc)?;
///
/// let pose = network.commit().track(id)?.path(0)?.pose(50.0);
/// assert_eq!((pose.design_position.x, pose.yaw_rad), (0.0, 0.0));
/// assert!(pose.position() != pose.design_position);
/// # Ok::<(), Error>(())
/// ```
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
    pub(crate) const BATCH: usize = LANES;

    #[inline]
    pub(crate) fn pose(self) -> Pose {
        let mut pose = [Pose::default()];
        self.path.vectors.run(Poses {
            axles: &[self],
            poses: &mut pose,
        });
        pose[0]
    }

    /// The same poses for up to [`BATCH`](Self::BATCH) axles of one snapshot, in less time.
    pub(crate) fn poses(axles: &[Self], poses: &mut [Pose; Axle::BATCH]) {
        // A batch works on all its lanes, however few are filled.
        if axles.len() > Self::BATCH / 2 {
            return axles[0].path.vectors.run(Poses { axles, poses });
        }
        for (axle, pose) in axles.iter().zip(poses) {
            *pose = axle.pose();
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

    /// Each axle's place on its curve is found by itself. All that follows has a lane for each.
    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { axles, poses } = self;
        let (mut batch, mut headings) = (AxleBatch::<N>::new(), Headings::<N>::new());
        for (lane, (axle, pose)) in axles.iter().zip(&mut *poses).enumerate() {
            let (line, s_m) = (&axle.path.line, axle.s_m);
            let frame = line.frame(s_m);
            *pose = Pose {
                design_position: frame.position,
                cant_rad: frame.cant_rad,
                ..Pose::default()
            };
            headings.set(lane, frame.heading, frame.turning);
            if let Some(displacement) = &axle.path.displacement {
                batch.set(lane, (displacement, line), (s_m, &frame), axle.bend);
            }
        }
        headings.orient(simd, poses);
        batch.for_each(
            simd,
            #[inline(always)]
            |lane, moved| {
                let pose = &mut poses[lane];
                (pose.displacement, pose.roll_offset_rad) = (moved.offset, moved.roll_rad);
                pose.bend_per_m = moved.bend_per_m;
            },
        );
    }
}

/// The way that the curve runs under each axle, and how fast that turns in plan.
struct Headings<const N: usize> {
    x: [f64; N],
    y: [f64; N],
    z: [f64; N],
    turn: [f64; N],
}

impl<const N: usize> Headings<N> {
    #[inline(always)]
    fn new() -> Self {
        Self {
            x: [0.0; N],
            y: [0.0; N],
            z: [1.0; N],
            turn: [0.0; N],
        }
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, heading: DVec3, turning: DVec3) {
        (self.x[lane], self.y[lane], self.z[lane]) = heading.into();
        self.turn[lane] = heading.x * turning.z - heading.z * turning.x;
    }

    /// Sets the yaw, the pitch and the curvature of the poses.
    #[inline(always)]
    fn orient<S: Simd>(&self, simd: S, poses: &mut [Pose; N]) {
        let (mut plan, mut curvature) = ([0.0; N], [0.0; N]);
        for lane in 0..N {
            let squared = self.x[lane] * self.x[lane] + self.z[lane] * self.z[lane];
            plan[lane] = squared.sqrt();
            let bent = self.turn[lane] / (squared * plan[lane]);
            curvature[lane] = if plan[lane] > 1e-6 { bent } else { 0.0 };
        }
        let (mut yaw, mut pitch) = ([0.0; N], [0.0; N]);
        if N == 1 {
            let pair = |values: [f64; 2]| f64x2::simd_from(simd, values);
            let angles = atan2(
                pair([0.0 - self.x[0], self.y[0]]),
                pair([self.z[0], plan[0]]),
            );
            (yaw[0], pitch[0]) = (angles[0], angles[1]);
        }
        for first in (0..N / 4).map(|quad| 4 * quad) {
            let quad = |values: &[f64; N]| f64x4::from_slice(simd, &values[first..first + 4]);
            let right = f64x4::splat(simd, 0.0) - quad(&self.x);
            atan2(right, quad(&self.z)).store_slice(&mut yaw[first..first + 4]);
            atan2(quad(&self.y), quad(&plan)).store_slice(&mut pitch[first..first + 4]);
        }
        for (lane, pose) in poses.iter_mut().enumerate() {
            (pose.yaw_rad, pose.pitch_rad) = (yaw[lane], pitch[lane]);
            pose.curvature_per_m = curvature[lane];
        }
    }
}
