//! Numbers as the simulator reads them.

use fast_float2::FastFloat;

use crate::phrase::{Phrase, phrase};

/// The number that a token starts with, and its length: 12 of `12abc`, 18 of `18,5`. Words such
/// as `nan` and `inf` spell none.
#[inline(always)]
pub(crate) fn leading_number<T: FastFloat>(token: &[u8]) -> Option<(T, usize)> {
    starts_with_number(token).then(|| fast_float2::parse_partial(token).ok())?
}

#[inline(always)]
pub(crate) fn starts_with_number(token: &[u8]) -> bool {
    matches!(
        token,
        [b'0'..=b'9', ..]
            | [b'+' | b'-' | b'.', b'0'..=b'9', ..]
            | [b'+' | b'-', b'.', b'0'..=b'9', ..]
    )
}

/// Why a token is not a number from end to end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NumberFlaw {
    NotANumber,
    DecimalComma,
    TrailingText,
}

impl NumberFlaw {
    /// Of the text that follows a number in its token.
    #[inline]
    pub(super) fn of_rest(rest: &[u8]) -> Option<Self> {
        rest.first().map(|&byte| match byte {
            b',' => Self::DecimalComma,
            _ => Self::TrailingText,
        })
    }

    /// The warning for a word that is read as this value.
    pub(crate) fn message(self, word: String, value: f64) -> Phrase {
        match self {
            Self::NotANumber => phrase!(
                "read-as-zero",
                "`{word}` is not a number, and is read as 0",
                word
            ),
            Self::DecimalComma => phrase!(
                "decimal-comma",
                "`{word}` has a decimal comma, and is read as {value}",
                word,
                value
            ),
            Self::TrailingText => phrase!("read-as", "`{word}` is read as {value}", word, value),
        }
    }
}

/// The value of a token that stands where a number belongs: its numeric start, or 0.
#[inline(always)]
pub(crate) fn read_number(token: &[u8]) -> (f64, Option<NumberFlaw>) {
    match leading_number(token) {
        Some((value, length)) => (value, NumberFlaw::of_rest(&token[length..])),
        None => (0.0, Some(NumberFlaw::NotANumber)),
    }
}
