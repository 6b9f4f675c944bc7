//! A value that has numbers between semicolons, such as `18;;;25`.

use std::fmt;
use std::ops::RangeInclusive;
use std::slice::Split;

use super::number::{NumberFlaw, leading_number};

/// Something in such a value that was not read as it stands. Fields are counted from 1.
#[derive(Clone, Debug)]
pub(crate) enum FieldFlaw {
    Number(usize, NumberFlaw),
    Clamped(usize, RangeInclusive<f32>),
    ExtraFields,
}

impl fmt::Display for FieldFlaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(n, NumberFlaw::NotANumber) => {
                write!(f, "field {n} is not a number and is left out")
            }
            Self::Number(n, NumberFlaw::DecimalComma) => write!(
                f,
                "field {n} is read only up to its comma: decimals take a point, fields a semicolon"
            ),
            Self::Number(n, NumberFlaw::TrailingText) => {
                write!(f, "the text after the number in field {n} is ignored")
            }
            Self::Clamped(n, range) => {
                let (least, most) = (range.start(), range.end());
                write!(f, "field {n} is clamped to the range {least} to {most}")
            }
            Self::ExtraFields => write!(f, "the fields past the last known one are ignored"),
        }
    }
}

/// Reads the fields one after another.
pub(crate) struct Fields<'a> {
    rest: Split<'a, u8, fn(&u8) -> bool>,
    read: usize,
    flaws: Vec<FieldFlaw>,
}

impl<'a> Fields<'a> {
    pub(crate) fn new(text: &'a [u8]) -> Self {
        Self {
            rest: text.split(|&byte| byte == b';'),
            read: 0,
            flaws: Vec::new(),
        }
    }

    /// The next field, unless it is absent, empty or no finite number.
    pub(crate) fn number(&mut self) -> Option<f32> {
        self.number_if(|_, value| value.is_finite())
    }

    /// The same, with another rule for which texts and values count as numbers.
    pub(crate) fn number_if(&mut self, counts: fn(&[u8], f32) -> bool) -> Option<f32> {
        self.read += 1;
        let field = self.rest.next().filter(|field| !field.is_empty())?;
        let number = leading_number(field).filter(|&(value, _)| counts(field, value));
        let flaw = match number {
            Some((_, length)) => NumberFlaw::of_rest(&field[length..]),
            None => Some(NumberFlaw::NotANumber),
        };
        self.flaws
            .extend(flaw.map(|flaw| FieldFlaw::Number(self.read, flaw)));
        // Adding zero turns -0 into 0.
        number.map(|(value, _)| value + 0.0)
    }

    /// Brings the value of the last field into its range.
    pub(crate) fn clamp(&mut self, value: f32, range: RangeInclusive<f32>) -> f32 {
        let clamped = value.clamp(*range.start(), *range.end());
        if clamped != value {
            self.flaws.push(FieldFlaw::Clamped(self.read, range));
        }
        clamped
    }

    pub(crate) fn finish(mut self) -> Vec<FieldFlaw> {
        if self.rest.any(|field| !field.is_empty()) {
            self.flaws.push(FieldFlaw::ExtraFields);
        }
        self.flaws
    }
}
