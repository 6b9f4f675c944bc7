//! Finds the text of the catalogue that some English words are, so that they can be translated.
//!
//! The library's errors and warnings are released as English strings, as the system's are, and a
//! host should not carry Polish. So their English files are patterns, which the tests hold against
//! the library's source.

use std::sync::LazyLock;

use super::catalogue::RECOGNISED;
use super::{Language, Message};

/// The variables that hold English words themselves. Others hold a name or a figure, but for
/// `$count`.
const CLAUSES: [&str; 3] = ["cause", "rest", "what"];
/// What joins two clauses, and so is in no name or figure.
const JOINTS: [&str; 2] = [": ", "; "];

pub(super) struct Pattern {
    pub(super) id: &'static str,
    /// The words around the variables: one more than there are of those.
    pub(super) words: Vec<&'static str>,
    variables: Vec<&'static str>,
}

pub(super) static PATTERNS: LazyLock<Vec<Pattern>> = LazyLock::new(|| {
    let files = RECOGNISED.iter();
    let lines = files.flat_map(|area| area[Language::English as usize].lines());
    lines.filter_map(Pattern::of_line).collect()
});

/// The first pattern that fits.
pub(super) fn recognise(text: &str) -> Option<Message> {
    PATTERNS.iter().find_map(|pattern| pattern.fit(text))
}

impl Pattern {
    fn of_line(line: &'static str) -> Option<Self> {
        let (id, text) = line.split_once(" = ").filter(|_| !line.starts_with('#'))?;
        let mut parts = text.split("{ $");
        let mut words = Vec::from_iter(parts.next());
        let (variables, after): (_, Vec<_>) =
            parts.filter_map(|part| part.split_once(" }")).unzip();
        words.extend(after);
        Some(Self {
            id,
            words,
            variables,
        })
    }

    fn fit(&self, text: &str) -> Option<Message> {
        let mut rest = text.strip_prefix(self.words[0])?;
        let mut values = Vec::new();
        for (&name, &after) in self.variables.iter().zip(&self.words[1..]) {
            let value;
            (value, rest) = match values.len() + 1 == self.variables.len() {
                true => (rest.strip_suffix(after)?, ""),
                false => rest.split_once(after)?,
            };
            let value = match name {
                _ if CLAUSES.contains(&name) => Message::English(value.to_owned().into()),
                _ if JOINTS.iter().any(|joint| value.contains(joint)) => return None,
                "count" => Message::Count(value.parse().ok()?),
                _ => value.into(),
            };
            values.push((name, value));
        }
        rest.is_empty().then_some(Message::Phrase(self.id, values))
    }
}
