//! The text of the attributes that follow a track's paths and shape it.

mod format;
mod read;
mod syntax;

pub(crate) use read::{Values, has_no_effect, lacks_value};
pub(crate) use syntax::Attribute;
