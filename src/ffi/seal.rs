//! Telling whether a description still points into the storage of its parsed attributes, and whether
//! that still lives.

use std::collections::BTreeSet;
use std::hash::BuildHasher;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxBuildHasher;

use super::description::mzt_track_desc;
use crate::error::{Error, Result};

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
pub(super) struct Seal(u32);

impl Seal {
    /// Marks a description as pointing into a new storage; `None` if it points to nothing there.
    pub(super) fn set(desc: &mut mzt_track_desc) -> Option<Self> {
        desc.storage_mark = mark(desc)?;
        let Numbers { last, live } = &mut *numbers();
        loop {
            *last = last.checked_add(1).unwrap_or(1);
            if live.insert(*last) {
                desc.storage_number = *last;
                return Some(Self(*last));
            }
        }
    }

    /// Refuses a description whose storage is gone. One that the host has since pointed elsewhere
    /// is its own affair.
    pub(super) fn check(desc: &mzt_track_desc) -> Result<()> {
        if mark(desc) != Some(desc.storage_mark) || numbers().live.contains(&desc.storage_number) {
            return Ok(());
        }
        Err(Error::Invalid(
            "`desc` points into attributes that have been destroyed; keep them until the track has been added or updated".into(),
        ))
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

/// A hash, never 0, of the pointers that reading the description would follow; `None` for none.
fn mark(desc: &mzt_track_desc) -> Option<u64> {
    let pieces = [0, 1].map(|path| (desc.piece_counts[path] > 0).then_some(desc.pieces[path]));
    let names = (!desc.timber_model.is_null()).then_some([desc.timber_model, desc.timber_skin]);
    let followed = (pieces, names);
    (followed != Default::default()).then(|| FxBuildHasher.hash_one(followed) | 1)
}
