//! What went wrong in reading a scenery, for the commands that do not list it as findings.

use std::collections::BTreeMap;

use maszyna_track::scenery::{Warning, WarningKind};

use crate::messages::{Message, message};
use crate::railway::world::World;
use crate::support::console;

/// Shows the reader's warnings by kind, the tracks that were left out, and the turnouts that
/// cannot be built.
pub(super) fn show(world: &World) {
    let scenery = world.scenery;
    let mut groups: BTreeMap<WarningKind, Vec<&Warning>> = BTreeMap::new();
    for warning in scenery.warnings() {
        groups.entry(warning.kind).or_default().push(warning);
    }
    for (kind, group) in groups {
        let messages = group.iter().map(|warning| {
            let text = Message::from(*warning);
            let times = match warning.count {
                1 => String::new(),
                count => format!(" {}", message!("times", count)),
            };
            format!("{}: {text}{times}", scenery.locate(warning.place))
        });
        console::warning_group(messages, message!("more-of-kind", code = kind.code()));
    }
    let entries = scenery.tracks().iter().zip(&world.ids);
    let refused = entries.filter_map(|(entry, id)| {
        let cause = id.as_ref().err()?;
        Some(message!("left-out", cause).about(scenery.locate(entry.place)))
    });
    console::warning_group(
        refused.collect::<Vec<_>>().into_iter(),
        message!("more-left-out"),
    );
    let unbuilt = world.tracks().filter_map(|(entry, track)| {
        let cause = track.turnout_fault()?;
        Some(message!("drawn-without-turnouts", cause).about(scenery.locate(entry.place)))
    });
    let more = message!("more-unbuilt");
    console::warning_group(unbuilt.collect::<Vec<_>>().into_iter(), more);
}
