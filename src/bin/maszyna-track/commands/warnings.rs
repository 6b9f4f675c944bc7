//! What went wrong in reading a scenery, for the commands that do not list it as findings.

use std::collections::BTreeMap;

use maszyna_track::scenery::{Warning, WarningKind};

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
            let times = match warning.count {
                1 => String::new(),
                count => format!(" ({count} times)"),
            };
            format!(
                "{}: {}{times}",
                scenery.locate(warning.place),
                warning.message
            )
        });
        let more = format!(
            "of the kind {}; `maszyna-track check` lists them",
            kind.code()
        );
        console::warning_group(messages, &more);
    }
    let entries = scenery.tracks().iter().zip(&world.ids);
    let refused = entries.filter_map(|(entry, id)| {
        let cause = id.as_ref().err()?;
        Some(format!(
            "{}: the track is left out: {cause}",
            scenery.locate(entry.place)
        ))
    });
    console::warning_group(refused.collect::<Vec<_>>().into_iter(), "tracks left out");
    let unbuilt = world.tracks().filter_map(|(entry, track)| {
        let cause = track.turnout_fault()?;
        Some(format!(
            "{}: the track is drawn without --turnouts, as {cause}",
            scenery.locate(entry.place)
        ))
    });
    let more = "like it; `maszyna-track check --turnouts` lists them";
    console::warning_group(unbuilt.collect::<Vec<_>>().into_iter(), more);
}
