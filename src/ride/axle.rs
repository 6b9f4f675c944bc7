//! Working out the poses of axles, one at a time or in batches, with the same bits.

use fearless_simd::{f64x2, f64x4};
use glam::DVec3;

use super::pose::Pose;
use crate::path::Frame;
use crate::simd::{Kernel, LANES, atan2, prelude::*};
use crate::track::TrackPath;
use crate::uneven::AxleBatch;

/// An axle whose pose is wanted.
#[derive(Clone, Copy)]
pub(crate) struct Axle<'a> {
    pub(crate) path: &'a TrackPath,
    pub(crate) s_m: f64,
    pub(crate) bend: bool,
    pub(crate) reversed: bool,
}

impl<'a> Axle<'a> {
    #[inline]
    pub(crate) fn pose(self) -> Pose {
        let mut found = Pose::default();
        Self::run::<1>(&[self], &mut |_, pose| found = pose);
        found
    }

    /// What a buckle adds to the curvature under a bogie whose pivot this is.
    pub(crate) fn buckle_curvature_per_m(self, wheelbase_m: f64) -> f64 {
        self.path.buckle().map_or(0.0, |buckle| {
            let along = buckle.curvature_per_m(self.s_m, wheelbase_m);
            // A curve is tightened whichever way one faces.
            if self.reversed && buckle.track_turn == 0 {
                0.0 - along
            } else {
                along
            }
        })
    }

    /// Gives the poses of axles in one snapshot, in order, and in less time than one by one.
    #[inline]
    pub(crate) fn poses(axles: &[Self], mut give: impl FnMut(&Self, Pose)) {
        for batch in axles.chunks(LANES) {
            // A batch works on all its lanes, however few are filled.
            if batch.len() > LANES / 2 {
                Self::run::<LANES>(batch, &mut give);
            } else {
                batch.iter().for_each(|axle| give(axle, axle.pose()));
            }
        }
    }

    #[inline(always)]
    fn run<const N: usize>(axles: &[Self], give: &mut impl FnMut(&Self, Pose)) {
        let vectors = axles[0].path.vectors;
        if axles.iter().any(|axle| axle.bend) {
            vectors.run(Poses::<_, N, true> { axles, give });
        } else {
            vectors.run(Poses::<_, N, false> { axles, give });
        }
    }
}

impl TrackPath {
    /// The pose of an axle at a distance along the path, without its bend.
    pub fn pose(&self, s_m: f64) -> Pose {
        self.axle(s_m, false).pose()
    }

    /// The pose of an axle at a distance along the path, with its bend.
    pub fn pose_with_bend(&self, s_m: f64) -> Pose {
        self.axle(s_m, true).pose()
    }

    fn axle(&self, s_m: f64, bend: bool) -> Axle<'_> {
        Axle {
            path: self,
            s_m,
            bend,
            reversed: false,
        }
    }
}

struct Poses<'a, 'b, F, const N: usize, const BEND: bool> {
    axles: &'b [Axle<'a>],
    give: &'b mut F,
}

impl<'a, F: FnMut(&Axle<'a>, Pose), const N: usize, const BEND: bool> Kernel
    for Poses<'a, '_, F, N, BEND>
{
    type Output = ();

    /// Each axle's place on its curve is found by itself. All that follows has a lane for each.
    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let axles = &self.axles[..if N == 1 { 1 } else { self.axles.len().min(N) }];
        let (mut batch, mut design) = (AxleBatch::<N, BEND>::new(), Design::<N>::new());
        for (lane, axle) in axles.iter().enumerate() {
            let (line, s_m) = (&axle.path.line, axle.s_m);
            let frame = line.frame(s_m);
            design.set(lane, &frame);
            if let Some(displacement) = &axle.path.displacement {
                batch.set(lane, (displacement, line), (s_m, &frame));
            }
        }
        let ([yaw_rad, pitch_rad, curvature_per_m], sums) = (design.angles(simd), batch.sums(simd));
        for (lane, axle) in axles.iter().enumerate() {
            let moved = batch.moved(&sums, lane);
            let pose = Pose {
                design_position: design.position[lane],
                yaw_rad: yaw_rad[lane],
                pitch_rad: pitch_rad[lane],
                cant_rad: design.cant_rad[lane],
                curvature_per_m: curvature_per_m[lane],
                displacement: moved.offset,
                roll_offset_rad: moved.roll_rad,
                bend_per_m: if axle.bend {
                    moved.bend_per_m
                } else {
                    DVec3::ZERO
                },
            };
            (self.give)(axle, if axle.reversed { pose.reversed() } else { pose });
        }
    }
}

/// The design under each axle.
struct Design<const N: usize> {
    position: [DVec3; N],
    cant_rad: [f64; N],
    /// The way that the curve runs, and how fast that turns in plan.
    heading: [[f64; N]; 3],
    turn: [f64; N],
}

impl<const N: usize> Design<N> {
    #[inline(always)]
    fn new() -> Self {
        Self {
            position: [DVec3::ZERO; N],
            cant_rad: [0.0; N],
            heading: [[1.0; N]; 3],
            turn: [0.0; N],
        }
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, frame: &Frame) {
        let (
            Frame {
                heading, turning, ..
            },
            [x, y, z],
        ) = (frame, &mut self.heading);
        (self.position[lane], self.cant_rad[lane]) = (frame.position, frame.cant_rad);
        (x[lane], y[lane], z[lane]) = (*heading).into();
        self.turn[lane] = heading.x * turning.z - heading.z * turning.x;
    }

    /// The yaw, the pitch and the curvature.
    #[inline(always)]
    fn angles<S: Simd>(&self, simd: S) -> [[f64; N]; 3] {
        let ([x, y, z], mut angles) = (&self.heading, [[0.0; N]; 3]);
        if N == 1 {
            let one = |values: &[f64; N]| f64x2::splat(simd, values[0]);
            let (plan, curvature) = in_plan(one(x), one(z), one(&self.turn));
            let pair = |values: [f64; 2]| f64x2::simd_from(simd, values);
            let both = atan2(pair([0.0 - x[0], y[0]]), pair([z[0], plan[0]]));
            return [[both[0]; N], [both[1]; N], [curvature[0]; N]];
        }
        for lanes in [0..4, 4..8] {
            let four = |values: &[f64; N]| f64x4::from_slice(simd, &values[lanes.clone()]);
            let (plan, curvature) = in_plan(four(x), four(z), four(&self.turn));
            let yaw = atan2(f64x4::splat(simd, 0.0) - four(x), four(z));
            yaw.store_slice(&mut angles[0][lanes.clone()]);
            atan2(four(y), plan).store_slice(&mut angles[1][lanes.clone()]);
            curvature.store_slice(&mut angles[2][lanes]);
        }
        angles
    }
}

/// The length of a heading in plan, and the curvature there.
#[inline(always)]
fn in_plan<S: Simd, V: SimdFloat<S, Element = f64>>(x: V, z: V, turn: V) -> (V, V) {
    let squared = x * x + z * z;
    let plan = squared.sqrt();
    let straight = V::splat(x.token(), 0.0);
    (
        plan,
        plan.simd_gt(1e-6).select(turn / (squared * plan), straight),
    )
}
