//! The options that describe a scenery, and the reading of all that they name.

mod accepted;
mod scenery;
mod sources;
mod speeds;
mod values;

pub(crate) use scenery::SceneryArgs;
pub(crate) use sources::Sources;
pub(crate) use speeds::SpeedArgs;
pub(crate) use values::{number_in, parse_place, route_refusal, stops};
