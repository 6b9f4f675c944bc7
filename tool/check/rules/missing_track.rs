//! A trainset or an event that names no track.

use rustc_hash::FxHashSet;

use crate::check::draft::{Draft, Severity};
use crate::check::facts::Facts;
use crate::messages::message;
use crate::railway::flaws::has_all_names;
use crate::support::text::shortened;

pub(super) const CODE: &str = "missing-track";

pub(super) fn find(facts: &Facts) -> Vec<Draft> {
    let scenery = facts.world.scenery;
    if !has_all_names(scenery) {
        return Vec::new();
    }
    let names = scenery
        .tracks()
        .iter()
        .map(|entry| as_looked_up(&entry.name));
    let known: FxHashSet<&str> = names.collect();
    let stands = scenery
        .trainset_tracks()
        .iter()
        .filter(|stand| !known.contains(&*stand.name));
    let stands = stands.map(|stand| {
        let message = message!("no-stand", name = shortened(&stand.name));
        Draft::new(
            Severity::Error,
            stand.place,
            message,
            message!("no-stand-advice"),
        )
    });
    let targets = scenery.event_tracks().iter();
    let targets =
        targets.filter(|target| !known.contains(&*target.name) && &*target.name != "none");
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
