//! One curve: its length, stations and frames. It knows nothing of unevenness.

mod arc_length;
mod bezier;
mod curve;
mod description;
mod line;
mod nearest;
mod polyline;

pub(crate) use bezier::{Bezier, right_of};
pub(crate) use curve::{Curve, Side};
pub use description::PathDesc;
pub(crate) use line::{Frame, Line, Seat};
