//! What the reader got past, and how to mend it.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Place, SourceFile};
use crate::limits::MAX_WARNINGS_OF_A_KIND;

/// The cause of a [`Warning`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum WarningKind {
    /// An included file is missing or cannot be read.
    MissingInclude,
    /// An include has no `end`.
    UnfinishedInclude,
    /// A track has no `endtrack`, or another statement lacks its closing word.
    UnfinishedEntry,
    /// A keyword is not followed by its value.
    MissingValue,
    /// A track is left out: it is cut short, of no known kind, or past a limit.
    InvalidTrack,
    /// A comment, quote or statement runs on over the entries after it.
    SwallowedText,
    /// Text that this reader understands and the simulator does not, such as UTF-16.
    UnportableText,
    /// A word or a decimal comma where a number belongs.
    BadNumber,
    /// A value of `uneven` that is not read as it stands.
    BadUneven,
    /// An `uneven` that has no effect: on a kind that ignores it, or replaced by a later one.
    IgnoredUneven,
    /// A word in a track that is no attribute known here.
    UnknownAttribute,
    /// A word that starts no statement.
    UnknownWord,
    /// An `origin` without its `endorigin`, or the reverse.
    UnbalancedOrigin,
    /// A rail profile is missing or malformed, and the default is used.
    BadRailProfile,
    /// A random set has tracks in a member other than the one that was read.
    RandomSet,
}

const KINDS: usize = WarningKind::RandomSet as usize + 1;

impl WarningKind {
    /// A short name that never changes, for tools.
    pub fn code(self) -> &'static str {
        self.texts().0
    }

    /// How to mend it.
    pub fn advice(self) -> &'static str {
        self.texts().1
    }

    /// Whether the simulator can lose entries here, misread them or hang.
    pub fn breaks_simulator(self) -> bool {
        matches!(
            self,
            Self::UnfinishedInclude
                | Self::UnfinishedEntry
                | Self::MissingValue
                | Self::InvalidTrack
                | Self::SwallowedText
                | Self::UnportableText
        )
    }

    fn texts(self) -> (&'static str, &'static str) {
        match self {
            Self::MissingInclude => (
                "missing-include",
                "add the file or correct its name; names are relative to the scenery root",
            ),
            Self::UnfinishedInclude => (
                "unfinished-include",
                "close the include with `end`, set apart from the last parameter",
            ),
            Self::UnfinishedEntry => (
                "unfinished-entry",
                "add the closing word, or restore the rest of the file",
            ),
            Self::MissingValue => ("missing-value", "add the value, or remove the keyword"),
            Self::InvalidTrack => (
                "invalid-track",
                "compare the entry with a sound one, number by number",
            ),
            Self::SwallowedText => (
                "swallowed-text",
                "close the comment, quote or statement where it was meant to end",
            ),
            Self::UnportableText => (
                "unportable-text",
                "write it as the simulator expects: Windows-1250 or UTF-8, CRLF or LF, plain spaces, `end` in lower case",
            ),
            Self::BadNumber => (
                "bad-number",
                "write a number, with a point before its decimals",
            ),
            Self::BadUneven => (
                "bad-uneven",
                "write millimetres from 0 to 100, with `;` between fields and no spaces, as in `uneven 18.5;22`",
            ),
            Self::IgnoredUneven => (
                "ignored-uneven",
                "remove it; a plain track or a switch takes one `uneven`, other kinds none",
            ),
            Self::UnknownAttribute => (
                "unknown-attribute",
                "correct the spelling, unless it is an attribute of a newer simulator",
            ),
            Self::UnknownWord => (
                "unknown-word",
                "correct the spelling, or make the text a comment with `//`",
            ),
            Self::UnbalancedOrigin => ("unbalanced-origin", "give each `origin` one `endorigin`"),
            Self::BadRailProfile => (
                "bad-rail-profile",
                "add or correct models/tory/railprofile_NAME.txt",
            ),
            Self::RandomSet => (
                "random-set",
                "to work on another member, put it first in the set",
            ),
        }
    }
}

/// Something in a scenery that was not read as it stands.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// Its cause.
    pub kind: WarningKind,
    /// Where it was first met.
    pub place: Place,
    /// What was found and what became of it, without the place. It quotes the file's text.
    pub message: String,
    /// How often it was met: in a file that is included again, or as the same missing file.
    pub count: usize,
    /// How many tracks the simulator is known to lose here.
    pub lost_tracks: usize,
}

/// The warnings so far. A flood costs neither memory nor the time to word it.
#[derive(Default)]
pub(super) struct Warnings {
    list: Vec<Warning>,
    by_place: FxHashMap<(WarningKind, usize, usize), usize>,
    listed: [usize; KINDS],
    /// For each kind, the warning that counts those past the limit.
    overflow: [Option<usize>; KINDS],
}

impl Warnings {
    /// Returns the index of the warning that stands for it.
    pub(super) fn add(
        &mut self,
        kind: WarningKind,
        file: &SourceFile,
        span: Range<usize>,
        message: impl FnOnce() -> String,
    ) -> usize {
        let key = (kind, file.index(), span.start);
        let known = self.overflow[kind as usize].or_else(|| self.by_place.get(&key).copied());
        if let Some(index) = known {
            self.repeat(index);
            return index;
        }
        let index = self.list.len();
        self.listed[kind as usize] += 1;
        let message = if self.listed[kind as usize] > MAX_WARNINGS_OF_A_KIND {
            self.overflow[kind as usize] = Some(index);
            "further warnings of this kind are only counted".into()
        } else {
            message()
        };
        self.by_place.insert(key, index);
        self.list.push(Warning {
            kind,
            place: file.place(span),
            message,
            count: 1,
            lost_tracks: 0,
        });
        index
    }

    pub(super) fn repeat(&mut self, index: usize) {
        self.list[index].count += 1;
    }

    pub(super) fn lose_track(&mut self, index: usize) {
        self.list[index].lost_tracks += 1;
    }

    pub(super) fn finish(mut self) -> Vec<Warning> {
        for warning in &mut self.list {
            match warning.lost_tracks {
                0 => {}
                1 => warning.message += "; the simulator loses the track after it",
                lost => {
                    warning.message += &format!("; the simulator loses the {lost} tracks after it")
                }
            }
        }
        self.list.sort_by_key(|warning| warning.place);
        self.list
    }
}
