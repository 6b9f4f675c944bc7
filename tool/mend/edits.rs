//! A remedy as changes to the text, unless there is a doubt.

use std::cell::LazyCell;
use std::ops::Range;

use maszyna_track::Scenery;
use maszyna_track::scenery::{Place, TrackEntry};
use rustc_hash::FxHashMap;

use crate::check::{Number, Remedy};
use crate::railway::flaws::has_all_names;
use crate::support::text::rounded;

/// Why a finding is left for the author.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Doubt {
    PlacedSeveralTimes,
    /// A parameter or an include supplies some of the entry.
    NotSpeltOut,
    /// The track has a name or attributes that something may depend on.
    MayBeNeeded,
    /// The fix would leave the finding, or bring another.
    DoesHarm,
    NoSafeAnswer,
}

pub(super) struct Edit {
    pub(super) file: usize,
    pub(super) span: Range<usize>,
    pub(super) text: String,
}

/// The changes that mend one finding, and the stretch of text that no other fix may touch with them.
pub(super) struct Fix {
    pub(super) edits: Vec<Edit>,
    pub(super) claims: Vec<Place>,
}

type WordCounts<'a> = FxHashMap<&'a str, usize>;

pub(super) struct Editor<'a> {
    scenery: &'a Scenery,
    placements: FxHashMap<Place, usize>,
    /// How often the name of each track stands in the text.
    name_counts: LazyCell<WordCounts<'a>, Box<dyn FnOnce() -> WordCounts<'a> + 'a>>,
}

impl<'a> Editor<'a> {
    pub(super) fn new(scenery: &'a Scenery) -> Self {
        let mut placements = FxHashMap::default();
        for entry in scenery.tracks() {
            *placements.entry(entry.place).or_default() += 1;
        }
        Self {
            scenery,
            placements,
            name_counts: LazyCell::new(Box::new(|| count_names(scenery))),
        }
    }

    pub(super) fn fix(&self, remedy: &Remedy) -> Result<Fix, Doubt> {
        let entries = self.scenery.tracks();
        match *remedy {
            Remedy::Text(place, ref text) => Ok(Fix {
                edits: vec![edit(place, text.clone())],
                claims: vec![place],
            }),
            Remedy::Numbers(track, ref numbers) => {
                let entry = self.only_placement(track)?;
                let edits = numbers
                    .iter()
                    .map(|&(place, new)| self.number(entry, place, new));
                Ok(Fix {
                    edits: edits.collect::<Result<_, _>>()?,
                    claims: vec![entry.place],
                })
            }
            Remedy::Remove { track, twin } => {
                let removal = self.removal(track, twin).or_else(|doubt| {
                    let other = twin.ok_or(doubt)?;
                    self.removal(other, Some(track)).or(Err(doubt))
                });
                let both = [Some(track), twin].into_iter().flatten();
                Ok(Fix {
                    edits: vec![removal?],
                    claims: both.map(|index| entries[index].place).collect(),
                })
            }
        }
    }

    fn only_placement(&self, track: usize) -> Result<&'a TrackEntry, Doubt> {
        let entry = &self.scenery.tracks()[track];
        match self.placements[&entry.place] {
            1 => Ok(entry),
            _ => Err(Doubt::PlacedSeveralTimes),
        }
    }

    fn number(&self, entry: &TrackEntry, place: Place, new: Number) -> Result<Edit, Doubt> {
        let written = self
            .scenery
            .file(place)
            .decode(&self.scenery.file(place).text()[place.span()]);
        let old = written
            .parse::<f64>()
            .ok()
            .filter(|_| place.file() == entry.place.file());
        let text = match (old.ok_or(Doubt::NotSpeltOut)?, new) {
            (0.0, Number::Negated) => written.into(),
            (_, Number::Negated) => match written.strip_prefix('-') {
                Some(size) => size.into(),
                None => format!("-{}", written.trim_start_matches('+')),
            },
            (old, Number::Value(new)) if rounded(old, 9) == rounded(new, 9) => written.into(),
            (_, Number::Value(new)) => rounded(new, 9).to_string(),
        };
        Ok(edit(place, text))
    }

    fn removal(&self, track: usize, twin: Option<usize>) -> Result<Edit, Doubt> {
        let (entry, twin) = (
            self.only_placement(track)?,
            twin.map(|at| &self.scenery.tracks()[at]),
        );
        let (file, span) = (self.scenery.file(entry.place), entry.place.span());
        let ours = self.attributes(entry);
        let is_whole = entry
            .end
            .is_some_and(|end| end.file() == entry.place.file());
        if !is_whole
            || ours
                .iter()
                .any(|word| word == "include" || word.contains('('))
        {
            return Err(Doubt::NotSpeltOut);
        }
        let has_role = |word: &String| word.starts_with("event") || word == "isolated";
        let is_replaced = match twin {
            Some(twin) => {
                (twin.desc.visible || !entry.desc.visible)
                    && (ours.is_empty() || ours == self.attributes(twin))
            }
            None => !ours.iter().any(has_role),
        };
        let is_name_needed = !entry.name.is_empty()
            && twin.is_none_or(|twin| twin.name != entry.name)
            && (self.scenery.has_scripts()
                || !has_all_names(self.scenery)
                || self.name_counts[&*entry.name] != 1);
        if is_name_needed || !is_replaced {
            return Err(Doubt::MayBeNeeded);
        }
        // An entry on lines of its own takes its last line end along.
        let (before, after) = (&file.text()[..span.start], &file.text()[span.end..]);
        let starts_line = matches!(before.last(), None | Some(b'\n' | b'\r'));
        let line_ends = ["\r\n", "\n", "\r"].into_iter();
        let mut line_end = line_ends.filter(|end| starts_line && after.starts_with(end.as_bytes()));
        Ok(Edit {
            file: entry.place.file(),
            span: span.start..span.end + line_end.next().map_or(0, str::len),
            text: String::new(),
        })
    }

    /// The words after an entry's paths in lower case, without comments, `uneven` and `endtrack`.
    fn attributes(&self, entry: &TrackEntry) -> Vec<String> {
        let last_number = entry
            .words
            .as_ref()
            .and_then(|words| Some(words.paths.last()?.radius));
        let start = last_number.map_or(0, |place| place.span().end);
        let (file, span) = (self.scenery.file(entry.place), entry.place.span());
        let end = entry
            .end
            .map_or(span.end, |end| end.span().start.clamp(span.start, span.end));
        let text = file
            .decode(&file.text()[start.clamp(span.start, end)..end])
            .to_lowercase();
        let lines = text
            .split(['\r', '\n'])
            .filter_map(|line| line.split("//").next());
        let mut words = lines.flat_map(str::split_whitespace);
        let mut kept = Vec::new();
        while let Some(word) = words.next() {
            match word {
                "uneven" => _ = words.next(),
                _ => kept.extend(
                    word.split(';')
                        .filter(|part| !part.is_empty())
                        .map(String::from),
                ),
            }
        }
        kept
    }
}

fn edit(place: Place, text: String) -> Edit {
    Edit {
        file: place.file(),
        span: place.span(),
        text,
    }
}

/// Events name tracks in many ways, so any word of the text counts as a use.
fn count_names(scenery: &Scenery) -> WordCounts<'_> {
    let names = scenery.tracks().iter().map(|entry| (&*entry.name, 0));
    let mut counts: WordCounts = names.collect();
    for file in scenery.files() {
        let words = file
            .text()
            .split(|byte| byte.is_ascii_whitespace() || b";:".contains(byte));
        for word in words.filter(|word| !word.is_empty()) {
            if let Some(count) = counts.get_mut(&*file.decode(word).to_ascii_lowercase()) {
                *count += 1;
            }
        }
    }
    counts
}
