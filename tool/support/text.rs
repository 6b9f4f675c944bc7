//! Numbers and users' text, made fit to show.

use std::borrow::Cow;

use tabled::builder::Builder;
use tabled::settings::object::Columns;
use tabled::settings::{Alignment, Padding, Style};

/// A number rounded to some decimals, which prints without trailing zeros and never as `-0`.
pub(crate) fn rounded(value: f64, decimals: i32) -> f64 {
    let scale = 10_f64.powi(decimals);
    (value * scale).round() / scale + 0.0
}

/// A number with exactly so many decimals.
pub(crate) fn fixed(value: impl Into<f64>, decimals: usize) -> String {
    format!("{:.decimals$}", value.into())
}

pub(crate) use crate::messages::plain;

/// A name cut to a length that can be repeated for every track without filling the memory.
pub(crate) fn shortened(name: &str) -> Cow<'_, str> {
    const MOST_LETTERS: usize = 100;
    match name.char_indices().nth(MOST_LETTERS) {
        Some((end, _)) => format!("{}…", &name[..end]).into(),
        None => name.into(),
    }
}

/// Rows in columns of equal width. `sides` has a `<` or a `>` for each column: where its text goes.
pub(crate) fn padded(sides: &str, rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = Builder::from_iter(rows).build();
    table.with(Style::empty()).with(Padding::new(2, 0, 0, 0));
    for (column, _) in sides.match_indices('>') {
        table.modify(Columns::one(column), Alignment::right());
    }
    let text = table.to_string();
    text.lines()
        .flat_map(|row| [row.trim_end(), "\n"])
        .collect()
}
