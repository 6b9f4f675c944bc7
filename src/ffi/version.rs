//! The version, and the message of a failed call.

use libc::c_char;

use super::call;
use super::status::mzt_status;
use crate::error::refusal;

/// The release that this header belongs to: major * 10000 + minor * 100 + patch.
pub const MZT_VERSION: u32 = 10200;

/// The release of the library that is loaded, in the form of MZT_VERSION.
#[unsafe(no_mangle)]
pub extern "C" fn mzt_version() -> u32 {
    MZT_VERSION
}

/// Fails if the loaded library is too old for the header that the host was built with. Pass
/// MZT_VERSION.
#[unsafe(no_mangle)]
pub extern "C" fn mzt_version_check(header_version: u32) -> mzt_status {
    entry!(|_| {
        if header_version / 10000 == MZT_VERSION / 10000
            && header_version / 100 <= MZT_VERSION / 100
        {
            return Ok(());
        }
        Err(refusal!(
            Invalid,
            "the host was built for release {header_version}, and the library is {MZT_VERSION}"
        ))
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
