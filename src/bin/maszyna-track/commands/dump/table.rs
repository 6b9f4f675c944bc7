//! Writing a tab-separated table.

use std::fmt::{Display, Write as _};
use std::io::{self, Write};

use crate::support::console;

pub(super) struct Table {
    out: Box<dyn Write>,
    row: String,
}

impl Table {
    /// Starts a table on standard output, from column names separated by spaces.
    pub(super) fn new(columns: &str) -> io::Result<Self> {
        let mut table = Self {
            out: Box::new(console::stdout()),
            row: String::new(),
        };
        columns
            .split_whitespace()
            .for_each(|column| _ = table.cell(column));
        table.end_row()?;
        Ok(table)
    }

    pub(super) fn cell(&mut self, value: impl Display) -> &mut Self {
        write!(self.row, "{value}\t").expect("a string takes any text");
        self
    }

    pub(super) fn optional(&mut self, value: Option<impl Display>) -> &mut Self {
        match value {
            Some(value) => self.cell(value),
            None => self.cell('-'),
        }
    }

    /// A name from the scenery. One with a quote is quoted, so that it cannot swallow cells.
    pub(super) fn name(&mut self, name: &str) -> &mut Self {
        match console::plain(name) {
            name if name.contains('"') => {
                self.cell(format_args!("\"{}\"", name.replace('"', "\"\"")))
            }
            name => self.cell(name),
        }
    }

    /// Numbers rounded to some decimals, without trailing zeros.
    pub(super) fn numbers(
        &mut self,
        decimals: i32,
        values: impl IntoIterator<Item = impl Into<f64>>,
    ) -> &mut Self {
        for value in values {
            self.cell(console::rounded(value.into(), decimals));
        }
        self
    }

    pub(super) fn end_row(&mut self) -> io::Result<()> {
        self.row.pop();
        self.row.push('\n');
        self.out.write_all(self.row.as_bytes())?;
        self.row.clear();
        Ok(())
    }

    pub(super) fn finish(mut self) -> io::Result<()> {
        self.out.flush()
    }
}
