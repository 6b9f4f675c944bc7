//! The last stage of a commit: which tracks get their parts anew.

use std::sync::Arc;

use super::built::Built;
use super::fault::TurnoutFault;
use super::sites::{Sites, Stirred, takes_part};
use super::{rails, turns};
use crate::track::{BareTrack, Settings, TrackId, TrackKind, Turnouts, distinct};

fn is_asked_for(track: &BareTrack, near: &[&BareTrack], settings: Settings) -> bool {
    let is_marked = |track: &BareTrack| track.desc.kind == TrackKind::Switch && track.desc.frogs;
    settings.turnouts == Turnouts::All
        || is_marked(track)
        || track.desc.kind == TrackKind::Plain && near.iter().copied().any(is_marked)
}

impl Sites {
    /// Builds the tracks that were settled anew, and those near them or near the removed ones. Gives
    /// the parts that have changed.
    pub(crate) fn build(
        &mut self,
        settled: &[&BareTrack],
        removed: &[TrackId],
        settings: Settings,
    ) -> Vec<(TrackId, Built)> {
        if settings.turnouts == Turnouts::Off {
            *self = Self::default();
            return Vec::new();
        }
        let (mut unsure, mut changed) = (Vec::new(), Vec::new());
        for Stirred {
            id,
            is_touched,
            witnesses,
        } in self.update(settled, removed)
        {
            unsure.push(id);
            unsure.extend(witnesses);
            if !is_touched {
                continue;
            }
            let site = &self[id];
            let touching = site.near.iter().filter(|other| other.touches());
            let near: Vec<_> = touching.map(|other| &self[other.id].track).collect();
            let (rails, fault) = match is_asked_for(&site.track, &near, settings) {
                false => (None, None),
                true if site.is_crowded => (None, Some(TurnoutFault::Crowded)),
                true => match rails::lay(&site.track, &near) {
                    Ok(rails) => (Some(Arc::new(rails)), None),
                    Err(fault) => (None, Some(fault)),
                },
            };
            let timbers = site.built.timbers.clone();
            let built = Built {
                rails,
                timbers,
                fault,
            };
            if built.may_have_timbers() != site.built.may_have_timbers() {
                unsure.extend(site.near.iter().map(|other| other.id));
            }
            if built != site.built {
                self[id].built = built;
                changed.push(id);
            }
        }
        changed.extend(turns::relay(unsure, self, settings));

        let asked_for = settled
            .iter()
            .filter(|track| is_asked_for(track, &[], settings));
        let left_out = asked_for.filter_map(|track| {
            let fault = Some(takes_part(track).err()?);
            Some((
                track.id,
                Built {
                    fault,
                    ..Built::default()
                },
            ))
        });
        let parts = |id| (id, self[id].built.clone());
        distinct(changed)
            .into_iter()
            .map(parts)
            .chain(left_out)
            .collect()
    }
}
