//! Several tracks of one name.

use std::collections::BTreeMap;

use crate::check::draft::{Draft, Severity};
use crate::check::facts::Facts;
use crate::check::mention::Mention;
use crate::check::tip::middle;
use crate::check::words;
use crate::messages::message;

pub(super) const CODE: &str = "duplicate-name";

pub(super) fn find(facts: &Facts) -> Vec<Draft> {
    let (world, entries) = (facts.world, facts.world.scenery.tracks());
    let mut by_name: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (entry, index) in entries
        .iter()
        .zip(0..)
        .filter(|(entry, _)| !entry.name.is_empty())
    {
        by_name.entry(&entry.name).or_default().push(index);
    }
    let drafts = by_name.values().filter_map(|tracks| {
        let [first, .., last] = tracks[..] else {
            return None;
        };
        let [ours, theirs] = [first, last].map(|at| words::of(&entries[at]).name);
        let message = message!("same-name", tracks = tracks.len());
        let draft = Draft::new(
            Severity::Warning,
            ours,
            message,
            message!("same-name-advice"),
        );
        let draft = draft.on(Mention::Track(first), middle(world.track(first)?, 0));
        Some(draft.against(Mention::Track(last), theirs))
    });
    drafts.collect()
}
