//! How a call went.

use crate::error::Error;

/// How a call went.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum mzt_status {
    /// The call did what it says.
    MZT_OK = 0,
    /// An argument is null, misaligned, NaN, infinite, out of range or makes no sense.
    MZT_ERROR_INVALID = 1,
    /// A track id is zero, stale, from another network, or not yet in this snapshot.
    MZT_ERROR_UNKNOWN_TRACK = 2,
    /// A buffer or an array has too little room.
    MZT_ERROR_SHORT_BUFFER = 3,
    /// The input is past a stated limit.
    MZT_ERROR_LIMIT = 4,
    /// A file could not be read.
    MZT_ERROR_IO = 5,
    /// A bug in the library. If it happened while a network was edited, that network can only be
    /// destroyed. All other handles stay usable. With static linking, Rust's panic hook also prints
    /// it.
    MZT_ERROR_INTERNAL = 6,
}

impl From<&Error> for mzt_status {
    fn from(error: &Error) -> Self {
        match error {
            Error::Invalid(_) => Self::MZT_ERROR_INVALID,
            Error::UnknownTrack => Self::MZT_ERROR_UNKNOWN_TRACK,
            Error::ShortBuffer(_) => Self::MZT_ERROR_SHORT_BUFFER,
            Error::Limit(_) => Self::MZT_ERROR_LIMIT,
            Error::Io(_) => Self::MZT_ERROR_IO,
            Error::Internal(_) => Self::MZT_ERROR_INTERNAL,
        }
    }
}
