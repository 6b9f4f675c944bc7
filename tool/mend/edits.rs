//! A remedy as changes to the text, unless there is a doubt.

use std::ops::Range;

use maszyna_track::Scenery;
use maszyna_track::scenery::{Place, TrackEntry};
use rustc_hash::FxHashMap;

use super::doubt::Doubt;
use super::removal::Judge;
use crate::check::{Number, Remedy, Removal};
use crate::grade::Mark;
use crate::support::text::rounded;

pub(super) struct Edit {
    pub(super) file: usize,
    pub(super) span: Range<usize>,
    pub(super) text: String,
}

/// The edits that mend one finding.
pub(super) struct Fix {
    pub(super) edits: Vec<Edit>,
    /// The text that no other fix may touch with them.
    pub(super) changes: Vec<Place>,
    /// The entry that takes the place of a removed one, and so must stay as it is.
    pub(super) relies_on: Option<Place>,
}

pub(super) struct Editor<'a> {
    scenery: &'a Scenery,
    placements: FxHashMap<Place, usize>,
    judge: Judge<'a>,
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
            judge: Judge::new(scenery),
        }
    }

    pub(super) fn fix(&self, remedy: &Remedy) -> Result<Fix, Doubt> {
        let (edits, changes) = match *remedy {
            Remedy::Text(place, ref text) => (vec![edit(place, text.clone())], vec![place]),
            Remedy::Numbers(track, ref numbers) => {
                let entry = self.only_placement(track)?;
                let edits = numbers
                    .iter()
                    .map(|&(place, new)| self.number(entry, place, new));
                (
                    edits.collect::<Result<_, _>>()?,
                    numbers.iter().map(|number| number.0).collect(),
                )
            }
            Remedy::Remove(track, why @ Removal::Twin(twin)) => {
                let other = |doubt| self.removal(twin, Removal::Twin(track)).or(Err(doubt));
                return self.removal(track, why).or_else(other);
            }
            Remedy::Remove(track, why) => return self.removal(track, why),
        };
        Ok(Fix {
            edits,
            changes,
            relies_on: None,
        })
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

    fn removal(&self, track: usize, why: Removal) -> Result<Fix, Doubt> {
        let entry = self.only_placement(track)?;
        self.judge.may_remove(track, why)?;
        let (file, mut span) = (entry.place.file(), entry.place.span());
        if let Some(end) = entry.end {
            span.end = Mark::after(self.scenery, end).span.end;
        }
        // Its line ends stay, so that each FILE:LINE that the author has noted keeps its meaning.
        let text = &self.scenery.file(entry.place).text()[span.clone()];
        let blank = |line: &[u8]| match line {
            [.., b'\r'] => "\r",
            [.., b'\n'] => "\n",
            _ => "",
        };
        let lines = text.split_inclusive(|byte| b"\r\n".contains(byte));
        let text = lines.map(blank).collect();
        Ok(Fix {
            edits: vec![Edit { file, span, text }],
            changes: vec![entry.place],
            relies_on: match why {
                Removal::Twin(other) | Removal::OnTopOf(other) => {
                    Some(self.scenery.tracks()[other].place)
                }
                Removal::NoLength => None,
            },
        })
    }
}

fn edit(place: Place, text: String) -> Edit {
    Edit {
        file: place.file(),
        span: place.span(),
        text,
    }
}
