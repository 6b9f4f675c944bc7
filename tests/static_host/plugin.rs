//! A host's own shared object, with the library linked into it. The two share one panic hook and one
//! crossbeam collector.

#![cfg(target_os = "linux")]
#![allow(unsafe_code, unreachable_pub)]

use std::ffi::c_void;

extern crate maszyna_track;

unsafe extern "C" {
    fn mzt_context_create(workers: u32, context: *mut *mut c_void) -> u32;
    fn mzt_context_destroy(context: *mut c_void);
}

/// Uses the library, and prints what becomes of the host's hook and collector.
#[unsafe(no_mangle)]
pub extern "C" fn plugin_run() {
    std::panic::set_hook(Box::new(|_| eprintln!("the host's hook ran")));

    let mut context = std::ptr::null_mut();
    // SAFETY: the context is destroyed once, after it was made.
    unsafe {
        assert_eq!(mzt_context_create(1, &mut context), 0);
        mzt_context_destroy(context);
    }

    assert!(std::panic::catch_unwind(|| panic!("the host's own")).is_err());
    // Nothing pins the collector after this, so only dropping it runs the closure.
    crossbeam_epoch::pin().defer(|| eprintln!("the collector was dropped"));
}
