//! Statuses, messages and the version.

use libc::c_char;

use super::call;
use crate::error::Error;

/// The release that this header belongs to: major * 10000 + minor * 100 + patch.
pub const MZT_VERSION: u32 = 10200;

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
    /// A fault of the library. Every handle stays usable, except a network in which it happened:
    /// that one answers this to all but mzt_network_destroy. Linked statically, the library also
    /// leaves it to the host's Rust panic hook, which by default prints it.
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

/// The release of the library that is loaded, in the form of MZT_VERSION.
#[unsafe(no_mangle)]
pub extern "C" fn mzt_version() -> u32 {
    MZT_VERSION
}

/// Refuses a library that lacks something of the host's header. Pass MZT_VERSION.
#[unsafe(no_mangle)]
pub extern "C" fn mzt_version_check(header_version: u32) -> mzt_status {
    entry!(|_| {
        if header_version / 10000 == MZT_VERSION / 10000
            && header_version / 100 <= MZT_VERSION / 100
        {
            return Ok(());
        }
        Err(Error::Invalid(format!(
            "the host was built for release {header_version}, and the library is {MZT_VERSION}"
        )))
    })
}

/// Why the last failed call on this thread failed, in English and UTF-8. Never null.
/// The text lasts until the thread's next failed call.
#[unsafe(no_mangle)]
pub extern "C" fn mzt_error_message() -> *const c_char {
    call::message()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_version_is_the_package_s() {
        let parts = env!("CARGO_PKG_VERSION")
            .split('.')
            .map(|part| part.parse::<u32>().unwrap());
        assert_eq!(
            super::MZT_VERSION,
            parts.fold(0, |number, part| number * 100 + part)
        );
    }
}
