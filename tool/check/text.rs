//! Faults in the text: what the reader and the network had to say, typos that shift an entry's
//! numbers, and entries that come too late.

use maszyna_track::scenery::{TrackEntry, Warning, WarningKind};
use maszyna_track::{End, Scenery, TrackKind};

use super::draft::{Draft, Mention, Remedy, Severity};
use super::fault::Fault;
use super::linking::Linking;
use crate::messages::Message;
use crate::railway::flaws;
use crate::railway::world::World;

pub(super) fn check(world: &World, linking: &Linking, drafts: &mut Vec<Draft>) {
    let scenery = world.scenery;
    drafts.extend(scenery.warnings().iter().map(of_reader));
    for (entry, id) in scenery.tracks().iter().zip(&world.ids) {
        let fault = match id {
            Err(cause) => Fault::LeftOut(cause.into()),
            Ok(_) if entry.desc.kind == TrackKind::Tributary => Fault::Tributary,
            Ok(_) => continue,
        };
        drafts.push(Draft::new(Severity::Error, fault, entry.place));
    }
    for first in (0..linking.tips.len()).filter(|&tip| linking.tips[tip].end == End::P1) {
        drafts.extend(shifted(scenery, linking, first));
        drafts.extend(late_track(scenery, linking, first));
    }
    let late_wires = scenery.wires().iter().filter(|wire| wire.after_first_init);
    drafts.extend(late_wires.filter_map(|wire| {
        let draft = Draft::new(Severity::Error, Fault::LateWire, wire.place);
        let draft = draft.on(Mention::Text, wire.ends[0]);
        Some(draft.against(Mention::Text, scenery.first_init()?))
    }));
}

fn of_reader(warning: &Warning) -> Draft {
    let kind = warning.kind;
    let severity =
        Severity::error_if(kind.breaks_simulator() || kind == WarningKind::MissingInclude);
    let mut draft = Draft::new(
        severity,
        Fault::Text(kind, Message::from(warning)),
        warning.place,
    );
    draft.count = warning.count;
    let fix = warning.fix.as_ref();
    draft
        .weighing(warning.lost_tracks as f64)
        .mended_by(fix.map(|fix| Remedy::Text(fix.place, fix.text.clone())))
}

/// The other checks take such a track as linked, which it will be once this is mended.
fn late_track(scenery: &Scenery, linking: &Linking, first: usize) -> Option<Draft> {
    let tip = linking.tips[first];
    let first_init = scenery
        .first_init()
        .filter(|_| tip.entry.after_first_init)?;
    let has_neighbour = linking
        .of_same_track(first)
        .any(|end| linking.links[end].is_some());
    let severity = Severity::error_if(tip.is_railway() && has_neighbour);
    let draft = Draft::new(severity, Fault::LateTrack, tip.entry.place);
    Some(
        draft
            .on(tip.whole(), tip.middle())
            .against(Mention::Text, first_init),
    )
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
    let read_as = free.entered_point();
    let mut draft = Draft::new(Severity::Error, Fault::Shifted { read_as }, tip.entry.place);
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
