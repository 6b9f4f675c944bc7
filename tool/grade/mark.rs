//! The comment by which `grade` knows its own values: `uneven 9.0;9.5;8.1 /*graded 1257 3fa2*/`.
//!
//! It has the ceiling under which the value was chosen, and a checksum of the value. Being in the
//! entry, it goes wherever that goes, and stops fitting once the value is changed by hand.

use std::ops::Range;

use maszyna_track::Scenery;
use maszyna_track::scenery::{Place, TrackEntry};

const OPENS: &str = "/*graded ";
const CLOSES: &str = "*/";
/// No mark is longer.
const MOST_BYTES: usize = 64;

/// What follows a value, with the space before it.
pub(super) fn of(value: &str, ceiling: f64) -> String {
    format!(" {OPENS}{ceiling} {}{CLOSES}", checksum(value.as_bytes()))
}

fn checksum(value: &[u8]) -> String {
    format!("{:04x}", crc32fast::hash(value) as u16)
}

/// The span of a value together with its mark, whether that fits or not, and the mark's words.
pub(super) fn after(scenery: &Scenery, value: Place) -> (Range<usize>, Option<String>) {
    let (text, span) = (scenery.file(value).text(), value.span());
    let rest = &text[span.end..text.len().min(span.end + MOST_BYTES)];
    let found = rest
        .trim_ascii_start()
        .strip_prefix(OPENS.as_bytes())
        .and_then(|inner| {
            let length = memchr::memmem::find(inner, CLOSES.as_bytes())?;
            let end = span.end + rest.len() - inner.len() + length + CLOSES.len();
            // Taking out a line end would move the lines below.
            let is_one_line = !text[span.end..end]
                .iter()
                .any(|byte| b"\r\n".contains(byte));
            is_one_line.then(|| (end, String::from_utf8_lossy(&inner[..length]).into()))
        });
    let (end, words) = found.unzip();
    (span.start..end.unwrap_or(span.end), words)
}

/// The ceiling of an entry's value, if that is as `grade` wrote it.
pub(super) fn ceiling(scenery: &Scenery, entry: &TrackEntry) -> Option<f64> {
    let value = entry.uneven_sources.last()?.value?;
    let words = after(scenery, value).1?;
    let (ceiling, sum) = words.split_once(' ')?;
    let fits = sum == checksum(&scenery.file(value).text()[value.span()]);
    ceiling
        .parse()
        .ok()
        .filter(|product| fits && (1.0..f64::INFINITY).contains(product))
}

/// The ceiling that most of a scenery's graded values have.
pub(super) fn usual_ceiling(scenery: &Scenery) -> Option<f64> {
    let ceilings = scenery
        .tracks()
        .iter()
        .filter_map(|entry| ceiling(scenery, entry));
    let mut ceilings: Vec<f64> = ceilings.collect();
    ceilings.sort_by(f64::total_cmp);
    Some(
        ceilings
            .chunk_by(|a, b| a == b)
            .max_by_key(|same| same.len())?[0],
    )
}
