//! One curve: its length, stations and frames. It knows nothing of unevenness.

mod arc_length;
mod bezier;
mod centreline;
mod curve;
mod description;
mod nearest;
mod polyline;

pub(crate) use bezier::{Bezier, right_of};
pub(crate) use centreline::{Centreline, Frame, Seat};
pub(crate) use curve::{Curve, Side};
pub use description::PathDesc;
