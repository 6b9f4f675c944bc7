//! The parts of turnouts and crossings: blades, frogs, check rails and timbers.
//!
//! `sites` finds the tracks near each track, by place and not by link. `rails` and `timbers`
//! then work out a track's parts from those alone. The result is kept in the settled track, so a
//! query never walks the network, and an edit names the tracks that it changed like any other.

mod built;
mod fault;
pub(crate) mod rails;
mod sites;
mod squares;
mod stage;
mod timbers;
mod trace;
mod turns;

pub(crate) use built::Built;
pub use fault::TurnoutFault;
pub use rails::TurnoutPath;
pub(crate) use sites::Sites;
pub(crate) use timbers::{Seated, ballast_drop_m};
