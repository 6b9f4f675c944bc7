//! One track: its description, its attributes, and its paths once they are settled.

pub(crate) mod attributes;
mod bare;
mod buckle;
mod buckling;
mod description;
mod groove;
mod id;
mod order;
mod path;
mod profile;
mod settings;
mod table;
mod turnout;

pub(crate) use bare::BareTrack;
pub use buckle::{Buckle, Cwr, name_key};
pub use buckling::HeatLimits;
pub(crate) use buckling::Welded;
pub use description::{Ballast, Material, Sleepers, TrackDesc, TrackKind};
pub(crate) use groove::Groove;
pub use id::{End, Hand, Link, TrackEnd, TrackId};
pub(crate) use order::{break_tie, compare, distinct};
pub use path::{PathEnd, PathOutline, SectionSizes, TrackPath};
pub(crate) use profile::Outlines;
pub use profile::{ProfilePoint, RailProfile};
pub use settings::{Settings, TrackSettings, Turnouts};
pub(crate) use table::Table;
pub use turnout::{Blades, TimberModel};
