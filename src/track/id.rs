//! Names for tracks and their ends.

use std::num::NonZeroU64;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::path::Side;

pub(super) const SLOT_BITS: u32 = 21;

/// Names a track for as long as it is in its network. No id is ever given twice in one process,
/// so a stale id, or one from another network, is always refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TrackId(NonZeroU64);

impl TrackId {
    pub(crate) fn fresh(slot: usize) -> Self {
        static GENERATION: AtomicU64 = AtomicU64::new(1);
        let generation = GENERATION.fetch_add(1, Ordering::Relaxed);
        Self::from_bits(generation << SLOT_BITS | slot as u64).expect("generations start at one")
    }

    pub(crate) fn slot(self) -> usize {
        (self.to_bits() & ((1 << SLOT_BITS) - 1)) as usize
    }

    pub(crate) fn from_bits(bits: u64) -> Option<Self> {
        NonZeroU64::new(bits).map(Self)
    }

    pub(crate) fn to_bits(self) -> u64 {
        self.0.get()
    }

    /// One of this track's ends.
    pub fn end(self, end: End) -> TrackEnd {
        TrackEnd { track: self, end }
    }
}

/// An entered point of a track, by the simulator's numbering.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum End {
    /// The start of the first path; a switch's toe.
    P1,
    /// The end of the first path.
    P2,
    /// The start of the second path. Where it lies within 20 cm of `P1`, the two share one link.
    P3,
    /// The end of the second path.
    P4,
}

impl End {
    /// All four, in order.
    pub const ALL: [Self; 4] = [Self::P1, Self::P2, Self::P3, Self::P4];

    /// The entered path that has this end.
    pub fn path(self) -> usize {
        self as usize / 2
    }

    /// Whether its path starts here.
    pub fn is_start(self) -> bool {
        matches!(self, Self::P1 | Self::P3)
    }

    pub(crate) fn side(self) -> Side {
        if self.is_start() {
            Side::Start
        } else {
            Side::End
        }
    }

    /// The other end of the same entered path.
    #[must_use]
    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }
}

/// An end of a given track.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TrackEnd {
    /// The track.
    pub track: TrackId,
    /// Its end.
    pub end: End,
}

/// What an end is joined to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Link {
    /// The neighbour's end.
    pub to: TrackEnd,
    /// Whether the library found the link, rather than the host declaring it.
    pub found: bool,
}

/// A side, seen along a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hand {
    /// To the left.
    Left,
    /// To the right.
    Right,
}

impl Hand {
    /// Right for a positive number, and none for zero.
    pub(crate) fn of_sign(number: f32) -> Option<Self> {
        (number != 0.0).then_some(if number > 0.0 {
            Self::Right
        } else {
            Self::Left
        })
    }

    pub(crate) fn sign(self) -> i32 {
        match self {
            Self::Left => -1,
            Self::Right => 1,
        }
    }
}
