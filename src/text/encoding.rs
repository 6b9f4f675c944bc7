//! Where bytes become text.
//!
//! The simulator reads bytes, and so does the lexer. One file often has both UTF-8 and
//! Windows-1250, pasted together, so an 8-bit file has no encoding: each word is decoded by
//! itself, when it is kept or shown.

use std::borrow::Cow;
use std::collections::TryReserveError;
use std::ops::Range;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1250};

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// The text of a whole file as people save it: in UTF-8, Windows-1250 or both, or in UTF-16.
/// A byte-order mark is left out.
///
/// ```
/// use maszyna_track::scenery::decode;
///
/// assert_eq!(decode(b"\xb3uk \xc5\x82uk"), "łuk łuk");
/// assert_eq!(decode(b"\xff\xfeB\x01u\0k\0"), "łuk");
/// ```
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match utf16_of(bytes) {
        Some(encoding) => encoding.decode_with_bom_removal(bytes).0,
        None => decode_piece(&bytes[mark_len(bytes)..]),
    }
}

/// Some 8-bit text.
pub(crate) fn decode_piece(bytes: &[u8]) -> Cow<'_, str> {
    if bytes.is_ascii() {
        return String::from_utf8_lossy(bytes);
    }
    let words = bytes.split_inclusive(|&byte| byte <= b' ');
    Cow::Owned(words.map(decode_word).collect())
}

/// UTF-8 if it is valid as that, but for words such as `PÓŁNOC`, whose Windows-1250 happens to be.
fn decode_word(word: &[u8]) -> Cow<'_, str> {
    let legacy = WINDOWS_1250.decode_without_bom_handling(word).0;
    let is_polish = |letter: char| letter.is_ascii() || "ąćęłńóśźżĄĆĘŁŃÓŚŹŻ".contains(letter);
    match std::str::from_utf8(word) {
        Ok(text) if !legacy.chars().all(is_polish) => text.into(),
        _ => legacy,
    }
}

/// At most the first `most` bytes of a text, and not half of a letter of UTF-8.
pub(crate) fn start_of(text: &[u8], most: usize) -> &[u8] {
    let ends = (most.saturating_sub(3)..=most).rev();
    let mut whole = ends.filter(|&end| text.get(end).is_none_or(|&byte| !continues_letter(byte)));
    &text[..whole.next().unwrap_or(most).min(text.len())]
}

/// Whether UTF-8 has this byte only after another.
pub(super) fn continues_letter(byte: u8) -> bool {
    byte & 0xc0 == 0x80
}

/// The start of a text, to put in a message.
pub(crate) fn shown(text: &[u8]) -> String {
    let start = start_of(text, 60);
    let line = &start[..memchr::memchr2(b'\r', b'\n', start).unwrap_or(start.len())];
    let cut = if line.len() < text.len() { "…" } else { "" };
    let line = decode_piece(line).replace(char::is_control, "\u{fffd}");
    format!("{line}{cut}")
}

fn mark_len(bytes: &[u8]) -> usize {
    usize::from(bytes.starts_with(BYTE_ORDER_MARK.as_bytes())) * BYTE_ORDER_MARK.len()
}

fn utf16_of(bytes: &[u8]) -> Option<&'static Encoding> {
    // Without a mark, UTF-16 shows by the zero in every other byte of its ASCII.
    let pairs = bytes[..bytes.len().min(512)].as_chunks::<2>().0;
    let mostly = |test: fn(&&[u8; 2]) -> bool| 2 * pairs.iter().filter(test).count() > pairs.len();
    match Encoding::for_bom(bytes) {
        Some((encoding, _)) => (!encoding.is_ascii_compatible()).then_some(encoding),
        None if mostly(|pair| pair[0] != 0 && pair[1] == 0) => Some(UTF_16LE),
        None if mostly(|pair| pair[0] == 0 && pair[1] != 0) => Some(UTF_16BE),
        None => None,
    }
}

/// A file's content in a form where ASCII is ASCII: its own bytes, or UTF-8 made from UTF-16.
#[derive(Clone, Debug, Default)]
pub(crate) struct Text {
    bytes: Vec<u8>,
    /// How a file in UTF-16 is stored, and its own bytes.
    utf16: Option<(&'static Encoding, Vec<u8>)>,
}

impl Text {
    pub(crate) fn new(stored: Vec<u8>) -> Result<Self, TryReserveError> {
        let Some(encoding) = utf16_of(&stored) else {
            return Ok(Self {
                bytes: stored,
                utf16: None,
            });
        };
        let (mut decoder, mut text) = (encoding.new_decoder_without_bom_handling(), String::new());
        let units = &stored[..stored.len() / 2 * 2];
        let room = decoder.max_utf8_buffer_length(units.len());
        text.try_reserve_exact(room.unwrap_or(usize::MAX))?;
        _ = decoder.decode_to_string(units, &mut text, true);
        text.shrink_to_fit();
        Ok(Self {
            bytes: text.into(),
            utf16: Some((encoding, stored)),
        })
    }

    pub(crate) fn is_utf16(&self) -> bool {
        self.utf16.is_some()
    }

    /// What the lexer reads, and what every offset refers to.
    #[inline]
    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The offset of the first character that is not a byte-order mark.
    pub(crate) fn start(&self) -> usize {
        mark_len(&self.bytes)
    }

    /// The stored bytes with some ranges replaced; `None` unless those are in order and inside.
    pub(crate) fn edited<'a>(
        &self,
        edits: impl IntoIterator<Item = (Range<usize>, &'a str)>,
    ) -> Option<Vec<u8>> {
        let mut rest = &self.utf16.as_ref().map_or(&self.bytes, |utf16| &utf16.1)[..];
        let (mut out, mut done) = (Vec::with_capacity(rest.len()), 0);
        for (range, new) in edits {
            let kept = self.stored_len(done..range.start)?;
            out.extend_from_slice(rest.get(..kept)?);
            rest = rest.get(kept + self.stored_len(range.clone())?..)?;
            done = range.end;
            match self.utf16 {
                Some((encoding, _)) if encoding == UTF_16LE => {
                    out.extend(new.encode_utf16().flat_map(u16::to_le_bytes));
                }
                Some(_) => out.extend(new.encode_utf16().flat_map(u16::to_be_bytes)),
                None => out.extend(new.as_bytes()),
            }
        }
        out.extend_from_slice(rest);
        Some(out)
    }

    fn stored_len(&self, range: Range<usize>) -> Option<usize> {
        let piece = self.bytes.get(range)?;
        Some(match self.utf16 {
            Some(_) => 2 * std::str::from_utf8(piece).ok()?.encode_utf16().count(),
            None => piece.len(),
        })
    }
}
