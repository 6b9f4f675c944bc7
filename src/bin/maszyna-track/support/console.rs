//! Everything that reaches the terminal. Colour and progress appear only on one.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use maszyna_track::Scenery;
use maszyna_track::scenery::{Warning, WarningKind};

pub(crate) const ERROR: Style = AnsiColor::Red.on_default().bold();
pub(crate) const WARNING: Style = AnsiColor::Yellow.on_default().bold();
pub(crate) const HEADING: Style = Style::new().bold();

/// How many of a group of like warnings are spelt out.
const SHOWN_OF_A_GROUP: usize = 3;

/// Buffered standard output, for data. Flush it at the end, so that a failed write is noticed.
pub(crate) fn stdout() -> impl Write {
    BufWriter::with_capacity(1 << 16, io::stdout().lock())
}

/// The same for text with styles, which it drops unless it goes to a terminal.
pub(crate) fn styled_stdout() -> impl Write {
    BufWriter::with_capacity(1 << 16, anstream::stdout().lock())
}

/// Prints a document for tools.
pub(crate) fn print_json(document: &impl serde::Serialize) -> io::Result<()> {
    let mut out = stdout();
    serde_json::to_writer_pretty(&mut out, document)?;
    writeln!(out)?;
    out.flush()
}

/// A number rounded to some decimals, which prints without trailing zeros and never as `-0`.
pub(crate) fn rounded(value: f64, decimals: i32) -> f64 {
    let scale = 10_f64.powi(decimals);
    (value * scale).round() / scale + 0.0
}

/// Text from a scenery or a path, made unable to steer a terminal or to break a line or a column.
pub(crate) fn plain(text: &str) -> Cow<'_, str> {
    let is_active =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(is_active) {
        return text.into();
    }
    let tame = |c: char| match c {
        '\t' | '\n' | '\r' => ' ',
        _ if is_active(c) => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(tame).collect()
}

pub(crate) fn error(message: impl Display) {
    say(ERROR, "error", message);
}

pub(crate) fn warning(message: impl Display) {
    say(WARNING, "warning", message);
}

pub(crate) fn note(message: impl Display) {
    say(HEADING, "note", message);
}

fn say(style: Style, label: &str, message: impl Display) {
    let line = format!("{style}{label}:{style:#} {}\n", plain(&message.to_string()));
    // With standard error gone, there is nobody left to tell.
    let _ = anstream::stderr().write_all(line.as_bytes());
}

/// Warns of the first few of a group, and counts the rest as `more` (such as "like it").
pub(crate) fn warning_group(messages: impl ExactSizeIterator<Item = String>, more: &str) {
    let hidden = messages.len().saturating_sub(SHOWN_OF_A_GROUP);
    messages.take(SHOWN_OF_A_GROUP).for_each(warning);
    if hidden > 0 {
        note(format_args!("and {hidden} more {more}"));
    }
}

/// The reader's warnings, grouped by kind.
pub(crate) fn scenery_warnings(scenery: &Scenery) {
    let mut groups: BTreeMap<WarningKind, Vec<&Warning>> = BTreeMap::new();
    for warning in scenery.warnings() {
        groups.entry(warning.kind).or_default().push(warning);
    }
    for (kind, group) in groups {
        let messages = group.iter().map(|warning| {
            let times = match warning.count {
                1 => String::new(),
                count => format!(" ({count} times)"),
            };
            format!(
                "{}: {}{times}",
                scenery.locate(warning.place),
                warning.message
            )
        });
        let more = format!(
            "of the kind {}; `maszyna-track check` lists them",
            kind.code()
        );
        warning_group(messages, &more);
    }
}

/// A bar of `steps` steps on standard error, cleared when it is dropped.
pub(crate) fn progress(label: &'static str, steps: usize) -> ProgressBar {
    start(
        ProgressBar::new(steps as u64),
        "{msg} {bar:30} {percent}%",
        label,
    )
}

/// The same for work of unknown length.
pub(crate) fn spinner(label: &'static str) -> ProgressBar {
    let bar = start(ProgressBar::new_spinner(), "{msg} {spinner}", label);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(120));
    }
    bar
}

fn start(bar: ProgressBar, template: &str, label: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is well formed");
    bar.with_style(style)
        .with_message(label)
        .with_finish(ProgressFinish::AndClear)
}

pub(crate) fn count(number: usize, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}
