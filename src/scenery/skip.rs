//! Gets through statements that end with a word of their own, even when that word is missing.

use super::keywords::Block;
use super::source::Mark;
use super::stream::Stream;
use super::warning::WarningKind;
use crate::phrase::{Term, phrase};

/// A block that is being read.
pub(super) struct OpenBlock {
    block: Block,
    mark: Mark,
    /// Its closing word has been seen further on, so nothing before that can interrupt it.
    is_closed_later: bool,
    is_over: bool,
}

impl OpenBlock {
    pub(super) fn new(block: Block, mark: Mark) -> Self {
        Self {
            block,
            mark,
            is_closed_later: false,
            is_over: false,
        }
    }

    /// Moves to the block's next token; false once it is over.
    #[inline]
    pub(super) fn advance(&mut self, stream: &mut Stream) -> bool {
        if self.is_over {
            return false;
        }
        if !stream.advance() {
            self.give_up(stream, Term("file-ends", "the file ends"));
        } else if stream.cursor.is(self.block.closer) {
            stream.check_keyword();
            self.is_over = true;
        } else if !self.is_closed_later && stream.interrupts() && !self.holds_interruption(stream) {
            stream.cursor.put_back();
            self.give_up(
                stream,
                Term("statement-starts", "the next statement starts"),
            );
        }
        !self.is_over
    }

    /// Moves on by so many tokens, unless the block is over before.
    pub(super) fn advance_by(&mut self, tokens: usize, stream: &mut Stream) -> Option<()> {
        (0..tokens).all(|_| self.advance(stream)).then_some(())
    }

    pub(super) fn skip_rest(mut self, stream: &mut Stream) {
        while !self.is_over {
            if !stream.log.is_simulator_waiting() {
                stream.cursor.skip_towards(self.block.closer);
            }
            self.advance(stream);
        }
    }

    /// Whether the current token, though it looks like a new statement, is text of this one:
    /// that is so if the closing word comes before another statement of this kind starts.
    #[cold]
    fn holds_interruption(&mut self, stream: &mut Stream) -> bool {
        let Block { opener, closer } = self.block;
        if opener == "node" {
            return false;
        }
        let mut has_tracks = false;
        let answer =
            stream
                .cursor
                .look_ahead(usize::MAX, &mut stream.budget, |token, starts_line| {
                    let is = |word: &str| token.eq_ignore_ascii_case(word.as_bytes());
                    has_tracks |= is("endtrack");
                    (is(closer) || (is(opener) && starts_line())).then(|| is(closer))
                });
        self.is_closed_later = answer == Some(true);
        if self.is_closed_later && has_tracks && !matches!(opener, "description" | "test") {
            stream.warn_at(WarningKind::SwallowedText, &self.mark, |word| {
                phrase!(
                    "over-tracks",
                    "`{word}` runs on over tracks, which are not read",
                    word
                )
            });
        }
        self.is_closed_later
    }

    #[cold]
    fn give_up(&mut self, stream: &mut Stream, what: Term) {
        self.is_over = true;
        let closer = self.block.closer;
        let warning = stream.warn_at(WarningKind::UnfinishedEntry, &self.mark, |word| {
            phrase!(
                "unclosed",
                "{what} before `{word}` has its `{closer}`",
                what,
                word,
                closer
            )
        });
        stream.log.simulator_awaits(closer, warning, 0);
    }
}
