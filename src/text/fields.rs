//! A value that has numbers between semicolons, such as `18;;;25`.

use std::ops::RangeInclusive;
use std::slice::Split;

use super::number::{NumberFlaw, leading_number};
use crate::phrase::{Phrase, phrase};

/// Fields are counted from 1.
fn misread(field: usize, flaw: NumberFlaw) -> Phrase {
    match flaw {
        NumberFlaw::NotANumber => phrase!(
            "field-no-number",
            "field {field} is not a number and is left out",
            field
        ),
        NumberFlaw::DecimalComma => phrase!(
            "field-comma",
            "field {field} is read only up to its comma: decimals take a point, fields a semicolon",
            field
        ),
        NumberFlaw::TrailingText => phrase!(
            "field-trailing-text",
            "the text after the number in field {field} is ignored",
            field
        ),
    }
}

/// Reads the fields one after another.
pub(crate) struct Fields<'a> {
    rest: Split<'a, u8, fn(&u8) -> bool>,
    read: usize,
    flaws: Vec<Phrase>,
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
        self.flaws.extend(flaw.map(|flaw| misread(self.read, flaw)));
        // Adding zero turns -0 into 0.
        number.map(|(value, _)| value + 0.0)
    }

    /// Brings the value of the last field into its range.
    pub(crate) fn clamp(&mut self, value: f32, range: RangeInclusive<f32>) -> f32 {
        self.clamp_with_unit(value, range, |words| words)
    }

    /// The same, with a function that adds the unit to the warning.
    pub(crate) fn clamp_with_unit(
        &mut self,
        value: f32,
        range: RangeInclusive<f32>,
        add_unit: fn(Phrase) -> Phrase,
    ) -> f32 {
        let (least, most) = range.into_inner();
        let clamped = value.clamp(least, most);
        if clamped != value {
            self.flaws.push(add_unit(phrase!(
                "field-clamped",
                "field {field} is clamped to the range {least} to {most}",
                field = self.read,
                least,
                most
            )));
        }
        clamped
    }

    /// The warnings: one for each thing that was not read as it stands.
    pub(crate) fn finish(mut self) -> Vec<Phrase> {
        if self.rest.any(|field| !field.is_empty()) {
            self.flaws.push(phrase!(
                "extra-fields",
                "the fields past the last known one are ignored"
            ));
        }
        self.flaws
    }
}
