//! An author's TOML file, read value by value, so that each mistake gets its line and its cause.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::toml_slips::{has_lone_backslash, slip};
use super::user_file::read_text;
use crate::messages::{Message, message};
use crate::support::failure::{Failure, Outcome};
use crate::support::text::shortened;

pub(crate) struct TomlFile {
    path: PathBuf,
    text: String,
    line_ends: Vec<usize>,
}

impl TomlFile {
    pub(crate) fn read(path: &Path) -> Outcome<Self> {
        Ok(Self::new(path, read_text(path)?))
    }

    pub(crate) fn new(path: &Path, text: String) -> Self {
        Self {
            path: path.to_owned(),
            line_ends: text.match_indices('\n').map(|(at, _)| at).collect(),
            text,
        }
    }

    /// The whole file, which may have these keys.
    pub(crate) fn table(&self, keys: &[&'static str]) -> Outcome<Table<'_>> {
        let table = DeTable::parse(&self.text).map_err(|error| {
            let (at, cause) = slip(&self.text, error.span().map_or(0, |span| span.start));
            self.refusal(at, cause)
        })?;
        Table::new(self, 0, table.into_inner(), keys)
    }

    fn place(&self, offset: usize) -> String {
        let line = 1 + self.line_ends.partition_point(|&end| end < offset);
        format!("{}:{line}", self.path.display())
    }

    fn refusal(&self, offset: usize, cause: Message) -> Failure {
        Failure::misusing(self.place(offset), cause)
    }
}

/// A value that can be judged only later, with its `FILE:LINE`.
pub(crate) struct Placed<T> {
    pub(crate) value: T,
    pub(crate) place: String,
}

impl<T> Placed<T> {
    pub(crate) fn refusal(&self, cause: Message) -> Failure {
        Failure::misusing(&self.place, cause)
    }
}

impl Placed<PathBuf> {
    pub(crate) fn existing(&self) -> Outcome<&Path> {
        let path = self.value.display();
        let missing = |cause| self.refusal(message!("cannot-read", path, cause));
        self.value.metadata().map_err(missing)?;
        Ok(&self.value)
    }
}

pub(crate) struct Table<'a> {
    file: &'a TomlFile,
    start: usize,
    items: BTreeMap<&'static str, Item<'a>>,
}

impl<'a> Table<'a> {
    fn new(
        file: &'a TomlFile,
        start: usize,
        table: DeTable<'a>,
        keys: &[&'static str],
    ) -> Outcome<Self> {
        let mut items = BTreeMap::new();
        for (written, value) in table {
            let refusal = |cause| file.refusal(written.span().start, cause);
            let key = one_of(keys, &written.get_ref().replace('_', "-")).map_err(refusal)?;
            if items.insert(key, Item { file, key, value }).is_some() {
                return Err(refusal(message!("toml-twice", key)));
            }
        }
        Ok(Self { file, start, items })
    }

    pub(crate) fn optional<T>(
        &mut self,
        key: &str,
        read: impl FnOnce(Item<'a>) -> Outcome<T>,
    ) -> Outcome<Option<T>> {
        self.items.remove(key).map(read).transpose()
    }

    pub(crate) fn required(&mut self, key: &str) -> Outcome<Item<'a>> {
        let item = self.items.remove(key);
        item.ok_or_else(|| self.refusal(message!("toml-lacks-key", key)))
    }

    /// A list that is left out is empty.
    pub(crate) fn list<T>(
        &mut self,
        key: &str,
        read: impl Fn(Item<'a>) -> Outcome<T>,
    ) -> Outcome<Vec<T>> {
        Ok((self.optional(key, |item| item.list(read))?).unwrap_or_default())
    }

    pub(crate) fn placed<T>(&self, value: T) -> Placed<T> {
        let place = self.file.place(self.start);
        Placed { value, place }
    }

    pub(crate) fn refusal(&self, cause: Message) -> Failure {
        self.file.refusal(self.start, cause)
    }
}

/// The value of a key, or one member of its list.
pub(crate) struct Item<'a> {
    file: &'a TomlFile,
    key: &'static str,
    value: Spanned<DeValue<'a>>,
}

impl<'a> Item<'a> {
    /// `rule` is the one that the flag has.
    pub(crate) fn number<T>(self, rule: impl Fn(&str) -> Result<T, Message>) -> Outcome<T> {
        let text = match self.value.get_ref() {
            DeValue::Integer(number) => number.to_string(),
            DeValue::Float(number) => number.to_string(),
            // The rule has better words for `"0,9"`.
            DeValue::String(text) if text.contains(',') => text.to_string(),
            _ => return Err(self.refusal(message!("toml-expected-number"))),
        };
        rule(&text).map_err(|cause| self.refusal(cause))
    }

    pub(crate) fn number_or_text<T>(self, rule: impl Fn(&str) -> Result<T, Message>) -> Outcome<T> {
        match self.is_text() {
            true => self.parsed(rule),
            false => self.number(rule),
        }
    }

    pub(crate) fn text(&self) -> Outcome<&str> {
        match self.value.get_ref() {
            DeValue::String(text) => Ok(text),
            _ => Err(self.refusal(message!("toml-expected-text"))),
        }
    }

    pub(crate) fn is_text(&self) -> bool {
        matches!(self.value.get_ref(), DeValue::String(_))
    }

    pub(crate) fn parsed<T>(self, rule: impl Fn(&str) -> Result<T, Message>) -> Outcome<T> {
        rule(self.text()?).map_err(|cause| self.refusal(cause))
    }

    pub(crate) fn placed_text(self) -> Outcome<Placed<String>> {
        Ok(self.placed(self.text()?.into()))
    }

    /// A path from the file's own folder, with either kind of slash.
    pub(crate) fn path(self) -> Outcome<Placed<PathBuf>> {
        let text = self.text()?;
        if text.trim().is_empty() {
            return Err(self.refusal(message!("toml-expected-path")));
        }
        // To TOML, `"tables\new.txt"` is well formed, and has a line break in it.
        if has_lone_backslash(&self.file.text[self.value.span()]) {
            return Err(self.refusal(message!("toml-backslash")));
        }
        let folder = self.file.path.parent().unwrap_or(Path::new(""));
        Ok(self.placed(folder.join(text.replace('\\', "/")).components().collect()))
    }

    pub(crate) fn switch(self) -> Outcome<bool> {
        let switch = self.value.get_ref().as_bool();
        switch.ok_or_else(|| self.refusal(message!("toml-expected-switch")))
    }

    pub(crate) fn list<T>(self, read: impl Fn(Self) -> Outcome<T>) -> Outcome<Vec<T>> {
        let (file, key) = (self.file, self.key);
        let refusal = self.refusal(message!("toml-expected-list"));
        let DeValue::Array(members) = self.value.into_inner() else {
            return Err(refusal);
        };
        let items = members.into_iter().map(|value| Self { file, key, value });
        items.map(read).collect()
    }

    /// A row such as `{ from = "a", to = "b" }`, which may have these keys.
    pub(crate) fn row(self, keys: &[&'static str]) -> Outcome<Table<'a>> {
        let start = self.value.span().start;
        let refusal = self.refusal(message!("toml-expected-row", keys = keys.join(", ")));
        match self.value.into_inner() {
            DeValue::Table(table) => Table::new(self.file, start, table, keys),
            _ => Err(refusal),
        }
    }

    pub(crate) fn placed<T>(&self, value: T) -> Placed<T> {
        let place = self.file.place(self.value.span().start);
        Placed { value, place }
    }

    fn refusal(&self, cause: Message) -> Failure {
        (self.file).refusal(self.value.span().start, cause.about(self.key))
    }
}

/// The word among the `known` ones. The error offers the nearest, or else all.
pub(super) fn one_of(known: &[&'static str], word: &str) -> Result<&'static str, Message> {
    if let Some(found) = known.iter().find(|&&known| known == word) {
        return Ok(found);
    }
    let word = shortened(word);
    let slips = |known: &str| strsim::damerau_levenshtein(known, &word.to_lowercase());
    let near = (known.iter().copied()).filter(|known| slips(known) <= known.len().div_ceil(3));
    Err(match near.min_by_key(|known| slips(known)) {
        Some(nearest) => message!("word-is-misspelt", word, nearest),
        None => message!("word-is-unknown", word, known = known.join(", ")),
    })
}
