//! Which tracks an edit changed, and which of them need new meshes.

use super::kernel::Probe;
use super::options::{MeshOptions, MeshRequest};
use super::plan::Plan;
use super::workers::Context;
use crate::error::Result;
use crate::network::{Snapshot, Track};
use crate::track::TrackId;

/// What became of a track.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ChangeKind {
    /// It is new.
    Added,
    /// It is gone.
    Removed,
    /// Its meshes or its sleepers differ.
    Meshes,
    /// It draws the same, but its poses, links or description differ.
    Other,
}

/// A track that differs between two snapshots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// The track.
    pub track: TrackId,
    /// What became of it.
    pub kind: ChangeKind,
}

impl Snapshot {
    /// The tracks that differ from those of another snapshot of the same network.
    ///
    /// A track's meshes count as changed exactly when, built with `options`, they would differ in
    /// a byte. The cost follows the number of changed tracks, not the size of the scenery.
    pub fn changes_since(&self, before: &Self, options: MeshOptions) -> Result<Vec<Change>> {
        options.validate()?;
        let options = MeshOptions {
            layout: options.layout.without_wide_gaps(),
            ..options
        };
        let mut probes = Default::default();
        let change = |pair: [Option<&Track>; 2]| {
            let (track, kind) = match pair {
                [Some(_), Some(new)]
                    if draws_the_same([before, self], new, options, &mut probes) =>
                {
                    (new, ChangeKind::Other)
                }
                [Some(_), Some(new)] => (new, ChangeKind::Meshes),
                [None, Some(new)] => (new, ChangeKind::Added),
                [Some(old), None] => (old, ChangeKind::Removed),
                [None, None] => unreachable!("a difference has a track on one side"),
            };
            Change {
                track: track.id(),
                kind,
            }
        };
        Ok(self.differences(before).map(change).collect())
    }
}

/// Whether a changed value shows depends on where the rings fall, so the sure way is to look. A
/// track that cannot be built counts as changed: planning it will then tell the host why.
fn draws_the_same(
    [before, after]: [&Snapshot; 2],
    track: &Track,
    options: MeshOptions,
    probes: &mut [Probe; 2],
) -> bool {
    let plan = |snapshot| Plan::new(snapshot, &[MeshRequest::new(track)], options);
    let (Ok(old), Ok(new)) = (plan(before), plan(after)) else {
        return false;
    };
    let build = |plan: &Plan| plan.build_to_vecs(&Context::default());
    old.chunks() == new.chunks()
        && (old.chunks().is_empty() || !has_moved([&old, &new], probes))
        && matches!((build(&old), build(&new)), (Ok(old), Ok(new)) if old == new)
}

/// Whether one line of a track's vertices has moved. Most changes show there, and within a
/// few rings, which spares building the rest.
fn has_moved([old, new]: [&Plan; 2], [old_probe, new_probe]: &mut [Probe; 2]) -> bool {
    let (chunks, old, new) = (old.chunks(), old.0.mesh(0), new.0.mesh(0));
    let blocks = old_probe.start(&old);
    blocks == new_probe.start(&new)
        && (0..blocks).any(|block| {
            old_probe.positions(&old, chunks, block) != new_probe.positions(&new, chunks, block)
        })
}
