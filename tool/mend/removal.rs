//! Whether the simulator would draw and do the same without an entry.

use std::cell::OnceCell;
use std::ops::Range;

use maszyna_track::scenery::{Place, TrackEntry};
use maszyna_track::{PathDesc, Scenery};

use super::doubt::Doubt;
use super::names::Names;
use crate::check::Removal;

/// Rolls that differ by less are the same but for rounding.
const SAME_ROLL_DEG: f32 = 0.01;
/// How many words from the gauge on say how a track acts. Its looks follow.
const ACTING_WORDS: usize = 6;

pub(super) struct Judge<'a> {
    scenery: &'a Scenery,
    names: OnceCell<Names<'a>>,
}

/// An entry's words apart from its name and its paths.
struct Wording {
    acts: Vec<String>,
    /// With the distances within which it is drawn.
    looks: Vec<String>,
    attributes: Vec<String>,
}

impl<'a> Judge<'a> {
    pub(super) fn new(scenery: &'a Scenery) -> Self {
        let names = OnceCell::new();
        Self { scenery, names }
    }

    pub(super) fn may_remove(&self, track: usize, why: Removal) -> Result<(), Doubt> {
        let entries = self.scenery.tracks();
        let (entry, ours) = (&entries[track], self.wording(&entries[track])?);
        let is_like = |theirs: &Wording| {
            ours.acts == theirs.acts && (!entry.desc.visible || ours.looks == theirs.looks)
        };
        let mut heir = None;
        let is_replaced = match why {
            Removal::NoLength => ours.has_only_uneven() && entry.damage == 0,
            Removal::OnTopOf(under) => {
                let theirs = self.wording(&entries[under])?;
                is_like(&theirs) && (ours.has_only_uneven() || ours.attributes == theirs.attributes)
            }
            Removal::Twin(twin) => {
                let theirs = self.wording(&entries[twin])?;
                let lies = |turn: fn(&PathDesc) -> PathDesc| {
                    let mut pairs = entry
                        .desc
                        .entered_paths()
                        .iter()
                        .zip(&entries[twin].desc.paths);
                    pairs.all(|(ours, theirs)| lie_alike(ours, &turn(theirs)))
                };
                let is_same_way = lies(|path| *path);
                // Events that go by the direction would change places.
                let is_directed = |word: &String| word.starts_with("event") && !word.ends_with('0');
                let may_turn = entry.desc.entered_paths().len() == 1
                    && !ours.attributes.iter().any(is_directed);
                // A name means the last track that has it, and a trainset may stand between the two.
                heir = (is_same_way && twin < track).then_some(twin);
                is_like(&theirs)
                    && ours.attributes == theirs.attributes
                    && (is_same_way || (may_turn && lies(reversed)))
            }
        };
        let names = || self.names.get_or_init(|| Names::new(self.scenery));
        if !is_replaced {
            Err(Doubt::Differs)
        } else if entry.name.is_empty() || names().can_spare(track, heir) {
            Ok(())
        } else {
            Err(Doubt::MayBeNeeded)
        }
    }

    fn wording(&self, entry: &TrackEntry) -> Result<Wording, Doubt> {
        let (file, words) = (self.scenery.file(entry.place), entry.words.as_deref());
        let marks = words.zip(entry.end).and_then(|(words, end)| {
            let (first, last) = (words.paths.first()?.start[0], words.paths.last()?.radius);
            Some([words.name, words.gauge, first, last, end])
        });
        let is_in_entry = |mark: &Place| mark.file() == entry.place.file();
        let marks = marks.filter(|marks| marks.iter().all(is_in_entry) && marks.is_sorted());
        let [name, gauge, first, last, end] =
            marks.ok_or(Doubt::NotSpeltOut)?.map(|mark| mark.span());
        let read = |span: Range<usize>| words_of(&file.decode(&file.text()[span]));
        let mut acts = read(gauge.start..first.start);
        let mut looks = acts.split_off(ACTING_WORDS.min(acts.len()));
        looks.extend(read(entry.place.span().start..name.start));
        let attributes = read(last.end..end.start);
        let is_supplied = |word: &String| word == "include" || word.contains('(');
        if acts
            .iter()
            .chain(&looks)
            .chain(&attributes)
            .any(is_supplied)
        {
            return Err(Doubt::NotSpeltOut);
        }
        Ok(Wording {
            acts,
            looks,
            attributes,
        })
    }
}

impl Wording {
    fn has_only_uneven(&self) -> bool {
        let is_value = |word: &String| word.parse::<f64>().is_ok();
        let mut words = self.attributes.iter();
        words.next().is_none_or(|first| first == "uneven") && words.all(is_value)
    }
}

/// Without comments, in lower case, and with each number in one spelling.
fn words_of(text: &str) -> Vec<String> {
    let (mut rest, mut words) = (text, Vec::new());
    while !rest.is_empty() {
        let comments = [("//", "\n"), ("/*", "*/")].into_iter();
        let comment = comments
            .filter_map(|(opens, closes)| Some((rest.find(opens)?, closes)))
            .min();
        let (at, closes) = comment.unwrap_or((rest.len(), "\n"));
        let spelt = rest[..at].split(|c: char| c.is_whitespace() || c == ';');
        words.extend(spelt.filter(|word| !word.is_empty()).map(|word| {
            word.parse()
                .map_or(word.to_lowercase(), |number: f64| number.to_string())
        }));
        let after = match closes {
            "\n" => rest[at..].split_once(['\r', '\n']),
            _ => rest[at + 2..].split_once(closes),
        };
        rest = after.map_or("", |(_, after)| after);
    }
    words
}

/// For two paths in one place: whether they run the same way with the same cant.
fn lie_alike(a: &PathDesc, b: &PathDesc) -> bool {
    let steps_deg = [
        a.start_roll_deg - b.start_roll_deg,
        a.end_roll_deg - b.end_roll_deg,
    ];
    a.start.distance(b.start) + a.end.distance(b.end) < a.start.distance(a.end).min(0.1)
        && steps_deg.iter().all(|deg| deg.abs() < SAME_ROLL_DEG)
}

fn reversed(path: &PathDesc) -> PathDesc {
    let mut turned = *path;
    (turned.start, turned.end) = (path.end, path.start);
    (turned.start_roll_deg, turned.end_roll_deg) = (-path.end_roll_deg, -path.start_roll_deg);
    turned
}
