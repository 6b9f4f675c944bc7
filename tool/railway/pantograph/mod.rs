//! Whether a pantograph keeps the wire.
//!
//! A [`Pantograph`] finds the gaps that a climbing wire or a sinking rail opens. [`breaks`] finds
//! where the wire itself stops, jumps or leaves the collector. A [`Contact`] meets both kinds, on
//! one vehicle's way.

mod breaks;
mod contact;
mod gap;
mod profile;
mod ride;
#[cfg(test)]
mod tests;
mod top_speed;
mod wires;

pub(crate) use breaks::{Break, Cause, breaks};
pub(crate) use contact::Contact;
pub(crate) use gap::{Gap, OPEN_GAP_M, RISE_M_S, Spot, TRIP_S, Verdict};
pub(crate) use ride::Pantograph;
pub(crate) use top_speed::TopSpeed;
pub(crate) use wires::{SpanEnd, Wires};
