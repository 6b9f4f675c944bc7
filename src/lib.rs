//! Track geometry for the MaSzyna train simulator: uneven rails, their meshes, and the axles on
//! them. Hosts in C and C++ use it through `maszyna_track.h`.
//!
//! Tracks go into a [`Network`], by hand or from a [`Scenery`]. A commit settles them into a
//! [`Snapshot`], which answers queries on any thread. A [`Plan`] builds their meshes, and a
//! [`Streamer`] keeps them supplied for moving cameras.
//!
//! ```
//! use maszyna_track::*;
//!
//! let mut desc = TrackDesc::new(TrackKind::Plain);
//! desc.paths[0] = PathDesc::straight(DVec3::ZERO, DVec3::new(0.0, 0.0, 100.0));
//! desc.materials[0] = Some(Material::new(1));
//! desc.uneven = Uneven::new(18.0);
//!
//! let mut network = Network::default();
//! let id = network.add(desc)?;
//! let snapshot = network.commit();
//! let track = snapshot.track(id)?;
//!
//! let axle = track.path(0)?.pose(50.0);
//! assert!(axle.displacement.length() < 0.05);
//!
//! let plan = Plan::new(&snapshot, &[MeshRequest::new(track)], MeshOptions::default())?;
//! let rails = plan.build_to_vecs(&Context::default())?;
//! assert_eq!(rails.len(), 2);
//! # Ok::<(), Error>(())
//! ```
//!
//! Space is right-handed, in metres, with y up. Heading along +z, right is -x.

mod error;
mod ffi;
pub mod limits;
mod mesh;
mod network;
mod path;
mod phrase;
mod ride;
pub mod scenery;
mod simd;
mod smooth;
mod stream;
mod text;
mod track;
mod turnouts;
mod uneven;

pub use error::{Error, Result};
#[cfg(fuzzing)]
pub use ffi::abi;
pub use glam::DVec3;
pub use mesh::{
    BatchPart, Change, ChangeKind, Chunk, Context, DirectionFormat, Layer, Merged, MeshOptions,
    MeshRequest, Parts, Plan, Primitive, Role, Topology, UvFormat, VertexLayout,
};
pub use network::{Network, Snapshot, Track};
pub use path::PathDesc;
pub use phrase::{Phrase, Value};
pub use ride::{Body, CabInput, Clatter, Pose, Reach};
pub use scenery::{ReadOptions, Scenery};
pub use stream::{Batch, Camera, Delivery, Look, StreamSettings, StreamStatus, Streamer};
pub use track::{
    Ballast, Blades, Buckle, Cwr, End, Hand, HeatLimits, Link, Material, PathEnd, PathOutline,
    ProfilePoint, RailProfile, SectionSizes, Settings, Sleepers, TimberModel, TrackDesc, TrackEnd,
    TrackId, TrackKind, TrackPath, TrackSettings, Turnouts, name_key,
};
pub use turnouts::{TurnoutFault, TurnoutPath};
pub use uneven::{Amounts, BuckleShape, Field, Id14Class, Uneven, UnevenLayout, Waves};
