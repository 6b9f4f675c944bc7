//! Entries as they are written, and what becomes of each.

use std::collections::HashMap;

use maszyna_track::scenery::{Place, TrackEntry};
use maszyna_track::{Scenery, Uneven};

use super::mark;
use super::options::Options;
use super::placement::Placement;
use super::value::Value;
use crate::railway::flaws;

/// What becomes of an entry. Where its placements differ, the later of these holds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fate {
    /// It gets its value from the command line or the settings.
    Given,
    Graded,
    /// It has an attribute that gives it nothing, which is for its author to look at.
    Void,
    /// It has a value already.
    Kept,
    /// It lies off the route that gets a value.
    Elsewhere,
    /// It is too broken to take an attribute.
    Unwritable,
}

impl Fate {
    fn of(scenery: &Scenery, source: &TrackEntry, is_replaced: bool) -> Self {
        let is_flawed = |value| !flaws::within(scenery, value).is_empty();
        let is_even = source.desc.uneven == Uneven::default();
        let written = match source.uneven_sources.last() {
            Some(last) if is_even && last.value.is_none_or(is_flawed) => Some(Self::Void),
            Some(_) => Some(Self::Kept),
            None => source.has_early_uneven.then_some(Self::Void),
        };
        written
            .filter(|_| !is_replaced)
            .unwrap_or(match source.attribute_end {
                Some(_) => Self::Graded,
                None => Self::Unwritable,
            })
    }
}

/// One entry as written, which an include may place several times.
pub(crate) struct Entry {
    /// Its placements, as indices of the grading's tracks.
    pub(crate) tracks: Vec<usize>,
    pub(crate) fate: Fate,
    /// With [`Fate::Given`], the value.
    pub(crate) given: Option<Uneven>,
    /// Whether its new value gets a mark. One from a flag does not, since a refresh would lose it.
    pub(crate) is_marked: bool,
    /// Whether the value that it has is one that `grade` wrote.
    pub(crate) was_marked: bool,
    /// Whether it was lowered, since the car measured it beyond its limits.
    pub(crate) is_held_in_class: bool,
    /// The lowest of each component over its placements.
    pub(crate) chosen: Value,
    /// The same after lowering for the pantograph.
    pub(crate) value: Value,
}

/// Groups the tracks by the `endtrack` before which their attribute goes.
pub(super) fn gather(scenery: &Scenery, tracks: &mut [Placement], options: &Options) -> Vec<Entry> {
    let mut entries: Vec<Entry> = Vec::new();
    let mut by_place: HashMap<Place, usize> = HashMap::new();
    for (index, track) in tracks.iter_mut().enumerate() {
        let source = track.source;
        let is_straight = track.plain_steps().is_some_and(|steps| steps.is_straight);
        let value = track.value;
        let was_marked = mark::ceiling(scenery, source).is_some();
        let (given, is_stored) = match (is_straight, options.given_for(value.layout)) {
            (true, _) => (
                (!options.compat).then(Uneven::default),
                options.is_straight_stored,
            ),
            (_, Some(given)) => (Some(given), false),
            _ => (track.stored, true),
        };
        let is_wanted = |only: &Vec<usize>| only.binary_search(&track.index).is_ok();
        let fate = match Fate::of(
            scenery,
            source,
            options.regrade || (options.refresh && was_marked),
        ) {
            _ if !options.only.as_ref().is_none_or(is_wanted) => Fate::Elsewhere,
            Fate::Graded if given.is_some() => Fate::Given,
            fate => fate,
        };
        let place = source.end.unwrap_or(source.place);
        track.entry = *by_place.entry(place).or_insert_with(|| {
            entries.push(Entry {
                tracks: Vec::new(),
                fate,
                given,
                is_marked: !options.compat,
                was_marked,
                is_held_in_class: false,
                chosen: value,
                value,
            });
            entries.len() - 1
        });
        let entry = &mut entries[track.entry];
        entry.tracks.push(index);
        match entry.chosen.min(value) {
            Some(lowest) => (entry.chosen, entry.value) = (lowest, lowest),
            None => entry.fate = Fate::Unwritable,
        }
        entry.fate = entry.fate.max(fate);
        entry.is_marked &= is_stored;
    }
    entries
}
