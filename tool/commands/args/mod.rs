//! The arguments that several commands take.

mod destination;
mod turnouts;

pub(super) use crate::files::settings::*;
pub(super) use destination::{Destination, SaveArgs, SheetFormat};
pub(super) use turnouts::TurnoutArgs;
