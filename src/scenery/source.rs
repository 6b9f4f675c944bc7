//! The files of a scenery, and places in them.

use std::borrow::Cow;
use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::phrase::phrase;
use crate::text::{Lexer, LineIndex, Text, decode_piece, line_around};

/// A stretch of text in one of a scenery's files. Places sort by file, then position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    file: u32,
    start: u32,
    end: u32,
    line: u32,
}

impl Place {
    /// The index of the file among [`Scenery::files`](super::Scenery::files).
    pub fn file(self) -> usize {
        self.file as usize
    }

    /// The line on which it starts, counted from 1.
    pub fn line(self) -> u32 {
        self.line
    }

    /// Its bytes in [`SourceFile::text`].
    pub fn span(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// From here to the end of a later place, if that is in the same file.
    pub(super) fn through(self, last: Self) -> Self {
        if last.file != self.file {
            return self;
        }
        let end = self.end.max(last.end);
        Self { end, ..self }
    }
}

/// A place whose line is not yet looked up. Most are never needed.
#[derive(Clone)]
pub(super) struct Mark {
    pub(super) file: usize,
    pub(super) span: Range<usize>,
}

impl Mark {
    /// The empty stretch after it.
    pub(super) fn end(&self) -> Self {
        Self {
            file: self.file,
            span: self.span.end..self.span.end,
        }
    }
}

/// A line of source text, to show in a message.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Excerpt {
    /// The line without its end. A very long one is cut.
    pub text: String,
    /// The bytes of `text` that the place covers.
    pub mark: Range<usize>,
}

/// One file of a scenery, as it was read.
#[derive(Debug)]
pub struct SourceFile {
    index: u32,
    path: PathBuf,
    original_path: PathBuf,
    lines: LineIndex,
    content: Text,
}

impl SourceFile {
    pub(super) fn new(index: usize, [path, original_path]: [PathBuf; 2], content: Text) -> Self {
        Self {
            index: index as u32,
            path,
            original_path,
            lines: LineIndex::new(content.bytes()),
            content,
        }
    }

    /// Where it was read: its [original path](Self::original_path), or its copy in an
    /// [overlay](super::ReadOptions::overlays).
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The path that was given, or for an include the root and the name as spelt on disk.
    pub fn original_path(&self) -> &Path {
        &self.original_path
    }

    /// The text that spans refer to: the file's bytes, or for UTF-16 the same in UTF-8.
    #[inline]
    pub fn text(&self) -> &[u8] {
        self.content.bytes()
    }

    /// Bytes from this file as characters.
    pub fn decode<'a>(&self, bytes: &'a [u8]) -> Cow<'a, str> {
        decode_piece(bytes)
    }

    /// The line, counted from 1, that holds a byte of the [text](Self::text).
    pub fn line_of(&self, offset: usize) -> u32 {
        let text = self.text();
        self.lines.line_of(text, offset.min(text.len()))
    }

    /// The first line of a place in this file.
    pub fn excerpt(&self, place: Place) -> Excerpt {
        const REACH_BYTES: usize = 200;
        let text = self.text();
        let start = place.span().start.clamp(self.content.start(), text.len());
        let line = line_around(text, start, REACH_BYTES);
        let end = place.span().end.clamp(start, line.end);
        let first = line.start.max(self.content.start());
        let [before, marked, after] =
            [first..start, start..end, end..line.end].map(|range| decode_piece(&text[range]));
        Excerpt {
            mark: before.len()..before.len() + marked.len(),
            text: [before, marked, after].concat(),
        }
    }

    /// The file's bytes with some spans of its [text](Self::text) replaced. No other byte changes.
    /// New text is written in UTF-8, or in the file's UTF-16. The spans must be in order and must
    /// not overlap.
    pub fn edited<'a>(
        &self,
        edits: impl IntoIterator<Item = (Range<usize>, &'a str)>,
    ) -> Result<Vec<u8>> {
        self.content.edited(edits).ok_or_else(|| {
            let path = self.path.display();
            Error::Invalid(phrase!(
                "bad-edits",
                "the edits of {path} overlap or lie outside it",
                path
            ))
        })
    }

    /// A lexer at its first character.
    pub(super) fn lexer(&self) -> Lexer {
        Lexer::starting_at(self.content.start())
    }

    pub(super) fn is_utf16(&self) -> bool {
        self.content.is_utf16()
    }

    pub(super) fn index(&self) -> usize {
        self.index as usize
    }

    /// The limit on a file's size keeps offsets within 32 bits.
    pub(super) fn place(&self, span: Range<usize>) -> Place {
        Place {
            file: self.index,
            start: span.start as u32,
            end: span.end as u32,
            line: self.line_of(span.start),
        }
    }

    pub(super) fn locate(&self, place: Place) -> String {
        format!("{}:{}", self.path.display(), place.line)
    }
}
