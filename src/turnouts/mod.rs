//! The parts of turnouts and crossings: blades, frogs, check rails and timbers.
//!
//! `sites` finds the tracks near each track, by place and not by link. A commit (`stage`) surveys where
//! their `rails` meet, which is all that queries need. The rails are carved, and the `timbers` laid in
//! `turns`, only when a track is first drawn. Both follow from the tracks alone, so the result does not
//! depend on what was drawn before.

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
pub(crate) use stage::Stage;
pub(crate) use timbers::{Seated, Timbers, ballast_drop_m};
