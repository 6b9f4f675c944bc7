//! Findings for tools.

use std::borrow::Cow;

use maszyna_track::Scenery;
use serde::Serialize;

use super::tally;
use crate::support::console::rounded;
use crate::survey::{Finding, Group, Severity};

#[derive(Serialize)]
pub(super) struct Document<'a> {
    errors: usize,
    warnings: usize,
    findings: Vec<Record<'a>>,
}

#[derive(Serialize)]
struct Record<'a> {
    severity: &'static str,
    code: &'static str,
    file: Cow<'a, str>,
    line: u32,
    source: String,
    message: &'a str,
    advice: &'a str,
    count: usize,
    track: Option<&'a str>,
    position: Option<[f64; 3]>,
    top_speed_kmh: Option<f64>,
}

impl<'a> Document<'a> {
    pub(super) fn new(scenery: &'a Scenery, groups: &'a [Group]) -> Self {
        let findings = groups.iter().flat_map(|group| {
            let findings = group.findings.iter();
            findings.map(|finding| Record::new(scenery, group, finding))
        });
        Self {
            errors: tally(groups, Severity::Error),
            warnings: tally(groups, Severity::Warning),
            findings: findings.collect(),
        }
    }
}

impl<'a> Record<'a> {
    fn new(scenery: &'a Scenery, group: &'a Group, finding: &'a Finding) -> Self {
        let file = scenery.file(finding.place);
        let name = finding.track.map(|track| &*scenery.tracks()[track].name);
        Self {
            severity: group.severity.name(),
            code: group.kind.code(),
            file: file.path().to_string_lossy(),
            line: finding.place.line(),
            source: file.excerpt(finding.place).text,
            message: &finding.message,
            advice: &group.advice,
            count: finding.count,
            track: name.filter(|name| !name.is_empty()),
            position: finding
                .position
                .map(|position| position.to_array().map(|m| rounded(m, 3))),
            top_speed_kmh: finding.top_speed_kmh,
        }
    }
}
