//! The changes to a scenery's text that add, replace or remove the attribute, and nothing else.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use maszyna_track::Scenery;
use maszyna_track::scenery::{TrackEntry, UnevenSource};

use super::grading::Grading;
use super::mark::Mark;
use crate::files::Texts;

pub(crate) struct Edits<'a> {
    scenery: &'a Scenery,
    /// The new text by file, start and end. Entries that share their text share their edits.
    changes: BTreeMap<(usize, usize, usize), String>,
    /// How many attributes are removed.
    pub(crate) removed: usize,
    /// The places of those that cannot be, as `FILE:LINE`.
    pub(crate) staying: BTreeSet<String>,
}

impl<'a> Edits<'a> {
    fn new(scenery: &'a Scenery) -> Self {
        Self {
            scenery,
            changes: BTreeMap::new(),
            removed: 0,
            staying: BTreeSet::new(),
        }
    }

    /// Removes every `uneven`.
    pub(crate) fn stripping(scenery: &'a Scenery) -> Self {
        let mut edits = Self::new(scenery);
        for track in scenery.tracks() {
            for source in &track.uneven_sources {
                if edits.is_spelt_out(source) {
                    edits.remove(source);
                } else {
                    edits.staying.insert(scenery.locate(source.keyword));
                }
            }
            edits.mark(track, "", None);
        }
        edits
    }

    /// Writes a grading's values.
    pub(crate) fn writing(grading: &Grading<'a>) -> Self {
        let mut edits = Self::new(grading.scenery);
        for entry in &grading.entries {
            if let Some(token) = grading.token(entry) {
                let track = grading.tracks[entry.tracks[0]].source;
                let is_marked = entry.is_marked && !token.is_empty();
                edits.mark(track, &token, is_marked.then_some(grading.ceiling.product));
                edits.set(track, token);
            }
        }
        edits
    }

    /// The files that have changes.
    pub(crate) fn texts(&self) -> maszyna_track::Result<Texts> {
        let changes = Vec::from_iter(&self.changes);
        let by_file = changes.chunk_by(|a, b| a.0.0 == b.0.0).map(|changes| {
            let file = &self.scenery.files()[changes[0].0.0];
            let edits = changes
                .iter()
                .map(|&(&(_, start, end), text)| (start..end, &**text));
            Ok((file.original_path().into(), file.edited(edits)?))
        });
        by_file.collect()
    }

    /// Marks a value as graded under a ceiling; without one, takes the entry's mark away.
    fn mark(&mut self, track: &TrackEntry, value: &str, ceiling: Option<f64>) {
        let Some(end) = track.end else {
            return;
        };
        let mark = Mark::after(self.scenery, end);
        if ceiling.is_some() || !mark.span.is_empty() {
            let text = ceiling.map(|ceiling| mark.text(value, ceiling));
            self.change(end.file(), mark.span, text.unwrap_or_default());
        }
    }

    fn set(&mut self, track: &TrackEntry, token: String) {
        let Some(end) = track.attribute_end else {
            return;
        };
        // An attribute that another file or a parameter brings in may serve other tracks too. It
        // stays, and is overridden by a later one.
        let is_own = |source: &UnevenSource| {
            source.keyword.file() == end.file() && self.is_spelt_out(source)
        };
        let sources = &track.uneven_sources;
        let (own, shared): (Vec<UnevenSource>, Vec<UnevenSource>) =
            sources.iter().partition(|source| is_own(source));
        let last_value = sources
            .last()
            .filter(|source| is_own(source))
            .and_then(|source| source.value);
        if let Some(value) = last_value.filter(|_| !token.is_empty()) {
            return self.change(value.file(), value.span(), token);
        }
        for source in &own {
            self.remove(source);
        }
        if !token.is_empty() || !shared.is_empty() {
            let token = if token.is_empty() { "0" } else { &token };
            let at = end.span().start;
            self.change(end.file(), at..at, format!("uneven {token} "));
        }
    }

    fn is_spelt_out(&self, source: &UnevenSource) -> bool {
        let keyword = &self.scenery.file(source.keyword).text()[source.keyword.span()];
        !keyword.contains(&b'(')
            && source
                .value
                .is_none_or(|value| value.file() == source.keyword.file())
    }

    /// Takes out the attribute and the one space after it: just what [`set`](Self::set) puts in.
    fn remove(&mut self, source: &UnevenSource) {
        let (file, text) = (
            source.keyword.file(),
            self.scenery.file(source.keyword).text(),
        );
        let (keyword, last) = (
            source.keyword.span(),
            source.value.unwrap_or(source.keyword).span(),
        );
        let end = last.end + usize::from(text.get(last.end) == Some(&b' '));
        let between = text.get(keyword.end..last.start).unwrap_or_default();
        let known = self.changes.len();
        if between.iter().all(|byte| b" \t;".contains(byte)) {
            self.change(file, keyword.start..end, String::new());
        } else {
            // A comment or a line end between them stays.
            self.change(file, keyword, String::new());
            self.change(file, last.start..end, String::new());
        }
        self.removed += usize::from(self.changes.len() > known);
    }

    fn change(&mut self, file: usize, span: Range<usize>, text: String) {
        self.changes.insert((file, span.start, span.end), text);
    }
}
