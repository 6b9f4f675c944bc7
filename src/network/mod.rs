//! Tracks, their links, and the settled values that follow from both.
//!
//! An edit changes only what was declared. A commit then works outwards from it in stages, each
//! of which names the tracks whose results it changed: links, switch groups, runs of joints,
//! inherited ballast, the settled tracks themselves, and last their turnouts.

mod bedding;
mod edit;
mod groups;
mod joint;
mod linking;
mod nearby;
mod nodes;
mod runs;
mod settle;
mod shape;
mod snapshot;
mod stages;
mod track;

pub use edit::Network;
pub(crate) use nearby::REACH_M as NEARBY_REACH_M;
pub use snapshot::Snapshot;
pub use track::Track;
