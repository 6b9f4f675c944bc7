//! The arguments that several commands take.

mod destination;
mod method;
mod turnouts;
mod writing;

pub(super) use crate::files::settings::*;
pub(super) use destination::{Destination, SaveArgs, SheetFormat};
pub(super) use method::MethodArgs;
pub(super) use turnouts::TurnoutArgs;
pub(super) use writing::WriteArgs;
