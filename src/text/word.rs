//! Keywords, whatever their letter case.

/// A short token in lower case, to match against keywords. A longer one is empty.
pub(crate) struct Word {
    bytes: [u8; 24],
    len: usize,
}

impl Word {
    #[inline]
    pub(crate) fn of(token: &[u8]) -> Self {
        let mut word = Self {
            bytes: [0; 24],
            len: 0,
        };
        if let Some(start) = word.bytes.get_mut(..token.len()) {
            start.copy_from_slice(token);
            word.bytes.make_ascii_lowercase();
            word.len = token.len();
        }
        word
    }

    #[inline]
    pub(crate) fn get(&self) -> &[u8] {
        &self.bytes[..self.len]
    }
}
