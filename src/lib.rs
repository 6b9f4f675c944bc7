//! Track geometry for the MaSzyna train simulator.

mod error;
mod ffi;
pub mod limits;
mod mesh;
mod network;
mod path;
mod ride;
pub mod scenery;
mod simd;
mod smooth;
mod text;
mod uneven;

pub use error::{Error, Result};
pub use glam::DVec3;
pub use mesh::{
    Change, ChangeKind, Chunk, Context, DirectionFormat, MeshOptions, MeshRequest, Parts, Plan,
    Primitive, Role, Topology, UvFormat, VertexLayout,
};
pub use network::{
    Ballast, End, Hand, Link, Material, Network, PathEnd, PathOutline, ProfilePoint, RailProfile,
    SectionSizes, Settings, Sleepers, Snapshot, Track, TrackDesc, TrackEnd, TrackId, TrackKind,
    TrackPath,
};
pub use path::PathDesc;
pub use ride::{Body, CabInput, Clatter, Gap, Pantograph, Pose, Reach, Spot, TopSpeed};
pub use scenery::{ReadOptions, Scenery};
pub use uneven::{Amounts, Field, Id14Class, Uneven, UnevenLayout, UnevenWarning};
