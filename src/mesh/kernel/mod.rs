//! Drawing a mesh from its data, eight rings at a time.
//!
//! `rings` say where the track puts a block of rings, `block` places a loft's points in them,
//! `writer` packs the vertices, and `slots` stores them. Meanwhile, `ahead` fetches the buffers.

mod ahead;
mod block;
mod carving;
mod draw;
mod fan;
mod instances;
mod probe;
mod rings;
mod slots;
mod sweep;
mod writer;

pub(super) use draw::Scratch;
pub(super) use instances::MATRIX_BYTES;
pub(super) use probe::Probe;
pub(super) use slots::Buffer;
