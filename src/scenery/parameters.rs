//! The parameters of an include, and filling them in.

use crate::error::{Error, Result};
use crate::limits::MAX_PARAMETER_BYTES;
use crate::phrase::phrase;

/// The parameters of one include.
#[derive(Default, PartialEq)]
pub(super) struct Parameters {
    /// Each parameter, followed by a NUL.
    text: Vec<u8>,
    ends: Vec<u32>,
}

impl Parameters {
    pub(super) fn clear(&mut self) {
        self.text.clear();
        self.ends.clear();
    }

    pub(super) fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// Each parameter, followed by a NUL.
    pub(super) fn text(&self) -> &[u8] {
        &self.text
    }

    pub(super) fn push(&mut self, parameter: &[u8]) -> Result<()> {
        check_length(self.text.len() + parameter.len())?;
        self.text.extend_from_slice(parameter);
        self.ends.push(self.text.len() as u32);
        self.text.push(0);
        Ok(())
    }

    /// The parameter that the `N` of `(pN)` names.
    fn named(&self, number: &[u8]) -> Option<&[u8]> {
        let mut digits = number.iter().take_while(|byte| byte.is_ascii_digit());
        let number = digits.try_fold(0_usize, |sum, digit| {
            sum.checked_mul(10)?.checked_add(usize::from(digit - b'0'))
        })?;
        let end = *self.ends.get(number.checked_sub(1)?)? as usize;
        let start = number
            .checked_sub(2)
            .map_or(0, |before| self.ends[before] as usize + 1);
        Some(&self.text[start..end])
    }

    /// The value of a token that is one parameter and nothing else, as most are.
    #[inline]
    pub(super) fn whole(&self, token: &[u8]) -> Option<&[u8]> {
        match *token {
            [b'(', b'p', number @ b'1'..=b'9', b')'] => self.named(&[number]),
            _ => None,
        }
    }

    /// Replaces each `(pN)` in `token`. The result is built behind it, so nothing is allocated.
    pub(super) fn fill_in(&self, token: &mut Vec<u8>, fold: bool) -> Result<()> {
        let (mut done, length) = (0, token.len());
        while let Some(open) = (done..length - length.min(1))
            .find(|&at| token[at] == b'(' && token[at + 1] | 0x20 == b'p')
            && let Some(close) = (open..length).find(|&at| token[at] == b')')
        {
            let value = self.named(&token[open + 2..close]).unwrap_or(b"none");
            check_length(token.len() - length + value.len())?;
            token.extend_from_within(done..open);
            token.extend(
                value
                    .iter()
                    .map(|b| if fold { b.to_ascii_lowercase() } else { *b }),
            );
            done = close + 1;
        }
        if done > 0 {
            token.extend_from_within(done..length);
            token.drain(..length);
        }
        Ok(())
    }
}

fn check_length(bytes: usize) -> Result<()> {
    match bytes <= MAX_PARAMETER_BYTES {
        true => Ok(()),
        false => Err(too_long()),
    }
}

#[cold]
fn too_long() -> Error {
    Error::Limit(phrase!(
        "long-parameters",
        "the include's parameters come to more than the limit of {limit} bytes",
        limit = MAX_PARAMETER_BYTES
    ))
}
