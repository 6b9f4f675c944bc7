//! What the reader and the network had to say of the text.

use maszyna_track::scenery::WarningKind;

use super::finding::{Finding, Findings, Severity};
use super::kind::Kind;
use crate::cli::world::World;

pub(super) fn check(world: &World, findings: &mut Findings) {
    let mut add = |kind: WarningKind, finding| {
        let severity = match kind.breaks_simulator() || kind == WarningKind::MissingInclude {
            true => Severity::Error,
            false => Severity::Warning,
        };
        findings.add(severity, Kind::Text(kind), kind.advice(), finding);
    };
    for warning in world.scenery.warnings() {
        let finding = Finding {
            count: warning.count,
            ..Finding::in_text(warning.place, warning.message.clone())
        };
        add(warning.kind, finding.weighing(warning.lost_tracks as f64));
    }
    for (entry, id) in world.scenery.tracks().iter().zip(&world.ids) {
        if let Err(cause) = id {
            let message = format!("the track is left out: {cause}");
            add(
                WarningKind::InvalidTrack,
                Finding::in_text(entry.place, message),
            );
        }
    }
}
