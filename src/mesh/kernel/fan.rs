//! The vertices of a flat fan.

use glam::{DVec3, Vec3};

use super::slots::{Buffer, Sink, Slots, Spread};
use super::writer::{Any, Vertices, Writer};
use crate::mesh::parts::Fan;
use crate::simd::{Kernel, Vec3x8, f32x8, prelude::*};

pub(super) struct FanPass<'a, 'b> {
    pub(super) fan: Fan<'a>,
    pub(super) origin: DVec3,
    pub(super) writer: Any,
    pub(super) buffer: &'a mut Buffer<'b>,
}

impl Kernel for FanPass<'_, '_> {
    type Output = ();

    /// Fans are few and small, so each vertex takes a block of its own.
    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self {
            fan,
            origin,
            writer,
            buffer,
        } = self;
        let first_lane = Spread {
            lanes: 0..1,
            start: 0,
            step: 0,
        };
        let mut sink = Sink::new();
        let mut slots = Slots::new(
            buffer,
            &mut sink,
            [first_lane],
            writer.stride(),
            fan.vertex_count(),
        );
        for (point, uv) in fan.vertices() {
            let vertices = Vertices {
                position: Vec3x8::splat(simd, (point - origin).as_vec3().to_array()),
                normal: Vec3x8::splat(simd, Vec3::Y.to_array()),
                tangent: Vec3x8::splat(simd, [fan.u_axis.x, 0.0, fan.u_axis.y]),
                handedness: f32x8::splat(simd, -1.0),
                u: f32x8::splat(simd, uv.x),
                v: [f32x8::splat(simd, uv.y)],
            };
            writer.write(slots.column(), vertices);
            slots.advance();
        }
    }
}
