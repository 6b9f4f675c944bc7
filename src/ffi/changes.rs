//! What an edit changed.

use super::network::mzt_snapshot;
use super::options::{mzt_mesh_options, read_options};
use super::output::{Output, macro_rules_derive};
use super::status::mzt_status;
use super::values::mzt_track;
use crate::mesh::{Change, ChangeKind};

/// The tracks that differ between two snapshots. It never changes: any thread may use it.
pub struct mzt_changes(Vec<Change>);

/// What became of a track.
#[repr(C)]
pub enum mzt_change_kind {
    MZT_CHANGE_ADDED = 0,
    MZT_CHANGE_REMOVED = 1,
    /// Its meshes or its sleepers differ, in at least one byte.
    MZT_CHANGE_MESHES = 2,
    /// It draws the same, but its poses, links or description differ.
    MZT_CHANGE_OTHER = 3,
}

/// A track that differs.
#[repr(C)]
#[macro_rules_derive(Output!)]
pub struct mzt_change {
    pub track: mzt_track,
    /// An mzt_change_kind.
    pub kind: u32,
}

impl From<&Change> for mzt_change {
    fn from(change: &Change) -> Self {
        let kind = match change.kind {
            ChangeKind::Added => mzt_change_kind::MZT_CHANGE_ADDED,
            ChangeKind::Removed => mzt_change_kind::MZT_CHANGE_REMOVED,
            ChangeKind::Meshes => mzt_change_kind::MZT_CHANGE_MESHES,
            ChangeKind::Other => mzt_change_kind::MZT_CHANGE_OTHER,
        };
        Self {
            track: change.track.to_bits(),
            kind: kind as u32,
        }
    }
}

/// Compares any two snapshots of a network. The cost follows the number of tracks that differ.
/// - `options` are those that the host builds with, or null for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_changes_create(
    before: *const mzt_snapshot,
    after: *const mzt_snapshot,
    options: *const mzt_mesh_options,
    changes: *mut *mut mzt_changes,
) -> mzt_status {
    entry!(|c| {
        let (before, after) = (&c.handle(before, "before")?.0, &c.handle(after, "after")?.0);
        c.out(changes, "changes")?.give(mzt_changes(
            after.changes_since(before, read_options(c, options)?)?,
        ))
    })
}

/// Lists the tracks that differ, each once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_changes_list(
    changes: *const mzt_changes,
    list: *mut mzt_change,
    capacity: usize,
    count: *mut usize,
) -> mzt_status {
    entry!(|c| {
        let all = &c.handle(changes, "changes")?.0;
        c.give_list(
            (all.len(), all.iter().map(Into::into)),
            (list, capacity),
            count,
        )
    })
}

/// Frees the changes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_changes_destroy(changes: *mut mzt_changes) {
    entry!(|c| c.destroy(changes));
}
