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

/// Text from a scenery or a path, made unable to steer a terminal or to break a line or a column.
pub(crate) fn plain(text: &str) -> Cow<'_, str> {
    let is_active =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(is_active) {
        return text.into();
    }
    let tame = |c: char| match c {
        '\t' | '\n' | '\r' => ' ',
        _ if is_active(c) => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(tame).collect()
}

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
