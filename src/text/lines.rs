//! Lines, whether they end with LF, CRLF or CR.

use std::ops::Range;

use super::encoding::start_of;

const BLOCK_BYTES: usize = 128;

/// Finds the line of an offset in constant time, so that the lexer need not count lines.
#[derive(Clone, Debug)]
pub(crate) struct LineIndex {
    /// The line on which each block of the text starts.
    first_lines: Vec<u32>,
}

impl LineIndex {
    pub(crate) fn new(text: &[u8]) -> Self {
        let mut line = 1;
        let blocks = (0..=text.len()).step_by(BLOCK_BYTES).map(|start| {
            let first = line;
            line += line_ends(text, start..text.len().min(start + BLOCK_BYTES));
            first
        });
        Self {
            first_lines: blocks.collect(),
        }
    }

    /// The line, counted from 1, that holds `offset`.
    pub(crate) fn line_of(&self, text: &[u8], offset: usize) -> u32 {
        let block = offset / BLOCK_BYTES;
        self.first_lines[block] + line_ends(text, block * BLOCK_BYTES..offset)
    }
}

/// Counts line ends in at most a block, in a form that compiles to vector instructions.
fn line_ends(text: &[u8], range: Range<usize>) -> u32 {
    let following = text.get(range.start + 1..).unwrap_or_default();
    let pairs = text[range].iter().zip(following);
    let ends = pairs.map(|(&a, &b)| u8::from((a == b'\n') | ((a == b'\r') & (b != b'\n'))));
    ends.fold(0, u8::wrapping_add).into()
}

/// Whether nothing but separators stands before `offset` on its line.
pub(crate) fn starts_line(text: &[u8], offset: usize) -> bool {
    // Bytes past ASCII are let through, for byte-order marks and non-breaking spaces.
    let is_blank = |byte: &&u8| matches!(byte, b' ' | b'\t' | b';' | 0 | 0x1a | 0x80..);
    let last = text[..offset].iter().rev().find(|byte| !is_blank(byte));
    matches!(last, None | Some(b'\n' | b'\r'))
}

/// The line that holds `offset`, without its end, and about `reach` bytes at most to each side.
pub(crate) fn line_around(text: &[u8], offset: usize, reach: usize) -> Range<usize> {
    let from = start_of(text, offset.saturating_sub(reach)).len();
    let to = start_of(text, offset + reach).len();
    let start = memchr::memrchr2(b'\n', b'\r', &text[from..offset]).map_or(from, |i| from + i + 1);
    let end = memchr::memchr2(b'\n', b'\r', &text[offset..to]).map_or(to, |i| offset + i);
    start..end
}
