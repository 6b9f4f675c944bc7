//! Entries with a word too many or too few, after which every number is taken for another.

use maszyna_track::scenery::{TrackEntry, Warning, WarningKind};
use maszyna_track::{End, Scenery};

use super::finding::{Finding, Findings, Severity, this};
use super::kind::Kind;
use super::linking::Linking;
use crate::railway::flaws;
use crate::railway::world::World;

/// A shift that leaves every end linked does no harm, and the reader's warnings say enough.
pub(super) fn check(world: &World, linking: &Linking, findings: &mut Findings) {
    let firsts = linking.tips.iter().enumerate();
    for (first, tip) in firsts.filter(|(_, tip)| tip.end == End::P1 && tip.is_railway()) {
        let mut ends = linking.of_same_track(first);
        if is_shifted(world.scenery, world.entry(tip.track.id()))
            && let Some(free) = ends.find(|&end| linking.links[end].is_none())
        {
            let free = linking.tips[free];
            let message = format!(
                "{} has a word too many or too few, and its p{}, read as {}, meets no track",
                this(world, tip.track),
                free.end as usize + 1,
                free.entered().0.as_vec3()
            );
            findings.add(
                Severity::Error,
                Kind::ShiftedNumbers,
                WarningKind::InvalidTrack.advice(),
                // Its place on the map is as wrong as its numbers.
                Finding {
                    position: None,
                    ..Finding::on_track(world, tip.track, free.point, message)
                },
            );
        }
    }
}

/// A word too many leaves the last number over. One too few takes the first attribute's keyword
/// for a number, and leaves its value over.
fn is_shifted(scenery: &Scenery, entry: &TrackEntry) -> bool {
    let is_number = |warning: &Warning| {
        let word = &scenery.file(warning.place).text()[warning.place.span()];
        matches!(word.first(), Some(b'0'..=b'9' | b'-' | b'+' | b'.'))
    };
    let warnings = flaws::within(scenery, entry.place);
    let of_kind = |kind| warnings.iter().filter(move |warning| warning.kind == kind);
    let took_a_word = || !of_kind(WarningKind::BadNumber).all(is_number);
    of_kind(WarningKind::UnknownAttribute).any(|spare| is_number(spare) || took_a_word())
}
