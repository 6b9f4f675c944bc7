//! A scenery together with the geometry that the simulator gets from it.

use maszyna_track::scenery::TrackEntry;
use maszyna_track::{Network, Scenery, Snapshot, Track, TrackDesc, TrackId};
use rustc_hash::FxHashMap;

use crate::support::console;
use crate::support::failure::Outcome;

pub(crate) struct World<'a> {
    pub(crate) scenery: &'a Scenery,
    pub(crate) snapshot: Snapshot,
    /// For each entry of the scenery: its track, or why the network refused it.
    pub(crate) ids: Vec<maszyna_track::Result<TrackId>>,
    entries: FxHashMap<TrackId, usize>,
}

impl<'a> World<'a> {
    /// Links and settles the scenery's tracks. One that is past a limit costs no other.
    pub(crate) fn new(scenery: &'a Scenery) -> Outcome<Self> {
        let descs = scenery.tracks().iter().map(|entry| entry.desc.clone());
        Self::with_descs(scenery, descs)
    }

    /// The same, with another description for each of the scenery's entries.
    pub(crate) fn with_descs(
        scenery: &'a Scenery,
        descs: impl Iterator<Item = TrackDesc>,
    ) -> Outcome<Self> {
        let mut network = Network::new(scenery.settings())?;
        let ids: Vec<_> = descs.map(|desc| network.add(desc)).collect();
        let added = ids
            .iter()
            .zip(0..)
            .filter_map(|(id, index)| Some((*id.as_ref().ok()?, index)));
        Ok(Self {
            scenery,
            snapshot: network.commit(),
            entries: added.collect(),
            ids,
        })
    }

    /// Shows the reader's warnings, and the tracks that were refused.
    pub(crate) fn warn(&self) {
        console::scenery_warnings(self.scenery);
        let refused = self
            .scenery
            .tracks()
            .iter()
            .zip(&self.ids)
            .filter_map(|(entry, id)| {
                let cause = id.as_ref().err()?;
                Some(format!(
                    "{}: the track is left out: {cause}",
                    self.scenery.locate(entry.place)
                ))
            });
        console::warning_group(refused.collect::<Vec<_>>().into_iter(), "tracks left out");
    }

    /// The settled tracks with their entries, in reading order.
    pub(crate) fn tracks(&self) -> impl Iterator<Item = (&'a TrackEntry, &Track)> {
        self.snapshot
            .tracks()
            .map(|track| (self.entry(track.id()), track))
    }

    /// The entry that a track of this world came from.
    pub(crate) fn entry(&self, id: TrackId) -> &'a TrackEntry {
        &self.scenery.tracks()[self.index(id)]
    }

    /// The index of that entry among the scenery's tracks.
    pub(crate) fn index(&self, id: TrackId) -> usize {
        self.entries[&id]
    }
}
