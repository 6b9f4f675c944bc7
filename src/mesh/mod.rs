//! Meshes and sleeper matrices, built into the caller's buffers.
//!
//! A [`Plan`] lists the chunks and their sizes. Building one track then goes: `stations` say where
//! the rings stand, `section` what each ring looks like, `lofts` which section runs between which
//! rings, `rings` and `surface` where the track puts them, and `writer` how they are stored.

mod ahead;
mod block;
mod build;
mod changes;
mod chunk;
mod context;
mod crossing;
mod draw;
mod indices;
mod layout;
mod lofts;
mod options;
mod parts;
mod plan;
mod rings;
mod section;
mod sleepers;
mod slots;
mod stations;
mod surface;
mod thread;
mod tolerance;
mod writer;

pub(crate) use build::{Build, Lent};
pub use changes::{Change, ChangeKind};
pub use chunk::{Chunk, Primitive, Role};
pub use context::Context;
pub use layout::{DirectionFormat, UvFormat, VertexLayout};
pub use options::{MeshOptions, MeshRequest, Parts, Topology};
pub use plan::Plan;
