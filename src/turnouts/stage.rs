//! The last stage of a commit, and what a snapshot keeps of it.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::built::Built;
use super::fault::TurnoutFault;
use super::rails::{Gauging, Rails};
use super::sites::{NEAR_M, Site, Sites, takes_part};
use super::timbers::{Pattern, Timbers};
use super::turns::Turns;
use crate::track::{BareTrack, Settings, TrackId, TrackKind, Turnouts, distinct};

/// The turnouts of one snapshot. It is cheap to clone.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stage {
    settings: Settings,
    sites: Sites,
    turns: Arc<Turns>,
}

impl Stage {
    /// Takes in the tracks that were settled anew or removed. Gives what is built of the former, and
    /// of any other track for which that has changed.
    pub(crate) fn update(
        &mut self,
        settled: &[&BareTrack],
        removed: &[TrackId],
        settings: Settings,
    ) -> Vec<(TrackId, Built)> {
        // New settings come with every track.
        if settings != self.settings {
            *self = Self {
                settings,
                ..Self::default()
            };
        }
        if settings.turnouts == Turnouts::Off {
            return Vec::new();
        }
        // The neighbours of a turning turntable are settled in every frame, and come out the same.
        let is_new = |track: &&BareTrack| {
            self.sites
                .get(track.id)
                .is_none_or(|site| site.track != **track)
        };
        let new = Vec::from_iter(settled.iter().copied().filter(is_new));
        let before = self.sites.clone();
        let stirred = self.sites.update(&new, removed);

        let mut changed = Vec::from_iter(settled.iter().map(|track| track.id));
        for (&id, built) in stirred.iter().zip(self.survey(&stirred)) {
            if built != self.sites[id].built {
                self.sites[id].built = built;
                changed.push(id);
            }
        }
        let moved = before
            .table
            .differences(&self.sites.table)
            .flatten()
            .flatten();
        let around = moved.flat_map(|site| before.squares.tracks_in(&site.squares));
        if !stirred.is_empty() || !new.is_empty() || !removed.is_empty() {
            self.turns = Arc::new(self.turns.without(around));
        }

        let built = |id| Some((id, self.sites.get(id)?.built.clone()));
        let left_out = new.iter().filter_map(|track| {
            let fault = Some(takes_part(track).err().filter(|_| self.asks_for(track))?);
            Some((
                track.id,
                Built {
                    fault,
                    ..Built::default()
                },
            ))
        });
        distinct(changed)
            .into_iter()
            .filter_map(built)
            .chain(left_out)
            .collect()
    }

    /// Whether the settings ask for a track on its own account.
    fn asks_for(&self, track: &BareTrack) -> bool {
        self.settings.turnouts == Turnouts::All
            || track.desc.kind == TrackKind::Switch && track.desc.frogs
    }

    fn survey(&self, ids: &[TrackId]) -> Vec<Built> {
        let mut gauging = Gauging::default();
        let contacts = Vec::from_iter(ids.iter().map(|&id| {
            let Site {
                track,
                trace,
                touching,
                is_crowded,
                ..
            } = &self.sites[id];
            let others = touching.iter().map(|&id| &self.sites[id]);
            let is_plain = track.desc.kind == TrackKind::Plain;
            if !(self.asks_for(track)
                || is_plain && others.clone().any(|it| self.asks_for(&it.track)))
            {
                return Err(None);
            }
            match is_crowded {
                true => Err(Some(TurnoutFault::Crowded)),
                false => Ok(gauging.order((track, trace), others.map(|it| (&it.track, &it.trace)))),
            }
        }));
        let lines = gauging.sample();
        let built = |(&id, contacts): (_, Result<Vec<_>, _>)| {
            let (track, is_surveyed) = (&self.sites[id].track, contacts.is_ok());
            let rails = contacts.and_then(|all| Rails::survey(track, &all, &lines).map_err(Some));
            let has_timbers = is_surveyed && Pattern::of(track, self.settings).is_some();
            // A host that draws no models needs a `sleepermodel` all the same, for its ballast's height.
            let may_be_undrawn =
                self.settings.keep_painted_sleepers && track.desc.sleepers.is_some();
            Built {
                fault: rails.as_ref().err().copied().flatten(),
                rails: rails.ok().map(Arc::new),
                has_timbers,
                has_bare_bed: has_timbers && !may_be_undrawn,
            }
        };
        ids.iter().zip(contacts).map(built).collect()
    }

    pub(crate) fn timbers(&self, id: TrackId) -> Option<Arc<Timbers>> {
        self.turns.timbers(&self.sites, self.settings, id)
    }

    /// The tracks whose timbers differ from those in an earlier snapshot, but for the `listed` ones,
    /// which are known to differ anyway. Timbers can change only beside a change, so this looks no
    /// further.
    pub(crate) fn relaid_since(
        &self,
        before: &Self,
        listed: &FxHashSet<TrackId>,
    ) -> impl Iterator<Item = TrackId> + use<> {
        let near = |id| {
            let holders = [before, self]
                .into_iter()
                .filter(move |it| it.sites.get(id).is_some());
            let all = holders
                .flat_map(move |it| it.sites.within(id, NEAR_M))
                .flatten();
            all.map(|other| other.id).chain([id])
        };
        let (mut relaid, mut seen, mut unsure) = (Vec::new(), listed.clone(), Vec::new());
        if before.sites.table.iter().next().is_some() {
            let moved = before
                .sites
                .table
                .differences(&self.sites.table)
                .flatten()
                .flatten();
            let moved = distinct(moved.map(|site| site.track.id).collect());
            unsure.extend(moved.into_iter().flat_map(near));
        }
        let mut spread = FxHashSet::default();
        while let Some(id) = unsure.pop() {
            let is_relaid = seen.insert(id) && before.timbers(id) != self.timbers(id);
            relaid.extend(is_relaid.then_some(id));
            if is_relaid || listed.contains(&id) && spread.insert(id) {
                unsure.extend(near(id));
            }
        }
        relaid.into_iter()
    }
}
