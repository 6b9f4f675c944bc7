//! Planing, shifting and rolling a rail's profile, differently in each of eight rings.

use super::rings::Rings;
use crate::mesh::parts::{Carve, LoftPoint};
use crate::simd::{LANES, Vec3x8, f32x8, prelude::*, sin_cos};

/// A point whose normal is at least this upright keeps it when it is planed, so the top stays flat.
const UPRIGHT: f32 = 0.9;
/// The place in the texture that a cap takes: the web, which no wheel polishes.
const CAP_U: f32 = 0.2;

/// Planing leaves a web this thick, so that its two faces do not flicker.
const LEAST_WEB_M: f32 = 0.003;

pub(super) struct Carving<S: Simd> {
    /// The profile's middle, and the range of x for the points to the left of that and to the right.
    middle_m: f32,
    x_m: [[f32x8<S>; 2]; 2],
    top_m: f32x8<S>,
    pub(super) line_m: f32x8<S>,
    facing: f32x8<S>,
    forward: Vec3x8<S>,
    roll: (f32x8<S>, f32x8<S>),
}

impl<S: Simd> Carving<S> {
    #[inline(always)]
    pub(super) fn new(simd: S, rings: &Rings, carves: &[Carve], points: &[LoftPoint]) -> Self {
        let mut rows = [[0.0; LANES]; 5];
        for (lane, carve) in carves.iter().enumerate().take(LANES) {
            let values = [
                carve.x_m[0],
                carve.x_m[1],
                carve.top_m,
                carve.line_m,
                carve.facing,
            ];
            for (row, value) in rows.iter_mut().zip(values) {
                row[lane] = value;
            }
        }
        let [left_m, right_m]: [f32x8<S>; 2] = [rows[0].simd_into(simd), rows[1].simd_into(simd)];
        let web_m = (right_m - left_m).min(LEAST_WEB_M);
        Self {
            middle_m: points[0]
                .start
                .at
                .x
                .midpoint(points[points.len() - 1].start.at.x),
            x_m: [[left_m, right_m - web_m], [left_m + web_m, right_m]],
            top_m: rows[2].simd_into(simd),
            line_m: rows[3].simd_into(simd),
            facing: rows[4].simd_into(simd),
            forward: rings.forward(simd).normalize(),
            roll: sin_cos(rings.cant_rad.simd_into(simd)),
        }
    }

    /// x, y, the unit normal and u of a point of the upright profile.
    #[inline(always)]
    pub(super) fn point(&self, LoftPoint { start, .. }: &LoftPoint) -> [f32x8<S>; 5] {
        let (simd, (sin, cos)) = (self.top_m.simd, self.roll);
        let (whole, zero) = (f32x8::splat(simd, start.at.x), f32x8::splat(simd, 0.0));
        let is_right = start.at.x > self.middle_m;
        let [least_m, most_m] = self.x_m[usize::from(is_right)];
        let planed = whole.max(least_m).min(most_m);
        let (x, y) = (planed + self.line_m, self.top_m.min(start.at.y));

        let (mut normal_x, mut normal_y) = (
            f32x8::splat(simd, start.normal.x),
            f32x8::splat(simd, start.normal.y),
        );
        if start.normal.y < UPRIGHT {
            let kept = planed.simd_eq(whole);
            normal_x = kept.select(
                normal_x,
                f32x8::splat(simd, if is_right { 1.0 } else { -1.0 }),
            );
            normal_y = kept.select(normal_y, zero);
        }
        [
            x * cos + y * sin,
            y * cos - x * sin,
            normal_x * cos + normal_y * sin,
            normal_y * cos - normal_x * sin,
            self.facing
                .simd_eq(0.0)
                .select(f32x8::splat(simd, start.u), f32x8::splat(simd, CAP_U)),
        ]
    }

    /// The normal, which in a cap runs along the track.
    #[inline(always)]
    pub(super) fn faced(&self, normal: Vec3x8<S>) -> Vec3x8<S> {
        normal * (-self.facing.abs() + 1.0) + self.forward * self.facing
    }
}
