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
}

impl TurnoutFault {
    /// A name for it that never changes.
    pub fn code(self) -> &'static str {
        match self {
            Self::Crowded => "crowded",
            Self::TooLong => "too-long",
        }
    }
}
