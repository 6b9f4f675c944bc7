//! Storing eight vertices at a time in the caller's layout.

use fearless_simd::{f32x4, i32x8};

use super::{DirectionFormat, UvFormat, VertexLayout};
use crate::simd::{LANES, Vec3x8, f32x8, prelude::*, transpose};

/// Eight vertices, but for their v.
pub(super) struct Vertices<S: Simd> {
    pub(super) position: Vec3x8<S>,
    pub(super) normal: Vec3x8<S>,
    pub(super) tangent: Vec3x8<S>,
    pub(super) handedness: f32x8<S>,
    pub(super) u: f32x8<S>,
}

/// Where one copy of each vertex goes, and its v there.
#[derive(Clone, Copy)]
pub(super) struct Placement<S: Simd> {
    pub(super) offsets: [usize; LANES],
    pub(super) v: f32x8<S>,
}

/// The offset of a lane that is not stored. It is past the end of any buffer, so the one test
/// that keeps a store in bounds also leaves these out.
pub(super) const NOWHERE: usize = isize::MAX as usize;

#[derive(Clone, Copy)]
pub(super) enum Writer<'a> {
    Float48,
    Float64,
    Any(&'a VertexLayout),
}

/// Stores the first `N` bytes of `record` at `at`.
#[inline(always)]
fn put<S: Simd, const N: usize>(bytes: &mut [u8], at: usize, record: f32x4<S>) {
    let record: [u8; 16] = record.to_bytes().into();
    bytes[at..at + N].copy_from_slice(&record[..N]);
}

#[inline(always)]
fn slot<const N: usize>(buffer: &mut [u8], offset: usize) -> Option<&mut [u8; N]> {
    if offset < buffer.len().saturating_sub(N - 1) {
        buffer[offset..].first_chunk_mut()
    } else {
        None
    }
}

impl<'a> Writer<'a> {
    pub(super) fn new(layout: &'a VertexLayout) -> Self {
        match *layout {
            VertexLayout::FLOAT_48 => Self::Float48,
            VertexLayout::FLOAT_64 => Self::Float64,
            _ => Self::Any(layout),
        }
    }

    /// Stores each copy of the vertices. `uv_scale` is that of their chunk.
    #[inline(always)]
    pub(super) fn write<S: Simd>(
        self,
        buffer: &mut [u8],
        vertices: &Vertices<S>,
        copies: &[Placement<S>],
        uv_scale: [f32; 2],
    ) {
        let Vertices {
            position: p,
            normal: n,
            tangent: t,
            handedness,
            u,
        } = *vertices;
        match self {
            Self::Float48 => {
                let (heads, tangents) = (
                    transpose([p.x, p.y, p.z, n.x]),
                    transpose([t.x, t.y, t.z, handedness]),
                );
                for copy in copies {
                    let middles = transpose([n.y, n.z, u, copy.v]);
                    for lane in 0..LANES {
                        if let Some(vertex) = slot::<48>(buffer, copy.offsets[lane]) {
                            put::<S, 16>(vertex, 0, heads[lane]);
                            put::<S, 16>(vertex, 16, middles[lane]);
                            put::<S, 16>(vertex, 32, tangents[lane]);
                        }
                    }
                }
            }
            Self::Float64 => {
                let (positions, normals) =
                    (transpose([p.x, p.y, p.z, u]), transpose([n.x, n.y, n.z, u]));
                let tangents = transpose([t.x, t.y, t.z, handedness]);
                for copy in copies {
                    let uvs = transpose([u, copy.v, u, copy.v]);
                    for lane in 0..LANES {
                        if let Some(vertex) = slot::<64>(buffer, copy.offsets[lane]) {
                            put::<S, 12>(vertex, 0, positions[lane]);
                            put::<S, 12>(vertex, 16, normals[lane]);
                            put::<S, 8>(vertex, 32, uvs[lane]);
                            put::<S, 16>(vertex, 48, tangents[lane]);
                        }
                    }
                }
            }
            Self::Any(layout) => {
                for copy in copies {
                    write_any(layout, buffer, vertices, copy, uv_scale);
                }
            }
        }
    }
}

#[inline(always)]
fn write_any<S: Simd>(
    layout: &VertexLayout,
    buffer: &mut [u8],
    vertices: &Vertices<S>,
    copy: &Placement<S>,
    uv_scale: [f32; 2],
) {
    let Vertices {
        position: p,
        normal: n,
        tangent: t,
        handedness,
        u,
    } = *vertices;
    let (offsets, v) = (&copy.offsets, copy.v);
    scatter::<S, 12>(&mut buffer[layout.position..], offsets, [p.x, p.y, p.z, u]);
    if let Some(at) = layout.normal {
        match layout.direction_format {
            DirectionFormat::Float => {
                scatter::<S, 12>(&mut buffer[at..], offsets, [n.x, n.y, n.z, u])
            }
            DirectionFormat::Packed => scatter_words(&mut buffer[at..], offsets, pack_direction(n)),
        }
    }
    if let Some(at) = layout.tangent {
        match layout.direction_format {
            DirectionFormat::Float => {
                scatter::<S, 16>(&mut buffer[at..], offsets, [t.x, t.y, t.z, handedness])
            }
            DirectionFormat::Packed => {
                scatter_words(
                    &mut buffer[at..],
                    offsets,
                    pack_direction(t) | (round(handedness) << 30),
                );
            }
        }
    }
    if let Some(at) = layout.uv {
        match layout.uv_format {
            UvFormat::Float => scatter::<S, 8>(&mut buffer[at..], offsets, [u, v, u, v]),
            UvFormat::Scaled => {
                let (u, v) = (
                    round(u * (32_767.0 / uv_scale[0])),
                    round(v * (32_767.0 / uv_scale[1])),
                );
                let (first, second) = if cfg!(target_endian = "little") {
                    (u, v)
                } else {
                    (v, u)
                };
                scatter_words(
                    &mut buffer[at..],
                    offsets,
                    (first & 0xffff) | (second << 16),
                );
            }
        }
    }
}

/// Stores the first `N` bytes of each lane's four values.
#[inline(always)]
pub(super) fn scatter<S: Simd, const N: usize>(
    buffer: &mut [u8],
    offsets: &[usize; LANES],
    values: [f32x8<S>; 4],
) {
    let records = transpose(values);
    for lane in 0..LANES {
        if let Some(bytes) = slot::<N>(buffer, offsets[lane]) {
            put::<S, N>(bytes, 0, records[lane]);
        }
    }
}

#[inline(always)]
fn scatter_words<S: Simd>(buffer: &mut [u8], offsets: &[usize; LANES], words: i32x8<S>) {
    for lane in 0..LANES {
        if let Some(bytes) = slot::<4>(buffer, offsets[lane]) {
            *bytes = words[lane].to_ne_bytes();
        }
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
