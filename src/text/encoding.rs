//! The encodings that sceneries are saved in.

use std::borrow::Cow;
use std::ops::Range;

/// How a file's characters are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Encoding {
    /// UTF-8 with or without a byte-order mark, or plain ASCII.
    Utf8,
    /// Windows-1250, perhaps with pieces of UTF-8 pasted in.
    Cp1250,
    /// UTF-16, low byte first.
    Utf16Le,
    /// UTF-16, high byte first.
    Utf16Be,
}

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// A file's content in a form where ASCII is ASCII: its own bytes, or UTF-8 made from UTF-16.
#[derive(Clone, Debug)]
pub(crate) struct Text {
    stored: Vec<u8>,
    transcoded: Option<Vec<u8>>,
    encoding: Encoding,
}

impl Text {
    pub(crate) fn new(stored: Vec<u8>) -> Self {
        let encoding = detect(&stored);
        let transcode = |unit: fn([u8; 2]) -> u16| {
            let units = stored.as_chunks().0.iter().map(|pair| unit(*pair));
            let chars = char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER));
            chars.collect::<String>().into_bytes()
        };
        let transcoded = match encoding {
            Encoding::Utf16Le => Some(transcode(u16::from_le_bytes)),
            Encoding::Utf16Be => Some(transcode(u16::from_be_bytes)),
            Encoding::Utf8 | Encoding::Cp1250 => None,
        };
        Self {
            stored,
            transcoded,
            encoding,
        }
    }

    pub(crate) fn encoding(&self) -> Encoding {
        self.encoding
    }

    /// What the lexer reads, and what every offset refers to.
    #[inline]
    pub(crate) fn bytes(&self) -> &[u8] {
        self.transcoded.as_deref().unwrap_or(&self.stored)
    }

    pub(crate) fn held_bytes(&self) -> usize {
        self.stored.len() + self.transcoded.as_ref().map_or(0, Vec::len)
    }

    /// The offset of the first character that is not a byte-order mark.
    pub(crate) fn start(&self) -> usize {
        usize::from(self.bytes().starts_with(BYTE_ORDER_MARK)) * BYTE_ORDER_MARK.len()
    }

    /// A piece of this text as characters.
    pub(crate) fn decode<'a>(&self, piece: &'a [u8]) -> Cow<'a, str> {
        match std::str::from_utf8(piece) {
            Ok(text) if self.encoding != Encoding::Cp1250 => text.into(),
            _ => decode_unknown(piece),
        }
    }

    /// The stored bytes with some ranges replaced; `None` unless those are in order and inside.
    pub(crate) fn edited<'a>(
        &self,
        edits: impl IntoIterator<Item = (Range<usize>, &'a str)>,
    ) -> Option<Vec<u8>> {
        let mut out = Vec::with_capacity(self.stored.len());
        let (mut rest, mut done) = (&self.stored[..], 0);
        for (range, new) in edits {
            let kept = self.stored_len(done..range.start)?;
            out.extend_from_slice(rest.get(..kept)?);
            rest = rest.get(kept + self.stored_len(range.clone())?..)?;
            done = range.end;
            match self.encoding {
                Encoding::Utf16Le => out.extend(new.encode_utf16().flat_map(u16::to_le_bytes)),
                Encoding::Utf16Be => out.extend(new.encode_utf16().flat_map(u16::to_be_bytes)),
                Encoding::Cp1250 => out.extend(&*encoding_rs::WINDOWS_1250.encode(new).0),
                Encoding::Utf8 => out.extend(new.as_bytes()),
            }
        }
        out.extend_from_slice(rest);
        Some(out)
    }

    fn stored_len(&self, range: Range<usize>) -> Option<usize> {
        let piece = self.bytes().get(range)?;
        Some(match self.transcoded {
            Some(_) => 2 * std::str::from_utf8(piece).ok()?.encode_utf16().count(),
            None => piece.len(),
        })
    }
}

fn detect(bytes: &[u8]) -> Encoding {
    // Without a mark, UTF-16 shows by the zero in every other byte of its ASCII.
    let pairs = bytes[..bytes.len().min(512)].as_chunks::<2>().0;
    let mostly = |test: fn(&&[u8; 2]) -> bool| 2 * pairs.iter().filter(test).count() > pairs.len();
    match bytes {
        [0xff, 0xfe, ..] => Encoding::Utf16Le,
        [0xfe, 0xff, ..] => Encoding::Utf16Be,
        _ if mostly(|pair| pair[0] != 0 && pair[1] == 0) => Encoding::Utf16Le,
        _ if mostly(|pair| pair[0] == 0 && pair[1] != 0) => Encoding::Utf16Be,
        _ if std::str::from_utf8(bytes).is_ok() => Encoding::Utf8,
        _ => Encoding::Cp1250,
    }
}

/// Decodes bytes that may be UTF-8 or Windows-1250.
///
/// A few pairs of Polish capitals, such as `ÓŁ`, happen to be valid UTF-8 too, but spell letters
/// of other scripts there. So UTF-8 is believed only where it gives Latin text.
pub(crate) fn decode_unknown(bytes: &[u8]) -> Cow<'_, str> {
    let is_latin = |c: char| matches!(c, '\0'..='\u{17f}' | '\u{2000}'..='\u{20cf}' | '\u{feff}');
    match std::str::from_utf8(bytes) {
        Ok(text) if text.chars().all(is_latin) => text.into(),
        _ => {
            encoding_rs::WINDOWS_1250
                .decode_without_bom_handling(bytes)
                .0
        }
    }
}
