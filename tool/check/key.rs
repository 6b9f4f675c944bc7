//! Keys: lines that name findings, and that edits elsewhere do not change.

use std::collections::BTreeMap;
use std::fmt;

use glam::DVec3;
use maszyna_track::Scenery;
use maszyna_track::scenery::Place;
use rustc_hash::FxHashMap;

use super::draft::Draft;
use super::mention::Mention;
use crate::support::text::plain;
use crate::support::text::{rounded, shortened};

/// Headings in the same sector of so many degrees count as the same.
const SECTOR_DEG: f64 = 5.0;

pub(crate) struct Key {
    /// The severity, the code, and then the point on the map, the faulty word with its file, or
    /// both. Release 1.1 had no more, and several findings can share it.
    pub(crate) place: String,
    /// What tells those apart.
    mark: u16,
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {:04x}", self.place, self.mark)
    }
}

pub(super) struct Keys<'a> {
    scenery: &'a Scenery,
    /// The first point of each track's entry.
    starts: BTreeMap<Place, DVec3>,
}

impl<'a> Keys<'a> {
    pub(super) fn new(scenery: &'a Scenery) -> Self {
        let entries = scenery.tracks().iter().rev();
        let starts = entries.map(|entry| (entry.place, entry.desc.paths[0].start));
        Self {
            scenery,
            starts: starts.collect(),
        }
    }

    pub(super) fn of(&self, code: &str, draft: &Draft) -> Key {
        let (place, file) = (draft.place, self.scenery.file(draft.place));
        let around = self
            .starts
            .range(..=place)
            .next_back()
            .filter(|(entry, _)| {
                entry.file() == place.file() && entry.span().contains(&place.span().start)
            });
        let point = draft.anchor.or(draft.position);
        let mut key = format!("{} {code}", draft.severity.name());
        let mut details = String::new();
        if let Some(point) = point.or(around.map(|(_, &start)| start)) {
            key += &format!(" {},{}", rounded(point.x, 1), rounded(point.z, 1));
            details += &rounded(point.y, 0).to_string();
        }
        if point.is_none() || draft.is_keyed_by_word {
            let (name, excerpt) = (file.original_path().file_name(), file.excerpt(place));
            let word = shortened(&excerpt.text[excerpt.mark]);
            for word in
                plain(&format!("{} {word}", name.unwrap_or_default().display())).split_whitespace()
            {
                key += &format!(" {}", word.replace('#', "_"));
            }
        }
        // A wire's finding is on one track at one speed, and on the next at another.
        if let Some(track) = draft.subject.track().filter(|_| draft.loss.is_none()) {
            let part = match draft.subject {
                Mention::Path(_, path) => 2 * path,
                Mention::End(_, end) => end as usize,
                _ => 0,
            };
            let path = &self.scenery.tracks()[track].desc.paths[part / 2];
            let chord = path.end - path.start;
            let sector = rounded(libm::atan2(chord.x, chord.z).to_degrees() / SECTOR_DEG, 0);
            details += &format!(" {part} {sector}");
        }
        Key {
            place: key,
            mark: crc32fast::hash(details.as_bytes()) as u16,
        }
    }
}

/// Tells apart keys that are the same even so. The first keeps its own.
pub(super) fn set_apart<'a>(keys: impl Iterator<Item = &'a mut Key>) {
    let mut counts: FxHashMap<String, u16> = FxHashMap::default();
    for key in keys {
        let count = counts.entry(key.to_string()).or_default();
        key.mark = key.mark.wrapping_add(*count);
        *count = count.wrapping_add(1);
    }
}
