//! Keeping the user's text harmless.

use std::borrow::Cow;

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
