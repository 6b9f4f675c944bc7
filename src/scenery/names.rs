//! The names that entries keep. Each is held once, however often it is used.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::budget::Cost;
use super::cursor::KeptToken;
use super::entries::Named;
use super::stream::Stream;
use crate::limits::MAX_NAME_BYTES;
use crate::text::{decode_piece, start_of};
use crate::track::name_key;

pub(super) struct Name {
    pub(super) bytes: Arc<[u8]>,
    pub(super) written: Arc<str>,
    /// In lower case, but for what quotes hold.
    pub(super) folded: Arc<str>,
    /// The same, of a length that any number of entries can show.
    pub(super) label: Arc<str>,
    /// The key of a track that has this name.
    pub(super) key: u64,
}

impl Name {
    /// As the name of an entry, where `none` stands for no name.
    pub(super) fn of_entry(&self) -> Arc<str> {
        match &*self.label {
            "none" => Arc::default(),
            _ => self.label.clone(),
        }
    }

    fn new(bytes: &[u8], folded: &[u8]) -> Self {
        let written: Arc<str> = decode_piece(bytes).into();
        // Lowering ASCII changes no other letter's bytes, nor how they are decoded.
        let folded_text = if folded == bytes {
            written.clone()
        } else {
            decode_piece(folded).into()
        };
        let label = match folded.len() > MAX_NAME_BYTES {
            true => {
                let start = decode_piece(start_of(folded, MAX_NAME_BYTES));
                format!("{start}…{:016x}", name_key(folded)).into()
            }
            false => folded_text.clone(),
        };
        // The simulator cuts off `@circuit`, and by a slip the letter before it too.
        let own = match memchr::memchr(b'@', folded) {
            Some(at @ 1..) => &folded[..at - 1],
            _ if folded == b"none" => &[],
            _ => folded,
        };
        Self {
            bytes: bytes.into(),
            written,
            folded: folded_text,
            label,
            key: name_key(own),
        }
    }
}

#[derive(Default)]
pub(super) struct Names {
    known: FxHashMap<Arc<[u8]>, Name>,
    /// The last name with quotes. Those fold in their own ways, and are too rare to share.
    quoted: Option<Name>,
}

impl Names {
    /// The name that the current token is.
    pub(super) fn current(&mut self, stream: &mut Stream) -> Option<&Name> {
        let token = stream.cursor.keep_token(&mut stream.budget);
        self.of(&token, stream)
    }

    /// The same, with its place.
    pub(super) fn named(&mut self, stream: &mut Stream) -> Option<Named> {
        let name = self.current(stream)?.label.clone();
        let place = stream.cursor.place();
        Some(Named { name, place })
    }

    pub(super) fn of(&mut self, token: &KeptToken, stream: &mut Stream) -> Option<&Name> {
        let written = &stream.files.loaded[token.mark.file].text()[token.mark.span.clone()];
        let bytes = token.cooked.as_deref().unwrap_or(written);
        let mut pay = || {
            // A byte of Windows-1250 may become three, and the text is held twice.
            let per_byte = if bytes.is_ascii() { 3 } else { 7 };
            stream
                .budget
                .spend(Cost::Memory, per_byte * bytes.len() + 3 * size_of::<Name>())
        };
        if let Some(folded) = &token.folded {
            pay()?;
            return Some(self.quoted.insert(Name::new(bytes, folded)));
        }
        if !self.known.contains_key(bytes) {
            pay()?;
            let name = Name::new(bytes, &bytes.to_ascii_lowercase());
            self.known.insert(name.bytes.clone(), name);
        }
        self.known.get(bytes)
    }
}
