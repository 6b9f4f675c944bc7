//! The comment by which `grade` knows its own values: `uneven 9.0;9.5;8.1 endtrack //graded 1257 3fa2`.
//!
//! It has the ceiling under which the value was chosen, and a checksum of the value. It goes
//! wherever the entry's last line goes, and stops fitting once the value is changed by hand.

use std::ops::Range;

use maszyna_track::Scenery;
use maszyna_track::scenery::{Place, TrackEntry};

const WORD: &str = "graded ";

/// The ceiling and the checksum.
type Words<'a> = (f64, &'a [u8]);

/// Where an entry's mark is, with the blanks before it, or where one would go.
pub(crate) struct Mark<'a> {
    pub(crate) span: Range<usize>,
    words: Option<Words<'a>>,
    /// The rest of the file.
    after: &'a [u8],
}

impl<'a> Mark<'a> {
    /// After the word `endtrack`.
    pub(crate) fn after(scenery: &'a Scenery, end: Place) -> Self {
        let (text, start) = (scenery.file(end).text(), end.span().end);
        let (words, after) = parse(&text[start..]).unzip();
        let after = after.unwrap_or(&text[start..]);
        let span = start..text.len() - after.len();
        Self { span, words, after }
    }

    /// The text that marks a value here. A `*/` would end a comment that the author puts around the
    /// entry, so it is used only where `//` would hide what follows. Only LF ends that in the simulator.
    pub(super) fn text(&self, value: &str, ceiling: f64) -> String {
        let words = format!("{WORD}{ceiling} {}", checksum(value.as_bytes()));
        match without_blanks(self.after) {
            [] | [b'\n', ..] | [b'\r', b'\n', ..] | [b'/', b'/', ..] => format!(" //{words}"),
            _ => format!(" /*{words}*/"),
        }
    }
}

fn without_blanks(text: &[u8]) -> &[u8] {
    &text[text.iter().take_while(|byte| b" \t".contains(byte)).count()..]
}

/// The words of the mark with which a text starts, and what follows it.
fn parse(text: &[u8]) -> Option<(Words<'_>, &[u8])> {
    let (opens, rest) = without_blanks(text).split_at_checked(2)?;
    let rest = rest.strip_prefix(WORD.as_bytes())?;
    let (ceiling, rest) = rest.split_at(memchr::memchr(b' ', rest)?);
    let (sum, rest) = rest[1..].split_at_checked(4)?;
    let ceiling = str::from_utf8(ceiling).ok()?.parse().ok()?;
    let rest = match (opens, without_blanks(rest)) {
        // With the author's words after it, the comment is theirs.
        (b"//", [] | [b'\r' | b'\n', ..] | [b'/', b'/', ..]) => rest,
        (b"/*", _) => rest.strip_prefix(b"*/")?,
        _ => return None,
    };
    (sum.iter().all(u8::is_ascii_hexdigit)).then_some(((ceiling, sum), rest))
}

fn checksum(value: &[u8]) -> String {
    format!("{:04x}", crc32fast::hash(value) as u16)
}

/// The ceiling of an entry's value, if that is as `grade` wrote it.
pub(super) fn ceiling(scenery: &Scenery, entry: &TrackEntry) -> Option<f64> {
    let value = entry.uneven_sources.last()?.value?;
    let (ceiling, sum) = Mark::after(scenery, entry.end?).words?;
    let fits = sum == checksum(&scenery.file(value).text()[value.span()]).as_bytes();
    (fits && (1.0..f64::INFINITY).contains(&ceiling)).then_some(ceiling)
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
