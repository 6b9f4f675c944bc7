//! Storing eight vertices at a time in the caller's layout.

use std::ops::Range;

use fearless_simd::{i32x8, mask32x8};

use super::slots::Column;
use crate::mesh::layout::{DirectionFormat, UvFormat, VertexLayout};
use crate::simd::{LANES, Vec3x8, f32x8, prelude::*, transpose};

/// A loop of up to eight rounds, written out. Left rolled, it would keep its vectors in memory in
/// order to index them.
macro_rules! unrolled {
    ($index:ident in 0..$count:expr, $body:block) => {
        unrolled!(@each $index, $count, $body, 0 1 2 3 4 5 6 7)
    };
    (@each $index:ident, $count:expr, $body:block, $($round:literal)*) => {
        $(if let Some($index) = ($round < $count).then_some($round) $body)*
    };
}

/// Eight vertices, of which each copy has its own v.
#[derive(Clone, Copy)]
pub(super) struct Vertices<S: Simd, const COPIES: usize> {
    pub(super) position: Vec3x8<S>,
    pub(super) normal: Vec3x8<S>,
    pub(super) tangent: Vec3x8<S>,
    pub(super) handedness: f32x8<S>,
    pub(super) u: f32x8<S>,
    pub(super) v: [f32x8<S>; COPIES],
}

/// A way to store vertices.
pub(super) trait Writer: Copy {
    fn stride(self) -> usize;

    fn write<S: Simd, const COPIES: usize>(
        self,
        slots: Column<COPIES>,
        vertices: Vertices<S, COPIES>,
    );
}

/// The fast way to [`VertexLayout::FLOAT_48`].
#[derive(Clone, Copy)]
pub(super) struct Float48;

impl Writer for Float48 {
    #[inline(always)]
    fn stride(self) -> usize {
        VertexLayout::FLOAT_48.stride
    }

    #[inline(always)]
    fn write<S: Simd, const COPIES: usize>(
        self,
        slots: Column<COPIES>,
        vertices: Vertices<S, COPIES>,
    ) {
        let Vertices {
            position: p,
            normal: n,
            tangent: t,
            handedness,
            u,
            v,
        } = vertices;
        let (heads, middles) = (
            transpose([p.x, p.y, p.z, n.x]),
            transpose([n.y, n.z, u, v[0]]),
        );
        let tangents = transpose([t.x, t.y, t.z, handedness]);
        let is_v = mask32x8::from_bitmask(u.simd, 1 << 7);
        unrolled!(lane in 0..LANES, {
            let front = heads[lane].combine(middles[lane]);
            unrolled!(copy in 0..COPIES, {
                let front = if copy == 0 { front } else { is_v.select(f32x8::splat(u.simd, v[copy][lane]), front) };
                let slot = slots.slot(copy, lane);
                slot.put::<32>(0, front.to_bytes().as_slice());
                slot.put::<16>(32, tangents[lane].to_bytes().as_slice());
            });
        });
    }
}

/// The fast way to [`VertexLayout::PACKED_28`] and [`VertexLayout::PACKED_24`].
#[derive(Clone, Copy)]
pub(super) struct Packed(pub(super) Any);

impl Writer for Packed {
    #[inline(always)]
    fn stride(self) -> usize {
        self.0.stride()
    }

    #[inline(always)]
    fn write<S: Simd, const COPIES: usize>(
        self,
        slots: Column<COPIES>,
        vertices: Vertices<S, COPIES>,
    ) {
        let Vertices {
            position: p,
            normal,
            tangent,
            handedness,
            u,
            v,
        } = vertices;
        put_floats::<S, 16, COPIES>(
            slots,
            &(0..COPIES),
            0,
            [p.x, p.y, p.z, pack_direction(normal).bitcast()],
        );
        let tangent = pack_tangent(tangent, handedness).bitcast();
        for (copy, v) in v.into_iter().enumerate() {
            let one = copy..copy + 1;
            match self.0.layout.uv_format {
                UvFormat::Float => put_floats::<S, 12, COPIES>(slots, &one, 16, [tangent, u, v, v]),
                UvFormat::Scaled => {
                    let uv = pack_uv(u, v, self.0.uv_scale).bitcast();
                    put_floats::<S, 8, COPIES>(slots, &one, 16, [tangent, uv, tangent, uv]);
                }
            }
        }
    }
}

/// Any layout, an attribute at a time.
#[derive(Clone, Copy)]
pub(super) struct Any {
    pub(super) layout: VertexLayout,
    pub(super) uv_scale: [f32; 2],
}

/// The same, with the offsets of [`VertexLayout::FLOAT_64`] known to the compiler.
#[derive(Clone, Copy)]
pub(super) struct Float64;

impl Writer for Float64 {
    #[inline(always)]
    fn stride(self) -> usize {
        VertexLayout::FLOAT_64.stride
    }

    #[inline(always)]
    fn write<S: Simd, const COPIES: usize>(
        self,
        slots: Column<COPIES>,
        vertices: Vertices<S, COPIES>,
    ) {
        Any {
            layout: VertexLayout::FLOAT_64,
            uv_scale: [1.0; 2],
        }
        .write(slots, vertices);
    }
}

impl Writer for Any {
    #[inline(always)]
    fn stride(self) -> usize {
        self.layout.stride
    }

    #[inline(always)]
    fn write<S: Simd, const COPIES: usize>(
        self,
        slots: Column<COPIES>,
        vertices: Vertices<S, COPIES>,
    ) {
        let Vertices {
            position: p,
            normal: n,
            tangent: t,
            handedness,
            u,
            v,
        } = vertices;
        let Self { layout, uv_scale } = self;
        let all = 0..COPIES;
        put_floats::<S, 12, COPIES>(slots, &all, layout.position, [p.x, p.y, p.z, p.z]);
        match (layout.normal, layout.direction_format) {
            (Some(at), DirectionFormat::Float) => {
                put_floats::<S, 12, COPIES>(slots, &all, at, [n.x, n.y, n.z, n.z])
            }
            (Some(at), DirectionFormat::Packed) => put_words(slots, &all, at, pack_direction(n)),
            (None, _) => {}
        }
        match (layout.tangent, layout.direction_format) {
            (Some(at), DirectionFormat::Float) => {
                put_floats::<S, 16, COPIES>(slots, &all, at, [t.x, t.y, t.z, handedness])
            }
            (Some(at), DirectionFormat::Packed) => {
                put_words(slots, &all, at, pack_tangent(t, handedness))
            }
            (None, _) => {}
        }
        let Some(at) = layout.uv else { return };
        for (copy, v) in v.into_iter().enumerate() {
            let one = copy..copy + 1;
            match layout.uv_format {
                UvFormat::Float => put_floats::<S, 8, COPIES>(slots, &one, at, [u, v, u, v]),
                UvFormat::Scaled => put_words(slots, &one, at, pack_uv(u, v, uv_scale)),
            }
        }
    }
}

/// Stores the first `N` bytes of each lane's four values.
#[inline(always)]
pub(super) fn put_floats<S: Simd, const N: usize, const COPIES: usize>(
    slots: Column<COPIES>,
    copies: &Range<usize>,
    at: usize,
    values: [f32x8<S>; 4],
) {
    let records = transpose(values);
    for copy in copies.clone() {
        unrolled!(lane in 0..LANES, { slots.slot(copy, lane).put::<N>(at, records[lane].to_bytes().as_slice()) });
    }
}

#[inline(always)]
fn put_words<S: Simd, const COPIES: usize>(
    slots: Column<COPIES>,
    copies: &Range<usize>,
    at: usize,
    words: i32x8<S>,
) {
    for copy in copies.clone() {
        unrolled!(lane in 0..LANES, { slots.slot(copy, lane).put::<4>(at, &words[lane].to_ne_bytes()) });
    }
}

#[inline(always)]
fn round<S: Simd>(values: f32x8<S>) -> i32x8<S> {
    values.round_ties_even().to_int()
}

#[inline(always)]
fn pack_direction<S: Simd>(unit: Vec3x8<S>) -> i32x8<S> {
    let (x, y, z) = (
        round(unit.x * 511.0),
        round(unit.y * 511.0),
        round(unit.z * 511.0),
    );
    (x & 0x3ff) | ((y & 0x3ff) << 10) | ((z & 0x3ff) << 20)
}

/// A w of -1 is stored as -2. OpenGL reads that as -1 in every version, whereas before 4.2 it reads
/// a stored -1 as -1/3.
#[inline(always)]
fn pack_tangent<S: Simd>(unit: Vec3x8<S>, handedness: f32x8<S>) -> i32x8<S> {
    pack_direction(unit) | (round(handedness * 1.5 - 0.5) << 30)
}

#[inline(always)]
fn pack_uv<S: Simd>(u: f32x8<S>, v: f32x8<S>, scale: [f32; 2]) -> i32x8<S> {
    let (u, v) = (
        round(u * (32_767.0 / scale[0])),
        round(v * (32_767.0 / scale[1])),
    );
    let (low, high) = if cfg!(target_endian = "little") {
        (u, v)
    } else {
        (v, u)
    };
    (low & 0xffff) | (high << 16)
}
