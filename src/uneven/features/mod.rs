//! Local features: shapes that lie at given places along a path, on top of the waves. Each kind is
//! one file here, and one variant of [`Feature`].

mod buckle;
pub(crate) mod dips;
mod shape;

pub use buckle::BuckleShape;
pub(crate) use dips::Joints;
pub(super) use shape::Offset;
pub(crate) use shape::{Bump, Stretch};

use super::fade::Envelope;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Feature {
    /// A dip at each of these joints.
    Dips(Joints),
    Buckle(BuckleShape),
}

impl Feature {
    /// A path has no kind twice.
    pub(super) const KINDS: usize = 2;

    /// Its offset at a distance, and the slope of that. `dip_depth` is the fade's, with its slope.
    #[inline(always)]
    pub(super) fn offset(&self, s_m: f64, dip_depth: [f64; 2]) -> [Offset; 2] {
        match self {
            Self::Dips(joints) => joints.offset(s_m, dip_depth),
            Self::Buckle(buckle) => buckle.offset(s_m),
        }
    }

    pub(super) fn bump(&self, dip_depth: Envelope) -> Bump {
        match self {
            Self::Dips(_) => Joints::bump(dip_depth),
            Self::Buckle(buckle) => buckle.bump(),
        }
    }

    /// The stretch that goes on from a distance.
    pub(crate) fn stretch(&self, s_m: f64) -> Stretch {
        match self {
            Self::Dips(joints) => joints.stretch(s_m),
            Self::Buckle(buckle) => buckle.stretch(s_m),
        }
    }

    /// How near the drawn rail must keep to it, if the simulator's rings are too few for that.
    pub(crate) fn drawn_within_m(&self) -> Option<f64> {
        match self {
            Self::Dips(_) => None,
            Self::Buckle(_) => Some(BuckleShape::DRAWN_WITHIN_M),
        }
    }
}
