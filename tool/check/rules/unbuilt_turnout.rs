//! Turnouts that were asked for, and cannot be built.

use maszyna_track::TurnoutFault;

use crate::check::draft::{Draft, Severity};
use crate::check::facts::Facts;
use crate::check::mention::Mention;
use crate::check::tip::middle;
use crate::messages::{Message, message};

pub(super) const CODE: &str = "unbuilt-turnout";

pub(super) fn find(facts: &Facts) -> Vec<Draft> {
    let world = facts.world;
    let drafts = world.tracks().filter_map(|(entry, track)| {
        let cause = track.turnout_fault()?;
        let message = message!("unbuilt", cause, code = cause.code());
        let draft = Draft::new(
            Severity::Warning,
            entry.place,
            message,
            turnout_advice(cause),
        );
        Some(draft.on(Mention::Track(world.index(track.id())), middle(track, 0)))
    });
    drafts.collect()
}

fn turnout_advice(cause: TurnoutFault) -> Message {
    match cause {
        TurnoutFault::Crowded => message!("crowded-advice"),
        TurnoutFault::TooLong => message!("too-long-advice"),
        TurnoutFault::NoCommonToe => message!("no-common-toe-advice"),
        TurnoutFault::PathsSwapSides => message!("swapped-sides-advice"),
        TurnoutFault::TooShort => message!("too-short-advice"),
        TurnoutFault::CrossedAtBlades => message!("crossed-advice"),
        _ => message!("unbuilt-advice"),
    }
}
