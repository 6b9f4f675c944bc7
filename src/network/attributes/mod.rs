//! The attributes that follow a track's paths and shape it: their values, and their text.

mod buckle;
mod format;
mod read;
mod syntax;
mod turnout;

pub use buckle::{Buckle, Cwr, name_key};
pub(crate) use read::Values;
pub(crate) use syntax::Attribute;
pub use turnout::{Blades, TimberModel};
