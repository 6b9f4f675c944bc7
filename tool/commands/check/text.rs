//! Findings for people.

use std::fmt::Write;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anstyle::Style;
use maszyna_track::Scenery;
use maszyna_track::scenery::{Excerpt, Place};

use crate::check::{Finding, Group, Severity, tally};
use crate::messages::message;
use crate::railway::flaws::has_all_names;
use crate::support::console::{ERROR, HEADING, WARNING, styled};
use crate::support::text::{padded, plain, rounded};

/// How many findings of a group are shown unless all are asked for.
const SHOWN: usize = 3;

pub(super) fn text(scenery: &Scenery, groups: &[Group], accepted: usize, all: bool) -> String {
    let mut text = String::new();
    for group in groups {
        let total = group.findings.len();
        let label = format!("{}[{}]:", group.severity.label(), group.code);
        text += &format!(
            "{} {}",
            styled(style(group.severity), label),
            styled(HEADING, &group.title)
        );
        if total > 1 {
            text += &format!(" {}", message!("check-places", count = total));
        }
        text.push('\n');
        let shown = if all || total <= SHOWN + 1 {
            total
        } else {
            SHOWN
        };
        for finding in &group.findings[..shown] {
            text += &one_finding(scenery, group.severity, finding);
        }
        if shown < total {
            text += &format!("  {}\n", message!("check-more", count = total - shown));
        }
        let to_mend = styled(HEADING, message!("check-to-mend"));
        text += &format!("  {to_mend} {}.\n\n", group.advice);
    }
    text + &summary(scenery, groups, accepted)
}

fn style(severity: Severity) -> Style {
    match severity {
        Severity::Error => ERROR,
        Severity::Warning => WARNING,
    }
}

fn one_finding(scenery: &Scenery, severity: Severity, finding: &Finding) -> String {
    let mut text = format!(
        "  {}: {}",
        plain(&scenery.locate(finding.place)),
        plain(&finding.message.to_string())
    );
    if let Some(position) = finding.position {
        text += &format!(
            " (X,Z {:.1},{:.1})",
            rounded(position.x, 1),
            rounded(position.z, 1)
        );
    }
    if finding.count > 1 {
        text += &format!(" {}", message!("times", count = finding.count));
    }
    let level = match severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
    };
    let snippet = |place: Place, kind: AnnotationKind| {
        let Excerpt { text, mark, .. } = scenery.file(place).excerpt(place);
        let [before, marked, after] =
            [&text[..mark.start], &text[mark.clone()], &text[mark.end..]].map(plain);
        let path = scenery.file(place).path().to_string_lossy();
        Snippet::source(format!("{before}{marked}{}", after.trim_end()))
            .path((kind == AnnotationKind::Context).then(|| plain(&path).into_owned()))
            .line_start(place.line() as usize)
            .annotation(kind.span(before.len()..before.len() + marked.len()))
    };
    let key = Level::NOTE.with_name(message!("check-key").to_string());
    let source = annotate_snippets::Group::with_level(level)
        .element(snippet(finding.place, AnnotationKind::Primary))
        .elements(
            finding
                .other_place
                .map(|place| snippet(place, AnnotationKind::Context)),
        )
        .element(key.message(finding.key.to_string()));
    for line in Renderer::styled().render(&[source]).lines() {
        let _ = write!(text, "\n    {line}");
    }
    text + "\n"
}

fn summary(scenery: &Scenery, groups: &[Group], accepted: usize) -> String {
    let (tracks, spans) = (scenery.tracks().len(), scenery.wires().len());
    let files = scenery.files().len();
    let [errors, warnings] = [Severity::Error, Severity::Warning].map(|of| tally(groups, of));
    let checked = match groups {
        [] => message!("check-nothing", tracks, spans, files),
        _ => message!("check-found", tracks, spans, files, errors, warnings),
    };
    let mut text = styled(HEADING, checked) + "\n";
    let alike = groups.chunk_by(|a, b| (a.severity, a.code) == (b.severity, b.code));
    let rows = alike.map(|alike| {
        let Group { severity, code, .. } = alike[0];
        let name = styled(style(severity), severity.label());
        vec![tally(alike, severity).to_string(), name, code.into()]
    });
    text += &padded("><<", rows);
    if accepted > 0 {
        text += &format!("{}\n", message!("check-accepted", count = accepted));
    }
    if !has_all_names(scenery) {
        text += &format!("{}\n", message!("check-names-skipped"));
    }
    text
}
