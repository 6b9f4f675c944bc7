//! A settled track, before turnouts add to it.

use std::sync::Arc;

use super::description::{Material, TrackDesc, TrackKind};
use super::id::{Hand, Link, TrackId};
use super::path::TrackPath;

/// What a track's description and its links make of it. It is cheap to clone.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct BareTrack {
    pub(crate) id: TrackId,
    pub(crate) desc: Arc<TrackDesc>,
    pub(crate) paths: Arc<[TrackPath]>,
    /// By [`End`](super::End).
    pub(crate) links: [Option<Link>; 4],
    /// Its own, or the one that it inherits.
    pub(crate) ballast_material: Option<Material>,
    pub(crate) own_height_m: f64,
}

impl BareTrack {
    /// The side to which a switch's second path leaves its first, seen from the toe.
    pub(crate) fn hand(&self) -> Option<Hand> {
        (self.desc.kind == TrackKind::Switch).then(|| {
            let [main, branch] = [0, 1].map(|path| self.paths[path].line.curve.chord());
            if main.x * branch.z > main.z * branch.x {
                Hand::Right
            } else {
                Hand::Left
            }
        })
    }

    /// The side of a switch's path on which its blade lies: that towards the other path.
    pub(crate) fn blade_side(&self, path: usize) -> Hand {
        match (self.hand() == Some(Hand::Right)) == (path == 0) {
            true => Hand::Right,
            false => Hand::Left,
        }
    }
}
