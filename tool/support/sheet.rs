//! Tables for spreadsheets and scripts.

use std::fmt::{Display, Write as _};
use std::io::{self, Write};

use csv::{StringRecord, Terminator, WriterBuilder};
use serde::Serialize;
use serde_json::Value;

use super::text::{plain, rounded};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Dialect {
    Tsv,
    Csv,
    /// What Excel opens by a double click under Polish settings: a byte-order mark, semicolons
    /// and decimal commas.
    Excel,
}

pub(crate) struct Sheet<'a> {
    writer: csv::Writer<&'a mut dyn Write>,
    dialect: Dialect,
    columns: &'a str,
    row: StringRecord,
    cell: String,
}

impl<'a> Sheet<'a> {
    /// Writes the heading, from names with spaces between them.
    pub(crate) fn new(
        out: &'a mut dyn Write,
        dialect: Dialect,
        columns: &'a str,
    ) -> io::Result<Self> {
        let mut builder = WriterBuilder::new();
        match dialect {
            Dialect::Tsv => builder.delimiter(b'\t'),
            Dialect::Csv => builder.delimiter(b','),
            Dialect::Excel => {
                out.write_all("\u{feff}".as_bytes())?;
                builder.delimiter(b';').terminator(Terminator::CRLF)
            }
        };
        let mut sheet = Self {
            writer: builder.from_writer(out),
            dialect,
            columns,
            row: columns.split_whitespace().collect(),
            cell: String::new(),
        };
        sheet.end_row()?;
        Ok(sheet)
    }

    /// A word of our own, or a whole number.
    pub(crate) fn cell(&mut self, value: impl Display) -> &mut Self {
        self.push(value, false)
    }

    /// The same, or `-` where none applies.
    pub(crate) fn optional(&mut self, value: Option<impl Display>) -> &mut Self {
        match value {
            Some(value) => self.cell(value),
            None => self.cell('-'),
        }
    }

    /// Text from the scenery. A `'` keeps a spreadsheet from taking it for a formula, and Excel
    /// also for a number or a date.
    pub(crate) fn text(&mut self, text: &str) -> &mut Self {
        let text = plain(text);
        let is_misread = text.trim_start().starts_with(|first: char| {
            "=+-@".contains(first) || (self.dialect == Dialect::Excel && first.is_ascii_digit())
        });
        self.cell(format_args!("{}{text}", if is_misread { "'" } else { "" }))
    }

    /// A number that may have decimals.
    pub(crate) fn number(&mut self, value: impl Display) -> &mut Self {
        self.push(value, self.dialect == Dialect::Excel)
    }

    /// Numbers rounded to some decimals, without trailing zeros.
    pub(crate) fn numbers(
        &mut self,
        decimals: i32,
        values: impl IntoIterator<Item = impl Into<f64>>,
    ) -> &mut Self {
        for value in values {
            self.number(rounded(value.into(), decimals));
        }
        self
    }

    /// A whole row, from the fields of a record that have the columns' names.
    pub(crate) fn record(&mut self, record: &impl Serialize) -> io::Result<()> {
        let record = serde_json::to_value(record)?;
        for column in self.columns.split_whitespace() {
            match &record[column] {
                Value::Null => self.cell(""),
                Value::Number(number) => self.number(number),
                Value::String(text) => self.text(text),
                Value::Array(words) => {
                    let words: Vec<&str> = words.iter().filter_map(Value::as_str).collect();
                    self.text(&words.join(" "))
                }
                other => self.cell(other),
            };
        }
        self.end_row()
    }

    pub(crate) fn end_row(&mut self) -> io::Result<()> {
        let written = self.writer.write_byte_record(self.row.as_byte_record());
        self.row.clear();
        written.map_err(|error| match error.into_kind() {
            // A closed pipe must keep its kind.
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        })
    }

    pub(crate) fn finish(mut self) -> io::Result<()> {
        self.writer.flush()
    }

    fn push(&mut self, value: impl Display, has_decimal_comma: bool) -> &mut Self {
        self.cell.clear();
        write!(self.cell, "{value}").expect("a string takes any text");
        if has_decimal_comma {
            self.cell = self.cell.replace('.', ",");
        }
        self.row.push_field(&self.cell);
        self
    }
}
