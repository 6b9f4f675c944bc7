//! Findings for people.

use std::io::{self, Write};

use anstyle::Style;
use maszyna_track::Scenery;
use maszyna_track::scenery::Excerpt;

use super::tally;
use crate::support::console::count;
use crate::support::console::{ERROR, HEADING, WARNING, plain, rounded};
use crate::survey::{Finding, Group, Severity};

/// How many findings of a group are shown unless all are asked for.
const SHOWN: usize = 3;
/// How many characters of a source line are shown before the fault, and from it on.
const BEFORE: usize = 40;
const FROM_MARK: usize = 90;

pub(super) fn write(
    out: &mut impl Write,
    scenery: &Scenery,
    groups: &[Group],
    all: bool,
) -> io::Result<()> {
    for group in groups {
        let (style, total) = (style(group.severity), group.findings.len());
        let (severity, code) = (group.severity.name(), group.kind.code());
        let places = if total > 1 {
            format!(" ({total} places)")
        } else {
            String::new()
        };
        writeln!(
            out,
            "{style}{severity}[{code}]:{style:#} {HEADING}{}{HEADING:#}{places}",
            group.kind.title()
        )?;
        let shown = if all || total == SHOWN + 1 {
            total
        } else {
            total.min(SHOWN)
        };
        for finding in &group.findings[..shown] {
            write_finding(out, scenery, finding, style)?;
        }
        if shown < total {
            writeln!(out, "  and {} more; --all lists them", total - shown)?;
        }
        writeln!(out, "  {HEADING}To mend:{HEADING:#} {}.\n", group.advice)?;
    }
    write_summary(out, scenery, groups)
}

fn style(severity: Severity) -> Style {
    match severity {
        Severity::Error => ERROR,
        Severity::Warning => WARNING,
    }
}

fn write_finding(
    out: &mut impl Write,
    scenery: &Scenery,
    finding: &Finding,
    style: Style,
) -> io::Result<()> {
    write!(
        out,
        "  {}: {}",
        plain(&scenery.locate(finding.place)),
        plain(&finding.message)
    )?;
    if let Some(position) = finding.position {
        write!(
            out,
            " (X,Z {:.1},{:.1})",
            rounded(position.x, 1),
            rounded(position.z, 1)
        )?;
    }
    if finding.count > 1 {
        write!(out, " ({} times)", finding.count)?;
    }
    let Excerpt { text, mark, .. } = scenery.file(finding.place).excerpt(finding.place);
    let before = text[..mark.start].trim_start();
    let from = before
        .char_indices()
        .nth_back(BEFORE)
        .map_or(0, |(at, _)| at);
    let rest = text[mark.start..].trim_end();
    let to = rest
        .char_indices()
        .nth(FROM_MARK)
        .map_or(rest.len(), |(at, _)| at);
    let (marked, after) = rest[..to].split_at(mark.len().min(to));
    let dots = |is_cut| if is_cut { "..." } else { "" };
    // A whole entry is not worth marking.
    let style = if before.is_empty() && after.is_empty() {
        Style::new()
    } else {
        style
    };
    writeln!(
        out,
        "\n    | {}{}{style}{}{style:#}{}{}",
        dots(from > 0),
        plain(&before[from..]),
        plain(marked),
        plain(after),
        dots(to < rest.len())
    )
}

fn write_summary(out: &mut impl Write, scenery: &Scenery, groups: &[Group]) -> io::Result<()> {
    let checked = format!(
        "{} and {} in {}",
        count(scenery.tracks().len(), "track", "tracks"),
        count(scenery.wires().len(), "span of wire", "spans of wire"),
        count(scenery.files().len(), "file", "files")
    );
    if groups.is_empty() {
        return writeln!(out, "Checked {checked}: nothing to mend.");
    }
    writeln!(
        out,
        "{HEADING}Checked {checked}: {}, {}.{HEADING:#}",
        count(tally(groups, Severity::Error), "error", "errors"),
        count(tally(groups, Severity::Warning), "warning", "warnings")
    )?;
    for alike in groups.chunk_by(|a, b| (a.severity, a.kind) == (b.severity, b.kind)) {
        let Group { severity, kind, .. } = alike[0];
        let (style, total) = (style(severity), tally(alike, severity));
        writeln!(
            out,
            "{total:>7}  {style}{:<7}{style:#}  {}",
            severity.name(),
            kind.code()
        )?;
    }
    Ok(())
}
