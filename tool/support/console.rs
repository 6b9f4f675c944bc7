//! Everything that reaches the terminal. Colour and progress appear only on one.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::text::plain;
use crate::messages::{Message, message};

pub(crate) const ERROR: Style = AnsiColor::Red.on_default().bold();
pub(crate) const WARNING: Style = AnsiColor::Yellow.on_default().bold();
pub(crate) const HEADING: Style = Style::new().bold();

/// How many of a group of like warnings are spelt out.
const SHOWN_OF_A_GROUP: usize = 3;

/// Buffered standard output, for data. Flush it at the end, so that a failed write is noticed.
pub(crate) fn stdout() -> impl Write {
    BufWriter::with_capacity(1 << 16, io::stdout().lock())
}

/// Prints text for people. Its styles are dropped unless it goes to a terminal.
pub(crate) fn print(text: &str) -> io::Result<()> {
    let mut out = anstream::stdout().lock();
    out.write_all(text.as_bytes())?;
    out.flush()
}

pub(crate) fn styled(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// The cells of a table's heading, from a text with `|` between them.
pub(crate) fn headings(row: Message) -> Vec<String> {
    let row = row.to_string();
    row.split('|').map(|word| styled(HEADING, word)).collect()
}

pub(crate) fn error(message: impl Display) {
    say(ERROR, message!("label-error"), message);
}

pub(crate) fn warning(message: impl Display) {
    say(WARNING, message!("label-warning"), message);
}

pub(crate) fn note(message: impl Display) {
    say(HEADING, message!("label-note"), message);
}

fn say(style: Style, label: Message, message: impl Display) {
    let line = format!("{style}{label}:{style:#} {}\n", plain(&message.to_string()));
    // With standard error gone, there is nobody left to tell.
    let _ = anstream::stderr().write_all(line.as_bytes());
}

/// Warns of the first few of a group, and counts the rest as `more` (such as "like it").
pub(crate) fn warning_group(messages: impl ExactSizeIterator<Item = impl Display>, more: Message) {
    let hidden = messages.len().saturating_sub(SHOWN_OF_A_GROUP);
    messages.take(SHOWN_OF_A_GROUP).for_each(warning);
    if hidden > 0 {
        note(message!("and-more", count = hidden, what = more));
    }
}

/// A bar of `steps` steps on standard error, cleared when it is dropped.
pub(crate) fn progress(label: impl Display, steps: usize) -> ProgressBar {
    start(
        ProgressBar::new(steps as u64),
        "{msg} {bar:30} {percent}%",
        label,
    )
}

/// The same for work of unknown length.
pub(crate) fn spinner(label: impl Display) -> ProgressBar {
    let bar = start(ProgressBar::new_spinner(), "{msg} {spinner}", label);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(120));
    }
    bar
}

fn start(bar: ProgressBar, template: &str, label: impl Display) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is well formed");
    bar.with_style(style)
        .with_message(label.to_string())
        .with_finish(ProgressFinish::AndClear)
}
