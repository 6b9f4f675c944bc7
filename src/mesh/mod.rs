//! Meshes and sleeper matrices, built into the caller's buffers.
//!
//! `parts` says what each track is made of, as data. `kernel` draws any such data, and knows
//! nothing of the kinds of track. A [`Plan`] holds the data of some tracks, and `workers` share out
//! its drawing. For the streamer, `fit` draws portions of tracks and keeps only the rings that show.

mod changes;
mod chunk;
mod fit;
mod indices;
mod kernel;
mod layout;
mod options;
mod parts;
mod plan;
mod workers;

pub use changes::{Change, ChangeKind};
pub use chunk::{Chunk, Primitive, Role};
pub use fit::{BatchPart, Layer, Merged};
pub(crate) use fit::{Fitter, Portion, SWITCH_TOLERANCE_M, Share, rails_vanish_from_m};
pub use layout::{DirectionFormat, UvFormat, VertexLayout};
pub use options::{MeshOptions, MeshRequest, Parts, Topology};
pub use plan::Plan;
pub use workers::Context;
pub(crate) use workers::{Build, Lent};
