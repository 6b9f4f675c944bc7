//! Telling whether the storage of parsed attributes, into which a description points, still lives.

use std::collections::BTreeSet;
use std::sync::{Mutex, MutexGuard, PoisonError};

struct Numbers {
    last: u32,
    live: BTreeSet<u32>,
}

fn numbers() -> MutexGuard<'static, Numbers> {
    static NUMBERS: Mutex<Numbers> = Mutex::new(Numbers {
        last: 0,
        live: BTreeSet::new(),
    });
    NUMBERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A storage's number, which is live until this is dropped.
pub(super) struct Seal(pub(super) u32);

impl Seal {
    pub(super) fn new() -> Self {
        let Numbers { last, live } = &mut *numbers();
        loop {
            *last = last.checked_add(1).unwrap_or(1);
            if live.insert(*last) {
                return Self(*last);
            }
        }
    }

    pub(super) fn is_live(number: u32) -> bool {
        numbers().live.contains(&number)
    }
}

impl Drop for Seal {
    fn drop(&mut self) {
        let live = &mut numbers().live;
        live.remove(&self.0);
        if live.is_empty() {
            // An emptied set keeps a node, which would outlast the unloading of the library.
            *live = BTreeSet::new();
        }
    }
}
