//! The tokens of a scenery, with includes expanded and parameters filled in.

use std::ops::Range;
use std::sync::Arc;

use super::budget::Budget;
use super::files::Files;
use super::include::{Includes, Parameters};
use super::keywords::Word;
use super::warning::Warnings;
use super::{Place, SourceFile, WarningKind};
use crate::error::{Error, Result};
use crate::text::{
    Encoding, Lexer, Oddity, Separators, Token, numeric_prefix, plain_number, starts_line, unquote,
};

/// One open file.
pub(super) struct Frame {
    pub(super) file: Arc<SourceFile>,
    pub(super) lexer: Lexer,
    /// `None` in a top file, where `(p1)` is plain text.
    pub(super) parameters: Option<Parameters>,
    /// Its entry among the includes that are collected.
    pub(super) entry: Option<usize>,
}

impl Frame {
    pub(super) fn new(file: Arc<SourceFile>, parameters: Option<Parameters>) -> Self {
        Self {
            lexer: Lexer::new(&file.content),
            file,
            parameters,
            entry: None,
        }
    }
}

/// A position in a file, kept for a warning that may follow.
#[derive(Clone)]
pub(super) struct Mark {
    pub(super) file: usize,
    pub(super) span: Range<usize>,
}

/// A token that outlives the cursor's stay on it.
pub(super) struct KeptToken {
    pub(super) mark: Mark,
    /// Its text, if that differs from the file's.
    pub(super) cooked: Option<Vec<u8>>,
    /// If it has quotes: its text in lower case, but for what they hold.
    pub(super) folded: Option<Vec<u8>>,
}

/// A word that the simulator still waits for where this reader has moved on.
pub(super) struct Awaited {
    pub(super) word: &'static str,
    pub(super) warning: usize,
    /// The simulator gives up when the file at this depth ends.
    pub(super) depth: usize,
}

/// A cursor over a scenery's tokens. After an error it yields no more.
pub(super) struct Stream {
    pub(super) frame: Frame,
    /// The files that include the current one, outermost first.
    pub(super) outer: Vec<Frame>,
    pub(super) token: Token,
    /// The token's text, if quotes or parameters make it differ from the file's.
    cooked: Vec<u8>,
    is_cooked: bool,
    /// Words that are read and not yet paid for.
    words: usize,
    pub(super) awaited: Option<Awaited>,
    pub(super) error: Option<Error>,
    pub(super) files: Files,
    pub(super) includes: Includes,
    pub(super) warnings: Warnings,
    pub(super) budget: Budget,
}

impl Stream {
    pub(super) fn new(
        top: Arc<SourceFile>,
        files: Files,
        includes: Includes,
        budget: Budget,
    ) -> Self {
        Self {
            frame: Frame::new(top, None),
            outer: Vec::new(),
            token: Token::default(),
            cooked: Vec::new(),
            is_cooked: false,
            words: 0,
            awaited: None,
            error: None,
            files,
            includes,
            warnings: Warnings::default(),
            budget,
        }
    }

    /// Moves to the next token; false at the end of the top file.
    pub(super) fn advance(&mut self) -> bool {
        self.advance_with(Separators::SCENERY)
    }

    #[inline(always)]
    pub(super) fn advance_with(&mut self, separators: &Separators) -> bool {
        while self.advance_within(0, separators) {
            if !self.is("include") {
                if self.awaited.is_some() {
                    self.follow_simulator();
                }
                return true;
            }
            self.include(0);
        }
        false
    }

    /// Moves to the next token, `include` too; false when the file at `depth` ends.
    #[inline(always)]
    pub(super) fn advance_within(&mut self, depth: usize, separators: &Separators) -> bool {
        while self.error.is_none() {
            if let Some(token) = self.frame.lexer.next(self.frame.file.text(), separators) {
                self.token = token;
                self.words += 1;
                self.is_cooked =
                    token.quoted || (token.bracketed && self.frame.parameters.is_some());
                if self.is_cooked {
                    self.cook(false);
                }
                return true;
            }
            if self.outer.len() <= depth {
                break;
            }
            self.leave_file();
        }
        false
    }

    /// Pays for the words so far. Once for each include is enough, as a file's size is limited.
    fn pay_for_words(&mut self) {
        let words = std::mem::take(&mut self.words) + std::mem::take(&mut self.frame.lexer.detours);
        let spent = self.budget.words.spend(words);
        self.check(spent);
    }

    /// Makes the current token the next one again.
    pub(super) fn put_back(&mut self) {
        self.frame.lexer.at = self.token.start;
    }

    /// Moves past tokens that can neither be `closer`, start an include nor
    /// [interrupt](Self::interrupts): each of those words has one of four pairs of letters.
    pub(super) fn skip_towards(&mut self, closer: &str) {
        if self.awaited.is_none() {
            let [.., first, second, _] = *closer.as_bytes() else {
                return;
            };
            let pairs = [[first, second], *b"nc", *b"od", *b"ig"];
            self.frame
                .lexer
                .skip_to_word_with(self.frame.file.text(), pairs);
        }
    }

    #[inline(never)]
    fn cook(&mut self, fold: bool) {
        let written = &self.frame.file.text()[self.token.span()];
        self.cooked.clear();
        if self.token.quoted {
            unquote(written, fold, &mut self.cooked);
        } else {
            self.cooked.extend_from_slice(written);
        }
        if let Some(parameters) = &self.frame.parameters {
            self.words += 1 + written.len() / 4;
            let filled = parameters.fill_in(&mut self.cooked, fold);
            let spent = filled.and_then(|()| self.budget.text.spend(self.cooked.len()));
            self.check(spent);
        }
    }

    /// Counts the tracks that the simulator passes over while it waits for a word.
    #[cold]
    fn follow_simulator(&mut self) {
        if let Some(awaited) = self.awaited.take() {
            if self.is("endtrack") {
                self.warnings.lose_track(awaited.warning);
            }
            self.awaited = (!self.is(awaited.word)).then_some(awaited);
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

    /// Reports what the lexer met in the current file, and returns to the one that included it.
    pub(super) fn leave_file(&mut self) {
        use WarningKind::{SwallowedText, UnportableText};
        self.pay_for_words();
        let file = &self.frame.file;
        if matches!(file.encoding(), Encoding::Utf16Le | Encoding::Utf16Be) {
            let message = "the file is in UTF-16, which the simulator cannot read";
            self.warnings
                .add(UnportableText, file, 0..0, || message.into());
        }
        for (oddity, at) in self.frame.lexer.oddities() {
            let (kind, message) = match oddity {
                Oddity::NonBreakingSpace => (
                    UnportableText,
                    "the file has non-breaking or other special spaces, the first here; the simulator takes them for letters",
                ),
                Oddity::CommentEndsAtCarriageReturn => (
                    UnportableText,
                    "the line ends with CR alone, so in the simulator this comment runs on over the next lines",
                ),
                Oddity::UnclosedComment => (
                    SwallowedText,
                    "this comment has no `*/`, so the rest of the file is not read",
                ),
                Oddity::UnclosedQuote => (
                    SwallowedText,
                    "this quote is never closed; the simulator loses the rest of the file",
                ),
                Oddity::QuoteOverTracks => (
                    SwallowedText,
                    "this quote runs on over tracks, which are not read",
                ),
            };
            let length = file.text()[at + 1..]
                .iter()
                .take(2)
                .take_while(|&&b| b & 0xc0 == 0x80);
            self.warnings
                .add(kind, file, at..at + 1 + length.count(), || message.into());
        }
        let depth = self.outer.len();
        self.awaited.take_if(|awaited| awaited.depth >= depth);
        if let Some(frame) = self.outer.pop() {
            let left = std::mem::replace(&mut self.frame, frame);
            self.includes.spare = left.parameters.unwrap_or_default();
            let at = self.frame.lexer.at;
            self.rest_at(at);
        }
    }

    /// Leaves the cursor on an empty token, when the last one belongs to another file.
    pub(super) fn rest_at(&mut self, at: usize) {
        self.is_cooked = false;
        self.token = Token {
            start: at,
            end: at,
            ..Token::default()
        };
    }

    /// Keeps the first error, with the place where it arose.
    #[inline]
    pub(super) fn check<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.fail(self.mark(), &error)).ok()
    }

    #[cold]
    pub(super) fn fail(&mut self, mark: Mark, error: &Error) {
        let file = &self.files.loaded[mark.file];
        let place = file.locate(file.place(mark.span));
        self.error
            .get_or_insert(Error::Limit(format!("{place}: {error}")));
    }

    /// The current token, in its own letter case.
    #[inline]
    pub(super) fn text(&self) -> &[u8] {
        if self.is_cooked {
            &self.cooked
        } else {
            &self.frame.file.text()[self.token.span()]
        }
    }

    pub(super) fn keep_token(&mut self) -> KeptToken {
        let cooked = self.is_cooked.then(|| self.cooked.clone());
        let folded = self.token.quoted.then(|| {
            self.cook(true);
            self.cooked.clone()
        });
        KeptToken {
            mark: self.mark(),
            cooked,
            folded,
        }
    }

    #[inline(always)]
    pub(super) fn is(&self, word: &str) -> bool {
        (self.is_cooked || self.token.span().len() == word.len())
            && self.text().eq_ignore_ascii_case(word.as_bytes())
    }

    #[inline]
    pub(super) fn word(&self) -> Word {
        Word::of(self.text())
    }

    pub(super) fn mark(&self) -> Mark {
        Mark {
            file: self.frame.file.index(),
            span: self.token.span(),
        }
    }

    pub(super) fn place_of(&self, mark: &Mark) -> Place {
        self.files.loaded[mark.file].place(mark.span.clone())
    }

    pub(super) fn place(&self) -> Place {
        self.frame.file.place(self.token.span())
    }

    pub(super) fn starts_line(&self) -> bool {
        starts_line(self.frame.file.text(), self.token.start)
    }

    /// Warns of the text at `mark`, which `message` gets in quotes.
    pub(super) fn warn_at(
        &mut self,
        kind: WarningKind,
        mark: &Mark,
        message: impl FnOnce(String) -> String,
    ) -> usize {
        let file = &self.files.loaded[mark.file];
        let written = &file.text()[mark.span.clone()];
        self.warnings.add(kind, file, mark.span.clone(), || {
            message(quoted(file, written))
        })
    }

    /// Warns of the current token, which `message` gets in quotes.
    pub(super) fn warn(
        &mut self,
        kind: WarningKind,
        message: impl FnOnce(String) -> String,
    ) -> usize {
        let (file, span) = (&self.frame.file, self.token.span());
        let text = if self.is_cooked {
            &self.cooked
        } else {
            &file.text()[span.clone()]
        };
        self.warnings
            .add(kind, file, span, || message(quoted(file, text)))
    }

    /// The current token as a number: its numeric start, or 0, with a warning for anything else.
    pub(super) fn number(&mut self) -> f64 {
        let text = self.text();
        if let Some(value) = plain_number(text) {
            return value;
        }
        let digits = numeric_prefix(text).unwrap_or_default();
        let value = digits.parse().unwrap_or_default();
        let (length, after) = (digits.len(), text.get(digits.len()).copied());
        if let Some(after) = after {
            self.warn(WarningKind::BadNumber, |token| match after {
                _ if length == 0 => not_a_number(token),
                b',' => format!("{token} has a decimal comma, and is read as {value}"),
                _ => format!("{token} is read as {value}"),
            });
        }
        value
    }

    /// Shows `visit` the tokens after the current one in its file, as written, until it answers
    /// or `reach_bytes` are used up. `visit` also learns whether a token starts its line.
    pub(super) fn look_ahead<T>(
        &mut self,
        reach_bytes: usize,
        mut visit: impl FnMut(&[u8], &dyn Fn() -> bool) -> Option<T>,
    ) -> Option<T> {
        let mut lexer = self.frame.lexer;
        let text = self.frame.file.text();
        let text = &text[..text.len().min(lexer.at.saturating_add(reach_bytes))];
        let (mut answer, mut words) = (None, 0);
        while answer.is_none()
            && let Some(token) = lexer.next(text, Separators::SCENERY)
        {
            words += 1;
            answer = visit(&text[token.span()], &|| starts_line(text, token.start));
        }
        // Paying for it keeps even contrived files within the time that the limits promise.
        let spent = self.budget.text.spend(lexer.at - self.frame.lexer.at);
        let spent = spent.and(
            self.budget
                .words
                .spend(words + lexer.detours - self.frame.lexer.detours),
        );
        self.check(spent);
        answer
    }

    /// Whether the current token surely starts a new statement that tracks depend on, and so
    /// ends whatever is unfinished: `node`, `origin` or `endorigin`, at the start of a line.
    #[inline(always)]
    pub(super) fn interrupts(&mut self) -> bool {
        if self.is("node") || self.is("origin") {
            self.starts_line() && self.number_follows()
        } else {
            self.is("endorigin") && self.starts_line()
        }
    }

    pub(super) fn number_follows(&mut self) -> bool {
        let is_number = |token: &[u8]| token[0] == b'(' || numeric_prefix(token).is_some();
        let answer = self.look_ahead(NEAR_BYTES, |token, _| Some(is_number(token)));
        answer.unwrap_or(true)
    }
}

/// How far to look for what belongs to the same statement.
pub(super) const NEAR_BYTES: usize = 4096;
const SHOWN_BYTES: usize = 60;

/// The start of a text, to put in a message.
pub(super) fn quoted(file: &SourceFile, text: &[u8]) -> String {
    let mut shown = text
        .iter()
        .take(SHOWN_BYTES)
        .take_while(|b| !matches!(b, b'\r' | b'\n'))
        .count();
    while shown < text.len().min(SHOWN_BYTES + 3) && text[shown] & 0xc0 == 0x80 {
        shown += 1;
    }
    let cut = if shown < text.len() { "…" } else { "" };
    let start = file.decode(&text[..shown]);
    format!("`{}{cut}`", start.replace(char::is_control, "\u{fffd}"))
}

/// The warning for a quoted token that has no numeric start.
pub(super) fn not_a_number(token: String) -> String {
    format!("{token} is not a number, and is read as 0")
}
