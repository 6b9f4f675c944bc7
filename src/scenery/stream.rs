//! The parts that every statement's reader works with, and the few steps that need several.

use super::budget::Budget;
use super::cursor::Cursor;
use super::entries::{IncludeEntry, Placing};
use super::files::Files;
use super::log::Log;
use super::parameters::Parameters;
use super::source::Mark;
use super::warning::{Fix, WarningKind};
use crate::phrase::{Phrase, phrase};
use crate::text::{NumberFlaw, Separators, read_number, shown};
use crate::track::attributes::lacks_value;

/// Once its budget has refused something, it yields no more tokens.
pub(super) struct Stream<'a> {
    pub(super) cursor: Cursor,
    pub(super) files: Files<'a>,
    pub(super) budget: Budget,
    pub(super) log: Log,
    /// What is in force at the cursor.
    pub(super) placing: Placing,
    /// The includes so far, if they are collected.
    pub(super) includes: Option<Vec<IncludeEntry>>,
    /// A list of parameters whose memory can be used again.
    pub(super) spare: Parameters,
}

impl Stream<'_> {
    /// Moves to the next token, `include` too; false when the file at `depth` ends.
    #[inline(always)]
    pub(super) fn advance_within(&mut self, depth: usize, separators: &Separators) -> bool {
        while self.budget.refusal().is_none() {
            if self.cursor.next(separators, &mut self.budget) {
                return true;
            }
            if self.cursor.depth() <= depth {
                break;
            }
            self.leave_file();
        }
        false
    }

    /// Closes the current file, and returns to the one that included it.
    pub(super) fn leave_file(&mut self) {
        let cursor = &mut self.cursor;
        cursor.pay_for_words(&mut self.budget);
        self.log
            .close_file(&cursor.open.file, cursor.open.lexer, cursor.depth());
        let parameters = cursor.leave().and_then(|left| left.parameters);
        if let Some(parameters) = parameters.and_then(std::rc::Rc::into_inner) {
            self.spare = parameters;
        }
    }

    #[inline(always)]
    pub(super) fn interrupts(&mut self) -> bool {
        self.cursor.interrupts(&mut self.budget)
    }

    /// Warns of the text at `mark`, which `message` gets as it can be shown.
    #[cold]
    pub(super) fn warn_at(
        &mut self,
        kind: WarningKind,
        mark: &Mark,
        message: impl FnOnce(String) -> Phrase,
    ) -> usize {
        let file = &self.files.loaded[mark.file];
        let written = &file.text()[mark.span.clone()];
        self.log
            .add(kind, file, mark.span.clone(), || message(shown(written)))
    }

    /// Warns of the current token, which `message` gets as it can be shown.
    #[cold]
    pub(super) fn warn(
        &mut self,
        kind: WarningKind,
        message: impl FnOnce(String) -> Phrase,
    ) -> usize {
        let cursor = &self.cursor;
        self.log
            .add(kind, &cursor.open.file, cursor.mark().span, || {
                message(shown(cursor.text()))
            })
    }

    #[cold]
    pub(super) fn warn_of_missing_value(&mut self, keyword: &Mark) {
        self.warn_at(WarningKind::MissingValue, keyword, lacks_value);
    }

    /// Says that a warning is mended by putting `text` in the place of `mark`.
    pub(super) fn offer_fix(&mut self, warning: usize, mark: &Mark, text: impl Into<String>) {
        let (place, text) = (self.files.place_of(mark), text.into());
        self.log.offer_fix(warning, Fix { place, text });
    }

    /// Warns if the current token, which is taken for a keyword here, is none to the simulator.
    #[inline]
    pub(super) fn check_keyword(&mut self) {
        if self.cursor.has_quoted_capitals() {
            self.warn_of_quoted_keyword();
        }
    }

    #[cold]
    fn warn_of_quoted_keyword(&mut self) {
        let warning = self.warn(WarningKind::UnportableText, |word| {
            phrase!(
                "quoted-keyword",
                "quotes keep their capitals, so the simulator does not know the keyword `{word}`",
                word
            )
        });
        if !self.cursor.written().contains(&b'(') {
            let keyword = String::from_utf8_lossy(self.cursor.text()).to_ascii_lowercase();
            self.offer_fix(warning, &self.cursor.mark(), keyword);
        }
    }

    /// The current token as a number: its numeric start, or 0, with a warning for anything else.
    #[inline]
    pub(super) fn number(&mut self) -> f64 {
        let (value, flaw) = read_number(self.cursor.text());
        if let Some(flaw) = flaw {
            self.warn_of_number(flaw, value);
        }
        value
    }

    #[cold]
    pub(super) fn warn_of_number(&mut self, flaw: NumberFlaw, value: f64) {
        let warning = self.warn(WarningKind::BadNumber, |token| flaw.message(token, value));
        let written = self.cursor.written();
        if flaw == NumberFlaw::DecimalComma && written.len() < 64 {
            let pointed = String::from_utf8_lossy(written).replace(',', ".");
            if read_number(pointed.as_bytes()).1.is_none() {
                self.offer_fix(warning, &self.cursor.mark(), pointed);
            }
        }
    }
}
