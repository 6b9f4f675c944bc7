//! Whether a pantograph keeps the wire. One model serves `grade`, `check`, the map and the ride.
//!
//! A [`walk`] along a path says which wire the collector is under at each step, and a [`Collector`]
//! turns those steps into a gap. A [`Pantograph`] rides them over the whole scenery, and a
//! [`Rider`] along one vehicle's way.

mod cause;
mod collector;
mod gap;
mod loss;
mod passes;
mod ride;
mod rider;
#[cfg(test)]
mod tests;
mod walk;
mod wires;

pub(crate) use cause::{Cause, Levels};
pub(crate) use collector::{Collector, OPEN_GAP_M, RISE_M_S, Step, TRIP_S, Verdict};
pub(crate) use gap::Gap;
pub(crate) use loss::{Loss, Standing, Trail};
pub(crate) use ride::{Pantograph, Spot};
pub(crate) use rider::{Contact, Rider};
pub(crate) use walk::is_wired;
pub(crate) use wires::{SpanEnd, Wires};
