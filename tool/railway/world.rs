//! A scenery together with the geometry that the simulator gets from it.

use maszyna_track::limits::MAX_PANTOGRAPH_RIDE_M;
use maszyna_track::scenery::TrackEntry;
use maszyna_track::{
    Network, Result, Scenery, Settings, Snapshot, Track, TrackDesc, TrackId, Waves,
};
use rustc_hash::FxHashMap;

use super::way::Way;
use crate::messages::message;
use crate::support::failure::{Failure, Outcome};

pub(crate) struct World<'a> {
    pub(crate) scenery: &'a Scenery,
    pub(crate) snapshot: Snapshot,
    pub(crate) waves: Waves,
    /// For each entry of the scenery: its track, or why the network refused it.
    pub(crate) ids: Vec<Result<TrackId>>,
    entries: FxHashMap<TrackId, usize>,
}

impl<'a> World<'a> {
    /// Links and settles the scenery's tracks. A track past a limit is left out.
    pub(crate) fn new(scenery: &'a Scenery, waves: Waves) -> Result<Self> {
        let descs = scenery.tracks().iter().map(|entry| entry.desc.clone());
        Ok(Self::settle(scenery, scenery.settings(), waves, descs)?.0)
    }

    /// The same scenery with another description for each entry, and the network to edit it by.
    pub(crate) fn with_descs(
        &self,
        descs: impl Iterator<Item = TrackDesc>,
    ) -> Result<(Self, Network)> {
        Self::settle(
            self.scenery,
            self.scenery.settings(),
            self.waves.clone(),
            descs,
        )
    }

    /// A world with any settings, and any description for each entry.
    pub(crate) fn settle(
        scenery: &'a Scenery,
        settings: Settings,
        waves: Waves,
        descs: impl Iterator<Item = TrackDesc>,
    ) -> Result<(Self, Network)> {
        let mut network = Network::new(settings)?;
        network.set_waves(waves.clone());
        let ids: Vec<_> = descs.map(|desc| network.add(desc)).collect();
        let added = ids
            .iter()
            .zip(0..)
            .filter_map(|(id, index)| Some((*id.as_ref().ok()?, index)));
        let world = Self {
            scenery,
            snapshot: network.commit(),
            waves,
            entries: added.collect(),
            ids,
        };
        Ok((world, network))
    }

    /// Refuses more track than can be ridden and measured in reasonable time and memory.
    pub(crate) fn check_length(&self) -> Outcome<()> {
        let ways = Way::all(&self.snapshot);
        let length_m: f64 = ways.map(|way| way.length_m(&self.snapshot)).sum();
        if length_m > MAX_PANTOGRAPH_RIDE_M {
            let [km, limit] = [length_m, MAX_PANTOGRAPH_RIDE_M].map(|m| (m / 1000.0).round());
            return Err(Failure::Failed(message!("too-much-track", km, limit)));
        }
        Ok(())
    }

    /// The settled tracks with their entries, in reading order.
    pub(crate) fn tracks(&self) -> impl Iterator<Item = (&'a TrackEntry, &Track)> {
        self.snapshot
            .tracks()
            .map(|track| (self.entry(track.id()), track))
    }

    /// The track of the scenery's entry with this index, unless it was left out.
    pub(crate) fn track(&self, index: usize) -> Option<&Track> {
        self.snapshot.track(*self.ids[index].as_ref().ok()?).ok()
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
