//! The graded track, settled as the simulator will get it.

use std::collections::BTreeSet;

use maszyna_track::{Network, Snapshot, TrackId, UnevenLayout};

use super::entry::Fate;
use super::grading::Grading;
use super::value::Tenths;
use crate::railway::world::World;
use crate::support::failure::Outcome;

/// A grading, and a world that is kept in step with its values.
pub(super) struct Bench<'a, 'b, 'c> {
    pub(super) grading: &'a mut Grading<'b>,
    pub(super) world: World<'c>,
    network: Network,
    /// The track as the car last measured it.
    pub(super) measured: Option<Snapshot>,
}

impl<'a, 'b, 'c> Bench<'a, 'b, 'c> {
    pub(super) fn new(grading: &'a mut Grading<'b>, world: &World<'c>) -> Outcome<Self> {
        let (world, network) = world.with_descs(grading.descs())?;
        let mut bench = Self {
            grading,
            world,
            network,
            measured: None,
        };
        bench.drop_held_components()?;
        Ok(bench)
    }

    pub(super) fn id(&self, track: usize) -> Option<TrackId> {
        Some(self.world.track(self.grading.tracks[track].index)?.id())
    }

    pub(super) fn track(&self, id: TrackId) -> Option<usize> {
        self.grading.track_of(self.world.index(id))
    }

    /// Brings the values of these entries into the world.
    pub(super) fn commit(&mut self, entries: impl IntoIterator<Item = usize>) -> Outcome<()> {
        for entry in entries {
            for &track in &self.grading.entries[entry].tracks {
                if let Some(id) = self.id(track) {
                    self.network
                        .update(id, self.grading.desc(&self.grading.tracks[track]))?;
                }
            }
        }
        self.world.snapshot = self.network.commit();
        Ok(())
    }

    /// A track without a component holds it at zero on the switches beside it. Asking for it there
    /// would have no effect, other than a warning from `check`.
    fn drop_held_components(&mut self) -> Outcome<()> {
        loop {
            let mut changed = BTreeSet::new();
            for placement in &self.grading.tracks {
                let entry = &mut self.grading.entries[placement.entry];
                let is_ours =
                    entry.fate == Fate::Graded && entry.value.layout == UnevenLayout::Switch;
                let track = self.world.track(placement.index).filter(|_| is_ours);
                for (index, path) in track.iter().flat_map(|track| track.paths()).enumerate() {
                    let (held, value) = (path.amounts(), &mut entry.value);
                    for (mm, asked) in
                        [(held.up_mm, &mut value.up), (held.side_mm, &mut value.side)]
                    {
                        if mm == 0.0 && std::mem::take(&mut asked[index]) != Tenths(0) {
                            changed.insert(placement.entry);
                        }
                    }
                    entry.chosen = entry.value;
                }
            }
            if changed.is_empty() {
                return Ok(());
            }
            self.commit(changed)?;
        }
    }
}
