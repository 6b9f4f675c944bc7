//! Why a track is drawn as if turnouts were off.

use crate::limits::{MAX_TRACKS_IN_A_SQUARE, MAX_TRACKS_TOUCHING, MAX_TURNOUT_TRACK_M};

/// Why a track is drawn without the parts that [`Turnouts`](crate::Turnouts) asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TurnoutFault {
    /// It lies in a heap of track.
    #[error(
        "it lies in a heap: over {MAX_TRACKS_IN_A_SQUARE} tracks in a square of 64 m, or over \
         {MAX_TRACKS_TOUCHING} that touch it"
    )]
    Crowded,
    /// It is too long to be searched for crossings.
    #[error("it is longer than {MAX_TURNOUT_TRACK_M} m")]
    TooLong,
    /// The two paths do not start at one place, in one gauge, and both with a length.
    #[error("its two paths do not start at one toe")]
    NoCommonToe,
    /// The branch first leaves to the wrong side, and crosses the main path.
    #[error("its branch leaves to one side, and ends on the other")]
    PathsSwapSides,
    /// The paths end before a flange fits between a blade's heel and the stock rail.
    #[error("it ends before its paths are far enough apart for a blade")]
    TooShort,
    /// Another track's rail crosses where a blade must move.
    #[error("another rail crosses where a blade must move")]
    CrossedAtBlades,
}

impl TurnoutFault {
    /// A name for it that never changes.
    pub fn code(self) -> &'static str {
        match self {
            Self::Crowded => "crowded",
            Self::TooLong => "too-long",
            Self::NoCommonToe => "no-common-toe",
            Self::PathsSwapSides => "paths-swap-sides",
            Self::TooShort => "too-short",
            Self::CrossedAtBlades => "crossed-at-blades",
        }
    }
}
