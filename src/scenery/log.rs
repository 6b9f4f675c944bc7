//! The warnings of one read.

use std::ops::Range;

use memchr::memchr2;
use rustc_hash::{FxHashMap, FxHashSet};

use super::source::SourceFile;
use super::warning::{Fix, KINDS, Warning, WarningKind};
use crate::limits::MAX_WARNINGS_OF_A_KIND;
use crate::phrase::{Phrase, Term, phrase};
use crate::text::{Lexer, Oddity, is_filler, letter_len};

/// A word that the simulator still waits for where this reader has moved on.
struct Awaited {
    word: &'static str,
    warning: usize,
    /// The simulator gives up when the file at this depth ends.
    depth: usize,
}

/// The warnings so far. A flood costs neither memory nor the time to word it.
#[derive(Default)]
pub(super) struct Log {
    list: Vec<Warning>,
    by_place: FxHashMap<(WarningKind, usize, usize), usize>,
    listed: [usize; KINDS],
    /// For each kind, the warning that counts those past the limit.
    overflow: [Option<usize>; KINDS],
    awaited: Option<Awaited>,
    /// The files whose NULs and Ctrl-Zs have had their warnings.
    searched: FxHashSet<usize>,
}

impl Log {
    /// Returns the index of the warning that stands for it.
    pub(super) fn add(
        &mut self,
        kind: WarningKind,
        file: &SourceFile,
        span: Range<usize>,
        message: impl FnOnce() -> Phrase,
    ) -> usize {
        let key = (kind, file.index(), span.start);
        let known = self.overflow[kind as usize].or_else(|| self.by_place.get(&key).copied());
        if let Some(index) = known {
            self.repeat(index);
            return index;
        }
        let index = self.list.len();
        self.listed[kind as usize] += 1;
        let cause = if self.listed[kind as usize] > MAX_WARNINGS_OF_A_KIND {
            self.overflow[kind as usize] = Some(index);
            phrase!(
                "only-counted",
                "further warnings of this kind are only counted"
            )
        } else {
            message()
        };
        self.by_place.insert(key, index);
        self.list.push(Warning {
            kind,
            place: file.place(span),
            message: String::new(),
            cause,
            count: 1,
            lost_tracks: 0,
            fix: None,
        });
        index
    }

    pub(super) fn repeat(&mut self, index: usize) {
        self.list[index].count += 1;
    }

    pub(super) fn offer_fix(&mut self, index: usize, fix: Fix) {
        let warning = &mut self.list[index];
        if self.overflow[warning.kind as usize] != Some(index) {
            warning.fix = Some(fix);
        }
    }

    /// Notes that the simulator reads on from the place of a warning until it meets `word`.
    pub(super) fn simulator_awaits(&mut self, word: &'static str, warning: usize, depth: usize) {
        self.awaited.get_or_insert(Awaited {
            word,
            warning,
            depth,
        });
    }

    #[inline]
    pub(super) fn is_simulator_waiting(&self) -> bool {
        self.awaited.is_some()
    }

    /// Counts the tracks that the simulator passes over while it waits.
    #[cold]
    pub(super) fn follow_simulator(&mut self, token: &[u8]) {
        let is = |word: &str| token.eq_ignore_ascii_case(word.as_bytes());
        if let Some(awaited) = self.awaited.take() {
            self.list[awaited.warning].lost_tracks += usize::from(is("endtrack"));
            self.awaited = (!is(awaited.word)).then_some(awaited);
        }
    }

    /// Reports what the lexer met in a file at some depth of includes, which is now read.
    pub(super) fn close_file(&mut self, file: &SourceFile, lexer: Lexer, depth: usize) {
        use WarningKind::{SwallowedText, UnportableText};
        self.awaited.take_if(|awaited| awaited.depth >= depth);
        if file.is_utf16() {
            let message = Term(
                "utf-16",
                "the file is in UTF-16, which the simulator cannot read",
            );
            self.add(UnportableText, file, 0..0, || message.into());
        }
        for (oddity, at) in lexer.oddities() {
            let (kind, message) = match oddity {
                Oddity::Filler => {
                    self.add_fillers(file, at);
                    continue;
                }
                Oddity::NonBreakingSpace => (
                    UnportableText,
                    Term(
                        "special-spaces",
                        "the file has non-breaking or other special spaces, the first here; the simulator takes them for letters",
                    ),
                ),
                Oddity::CommentEndsAtCarriageReturn => (
                    UnportableText,
                    Term(
                        "lone-cr",
                        "the line ends with CR alone, so in the simulator this comment runs on over the next lines",
                    ),
                ),
                Oddity::UnclosedComment => (
                    SwallowedText,
                    Term(
                        "open-comment",
                        "this comment has no `*/`, so the rest of the file is not read",
                    ),
                ),
                Oddity::UnclosedQuote => (
                    SwallowedText,
                    Term(
                        "open-quote",
                        "this quote is never closed; the simulator loses the rest of the file",
                    ),
                ),
                Oddity::QuoteOverTracks => (
                    SwallowedText,
                    Term(
                        "quote-over-tracks",
                        "this quote runs on over tracks, which are not read",
                    ),
                ),
            };
            let length = letter_len(&file.text()[at..]);
            self.add(kind, file, at..at + length, || message.into());
        }
    }

    /// Warns of each run of NUL and Ctrl-Z from an offset on, but for those that stand apart at
    /// the end of the file. The simulator only logs those as an unknown word.
    #[cold]
    fn add_fillers(&mut self, file: &SourceFile, mut at: usize) {
        if !self.searched.insert(file.index()) {
            return;
        }
        let text = file.text();
        let is_separator = |byte: &u8| b" \t\r\n;".contains(byte);
        let last = text
            .iter()
            .rposition(|byte| !is_filler(*byte) && !is_separator(byte));
        let words_end = last.map_or(0, |last| last + 1);
        while let Some(start) = memchr2(0, 0x1a, &text[at..]).map(|found| at + found)
            && start <= words_end
            && last.is_some()
        {
            at = start
                + text[start..]
                    .iter()
                    .take_while(|&&byte| is_filler(byte))
                    .count();
            let name = if text[start] == 0 { "NUL" } else { "Ctrl-Z" };
            let warning = self.add(WarningKind::UnportableText, file, start..at, || {
                phrase!(
                    "invisible",
                    "there is an invisible {name} here, which the simulator takes for a letter",
                    name
                )
            });
            if self.overflow[WarningKind::UnportableText as usize].is_some() {
                break;
            }
            let sides = [text[..start].last(), text.get(at)];
            let parts_words = sides
                .iter()
                .all(|side| side.is_some_and(|byte| !is_separator(byte)));
            let (place, text) = (
                file.place(start..at),
                if parts_words { " " } else { "" }.into(),
            );
            self.offer_fix(warning, Fix { place, text });
        }
    }

    pub(super) fn finish(mut self) -> Vec<Warning> {
        for warning in &mut self.list {
            warning.message = warning.phrase().to_string();
        }
        self.list.sort_by_key(|warning| warning.place);
        self.list
    }
}
