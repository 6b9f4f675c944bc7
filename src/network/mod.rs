//! Tracks, their links, and the settled values that follow from both.

mod description;
mod profile;
mod settings;

pub use description::{Ballast, Material, Sleepers, TrackDesc, TrackKind};
pub use profile::{ProfilePoint, RailProfile};
pub use settings::Settings;
