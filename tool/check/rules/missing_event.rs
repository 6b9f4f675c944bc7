//! A track that starts an event which is nowhere defined.

use rustc_hash::FxHashSet;

use crate::check::draft::{Draft, Severity};
use crate::check::facts::Facts;
use crate::check::mention::Mention;
use crate::check::tip::middle;
use crate::check::words;
use crate::messages::message;
use crate::railway::flaws::has_all_names;
use crate::support::text::shortened;

pub(super) const CODE: &str = "missing-event";

pub(super) fn find(facts: &Facts) -> Vec<Draft> {
    let (world, scenery) = (facts.world, facts.world.scenery);
    // A script can make events.
    if !has_all_names(scenery) || scenery.has_scripts() {
        return Vec::new();
    }
    let events = scenery.event_names().iter().map(|event| &*event.name);
    let known: FxHashSet<&str> = events.chain(["none"]).collect();
    let mut drafts = Vec::new();
    for (entry, track) in world.tracks() {
        for event in words::of(entry)
            .events
            .iter()
            .filter(|event| !known.contains(&*event.name))
        {
            let message = message!("no-event", name = shortened(&event.name));
            let mut draft = Draft::new(
                Severity::Warning,
                event.place,
                message,
                message!("no-event-advice"),
            );
            draft.is_keyed_by_word = true;
            drafts.push(draft.on(Mention::Track(world.index(track.id())), middle(track, 0)));
        }
    }
    drafts
}
