//! Faults in the text: what the reader and the network had to say.

use maszyna_track::TrackKind;
use maszyna_track::scenery::{Warning, WarningKind};

use super::draft::{Draft, Remedy, Severity};
use crate::messages::{Message, message};
use crate::railway::world::World;

pub(super) const KINDS: &[WarningKind] = &[
    WarningKind::MissingInclude,
    WarningKind::UnfinishedInclude,
    WarningKind::UnfinishedEntry,
    WarningKind::MissingValue,
    WarningKind::InvalidTrack,
    WarningKind::SwallowedText,
    WarningKind::UnportableText,
    WarningKind::BadNumber,
    WarningKind::BadUneven,
    WarningKind::IgnoredUneven,
    WarningKind::UnknownAttribute,
    WarningKind::UnknownWord,
    WarningKind::UnbalancedOrigin,
    WarningKind::BadRailProfile,
    WarningKind::RandomSet,
    WarningKind::BadAttribute,
    WarningKind::IgnoredAttribute,
    WarningKind::BadPieces,
    WarningKind::LateConfig,
];

/// Each with its code.
pub(super) fn find(world: &World) -> Vec<(&'static str, Draft)> {
    let (scenery, invalid) = (world.scenery, WarningKind::InvalidTrack);
    let refused = scenery
        .tracks()
        .iter()
        .zip(&world.ids)
        .filter_map(|(entry, id)| {
            let (message, advice) = match id {
                Err(cause) => (message!("left-out", cause), Message::advice(invalid)),
                Ok(_) if entry.desc.kind == TrackKind::Tributary => {
                    (message!("tributary"), message!("tributary-advice"))
                }
                Ok(_) => return None,
            };
            Some((
                invalid.code(),
                Draft::new(Severity::Error, entry.place, message, advice),
            ))
        });
    let read = |warning: &Warning| (warning.kind.code(), of_reader(warning));
    scenery.warnings().iter().map(read).chain(refused).collect()
}

fn of_reader(warning: &Warning) -> Draft {
    let kind = warning.kind;
    let severity =
        Severity::error_if(kind.breaks_simulator() || kind == WarningKind::MissingInclude);
    let mut draft = Draft::new(
        severity,
        warning.place,
        warning.into(),
        Message::advice(kind),
    );
    draft.count = warning.count;
    let fix = warning.fix.as_ref();
    draft
        .weighing(warning.lost_tracks as f64)
        .mended_by(fix.map(|fix| Remedy::Text(fix.place, fix.text.clone())))
}
