//! The last stage of a commit: the parts of turnouts and crossings.
//!
//! `sites` finds the tracks near each track, by place and not by link. `rails` and `timbers`
//! then work out a track's parts from those alone. The result is kept in the settled track, so a
//! query never walks the network, and an edit names the tracks that it changed like any other.

mod fault;
pub(crate) mod rails;
mod sites;
mod squares;
mod timbers;
mod trace;

use std::sync::Arc;

pub use fault::TurnoutFault;
pub(super) use sites::Sites;
pub(crate) use timbers::Seated;
pub(super) use timbers::ballast_drop_m;

use self::rails::Rails;
use self::sites::{Site, Stirred, takes_part};
use self::timbers::Timbers;
use super::nodes::Nodes;
use super::{Settings, Snapshot, Track, TrackId, TrackKind, Turnouts};

/// What this stage has made of a track. Nothing, if it was not asked to build it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Built {
    pub(crate) rails: Option<Arc<Rails>>,
    pub(crate) timbers: Option<Arc<Timbers>>,
    fault: Option<TurnoutFault>,
}

impl Built {
    /// A track whose rails cannot be built still lies on timbers, like the tracks around it.
    fn may_have_timbers(&self) -> bool {
        let is_past_a_limit =
            |fault| matches!(fault, TurnoutFault::Crowded | TurnoutFault::TooLong);
        self.rails.is_some() || self.fault.is_some_and(|fault| !is_past_a_limit(fault))
    }
}

impl Track {
    /// Why it is drawn as if [turnouts](Settings::turnouts) were off, though they were asked for.
    pub fn turnout_fault(&self) -> Option<TurnoutFault> {
        self.built.fault
    }

    fn is_marked(&self) -> bool {
        self.desc.kind == TrackKind::Switch && self.desc.frogs
    }
}

/// Builds the tracks that were settled anew, and those near them or near the removed ones.
pub(super) fn build(
    sites: &mut Sites,
    nodes: &Nodes,
    tracks: &mut Snapshot,
    changed: &[TrackId],
    settings: Settings,
) {
    if settings.turnouts == Turnouts::Off {
        *sites = Sites::default();
        return;
    }
    let is_asked_for = |track: &Track, near: &[&Track]| {
        let is_plain = track.desc.kind == TrackKind::Plain;
        settings.turnouts == Turnouts::All
            || track.is_marked()
            || is_plain && near.iter().any(|other| other.is_marked())
    };
    for &id in changed {
        let asked_for = tracks.track(id).ok().filter(|it| is_asked_for(it, &[]));
        if let Some(Err(fault)) = asked_for.map(takes_part) {
            tracks.rebuild(id, |built| built.fault = Some(fault));
        }
    }
    let stirred = sites.update(nodes, tracks, changed);
    let mut unsure = Vec::with_capacity(stirred.len());
    for Stirred {
        id,
        is_touched,
        witnesses,
    } in stirred
    {
        unsure.push(id);
        unsure.extend(witnesses);
        if !is_touched {
            continue;
        }
        let (site, track) = (&sites[id], tracks.live(id));
        let near = touching(site, tracks);
        let (rails, fault) = match is_asked_for(track, &near) {
            false => (None, None),
            true if site.is_crowded => (None, Some(TurnoutFault::Crowded)),
            true => match rails::lay(track, &near) {
                Ok(rails) => (Some(Arc::new(rails)), None),
                Err(fault) => (None, Some(fault)),
            },
        };
        let could_have_timbers = track.built.may_have_timbers();
        tracks.rebuild(id, |built| (built.rails, built.fault) = (rails, fault));
        if could_have_timbers != tracks.live(id).built.may_have_timbers() {
            unsure.extend(site.near.iter().map(|other| other.id));
        }
    }
    timbers::relay(unsure, sites, nodes, tracks, settings);
}

fn touching<'a>(site: &Site, tracks: &'a Snapshot) -> Vec<&'a Track> {
    let near = site.near.iter().filter(|other| other.touches());
    near.map(|other| tracks.live(other.id)).collect()
}
