//! A position among the open files, and the token there with its parameters filled in.

use std::rc::Rc;
use std::sync::Arc;

use super::budget::{Budget, Cost};
use super::parameters::Parameters;
use super::source::{Mark, Place, SourceFile};
use crate::limits::MAX_PARAMETER_BYTES;
use crate::text::{Lexer, Separators, Token, Word, starts_line, starts_with_number, unquote};

/// How far to look for what belongs to the same statement.
pub(super) const NEAR_BYTES: usize = 4096;

/// One open file.
pub(super) struct OpenFile {
    pub(super) file: Arc<SourceFile>,
    pub(super) lexer: Lexer,
    /// Its own, or else those of the file that includes it. Without any, `(p1)` is plain text.
    pub(super) parameters: Option<Rc<Parameters>>,
    /// Its entry among the includes that are collected.
    pub(super) entry: Option<usize>,
}

impl OpenFile {
    pub(super) fn new(file: Arc<SourceFile>) -> Self {
        Self {
            lexer: file.lexer(),
            file,
            parameters: None,
            entry: None,
        }
    }
}

/// A token that outlives the cursor's stay on it.
pub(super) struct KeptToken {
    pub(super) mark: Mark,
    /// Its text, if that differs from the file's.
    pub(super) cooked: Option<Vec<u8>>,
    /// If it has quotes: its text in lower case, but for what they hold.
    pub(super) folded: Option<Vec<u8>>,
}

pub(super) struct Cursor {
    pub(super) open: OpenFile,
    /// The files that include that one, outermost first.
    outer: Vec<OpenFile>,
    token: Token,
    /// The token's text, if quotes or parameters make it differ from the file's.
    cooked: Vec<u8>,
    is_cooked: bool,
    /// Words that are read and not yet paid for.
    words: usize,
}

impl Cursor {
    pub(super) fn new(top: Arc<SourceFile>) -> Self {
        Self {
            open: OpenFile::new(top),
            outer: Vec::new(),
            token: Token::default(),
            cooked: Vec::new(),
            is_cooked: false,
            words: 0,
        }
    }

    /// How many files include the current one.
    #[inline]
    pub(super) fn depth(&self) -> usize {
        self.outer.len()
    }

    pub(super) fn open_files(&self) -> impl Iterator<Item = &OpenFile> {
        self.outer.iter().chain([&self.open])
    }

    pub(super) fn enter(&mut self, inner: OpenFile) {
        self.outer.push(std::mem::replace(&mut self.open, inner));
        self.rest();
    }

    /// Returns to the file that included the current one, and gives the one that is left.
    pub(super) fn leave(&mut self) -> Option<OpenFile> {
        let left = std::mem::replace(&mut self.open, self.outer.pop()?);
        self.rest();
        Some(left)
    }

    /// Stands on an empty token, as the last one belongs to another file.
    fn rest(&mut self) {
        self.is_cooked = false;
        self.token = Token::default();
        (self.token.start, self.token.end) = (self.open.lexer.at, self.open.lexer.at);
    }

    /// Pays for the words so far. Once for each include is enough, as a file's size is limited.
    pub(super) fn pay_for_words(&mut self, budget: &mut Budget) {
        let words = std::mem::take(&mut self.words) + std::mem::take(&mut self.open.lexer.detours);
        budget.spend(Cost::Words, words);
    }

    /// Moves to the next token of the current file; false at its end.
    #[inline(always)]
    pub(super) fn next(&mut self, separators: &Separators, budget: &mut Budget) -> bool {
        let Some(token) = self.open.lexer.next(self.open.file.text(), separators) else {
            return false;
        };
        self.token = token;
        self.words += 1;
        self.is_cooked = token.quoted || (token.bracketed && self.open.parameters.is_some());
        if self.is_cooked {
            self.cook(false, budget);
        }
        true
    }

    #[inline(never)]
    fn cook(&mut self, fold: bool, budget: &mut Budget) -> Option<()> {
        let written = &self.open.file.text()[self.token.span()];
        self.cooked.clear();
        if let Some(value) = self
            .open
            .parameters
            .as_ref()
            .and_then(|all| all.whole(written))
        {
            self.cooked.extend_from_slice(value);
            self.words += 2;
            return budget.spend(Cost::Text, value.len());
        }
        if written.len() > MAX_PARAMETER_BYTES {
            // A word that long takes memory worth counting: it grows here, and may be kept twice.
            budget.spend(Cost::Memory, 4 * written.len())?;
        }
        if self.token.quoted {
            unquote(written, fold, &mut self.cooked);
        } else {
            self.cooked.extend_from_slice(written);
        }
        let parameters = self.open.parameters.as_ref()?;
        self.words += 1 + written.len() / 4;
        budget.check(parameters.fill_in(&mut self.cooked, fold))?;
        budget.spend(Cost::Text, self.cooked.len())
    }

    /// Makes the current token the next one again.
    pub(super) fn put_back(&mut self) {
        self.open.lexer.at = self.token.start;
    }

    /// Ends the current token after some bytes, so that the rest is read again. What a parameter
    /// or a quote brought in cannot be.
    pub(super) fn shorten(&mut self, length: usize) {
        if !self.is_cooked {
            self.token.end = self.token.start + length;
            self.open.lexer.at = self.token.end;
        }
    }

    /// Gets from a keyword to a value that keeps its semicolons, and gives what ends that value.
    pub(super) fn before_fields(&mut self) -> &'static Separators {
        self.open.lexer.before_fields(self.open.file.text())
    }

    /// Moves past tokens that can neither be `closer`, start an include nor
    /// [interrupt](Self::interrupts): each of those words has one of four pairs of letters.
    pub(super) fn skip_towards(&mut self, closer: &str) {
        if let [.., first, second, _] = *closer.as_bytes() {
            let pairs = [[first, second], *b"nc", *b"od", *b"ig"];
            self.open
                .lexer
                .skip_to_word_with(self.open.file.text(), pairs);
        }
    }

    /// The current token, in its own letter case.
    #[inline]
    pub(super) fn text(&self) -> &[u8] {
        if self.is_cooked {
            &self.cooked
        } else {
            self.written()
        }
    }

    /// The current token as the file has it.
    #[inline]
    pub(super) fn written(&self) -> &[u8] {
        &self.open.file.text()[self.token.span()]
    }

    /// Whether quotes or parameters make the token differ from what is written.
    pub(super) fn is_cooked(&self) -> bool {
        self.is_cooked
    }

    /// Whether quotes keep capitals in the token, which the simulator otherwise lowers.
    #[inline]
    pub(super) fn has_quoted_capitals(&self) -> bool {
        self.token.quoted && {
            let mut folded = Vec::new();
            unquote(self.written(), true, &mut folded);
            folded.iter().any(u8::is_ascii_uppercase)
        }
    }

    pub(super) fn keep_token(&mut self, budget: &mut Budget) -> KeptToken {
        let cooked = self.is_cooked.then(|| self.cooked.clone());
        let folded = self.token.quoted.then(|| {
            self.cook(true, budget);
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

    #[inline]
    pub(super) fn mark(&self) -> Mark {
        Mark {
            file: self.open.file.index(),
            span: self.token.span(),
        }
    }

    /// Stretches an earlier mark to the end of the current token, if that is in the same file.
    pub(super) fn extend(&self, mark: &mut Mark) {
        if self.open.file.index() == mark.file {
            mark.span.end = mark.span.end.max(self.token.end);
        }
    }

    pub(super) fn place(&self) -> Place {
        self.open.file.place(self.token.span())
    }

    pub(super) fn starts_line(&self) -> bool {
        starts_line(self.open.file.text(), self.token.start)
    }

    /// Shows `visit` the tokens after the current one in its file, as written, until it answers
    /// or `reach_bytes` are used up. `visit` also learns whether a token starts its line.
    pub(super) fn look_ahead<T>(
        &self,
        reach_bytes: usize,
        budget: &mut Budget,
        mut visit: impl FnMut(&[u8], &dyn Fn() -> bool) -> Option<T>,
    ) -> Option<T> {
        let mut lexer = self.open.lexer;
        let text = self.open.file.text();
        let text = &text[..text.len().min(lexer.at.saturating_add(reach_bytes))];
        let (mut answer, mut words) = (None, 0);
        while answer.is_none()
            && let Some(token) = lexer.next(text, Separators::SCENERY)
        {
            words += 1;
            answer = visit(&text[token.span()], &|| starts_line(text, token.start));
        }
        // Paying for it keeps even contrived files within the time that the limits promise.
        budget.spend(Cost::Text, lexer.at - self.open.lexer.at);
        budget.spend(Cost::Words, words + lexer.detours - self.open.lexer.detours);
        answer
    }

    /// Whether the current token surely starts a new statement that tracks depend on, and so
    /// ends whatever is unfinished: `node`, `origin` or `endorigin`, at the start of a line.
    #[inline(always)]
    pub(super) fn interrupts(&self, budget: &mut Budget) -> bool {
        if self.is("node") || self.is("origin") {
            self.starts_line() && self.number_follows(budget)
        } else {
            self.is("endorigin") && self.starts_line()
        }
    }

    pub(super) fn number_follows(&self, budget: &mut Budget) -> bool {
        let answer = self.look_ahead(NEAR_BYTES, budget, |token, _| Some(may_be_number(token)));
        answer.unwrap_or(true)
    }
}

/// Of a token as written, whose parameters are not filled in.
pub(super) fn may_be_number(token: &[u8]) -> bool {
    token[0] == b'(' || starts_with_number(token)
}
