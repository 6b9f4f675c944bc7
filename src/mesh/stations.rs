//! Where the rings of a path stand.

use std::ops::Range;

use crate::network::TrackPath;

/// How a track's paths are divided.
#[derive(Clone, Debug)]
pub(super) enum Division {
    /// Each of the simulator's pieces, into this many.
    Split(usize),
    /// A track's one path, at these entries of the plan's list of distances.
    Listed(Range<usize>),
}

/// The distances of one path's rings.
#[derive(Clone, Copy)]
pub(super) enum Stations<'a> {
    Even {
        pieces: usize,
        piece_m: f64,
        length_m: f64,
    },
    Listed(&'a [f64]),
}

impl<'a> Stations<'a> {
    pub(super) fn new(path: &TrackPath, division: &Division, listed: &'a [f64]) -> Self {
        match division {
            Division::Split(split) => {
                let (pieces, length_m) = (path.pieces() as usize * split, path.length_m());
                Self::Even {
                    pieces,
                    piece_m: length_m / pieces as f64,
                    length_m,
                }
            }
            Division::Listed(range) => Self::Listed(&listed[range.clone()]),
        }
    }

    pub(super) fn pieces(self) -> usize {
        match self {
            Self::Even { pieces, .. } => pieces,
            Self::Listed(distances_m) => distances_m.len() - 1,
        }
    }

    #[inline(always)]
    pub(super) fn s_m(self, ring: usize) -> f64 {
        match self {
            Self::Even {
                pieces, length_m, ..
            } if ring == pieces => length_m,
            Self::Even { piece_m, .. } => piece_m * f64::from(ring as u32),
            Self::Listed(distances_m) => distances_m[ring],
        }
    }

    /// The rings of a switch's path at which its blade has grown to a full rail, and ends.
    pub(super) fn blade_rings(self, path: &TrackPath) -> (usize, usize) {
        let pieces = path.pieces() as usize;
        let (heel, split) = ((pieces * 65).div_ceil(100), self.pieces() / pieces);
        (heel / 2 * split, heel * split)
    }
}
