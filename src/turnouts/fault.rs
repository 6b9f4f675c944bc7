//! Why a track is drawn as if turnouts were off.

use std::fmt;

use crate::limits::{MAX_TRACKS_IN_A_SQUARE, MAX_TRACKS_TOUCHING, MAX_TURNOUT_TRACK_M};
use crate::phrase::{Phrase, phrase};

/// Why a track is drawn without the parts that [`Turnouts`](crate::Turnouts) asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TurnoutFault {
    /// It lies in a heap of track.
    Crowded,
    /// It is too long to be searched for crossings.
    TooLong,
    /// The two paths do not start at one place, in one gauge, and both with a length.
    NoCommonToe,
    /// The branch first leaves to the wrong side, and crosses the main path.
    PathsSwapSides,
    /// The paths end before a flange fits between a blade's heel and the stock rail.
    TooShort,
    /// Another track's rail crosses where a blade must move.
    CrossedAtBlades,
}

impl From<TurnoutFault> for Phrase {
    fn from(fault: TurnoutFault) -> Self {
        match fault {
            TurnoutFault::Crowded => phrase!(
                "crowded",
                "it lies in a heap: over {square} tracks in a square of 64 m, or over {touching} that touch it",
                square = MAX_TRACKS_IN_A_SQUARE,
                touching = MAX_TRACKS_TOUCHING
            ),
            TurnoutFault::TooLong => phrase!(
                "too-long",
                "it is longer than {limit} m",
                limit = MAX_TURNOUT_TRACK_M
            ),
            TurnoutFault::NoCommonToe => {
                phrase!("no-common-toe", "its two paths do not start at one toe")
            }
            TurnoutFault::PathsSwapSides => phrase!(
                "paths-swap-sides",
                "its branch leaves to one side, and ends on the other"
            ),
            TurnoutFault::TooShort => phrase!(
                "too-short",
                "it ends before its paths are far enough apart for a blade"
            ),
            TurnoutFault::CrossedAtBlades => phrase!(
                "crossed-at-blades",
                "another rail crosses where a blade must move"
            ),
        }
    }
}

impl TurnoutFault {
    /// A name for it that never changes.
    pub fn code(self) -> &'static str {
        Phrase::from(self).code()
    }
}

impl fmt::Display for TurnoutFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Phrase::from(*self).fmt(f)
    }
}

impl std::error::Error for TurnoutFault {}
