//! Choosing each track's unevenness from what the scenery shows. Nothing here prints.
//!
//! The steps follow the simulator's grading script, whose values [`Options::compat`] reproduces:
//! speed, state, ceiling, values. Beyond the script, [`in_class`] measures the finished track, and
//! [`lower`] rides it.

mod bench;
pub(crate) mod ceiling;
pub(crate) mod edits;
pub(crate) mod entry;
pub(crate) mod grading;
mod in_class;
mod layout;
pub(crate) mod lower;
mod mark;
mod method;
pub(crate) mod options;
pub(crate) mod placement;
pub(crate) mod plain;
mod route;
mod script_joints;
mod script_speeds;
mod script_waves;
pub(crate) mod state;
mod surroundings;
pub(crate) mod switches;
pub(crate) mod value;
pub(crate) mod wear;

pub(crate) use mark::Mark;
pub(crate) use method::{Graded, grade};
pub(crate) use options::{Condition, Options};
pub(crate) use route::route_points;
