//! The last stage of a commit: the parts of turnouts and crossings.
//!
//! `sites` finds the tracks near each track, by place and not by link. `rails` then works out a
//! track's parts from those alone. The result is kept in the settled track, so a query never walks
//! the network, and an edit names the tracks that it changed like any other.

mod fault;
pub(crate) mod rails;
mod sites;
mod squares;
mod trace;

use std::sync::Arc;

pub use fault::TurnoutFault;
pub(super) use sites::Sites;

use self::rails::Rails;
use self::sites::{Site, takes_part};
use super::nodes::Nodes;
use super::{Settings, Snapshot, Track, TrackId, TrackKind, Turnouts};

/// What this stage has made of a track. Nothing, if it was not asked to build it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Built {
    pub(crate) rails: Option<Arc<Rails>>,
    fault: Option<TurnoutFault>,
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
    for id in stirred.iter().filter(|it| it.is_touched).map(|it| it.id) {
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
        tracks.rebuild(id, |built| (built.rails, built.fault) = (rails, fault));
    }
}

fn touching<'a>(site: &Site, tracks: &'a Snapshot) -> Vec<&'a Track> {
    let near = site.near.iter().filter(|other| other.touches());
    near.map(|other| tracks.live(other.id)).collect()
}
