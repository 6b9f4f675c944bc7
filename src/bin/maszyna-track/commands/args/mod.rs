//! The arguments that several commands take.

mod accepted;
mod destination;
mod scenery;
mod speeds;
mod turnouts;
mod values;

pub(super) use accepted::AcceptedArgs;
pub(super) use destination::{Destination, SaveArgs, SheetFormat};
pub(super) use scenery::SceneryArgs;
pub(super) use speeds::SpeedArgs;
pub(super) use turnouts::TurnoutArgs;
pub(super) use values::{number_in, parse_place, route_refusal, stops};
