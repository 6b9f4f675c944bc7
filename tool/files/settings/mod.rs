//! The options that describe a scenery, as flags and in its file of settings, and the reading of
//! all that they name. A flag takes the place of the setting with its name.

mod accepted;
mod rows;
mod scenery;
mod setup;
mod sources;
mod speeds;
mod stored;
pub(crate) mod values;
mod waves;

pub(crate) use accepted::AcceptedArgs;
pub(crate) use scenery::SceneryArgs;
pub(crate) use setup::Setup;
pub(crate) use sources::Sources;
pub(crate) use speeds::SpeedArgs;
pub(crate) use values::{number_in, parse_place, route_refusal, stops};
