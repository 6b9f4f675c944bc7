//! Freeing, when the library is unloaded, the one thing that outlives every handle.
//!
//! Rayon's queues share a garbage collector, which is made on first use and never freed. A host that
//! loads and unloads the library would lose some kilobytes each time.

use std::sync::atomic::{AtomicUsize, Ordering};

/// Twice the number of live [`Pool`]s, plus [`USED`]; or [`FREED`].
static STATE: AtomicUsize = AtomicUsize::new(0);
const USED: usize = 1;
const FREED: usize = usize::MAX;

/// The right to have a pool of workers. It must outlive them.
pub(super) struct Pool(());

impl Pool {
    /// `None` only while the process exits.
    pub(super) fn reserve() -> Option<Self> {
        let one_more = |state| (state != FREED).then(|| (state + 2) | USED);
        let reserved = STATE.fetch_update(Ordering::AcqRel, Ordering::Acquire, one_more);
        reserved.ok().map(|_| Self(()))
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        STATE.fetch_sub(2, Ordering::Release);
    }
}

#[cfg(target_os = "linux")]
#[used]
#[unsafe(link_section = ".fini_array")]
static AT_UNLOAD: extern "C" fn() = {
    extern "C" fn free_collector() {
        let idle = STATE.compare_exchange(USED, FREED, Ordering::AcqRel, Ordering::Relaxed);
        if idle.is_ok() && super::linkage::is_own_library() {
            // SAFETY: only workers use the collector. All are joined, and no more can start.
            drop(unsafe { std::ptr::read(crossbeam_epoch::default_collector()) });
        }
    }
    free_collector
};
