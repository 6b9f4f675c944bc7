//! A word too many or too few, which shifts an entry's numbers.

use maszyna_track::Scenery;
use maszyna_track::scenery::{TrackEntry, Warning, WarningKind};

use crate::check::draft::{Draft, Severity};
use crate::check::facts::Facts;
use crate::check::linking::Linking;
use crate::check::phrases::numbers;
use crate::messages::{Message, message};
use crate::railway::flaws;

pub(super) const CODE: &str = "shifted-numbers";

pub(super) fn find(facts: &Facts) -> Vec<Draft> {
    let draft = |first| shifted(facts.world.scenery, facts.linking, first);
    facts.linking.firsts().filter_map(draft).collect()
}

/// A shift that leaves every end linked does no harm, and the reader's warnings say enough.
fn shifted(scenery: &Scenery, linking: &Linking, first: usize) -> Option<Draft> {
    let tip = linking.tips[first];
    if !(tip.is_railway() && is_shifted(scenery, tip.entry)) {
        return None;
    }
    let free = linking
        .of_same_track(first)
        .find(|&end| linking.links[end].is_none())?;
    let free = linking.tips[free];
    let message = message!("shifted", point = numbers(free.entered_point()));
    let advice = Message::advice(WarningKind::InvalidTrack);
    let mut draft = Draft::new(Severity::Error, tip.entry.place, message, advice);
    // Its place on the map is as wrong as its numbers, so it gets none.
    draft.subject = free.mention();
    Some(draft)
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
