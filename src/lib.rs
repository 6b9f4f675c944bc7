//! Track geometry for the MaSzyna train simulator.

mod error;
pub mod limits;
mod network;
mod path;
pub mod scenery;
mod text;
mod uneven;

pub use error::{Error, Result};
pub use glam::DVec3;
pub use network::{
    Ballast, Material, ProfilePoint, RailProfile, Settings, Sleepers, TrackDesc, TrackKind,
};
pub use path::PathDesc;
pub use scenery::{ReadOptions, Scenery};
pub use uneven::{Amounts, Id14Class, Uneven, UnevenLayout, UnevenWarning};
