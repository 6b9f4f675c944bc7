//! One curve, or a chain of them: its length, stations and frames. It knows nothing of unevenness.

mod arc_length;
mod bezier;
mod centreline;
mod cubic;
mod curve;
mod description;
mod nearest;
mod pieces;
mod polyline;

pub(crate) use bezier::right_of;
pub(crate) use centreline::{Centreline, Frame, Seat};
pub(crate) use cubic::Side;
pub(crate) use curve::Curve;
pub(crate) use description::PATH_NUMBERS;
pub use description::PathDesc;
pub(crate) use pieces::{check_piece_count, first_gap};
