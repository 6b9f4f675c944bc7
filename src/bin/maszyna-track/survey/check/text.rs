//! What the reader and the network had to say of the text.

use maszyna_track::TrackKind;
use maszyna_track::scenery::WarningKind;

use super::finding::{Finding, Findings, Severity};
use super::kind::Kind;
use crate::railway::world::World;

pub(super) fn check(world: &World, findings: &mut Findings) {
    for warning in world.scenery.warnings() {
        let kind = warning.kind;
        let severity = match kind.breaks_simulator() || kind == WarningKind::MissingInclude {
            true => Severity::Error,
            false => Severity::Warning,
        };
        let finding = Finding {
            count: warning.count,
            weight: warning.lost_tracks as f64,
            ..Finding::in_text(warning.place, warning.message.clone())
        };
        findings.add(severity, Kind::Text(kind), kind.advice(), finding);
    }
    for (entry, id) in world.scenery.tracks().iter().zip(&world.ids) {
        let (message, advice) = match id {
            Err(cause) => (
                format!("the track is left out: {cause}"),
                WarningKind::InvalidTrack.advice(),
            ),
            Ok(_) if entry.desc.kind == TrackKind::Tributary => (
                "the simulator crashes as it loads a `tributary`".into(),
                "enter its two paths as entries of the kind `river`",
            ),
            Ok(_) => continue,
        };
        let kind = Kind::Text(WarningKind::InvalidTrack);
        findings.add(
            Severity::Error,
            kind,
            advice,
            Finding::in_text(entry.place, message),
        );
    }
}
