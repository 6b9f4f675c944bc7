//! What `mend` prints: its changes, and the lists of what is mended and left.

use anstyle::{AnsiColor, Style};
use maszyna_track::Scenery;
use maszyna_track::scenery::{WarningKind, decode};
use similar::TextDiff;

use crate::check::Severity;
use crate::files::Texts;
use crate::mend::{Doubt, Item, Mended};
use crate::messages::{Message, message};
use crate::support::console::{HEADING, styled};
use crate::support::text::plain;

/// How many findings of a kind are listed, of those that have no fix.
const SHOWN_OF_A_KIND: usize = 3;

/// The changes as a unified diff.
pub(super) fn diff(original: &Scenery, texts: &Texts) -> String {
    let mut text = String::new();
    for file in original.files() {
        let Some(bytes) = texts.get(file.original_path()) else {
            continue;
        };
        let old = file.edited([]).unwrap_or_default();
        let [before, after] = [&old, bytes].map(|bytes| decode(bytes));
        let path = plain(&file.original_path().to_string_lossy()).into_owned();
        let changes = TextDiff::from_lines(&*before, &*after);
        let changes = changes.unified_diff().header(&path, &path).to_string();
        for line in changes.split(['\r', '\n']).filter(|line| !line.is_empty()) {
            let style = match line.as_bytes() {
                [b'-', ..] => AnsiColor::Red.on_default(),
                [b'+', ..] => AnsiColor::Green.on_default(),
                _ => Style::new(),
            };
            text += &(styled(style, plain(line)) + "\n");
        }
        text.push('\n');
    }
    text
}

/// With at most `shown` findings of each kind.
fn list(heading: Message, items: &[&Item], shown: usize) -> String {
    if items.is_empty() {
        return String::new();
    }
    let mut text = styled(HEADING, heading) + "\n";
    for alike in items.chunk_by(|a, b| (a.severity, a.code) == (b.severity, b.code)) {
        for Item {
            code,
            place,
            message,
            ..
        } in alike.iter().take(shown)
        {
            text += &format!(
                "  {}: [{code}] {}\n",
                plain(place),
                plain(&message.to_string())
            );
        }
        if let count @ 1.. = alike.len().saturating_sub(shown) {
            let what = message!("more-of-kind", code = alike[0].code);
            text += &format!("  {}\n", message!("and-more", count, what));
        }
    }
    text + "\n"
}

pub(super) fn summary(Mended { fixed, left, .. }: &Mended) -> String {
    let mut text = list(message!("mend-made"), &Vec::from_iter(fixed), usize::MAX);
    for (doubt, heading) in [
        (
            Doubt::PlacedSeveralTimes,
            message!("mend-placed-several-times"),
        ),
        (Doubt::NotSpeltOut, message!("mend-not-spelt-out")),
        (Doubt::Differs, message!("mend-differs")),
        (Doubt::MayBeNeeded, message!("mend-may-be-needed")),
        (Doubt::DoesHarm, message!("mend-does-harm")),
        (Doubt::Untried, message!("mend-untried")),
        (Doubt::NoSafeAnswer, message!("mend-no-safe-answer")),
    ] {
        let items = left
            .iter()
            .filter(|(why, _)| *why == doubt)
            .map(|(_, item)| item);
        // A scenery that is checked without its models can lack hundreds of includes.
        let mut items = Vec::from_iter(items);
        items.sort_by_key(|item| item.code == WarningKind::MissingInclude.code());
        let shown = if doubt == Doubt::NoSafeAnswer {
            SHOWN_OF_A_KIND
        } else {
            usize::MAX
        };
        text += &list(heading, &items, shown);
    }
    let errors = left
        .iter()
        .filter(|(_, item)| item.severity == Severity::Error)
        .count();
    let rest = match left.len() {
        0 => message!("mend-nothing-left"),
        all => message!("mend-left", errors, warnings = all - errors),
    };
    let made = message!("mend-count", count = fixed.len());
    format!("{text}{made} {rest}\n")
}
