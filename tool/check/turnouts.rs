//! Turnouts that were asked for, and cannot be built.

use super::draft::{Draft, Mention, Severity};
use super::fault::Fault;
use super::tip::middle;
use crate::railway::world::World;

pub(super) fn check(world: &World, drafts: &mut Vec<Draft>) {
    for (entry, track) in world.tracks() {
        if let Some(cause) = track.turnout_fault() {
            let draft = Draft::new(Severity::Warning, Fault::UnbuiltTurnout(cause), entry.place);
            drafts.push(draft.on(Mention::Track(world.index(track.id())), middle(track, 0)));
        }
    }
}
