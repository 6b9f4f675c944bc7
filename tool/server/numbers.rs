//! A number for each track, which it keeps from save to save.
//!
//! An entry's index changes with every edit before it, so the page names tracks only by these: in
//! its selection, its tried values, its switches and its vehicle. No number is ever given to another
//! track, and a track that was gone gets its own back.

use std::cmp::Reverse;
use std::hash::{BuildHasher, Hash};
use std::sync::Arc;

use glam::{DVec2, Vec3Swizzles};
use maszyna_track::Scenery;
use maszyna_track::scenery::TrackEntry;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::reply::malformed;
use crate::railway::way::is_railway;
use crate::support::failure::Outcome;

/// How far each end of a track may move in one save, if no name tells that it is the same track.
const MOVED_M: f64 = 2.0;

#[derive(Default)]
pub(super) struct Numbers {
    /// By the index of the entry.
    pub(super) of_entries: Vec<usize>,
    /// By their numbers, all the tracks that any reading had.
    known: Vec<Known>,
}

#[derive(Clone)]
struct Known {
    traits: Traits,
    /// The index that it had last, and how many readings ago that was.
    index: usize,
    age: u64,
}

#[derive(Clone)]
struct Traits {
    is_railway: bool,
    name: Arc<str>,
    ends: [DVec2; 2],
    /// A hash of the entry, which tells apart duplicates that differ in anything.
    text: u64,
}

impl Traits {
    fn of(scenery: &Scenery, entry: &TrackEntry) -> Self {
        let path = &entry.desc.paths[0];
        Self {
            is_railway: is_railway(entry.desc.kind),
            name: entry.name.clone(),
            ends: [path.start.xz(), path.end.xz()],
            text: FxBuildHasher.hash_one(&scenery.file(entry.place).text()[entry.place.span()]),
        }
    }

    /// Its ends to a centimetre, whichever way it is entered.
    fn place(&self) -> [[i64; 2]; 2] {
        let [a, b] = (self.ends).map(|end| whole(end * 100.0));
        [a.min(b), a.max(b)]
    }

    fn cell(&self) -> [i64; 2] {
        let middle = self.ends[0].midpoint(self.ends[1]);
        whole(middle / MOVED_M)
    }

    /// `None` if it is too far. A track that is gone must not pass for the short one next to it.
    fn moved_m(&self, now: &Self) -> Option<f64> {
        let ([a, b], [c, d]) = (self.ends, now.ends);
        let furthest_m = |c, d| a.distance(c).max(b.distance(d));
        let moved_m = furthest_m(c, d).min(furthest_m(d, c));
        let is_near = moved_m <= MOVED_M.min(a.distance(b) / 2.0);
        (is_near && self.is_railway == now.is_railway).then_some(moved_m)
    }
}

fn whole(point: DVec2) -> [i64; 2] {
    point.round().to_array().map(|value| value as i64)
}

impl Numbers {
    /// Those of the next reading. A place counts for more than a name, as names are given twice.
    pub(super) fn after(&self, scenery: &Scenery) -> Self {
        let entries = scenery.tracks().iter();
        let now = Vec::from_iter(entries.map(|entry| Traits::of(scenery, entry)));
        let mut pairs = Pairs::new(&self.known, &now);
        pairs.by(|track| Some((track.place(), &track.name, track.text)));
        pairs.by(|track| Some((track.place(), &track.name)));
        pairs.by(|track| Some(track.place()));
        pairs.by_nearness(|then, now| then.name == now.name);
        pairs.by(|track| Some(&track.name).filter(|name| !name.is_empty()));
        pairs.by_nearness(|_, _| true);

        let mut known = self.known.clone();
        known.iter_mut().for_each(|track| track.age += 1);
        let number = |(index, (number, traits)): (usize, (Option<usize>, Traits))| {
            let age = 0;
            let track = Known { traits, index, age };
            match number {
                Some(number) => known[number] = track,
                None => known.push(track),
            }
            number.unwrap_or(known.len() - 1)
        };
        let numbered = pairs.numbers.into_iter().zip(now).enumerate();
        let of_entries = numbered.map(number).collect();
        Self { of_entries, known }
    }

    /// The index of a track's entry, or `None` while the scenery lacks it.
    pub(super) fn index(&self, number: usize) -> Outcome<Option<usize>> {
        let track = self.known.get(number);
        let track = track.ok_or_else(|| malformed(format!("there is no track {number}")))?;
        Ok((track.age == 0).then_some(track.index))
    }
}

/// Pairs known tracks with entries. Each step takes only those that the steps before have left.
struct Pairs<'a> {
    known: &'a [Known],
    now: &'a [Traits],
    /// For each entry.
    numbers: Vec<Option<usize>>,
    /// They are taken from the end: the latest seen, in the order of their entries.
    free: Vec<usize>,
}

impl<'a> Pairs<'a> {
    fn new(known: &'a [Known], now: &'a [Traits]) -> Self {
        let mut free = Vec::from_iter(0..known.len());
        free.sort_by_key(|&number| Reverse((known[number].age, known[number].index)));
        let numbers = vec![None; now.len()];
        Self {
            known,
            now,
            numbers,
            free,
        }
    }

    fn by<K: Hash + Eq>(&mut self, key: impl Fn(&'a Traits) -> Option<K>) {
        let key = |track: &'a Traits| Some((track.is_railway, key(track)?));
        self.step(key, |groups, now| groups.get_mut(&key(now))?.pop());
    }

    fn by_nearness(&mut self, fits: impl Fn(&Traits, &Traits) -> bool) {
        let known = self.known;
        let nearest = |cells: &mut FxHashMap<_, Vec<usize>>, now: &Traits| {
            let [x, z] = now.cell();
            let around = (0..9).map(|i| Some([x + i % 3 - 1, z + i / 3 - 1]));
            let near = around.filter_map(|cell| cells.get(&cell)).flatten().rev();
            let near = near.filter(|&&number| fits(&known[number].traits, now));
            let near =
                near.filter_map(|&number| Some((known[number].traits.moved_m(now)?, number)));
            let (_, number) = near.min_by(|a, b| a.0.total_cmp(&b.0))?;
            let cell = cells.get_mut(&Some(known[number].traits.cell()))?;
            cell.retain(|&other| other != number);
            Some(number)
        };
        self.step(|track| Some(track.cell()), nearest);
    }

    /// Groups the free tracks, and lets each entry without a number take one out.
    fn step<K: Hash + Eq>(
        &mut self,
        key: impl Fn(&'a Traits) -> Option<K>,
        take: impl Fn(&mut FxHashMap<Option<K>, Vec<usize>>, &'a Traits) -> Option<usize>,
    ) {
        let mut groups = FxHashMap::<_, Vec<_>>::default();
        for &number in &self.free {
            if let key @ Some(_) = key(&self.known[number].traits) {
                groups.entry(key).or_default().push(number);
            }
        }
        if groups.is_empty() {
            return;
        }
        let mut is_taken = vec![false; self.known.len()];
        for (number, now) in self.numbers.iter_mut().zip(self.now) {
            *number = number.or_else(|| take(&mut groups, now));
            number.iter().for_each(|&number| is_taken[number] = true);
        }
        self.free.retain(|&number| !is_taken[number]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::server::samples::{scenery, straight};

    fn track(name: &str, from_m: f64, attributes: &str) -> String {
        straight([from_m, from_m + 100.0], attributes).replace("none", name)
    }

    /// The numbers of the last of several readings.
    fn last(readings: &[&[&str]]) -> Vec<usize> {
        let after = |numbers: Numbers, texts: &&[&str]| numbers.after(&scenery(&texts.concat()));
        readings.iter().fold(Numbers::default(), after).of_entries
    }

    #[test]
    fn a_track_keeps_its_number_when_it_is_renamed_moved_or_turned_round() {
        let [a, b] = [track("a", 0.0, ""), track("a", 500.0, "")];
        let (c, unnamed) = (track("c", 100.0, ""), track("none", 200.0, ""));
        let after = |texts: &[&str]| last(&[&[&a, &b, &c, &unnamed], texts]);
        assert_eq!(after(&[&b, &track("renamed", 0.0, "")]), [1, 0]);
        assert_eq!(
            after(&[&track("c", 0.0, ""), &track("a", 100.0, "")]),
            [0, 2]
        );
        assert_eq!(
            after(&[&track("a", 501.0, ""), &track("a", 1.0, "")]),
            [1, 0]
        );
        assert_eq!(after(&[&track("c", 900.0, "uneven 5")]), [2]);
        assert_eq!(after(&[&straight([300.0, 201.5], "")]), [3]);
        assert_eq!(after(&[&straight([203.0, 303.0], ""), &b]), [4, 1]);
    }

    #[test]
    fn duplicates_keep_their_numbers_by_their_texts_and_else_by_their_order() {
        let [a, other] = ["", "uneven 5"].map(|attributes| track("a", 0.0, attributes));
        assert_eq!(last(&[&[&a, &other], &[&other]]), [1]);
        assert_eq!(last(&[&[&a, &a], &[&a], &[], &[&a, &a]]), [0, 1]);
    }

    #[test]
    fn whatever_is_cut_away_and_shuffled_every_track_comes_back_as_itself() {
        let names = ["none", "twice", "twice", "none", "once"];
        let entry = |i: usize| track(names[i % 5], 100.0 * i as f64, "");
        let (mut order, mut seed) = (Vec::from_iter(0..20), 1_usize);
        let mut numbers = Numbers::default();
        for round in 0..50 {
            seed = seed * 75 % 65_537;
            let kept = &order[..if round == 0 { 20 } else { seed % 21 }];
            numbers = numbers.after(&scenery(&String::from_iter(
                kept.iter().copied().map(entry),
            )));
            assert_eq!(numbers.of_entries, kept);
            for number in 0..20 {
                let index = kept.iter().position(|&other| other == number);
                assert_eq!(numbers.index(number).ok(), Some(index));
            }
            order.swap(seed % 20, seed / 20 % 20);
        }
    }
}
