//! The settled tracks of a network at one moment.

use std::sync::Arc;

use glam::DVec3;
use rustc_hash::FxHashSet;

use super::Track;
use super::nearby::Nearby;
use crate::error::{Error, Result};
use crate::track::{BareTrack, Settings, Table, TrackId};
use crate::turnouts::{Built, Stage, Timbers};

/// The settled tracks of a network as one commit left them.
///
/// It never changes, is cheap to clone, outlives its network, and may be used on any number of
/// threads while the network is edited.
///
/// ```
/// use maszyna_track::{Network, TrackDesc, TrackKind};
///
/// let mut network = Network::default();
/// let id = network.add(TrackDesc::new(TrackKind::Plain))?;
/// let before = network.commit();
///
/// network.remove(id)?;
/// assert!(network.commit().track(id).is_err());
/// assert!(before.track(id).is_ok());
/// # Ok::<(), maszyna_track::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Snapshot {
    table: Table<Track>,
    turnouts: Stage,
    nearby: Nearby,
    len: usize,
}

impl Snapshot {
    /// How many tracks it holds.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether it holds no track.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// A track by its id.
    #[inline]
    pub fn track(&self, id: TrackId) -> Result<&Track> {
        self.shared_track(id).map(Arc::as_ref)
    }

    /// All its tracks: in the order in which they were added, until one is removed.
    pub fn tracks(&self) -> impl Iterator<Item = &Track> {
        self.table.iter()
    }

    #[inline]
    pub(crate) fn shared_track(&self, id: TrackId) -> Result<&Arc<Track>> {
        match self.table.get(id.slot()) {
            Some(track) if track.id() == id => Ok(track),
            _ => Err(Error::UnknownTrack),
        }
    }

    /// The tracks that differ from those of an earlier snapshot, as they were and as they are:
    /// `None` where one was added or removed. The cost follows their number.
    pub fn differences<'a>(
        &'a self,
        before: &'a Self,
    ) -> impl Iterator<Item = [Option<&'a Track>; 2]> {
        let pairs = before
            .table
            .differences(&self.table)
            .flat_map(|pair| match pair {
                [Some(old), Some(new)] if old.id() != new.id() => {
                    [[Some(old), None], [None, Some(new)]]
                }
                _ => [pair, [None, None]],
            });
        let mut all = Vec::from_iter(pairs.filter(|[old, new]| old != new));
        // Timbers also change with the tracks around them.
        let listed = FxHashSet::from_iter(all.iter().flatten().flatten().map(|track| track.id()));
        let relaid = self.turnouts.relaid_since(&before.turnouts, &listed);
        all.extend(relaid.map(|id| [before, self].map(|it| it.track(id).ok())));
        all.sort_by_key(|[old, new]| old.or(*new).map(|track| track.id().slot()));
        all.into_iter()
    }

    /// The sleepers and timbers of a track that is built as a turnout. The first call lays them.
    pub(crate) fn timbers(&self, id: TrackId) -> Option<Arc<Timbers>> {
        self.turnouts.timbers(id)
    }

    /// At least the railway tracks near a point, in no particular order.
    pub(crate) fn rail_tracks_around(&self, point: DVec3) -> impl Iterator<Item = &Track> {
        self.nearby
            .around(point)
            .filter_map(|id| self.track(id).ok())
    }

    /// The last stage of a commit, after these tracks were put and removed.
    pub(super) fn build_turnouts(
        &mut self,
        put: &[TrackId],
        removed: &[TrackId],
        settings: Settings,
    ) {
        let settled = put.iter().filter_map(|id| self.table.get(id.slot()));
        let settled = Vec::from_iter(settled.map(|track| &track.bare));
        for (id, built) in self.turnouts.update(&settled, removed, settings) {
            let track = self.table.slot_mut(id.slot()).as_mut();
            Arc::make_mut(track.expect("only live tracks are built")).built = built;
        }
    }

    pub(super) fn remove(&mut self, id: TrackId) {
        if self.track(id).is_ok() {
            let old = self.table.replace(id.slot(), None);
            self.nearby.replace(old.as_deref(), None);
            self.len -= 1;
        }
    }

    pub(super) fn put(&mut self, bare: BareTrack) {
        let built = Built::default();
        let track = Arc::new(Track { bare, built });
        let old = self.table.replace(track.id().slot(), Some(track.clone()));
        self.nearby.replace(old.as_deref(), Some(&track));
        self.len += usize::from(old.is_none());
    }
}
