//! Tracks, their links, and the settled values that follow from both.
//!
//! An edit changes only what was declared. A commit then works outwards from it in stages, each
//! of which names the tracks whose results it changed: links, switch groups, runs of joints,
//! inherited ballast, the settled tracks themselves, and last their turnouts.

pub(crate) mod attributes;
mod bedding;
mod buckling;
mod description;
mod edit;
mod groups;
mod id;
mod joint;
mod linking;
mod nearby;
mod nodes;
mod order;
mod profile;
mod runs;
mod settings;
mod settle;
mod shape;
mod snapshot;
mod table;
mod track;
pub(crate) mod turnouts;

pub use attributes::{Blades, Buckle, Cwr, TimberModel, name_key};
pub use buckling::HeatLimits;
pub use description::{Ballast, Material, Sleepers, TrackDesc, TrackKind};
pub use edit::Network;
pub use id::{End, Hand, Link, TrackEnd, TrackId};
pub(crate) use nearby::REACH_M as NEARBY_REACH_M;
pub(crate) use profile::Outlines;
pub use profile::{ProfilePoint, RailProfile};
pub use settings::{Settings, TrackSettings, Turnouts};
pub use shape::PathOutline;
pub use snapshot::Snapshot;
pub use track::{PathEnd, SectionSizes, Track, TrackPath};
pub(crate) use turnouts::Seated;
pub use turnouts::TurnoutFault;
pub(crate) use turnouts::rails;
pub use turnouts::rails::TurnoutPath;
