//! Tracks and wires that come after `FirstInit`. The other rules take them as linked, which they
//! will be once this is mended.

use crate::check::draft::{Draft, Severity};
use crate::check::facts::Facts;
use crate::check::mention::Mention;
use crate::messages::message;

pub(super) const CODE: &str = "after-firstinit";

pub(super) fn find(facts: &Facts) -> Vec<Draft> {
    let (scenery, linking) = (facts.world.scenery, facts.with_duplicates.0);
    let Some(first_init) = scenery.first_init() else {
        return Vec::new();
    };
    let late = |severity, place, message| {
        Draft::new(severity, place, message, message!("late-advice"))
            .against(Mention::Text, first_init)
    };
    let tracks = linking.firsts().filter_map(|first| {
        let tip = linking.tips[first];
        let severity = Severity::error_if(tip.is_railway() && linking.has_neighbour(first));
        let draft = || late(severity, tip.entry.place, message!("late-track"));
        (tip.entry.after_first_init).then(|| draft().on(tip.whole(), tip.middle()))
    });
    let wires = scenery.wires().iter().filter(|wire| wire.after_first_init);
    let wires = wires.map(|wire| {
        late(Severity::Error, wire.place, message!("late-wire")).on(Mention::Text, wire.ends[0])
    });
    tracks.chain(wires).collect()
}
