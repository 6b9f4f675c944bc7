//! Findings, and how repeats are gathered.

use std::collections::BTreeMap;

use glam::DVec3;
use maszyna_track::scenery::Place;
use maszyna_track::{Track, TrackKind};
use rustc_hash::FxHashMap;

use super::kind::Kind;
use crate::railway::world::World;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Severity {
    /// A train derails or loses power, or the simulator loses entries.
    Error,
    Warning,
}

impl Severity {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
        }
    }
}

pub(crate) struct Finding {
    /// The text to mend.
    pub(crate) place: Place,
    /// Where it is in the scenery, unless it is only in the text.
    pub(crate) position: Option<DVec3>,
    /// The index of its track among the scenery's.
    pub(crate) track: Option<usize>,
    /// It quotes names from the scenery as they are.
    pub(crate) message: String,
    /// How often the same text has this very fault, as in a file that is included again.
    pub(crate) count: usize,
    /// For a pantograph, the highest speed at which it keeps the wire.
    pub(crate) top_speed_kmh: Option<f64>,
    /// How bad it is, among those of its group.
    pub(super) weight: f64,
}

impl Finding {
    pub(super) fn in_text(place: Place, message: String) -> Self {
        Self {
            place,
            position: None,
            track: None,
            message,
            count: 1,
            top_speed_kmh: None,
            weight: 0.0,
        }
    }

    pub(super) fn on_track(world: &World, track: &Track, position: DVec3, message: String) -> Self {
        Self {
            position: Some(position),
            track: Some(world.index(track.id())),
            ..Self::in_text(world.entry(track.id()).place, message)
        }
    }

    /// The same, shown at the track's `uneven` if it has one.
    pub(super) fn on_value(world: &World, track: &Track, position: DVec3, message: String) -> Self {
        let entry = world.entry(track.id());
        let source = entry.uneven_sources.last();
        Self {
            place: source
                .and_then(|source| source.value)
                .unwrap_or(entry.place),
            ..Self::on_track(world, track, position, message)
        }
    }

    pub(super) fn weighing(self, weight: f64) -> Self {
        Self { weight, ..self }
    }
}

/// A track for a message that stands at its entry.
pub(super) fn this(world: &World, track: &Track) -> String {
    match &*world.entry(track.id()).name {
        "" => format!("this {}", noun(track)),
        name => format!("`{name}`"),
    }
}

/// A track for a message that stands elsewhere.
pub(super) fn that(world: &World, track: &Track) -> String {
    let entry = world.entry(track.id());
    let place = world.scenery.locate(entry.place);
    match &*entry.name {
        "" => format!("the {} at {place}", noun(track)),
        name => format!("`{name}` at {place}"),
    }
}

fn noun(track: &Track) -> &'static str {
    match track.desc().kind {
        TrackKind::Switch => "switch",
        TrackKind::Turntable => "turntable",
        TrackKind::Road | TrackKind::Crossing => "road",
        TrackKind::River | TrackKind::Tributary => "river",
        _ => "track",
    }
}

/// Findings of one kind that are mended in the same way.
pub(crate) struct Group {
    pub(crate) kind: Kind,
    pub(crate) severity: Severity,
    pub(crate) advice: String,
    pub(crate) findings: Vec<Finding>,
}

#[derive(Default)]
pub(super) struct Findings {
    groups: BTreeMap<(Severity, Kind, String), Vec<Finding>>,
}

impl Findings {
    pub(super) fn add(
        &mut self,
        severity: Severity,
        kind: Kind,
        advice: impl Into<String>,
        finding: Finding,
    ) {
        let key = (severity, kind, advice.into());
        self.groups.entry(key).or_default().push(finding);
    }

    pub(super) fn into_groups(self) -> Vec<Group> {
        let group = |((severity, kind, advice), findings)| Group {
            kind,
            severity,
            advice,
            findings: merge_repeats(findings),
        };
        let mut groups: Vec<Group> = self.groups.into_iter().map(group).collect();
        groups.sort_by(|a, b| {
            let by_kind = (a.severity, a.kind).cmp(&(b.severity, b.kind));
            by_kind.then(b.findings[0].weight.total_cmp(&a.findings[0].weight))
        });
        groups
    }
}

/// Sorts the worst first, and lets it stand for those that say the same of the same text.
fn merge_repeats(mut findings: Vec<Finding>) -> Vec<Finding> {
    findings.sort_by(|a, b| b.weight.total_cmp(&a.weight).then(a.place.cmp(&b.place)));
    let mut merged: Vec<Finding> = Vec::new();
    let mut seen = FxHashMap::default();
    for finding in findings {
        let first = *seen
            .entry((finding.place, finding.message.clone()))
            .or_insert(merged.len());
        match merged.get_mut(first) {
            Some(first) => first.count += finding.count,
            None => merged.push(finding),
        }
    }
    merged
}
