//! A value that has numbers between semicolons, such as `18;;;25`.

use std::ops::RangeInclusive;
use std::slice::Split;

use super::number::{NumberFlaw, leading_number};
use crate::phrase::{Phrase, phrase};

/// Something in such a value that was not read as it stands. Fields are counted from 1.
#[derive(Clone, Debug)]
pub(crate) enum FieldFlaw {
    Number(usize, NumberFlaw),
    Clamped(usize, RangeInclusive<f32>),
    ExtraFields,
}

impl From<FieldFlaw> for Phrase {
    fn from(flaw: FieldFlaw) -> Self {
        match flaw {
            FieldFlaw::Number(field, NumberFlaw::NotANumber) => phrase!(
                "field-no-number",
                "field {field} is not a number and is left out",
                field
            ),
            FieldFlaw::Number(field, NumberFlaw::DecimalComma) => phrase!(
                "field-comma",
                "field {field} is read only up to its comma: decimals take a point, fields a semicolon",
                field
            ),
            FieldFlaw::Number(field, NumberFlaw::TrailingText) => phrase!(
                "field-trailing-text",
                "the text after the number in field {field} is ignored",
                field
            ),
            FieldFlaw::Clamped(field, range) => {
                let (least, most) = range.into_inner();
                phrase!(
                    "field-clamped",
                    "field {field} is clamped to the range {least} to {most}",
                    field,
                    least,
                    most
                )
            }
            FieldFlaw::ExtraFields => phrase!(
                "extra-fields",
                "the fields past the last known one are ignored"
            ),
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
