//! A trainset or an event that names no track. The simulator looks for a trainset's track as it reads.

use rustc_hash::FxHashMap;

use crate::check::draft::{Draft, Severity};
use crate::check::facts::Facts;
use crate::check::mention::Mention;
use crate::check::words;
use crate::messages::message;
use crate::railway::flaws::has_all_names;
use crate::support::text::shortened;

pub(super) const CODE: &str = "missing-track";

pub(super) fn find(facts: &Facts) -> Vec<Draft> {
    let scenery = facts.world.scenery;
    if !has_all_names(scenery) {
        return Vec::new();
    }
    // The first entry of each name.
    let entries = scenery.tracks().iter().enumerate().rev();
    let known: FxHashMap<&str, usize> = entries
        .map(|(at, entry)| (as_looked_up(&entry.name), at))
        .collect();
    let stands = scenery.trainset_tracks().iter().zip(scenery.stands());
    let stands = stands.filter_map(|(named, stand)| {
        let error = |message, advice| Draft::new(Severity::Error, named.place, message, advice);
        let name = shortened(&named.name);
        let Some(&track) = known.get(&*named.name) else {
            return Some(error(
                message!("no-stand", name),
                message!("no-stand-advice"),
            ));
        };
        (track >= stand.tracks_before).then(|| {
            let draft = error(message!("early-stand"), message!("early-stand-advice"));
            draft.against(
                Mention::Track(track),
                words::of(&scenery.tracks()[track]).name,
            )
        })
    });
    let targets = scenery.event_tracks().iter();
    let targets =
        targets.filter(|target| !known.contains_key(&*target.name) && &*target.name != "none");
    let targets = targets.map(|target| {
        let message = message!("no-target", name = shortened(&target.name));
        Draft::new(
            Severity::Warning,
            target.place,
            message,
            message!("no-target-advice"),
        )
    });
    stands.chain(targets).collect()
}

/// After an `@` comes the name of a track circuit. The simulator drops that, and one byte more.
fn as_looked_up(name: &str) -> &str {
    let cut = name.find('@').and_then(|at| name.get(..at.checked_sub(1)?));
    cut.unwrap_or(name)
}
