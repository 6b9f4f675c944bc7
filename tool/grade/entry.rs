//! Entries as they are written, and what becomes of each.

use std::collections::HashMap;

use maszyna_track::scenery::{Place, TrackEntry};
use maszyna_track::{Scenery, Uneven};

use super::mark;
use super::options::Options;
use super::placement::Placement;
use super::value::{Value, most_mm};
use crate::messages::{Message, message};
use crate::railway::flaws;

/// What becomes of an entry. Where its placements differ, the later of these holds, or the lower value.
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
    /// The tracks, not graded, beside which it measures beyond its limits with any value.
    pub(crate) rough_neighbours: Vec<usize>,
    /// The lowest of each component over its placements.
    pub(crate) chosen: Value,
    /// The same after lowering for the pantograph.
    pub(crate) value: Value,
}

/// Groups the tracks by the `endtrack` before which their attribute goes.
pub(super) fn gather(
    scenery: &Scenery,
    tracks: &mut [Placement],
    options: &Options,
    warnings: &mut Vec<Message>,
) -> Vec<Entry> {
    let mut groups: Vec<Vec<usize>> = Vec::new();
    let mut by_place: HashMap<Place, usize> = HashMap::new();
    for (index, track) in tracks.iter_mut().enumerate() {
        let place = track.source.end.unwrap_or(track.source.place);
        track.entry = *by_place.entry(place).or_insert(groups.len());
        groups.resize_with(groups.len().max(track.entry + 1), Vec::new);
        groups[track.entry].push(index);
    }
    let entry = |group| Entry::new(scenery, tracks, group, options, warnings);
    groups.into_iter().map(entry).collect()
}

impl Entry {
    /// It gets the lowest of what its placements ask for.
    fn new(
        scenery: &Scenery,
        tracks: &[Placement],
        group: Vec<usize>,
        options: &Options,
        warnings: &mut Vec<Message>,
    ) -> Self {
        let (first, placements) = (&tracks[group[0]], || group.iter().map(|&at| &tracks[at]));
        let was_marked = mark::ceiling(scenery, first.source).is_some();
        let is_replaced = options.regrade || (options.refresh && was_marked);
        let fate_of = |track: &Placement| {
            let is_wanted = |only: &Vec<usize>| only.binary_search(&track.index).is_ok();
            match Fate::of(scenery, track.source, is_replaced) {
                _ if !options.only.as_ref().is_none_or(is_wanted) => Fate::Elsewhere,
                Fate::Graded if track.given.is_some() => Fate::Given,
                fate => fate,
            }
        };
        let lowest = placements().try_fold(first.value, |lowest, track| lowest.min(track.value));
        let value = lowest.unwrap_or(first.value);
        let most_mm = |given: &Uneven| most_mm(*given, value.layout);
        let asked = |track: &Placement| track.given.map(|(given, _)| given);
        let given = placements()
            .filter_map(asked)
            .min_by(|a, b| most_mm(a).total_cmp(&most_mm(b)));
        let fate = match placements().map(fate_of).max().filter(|_| lowest.is_some()) {
            Some(Fate::Graded)
                if given.is_some_and(|given| most_mm(&given) <= value.most().mm()) =>
            {
                Fate::Given
            }
            fate => fate.unwrap_or(Fate::Unwritable),
        };
        let is_heeded = |track: &Placement| fate == Fate::Given && asked(track) == given;
        if placements().any(|track| fate_of(track) == Fate::Given && !is_heeded(track)) {
            let (place, times) = (scenery.locate(first.source.place), group.len());
            let is_left = fate > Fate::Graded;
            warnings.push(message!("grade-one-for-all", place, times, is_left));
        }
        // The next run must come to the same value.
        let lasts = |track: &Placement| track.given.is_none_or(|(_, is_stored)| is_stored);
        Self {
            fate,
            given,
            is_marked: !options.compat && (fate == Fate::Graded || placements().all(lasts)),
            was_marked,
            is_held_in_class: false,
            rough_neighbours: Vec::new(),
            chosen: value,
            value,
            tracks: group,
        }
    }
}
