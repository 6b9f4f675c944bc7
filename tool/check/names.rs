//! Names that are given twice, or that name nothing.

use std::collections::BTreeMap;

use maszyna_track::Scenery;
use maszyna_track::scenery::WarningKind;
use rustc_hash::FxHashSet;

use super::draft::{Draft, Mention, Severity};
use super::fault::Fault;
use super::tip::middle;
use super::words;
use crate::railway::world::World;

/// Whether all text that can define a name has been read.
pub(crate) fn has_all_names(scenery: &Scenery) -> bool {
    let mut warnings = scenery.warnings().iter();
    warnings.all(|warning| warning.kind != WarningKind::MissingInclude)
}

pub(super) fn check(world: &World, drafts: &mut Vec<Draft>) {
    let scenery = world.scenery;
    let mut by_name: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (index, entry) in scenery.tracks().iter().enumerate() {
        if !entry.name.is_empty() {
            by_name.entry(&entry.name).or_default().push(index);
        }
    }
    for tracks in by_name.values() {
        if let [first, .., last] = tracks[..]
            && let Some(track) = world.track(first)
        {
            let [ours, theirs] = [first, last].map(|at| words::of(&scenery.tracks()[at]).name);
            let fault = Fault::DuplicateName {
                tracks: tracks.len(),
            };
            let draft = Draft::new(Severity::Warning, fault, ours);
            let draft = draft.on(Mention::Track(first), middle(track, 0));
            drafts.push(draft.against(Mention::Track(last), theirs));
        }
    }
    if !has_all_names(scenery) {
        return;
    }

    let known: FxHashSet<&str> = by_name.keys().map(|name| as_looked_up(name)).collect();
    let stands = scenery.trainset_tracks().iter();
    for stand in stands.filter(|stand| !known.contains(&*stand.name)) {
        let fault = Fault::MissingTrack(stand.name.clone());
        drafts.push(Draft::new(Severity::Error, fault, stand.place));
    }
    let targets = scenery.event_tracks().iter();
    for target in targets.filter(|target| !known.contains(&*target.name) && &*target.name != "none")
    {
        let fault = Fault::MissingTarget(target.name.clone());
        drafts.push(Draft::new(Severity::Warning, fault, target.place));
    }
    // A script can make events.
    if scenery.has_scripts() {
        return;
    }
    let events = scenery.event_names().iter().map(|event| &*event.name);
    let known: FxHashSet<&str> = events.chain(["none"]).collect();
    for (entry, track) in world.tracks() {
        let events = words::of(entry).events.iter();
        for event in events.filter(|event| !known.contains(&*event.name)) {
            let fault = Fault::MissingEvent(event.name.clone());
            let subject = Mention::Track(world.index(track.id()));
            drafts.push(
                Draft::new(Severity::Warning, fault, event.place).on(subject, middle(track, 0)),
            );
        }
    }
}

/// After an `@` comes the name of a track circuit. The simulator drops that, and one byte more.
fn as_looked_up(name: &str) -> &str {
    let cut = name.find('@').and_then(|at| name.get(..at.checked_sub(1)?));
    cut.unwrap_or(name)
}
