//! What the reader got past, and how to mend it.

use super::source::Place;
use crate::phrase::{Phrase, Term, phrase};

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
    /// A value of `buckle`, `cwr`, `blades` or `timbermodel` that is not read as it stands.
    BadAttribute,
    /// An attribute other than `uneven` on a kind of track that ignores it.
    IgnoredAttribute,
    /// Pieces that are malformed, or do not lead from their path's start to its end.
    BadPieces,
    /// A setting that the simulator applies only to the tracks after it, though some come before.
    LateConfig,
}

pub(super) const KINDS: usize = WarningKind::LateConfig as usize + 1;

impl WarningKind {
    /// A short name that never changes, for tools.
    pub fn code(self) -> &'static str {
        self.texts().0
    }

    /// How to mend it.
    pub fn advice(self) -> &'static str {
        self.texts().1
    }

    /// The same with a code: `advice`, with the [`code`](Self::code) as its value `kind`.
    pub fn advice_phrase(self) -> Phrase {
        Phrase::from(Term("advice", self.advice())).with("kind", self.code())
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
                "write it as the simulator expects: Windows-1250 or UTF-8, CRLF or LF, plain spaces, keywords without quotes, `end` in lower case, one file for each include",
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
            Self::BadAttribute => (
                "bad-attribute",
                "write it as in `buckle 400;18;60;-1`, `cwr 22;1`, `blades 5.5 0.16` or `timbermodel MODEL SKIN`",
            ),
            Self::IgnoredAttribute => (
                "ignored-attribute",
                "remove it; `buckle` and `cwr` are for plain track, and `frogs`, `movablenose` and `blades` for switches",
            ),
            Self::BadPieces => (
                "bad-pieces",
                "make the pieces lead from the path's start to its end with no gap over 2 cm, or remove them",
            ),
            Self::LateConfig => (
                "late-config",
                "move the `config` block before the first track",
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
    /// The same with its code and values, but without the tracks that are lost.
    pub cause: Phrase,
    /// How often it was met: in a file that is included again, or as the same missing file.
    pub count: usize,
    /// How many tracks the simulator is known to lose here.
    pub lost_tracks: usize,
    /// The edit that mends it, where only one makes sense.
    pub fix: Option<Fix>,
}

impl Warning {
    /// The whole [`message`](Self::message), with its code and values.
    pub fn phrase(&self) -> Phrase {
        let cause = self.cause.clone();
        match self.lost_tracks {
            0 => cause,
            1 => phrase!(
                "loses-track",
                "{cause}; the simulator loses the track after it",
                cause
            ),
            count => phrase!(
                "loses-tracks",
                "{cause}; the simulator loses the {count} tracks after it",
                cause,
                count
            ),
        }
    }
}

/// An edit that mends a [`Warning`], to be made with [`SourceFile::edited`](super::SourceFile::edited).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fix {
    /// The text to replace. It is empty where text is only added.
    pub place: Place,
    /// What takes its place.
    pub text: String,
}
