//! The host's floating-point mode.
//!
//! Games often flush tiny numbers to zero, and some trap on NaN or round another way. Each call runs
//! in the standard mode and then puts the host's back. Workers start within a call, so they have the
//! standard one too.

/// Holds the standard mode on this thread until it is dropped.
pub(super) struct StandardFloats {
    /// The host's mode, if it is another.
    host: Option<u32>,
}

/// In MXCSR: round to nearest, keep subnormal numbers, trap on nothing.
const STANDARD: u32 = 0x1f80;
/// These bits only record what has happened.
const FLAGS: u32 = 0x3f;

impl StandardFloats {
    #[inline]
    pub(super) fn enter() -> Self {
        let host = Some(mode()).filter(|mode| mode & !FLAGS != STANDARD);
        if host.is_some() {
            set_mode(STANDARD);
        }
        Self { host }
    }
}

impl Drop for StandardFloats {
    #[inline]
    fn drop(&mut self) {
        if let Some(host) = self.host {
            set_mode(host);
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[inline]
fn mode() -> u32 {
    let mut mode = std::mem::MaybeUninit::uninit();
    // SAFETY: it stores four bytes in `mode`.
    unsafe {
        std::arch::asm!("stmxcsr [{}]", in(reg) mode.as_mut_ptr(), options(nostack, preserves_flags));
        mode.assume_init()
    }
}

#[cfg(target_arch = "x86_64")]
#[cold]
fn set_mode(mode: u32) {
    // SAFETY: this sets the mode that the compiler assumes, or the host's on the way back to it.
    unsafe { std::arch::asm!("ldmxcsr [{}]", in(reg) &raw const mode, options(nostack)) };
}

// On other processors, the header asks the host to keep the standard mode.
#[cfg(not(target_arch = "x86_64"))]
fn mode() -> u32 {
    STANDARD
}

#[cfg(not(target_arch = "x86_64"))]
fn set_mode(_: u32) {}
