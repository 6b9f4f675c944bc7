//! What each kind of track is made of, as data.
//!
//! A track is a list of parts, one for each chunk. Most parts are sweeps: a section carried along a
//! path between two distances. `railway` and `road` list them, and `division` places the rings. The
//! sections are worked out last, by the thread that draws them: see `lofts`. Where a turnout has
//! laid a rail in strands, `carved` lists its rings instead.

mod budget;
mod carved;
mod detail;
mod division;
mod list;
mod lofts;
mod mesh;
mod outline;
mod part;
mod railway;
mod road;
mod section;
mod sleepers;
mod stations;

pub(super) use carved::Carve;
pub(super) use detail::Detail;
pub(super) use list::{Entry, List};
pub(super) use lofts::{Anchor, Loft, LoftPoint, Lofts};
pub(super) use mesh::Mesh;
pub(super) use outline::Simplified;
pub(super) use part::{Form, Part};
pub(super) use road::Fan;
pub(super) use sleepers::{Instances, Row};
pub(super) use stations::Stations;
