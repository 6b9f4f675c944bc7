//! Whether the simulator would draw and do the same without an entry.

use std::ops::Range;

use maszyna_track::scenery::{Place, TrackEntry};
use maszyna_track::{PathDesc, Scenery, TrackKind};
use rustc_hash::FxHashMap;

use super::doubt::Doubt;
use crate::check::Removal;

/// Rolls that differ by less are the same but for rounding.
const SAME_ROLL_DEG: f32 = 0.01;
/// How many words from the gauge on say how a track acts. Its looks follow.
const ACTING_WORDS: usize = 6;
/// Control vectors that differ by less give the same curve.
const SAME_CONTROL_M: f64 = 0.1;
/// The attributes that mean the same from either end of a track. Each takes one value.
const UNDIRECTED: [&str; 11] = [
    "cwr",
    "event0",
    "eventall0",
    "friction",
    "isolated",
    "overhead",
    "railprofile",
    "trackbed",
    "uneven",
    "velocity",
    "vradius",
];

pub(super) struct Judge<'a> {
    scenery: &'a Scenery,
    /// For each track, the last one before it that has its name.
    namesakes: Vec<Option<usize>>,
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
        let mut latest = FxHashMap::default();
        let tracks = scenery.tracks().iter().enumerate();
        let namesakes = tracks.map(|(at, entry)| latest.insert(&entry.name, at));
        let namesakes = namesakes.collect();
        Self { scenery, namesakes }
    }

    pub(super) fn may_remove(&self, track: usize, why: Removal) -> Result<(), Doubt> {
        let entries = self.scenery.tracks();
        let (entry, ours) = (&entries[track], self.wording(&entries[track])?);
        // The sides of a road or a river may differ.
        let may_turn = entry.desc.kind == TrackKind::Plain && ours.is_undirected();
        let is_like = |theirs: &Wording| {
            ours.acts == theirs.acts && (!entry.desc.visible || ours.looks == theirs.looks)
        };
        let is_twin = |other: usize, turn: fn(&PathDesc) -> PathDesc| {
            let (theirs, desc) = (self.wording(&entries[other])?, &entries[other].desc);
            let mut pairs = entry.desc.entered_paths().iter().zip(&desc.paths);
            Ok(entry.desc.kind == desc.kind
                && is_like(&theirs)
                && ours.attributes == theirs.attributes
                && pairs.all(|(ours, theirs)| lie_alike(ours, &turn(theirs))))
        };
        // Another scenery may include one file and not the other.
        let is_at_hand = |other: usize| {
            let extension = self.scenery.file(entry.place).path().extension();
            entries[other].place.file() == entry.place.file()
                || extension.is_some_and(|it| it.eq_ignore_ascii_case("scn"))
        };
        let (is_replaced, other) = match why {
            Removal::NoLength => (ours.has_only_uneven() && entry.damage == 0, None),
            Removal::OnTopOf(under) => {
                let theirs = self.wording(&entries[under])?;
                let is_same = may_turn && ours.attributes == theirs.attributes;
                let is_covered = is_like(&theirs) && (ours.has_only_uneven() || is_same);
                (is_covered, Some(under))
            }
            Removal::Twin(twin) => (
                is_twin(twin, |path| *path)? || (may_turn && is_twin(twin, reversed)?),
                Some(twin),
            ),
        };
        // A name may be used where no reading of this scenery shows it. It means the last track so
        // far that has it, so it passes to the namesake before this one.
        let is_heir = |heir: usize| is_at_hand(heir) && is_twin(heir, |path| *path) == Ok(true);
        let has_heir = || other.is_some() && self.namesakes[track].is_some_and(is_heir);
        if !is_replaced {
            Err(Doubt::Differs)
        } else if other.is_none_or(is_at_hand) && (entry.name.is_empty() || has_heir()) {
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
        if read(entry.place.span()).iter().any(is_supplied) {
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
    fn is_undirected(&self) -> bool {
        let mut words = self.attributes.iter();
        while let Some(word) = words.next() {
            if UNDIRECTED.contains(&word.as_str()) {
                words.next();
            } else if word.parse::<f64>().is_err() {
                return false;
            }
        }
        true
    }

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

/// Whether two paths run the same way through one place, with the same cant.
fn lie_alike(a: &PathDesc, b: &PathDesc) -> bool {
    let steps_deg = [
        a.start_roll_deg - b.start_roll_deg,
        a.end_roll_deg - b.end_roll_deg,
    ];
    a.start.distance(b.start) + a.end.distance(b.end) < a.start.distance(a.end).min(0.1)
        && a.start_control.distance(b.start_control) < SAME_CONTROL_M
        && a.end_control.distance(b.end_control) < SAME_CONTROL_M
        && steps_deg.iter().all(|deg| deg.abs() < SAME_ROLL_DEG)
}

fn reversed(path: &PathDesc) -> PathDesc {
    let mut turned = *path;
    (turned.start, turned.end) = (path.end, path.start);
    (turned.start_control, turned.end_control) = (path.end_control, path.start_control);
    (turned.start_roll_deg, turned.end_roll_deg) = (-path.end_roll_deg, -path.start_roll_deg);
    turned
}
