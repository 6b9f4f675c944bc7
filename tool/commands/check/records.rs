//! Findings for tools. They are in English, whatever the user's language.

use std::borrow::Cow;
use std::io::{self, Write};

use maszyna_track::Scenery;
use serde::Serialize;

use crate::check::{Finding, Group, Severity, tally};
use crate::messages::Language;
use crate::support::sheet::{Dialect, Sheet};
use crate::support::text::{plain, rounded};

const COLUMNS: &str =
    "severity code file line source message advice count track x_m y_m z_m top_speed_kmh key";

#[derive(Serialize)]
pub(super) struct Document<'a> {
    errors: usize,
    warnings: usize,
    accepted: usize,
    findings: Vec<Record<'a>>,
}

#[derive(Serialize)]
struct Record<'a> {
    severity: &'static str,
    code: &'static str,
    file: Cow<'a, str>,
    line: u32,
    source: String,
    message: Cow<'a, str>,
    advice: Cow<'a, str>,
    count: usize,
    track: Option<&'a str>,
    position: Option<[f64; 3]>,
    top_speed_kmh: Option<f64>,
    key: String,
}

impl<'a> Document<'a> {
    pub(super) fn new(scenery: &'a Scenery, groups: &'a [Group], accepted: usize) -> Self {
        Self {
            errors: tally(groups, Severity::Error),
            warnings: tally(groups, Severity::Warning),
            accepted,
            findings: records(scenery, groups).collect(),
        }
    }
}

impl<'a> Record<'a> {
    fn new(scenery: &'a Scenery, group: &'a Group, finding: &'a Finding) -> Self {
        let file = scenery.file(finding.place);
        let name = finding.track.map(|track| &*scenery.tracks()[track].name);
        Self {
            severity: group.severity.name(),
            code: group.code,
            file: file.path().to_string_lossy(),
            line: finding.place.line(),
            source: file.excerpt(finding.place).text,
            message: finding.message.text(Language::English),
            advice: group.advice.text(Language::English),
            count: finding.count,
            track: name.filter(|name| !name.is_empty()),
            position: finding
                .position
                .map(|position| position.to_array().map(|m| rounded(m, 3))),
            top_speed_kmh: finding.top_speed_kmh,
            key: finding.key.to_string(),
        }
    }
}

fn records<'a>(scenery: &'a Scenery, groups: &'a [Group]) -> impl Iterator<Item = Record<'a>> {
    groups.iter().flat_map(move |group| {
        let findings = group.findings.iter();
        findings.map(move |finding| Record::new(scenery, group, finding))
    })
}

pub(super) fn write_sheet(
    out: &mut dyn Write,
    dialect: Dialect,
    scenery: &Scenery,
    groups: &[Group],
) -> io::Result<()> {
    #[derive(Serialize)]
    struct Row<'a> {
        x_m: Option<f64>,
        y_m: Option<f64>,
        z_m: Option<f64>,
        #[serde(flatten)]
        record: Record<'a>,
    }
    let mut sheet = Sheet::new(out, dialect, COLUMNS)?;
    for record in records(scenery, groups) {
        let [x_m, y_m, z_m] = [0, 1, 2].map(|axis| Some(record.position?[axis]));
        sheet.record(&Row {
            x_m,
            y_m,
            z_m,
            record,
        })?;
    }
    sheet.finish()
}

/// Each key, with its finding as a comment.
pub(super) fn write_keys(
    out: &mut dyn Write,
    scenery: &Scenery,
    groups: &[Group],
) -> io::Result<()> {
    records(scenery, groups)
        .try_for_each(|record| writeln!(out, "{}  # {}", record.key, plain(&record.message)))
}
