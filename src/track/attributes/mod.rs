//! The text of the attributes that follow a track's paths and shape it.

mod format;
mod read;
mod syntax;

pub(crate) use read::Values;
pub(crate) use syntax::Attribute;
