//! A matrix for each sleeper.

use std::f32::consts::TAU;

use super::ahead::Ahead;
use super::parts::Subject;
use super::rings::Rings;
use super::slots::{Sink, Slots, Spread};
use super::surface::Unevenness;
use super::writer::put_floats;
use crate::network::{Track, TrackPath};
use crate::simd::{Kernel, LANES, Vec3x8, f32x8, prelude::*, reduce_turns, sin_turns};

pub(super) const MATRIX_BYTES: usize = 64;

/// The distance of a path's first sleeper, and how many it has. They restart on every path.
fn spacing(path: &TrackPath, step_m: f64) -> (f64, usize) {
    let first_m = step_m.min(path.length_m()) / 2.0;
    let count = ((path.length_m() - first_m) / step_m).ceil() as usize;
    (
        first_m,
        if path.line.curve.has_length() {
            count
        } else {
            0
        },
    )
}

pub(super) fn count(track: &Track) -> usize {
    let Some(sleepers) = track.desc().sleepers else {
        return 0;
    };
    track
        .paths()
        .iter()
        .map(|path| spacing(path, sleepers.step_m.into()).1)
        .sum()
}

/// Lays the sleepers of all a track's paths, one path after another.
pub(super) struct Lay<'a> {
    pub(super) subject: Subject<'a>,
    pub(super) buffer: &'a mut [u8],
}

impl Kernel for Lay<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self {
            subject,
            mut buffer,
        } = self;
        let Some(sleepers) = subject.track.desc().sleepers else {
            return;
        };
        let step_m = f64::from(sleepers.step_m);
        // Matrices are written in order, so the processor fetches ahead by itself.
        let (mut sink, ahead) = (Sink::new(), Ahead::default());
        for path in subject.track.paths() {
            let (first_m, count) = spacing(path, step_m);
            let own;
            (own, buffer) = buffer.split_at_mut(count * MATRIX_BYTES);
            for (block, bytes) in own.chunks_mut(LANES * MATRIX_BYTES).enumerate() {
                let distances_m: [f64; LANES] = std::array::from_fn(|lane| {
                    first_m + step_m * f64::from((block * LANES + lane) as u32)
                });
                let lanes = 0..bytes.len() / MATRIX_BYTES;
                let rings = Rings::new(
                    path,
                    subject.request.origin,
                    &distances_m[lanes.clone()],
                    &ahead,
                );
                let unevenness = if path.is_uneven() {
                    Some(Unevenness::new(simd, &rings, &ahead))
                } else {
                    None
                };
                let columns = matrices(simd, &rings, unevenness, sleepers.offset_m);
                let spread = Spread {
                    lanes,
                    start: 0,
                    step: MATRIX_BYTES,
                };
                let mut slots = Slots::new(bytes, &mut sink, [spread], MATRIX_BYTES, 1);
                for (index, column) in columns.into_iter().enumerate() {
                    let w = f32x8::splat(simd, if index == 3 { 1.0 } else { 0.0 });
                    put_floats::<S, 16, 1>(
                        slots.column(),
                        &(0..1),
                        16 * index,
                        [column.x, column.y, column.z, w],
                    );
                }
            }
        }
    }
}

/// The left, up and forward axes and the position. A sleeper lies where an axle would stand, and
/// points the way that the axle moves.
#[inline(always)]
fn matrices<S: Simd>(
    simd: S,
    rings: &Rings,
    unevenness: Option<Unevenness<S>>,
    [left_m, ahead_m, up_m]: [f32; 3],
) -> [Vec3x8<S>; 4] {
    let (zero, right) = (f32x8::splat(simd, 0.0), rings.right(simd));
    let mut offset = Vec3x8::load(simd, &rings.centre_rest);
    let mut forward = rings.forward(simd);
    let mut roll = f32x8::simd_from(simd, rings.cant_rad);
    if let Some(unevenness) = unevenness {
        let sample = unevenness.sample::<true>(zero);
        offset = offset + across_and_up(sample.value, right);
        forward = forward + across_and_up(sample.along, right);
        roll += unevenness.roll();
    }
    let forward = forward.normalize();
    // The trace of the path's own right vector counts only on a vertical track.
    let level_right =
        (Vec3x8::new(-forward.z, zero, forward.x) + right * f32x8::splat(simd, 1e-6)).normalize();
    let level_up = level_right.cross(forward);

    let turns = roll * (1.0 / TAU);
    let (sin, cos) = (
        sin_turns(reduce_turns(turns)),
        sin_turns(reduce_turns(turns + 0.25)),
    );
    // The polynomials alone would scale the model by some millionths.
    let length = (sin * sin + cos * cos).sqrt();
    let (sin, cos) = (sin / length, cos / length);
    let left = level_up * sin - level_right * cos;
    let up = level_up * cos + level_right * sin;
    let model = left * f32x8::splat(simd, left_m)
        + up * f32x8::splat(simd, up_m)
        + forward * f32x8::splat(simd, ahead_m);
    [
        left,
        up,
        forward,
        Vec3x8::load(simd, &rings.centre) + (offset + model),
    ]
}

/// A displacement without its part along the track.
#[inline(always)]
fn across_and_up<S: Simd>(displacement: Vec3x8<S>, right: Vec3x8<S>) -> Vec3x8<S> {
    let across = displacement.x * right.x + displacement.z * right.z;
    Vec3x8::new(right.x * across, displacement.y, right.z * across)
}
