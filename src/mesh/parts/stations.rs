//! Where the rings of a path stand.

use std::ops::Range;

use crate::track::TrackPath;

/// A distance within this share of a path's length from a ring is on that ring.
const SAME_RING: f64 = 1e-12;

/// The distances of one path's rings.
#[derive(Clone, Copy)]
pub(crate) enum Stations<'a> {
    Even {
        pieces: usize,
        piece_m: f64,
        length_m: f64,
    },
    Listed(&'a [f64]),
}

/// [`Stations`] as a plan keeps them.
#[derive(Clone, Debug)]
pub(super) enum Spacing {
    /// Each of the simulator's pieces, split into this many.
    Split(usize),
    /// These entries of the plan's one list of distances.
    Listed(Range<usize>),
}

impl Spacing {
    #[inline]
    pub(super) fn stations<'a>(&self, path: &TrackPath, listed: &'a [f64]) -> Stations<'a> {
        match self {
            Self::Split(split) => Stations::even(path, *split),
            Self::Listed(range) => Stations::Listed(&listed[range.clone()]),
        }
    }
}

impl Stations<'_> {
    #[inline]
    pub(crate) fn even(path: &TrackPath, split: usize) -> Self {
        let (pieces, length_m) = (path.pieces() as usize * split, path.length_m());
        Self::Even {
            pieces,
            piece_m: length_m / pieces as f64,
            length_m,
        }
    }

    #[inline]
    pub(crate) fn pieces(self) -> usize {
        match self {
            Self::Even { pieces, .. } => pieces,
            Self::Listed(distances_m) => distances_m.len() - 1,
        }
    }

    #[inline(always)]
    pub(crate) fn s_m(self, ring: usize) -> f64 {
        match self {
            Self::Even {
                pieces, length_m, ..
            } if ring == pieces => length_m,
            Self::Even { piece_m, .. } => piece_m * f64::from(ring as u32),
            Self::Listed(distances_m) => distances_m[ring],
        }
    }

    /// How many pieces in a row are sure to be no longer than `limit_m` together; at least one.
    pub(super) fn pieces_within(self, limit_m: f64) -> usize {
        let longest_m = match self {
            _ if limit_m >= self.s_m(self.pieces()) => return self.pieces().max(1),
            Self::Even { piece_m, .. } => piece_m,
            Self::Listed(distances_m) => {
                let pieces_m = distances_m.windows(2).map(|piece| piece[1] - piece[0]);
                pieces_m.fold(0.0, f64::max)
            }
        };
        ((limit_m / longest_m) as usize).max(1)
    }

    /// The ring at a distance; or, as the error, the first ring past it.
    #[inline]
    pub(super) fn find(self, s_m: f64) -> Result<usize, usize> {
        let length_m = self.s_m(self.pieces());
        if s_m <= 0.0 {
            return Ok(0);
        }
        if s_m >= length_m {
            return Ok(self.pieces());
        }
        let slack_m = SAME_RING * length_m;
        let ring = match self {
            Self::Even { piece_m, .. } => ((s_m - slack_m) / piece_m) as usize + 1,
            Self::Listed(distances_m) => distances_m.partition_point(|&at_m| at_m < s_m - slack_m),
        };
        if self.s_m(ring) <= s_m + slack_m {
            Ok(ring)
        } else {
            Err(ring)
        }
    }

    /// The rings at the two ends of a sweep.
    #[inline(always)]
    pub(super) fn rings(self, span_m: [f64; 2]) -> [usize; 2] {
        let ring = |s_m| self.find(s_m).expect("a sweep ends on rings");
        [ring(span_m[0]), ring(span_m[1])]
    }
}
