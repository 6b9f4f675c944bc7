//! A matrix for each instance of a row, and for each timber.

use glam::DVec3;

use super::rings::Rings;
use super::slots::{Buffer, Sink, Slots, Spread};
use super::writer::put_floats;
use crate::mesh::parts::{Instances, Row};
use crate::simd::{Kernel, LANES, Vec3x8, f32x8, prelude::*, sin_cos};
use crate::uneven::Block;

pub(crate) const MATRIX_BYTES: usize = 64;

/// Writes the matrices of a chunk. They are written in order, so the processor fetches ahead by
/// itself.
pub(super) struct InstancePass<'a, 'b> {
    pub(super) instances: Instances<'a>,
    pub(super) origin: DVec3,
    pub(super) buffer: &'a mut Buffer<'b>,
}

impl Kernel for InstancePass<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self {
            instances,
            origin,
            buffer,
        } = self;
        let mut written = 0;
        for row in instances.rows() {
            for first in (0..row.count).step_by(LANES) {
                let (count, mut rings) = (LANES.min(row.count - first), Rings::default());
                for lane in 0..count {
                    let s_m = row.first_m + row.step_m * f64::from((first + lane) as u32);
                    rings.set(lane, row.path, origin, s_m);
                }
                let columns = matrices(simd, &rings, rings.displaced(simd, row.path), &row);
                put(simd, buffer, written, count, columns);
                written += count;
            }
        }
        let Some(timbers) = instances.timbers() else {
            return;
        };
        for first in (0..timbers.len()).step_by(LANES) {
            let count = LANES.min(timbers.len() - first);
            let mut lanes = [[[0.0; LANES]; 3]; 4];
            for lane in 0..count {
                let mut columns = timbers.columns(first + lane);
                columns[3] -= origin;
                for (column, values) in lanes.iter_mut().zip(columns) {
                    [column[0][lane], column[1][lane], column[2][lane]] = values.as_vec3().into();
                }
            }
            let columns = [
                Vec3x8::load(simd, &lanes[0]),
                Vec3x8::load(simd, &lanes[1]),
                Vec3x8::load(simd, &lanes[2]),
                Vec3x8::load(simd, &lanes[3]),
            ];
            put(simd, buffer, written + first, count, columns);
        }
    }
}

/// Writes `count` matrices, after the `written` that a buffer has.
#[inline(always)]
fn put<S: Simd>(
    simd: S,
    buffer: &mut Buffer,
    written: usize,
    count: usize,
    columns: [Vec3x8<S>; 4],
) {
    let spread = Spread {
        lanes: 0..count,
        start: written * MATRIX_BYTES,
        step: MATRIX_BYTES,
    };
    let mut sink = Sink::new();
    let mut slots = Slots::new(buffer, &mut sink, [spread], MATRIX_BYTES, 1);
    for (index, column) in columns.into_iter().enumerate() {
        let w = f32x8::splat(simd, if index == 3 { 1.0 } else { 0.0 });
        let values = [column.x, column.y, column.z, w];
        put_floats::<S, 16, 1>(slots.column(), &(0..1), 16 * index, values);
    }
}

/// The left, up and forward axes and the position. An instance lies where an axle would stand, and
/// points the way that the axle moves.
#[inline(always)]
fn matrices<S: Simd>(
    simd: S,
    rings: &Rings,
    displaced: Option<Block<S>>,
    row: &Row,
) -> [Vec3x8<S>; 4] {
    let [left_m, ahead_m, up_m] = row.offset_m;
    let (zero, right) = (f32x8::splat(simd, 0.0), rings.right(simd));
    let mut offset = Vec3x8::load(simd, &rings.centre_rest);
    let mut forward = rings.forward(simd);
    let mut roll = f32x8::simd_from(simd, rings.cant_rad);
    if let Some(displaced) = displaced {
        let axles = displaced.axles();
        offset = offset + axles.offset;
        forward = forward + axles.slope;
        roll += axles.roll_rad;
    }
    let forward = forward.normalize();
    // The trace of the path's own right vector counts only on a vertical track.
    let level_right =
        (Vec3x8::new(-forward.z, zero, forward.x) + right * f32x8::splat(simd, 1e-6)).normalize();
    let level_up = level_right.cross(forward);

    let (sin, cos) = sin_cos(roll);
    let left = level_up * sin - level_right * cos;
    let up = level_up * cos + level_right * sin;
    let model = left * f32x8::splat(simd, left_m)
        + up * f32x8::splat(simd, up_m)
        + forward * f32x8::splat(simd, ahead_m);
    [
        left * f32x8::splat(simd, row.stretch),
        up,
        forward,
        Vec3x8::load(simd, &rings.centre) + (offset + model),
    ]
}
