//! Runs the recording car over the graded track, and lowers the values that it finds too rough.
//!
//! A value within the limit can still measure over it, where the waves happen to add up.

use std::collections::BTreeMap;

use maszyna_track::{TrackId, Uneven};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::bench::Bench;
use super::entry::Fate;
use super::value::{LOWEST, most_mm};
use crate::measure::Car;
use crate::railway::line::Line;
use crate::railway::speeds::Speeds;
use crate::support::failure::Outcome;

/// A value is brought this far under its limit. The samples of a route may fall on higher places.
const AIM: f64 = 0.98;
/// A chord reaches so far, and then there is the fade from one value to the next.
const REACH_M: f64 = 5.0 + Uneven::FADE_M;

/// Goes on until no track that is graded at a gain of 1 or less is beyond the classes or allows no
/// speed. Returns whether any value has come down.
pub(super) fn hold(bench: &mut Bench, speeds: &Speeds) -> Outcome<bool> {
    let mut turns: BTreeMap<usize, i32> = BTreeMap::new();
    let mut first_values = BTreeMap::new();
    let mut suspects = FxHashSet::default();
    loop {
        let Measured {
            mut factors,
            rough,
            in_vain,
        } = measure(bench, speeds, &suspects)?;
        suspects = rough;
        bench.measured = Some(bench.world.snapshot.clone());
        if factors.is_empty() && in_vain.is_empty() {
            return Ok(!turns.is_empty());
        }
        for (&index, &neighbour) in &in_vain {
            let entry = &mut bench.grading.entries[index];
            entry.rough_neighbours.push(neighbour);
            if let Some(values) = first_values.remove(&index) {
                (entry.chosen, entry.value, entry.is_held_in_class) = values;
                turns.insert(index, 0);
                factors.remove(&index);
            }
        }
        for (&index, factor) in &factors {
            // One that has come down before counts for less at that place, and comes down faster.
            let turn = turns.entry(index).or_default();
            *turn += 1;
            let (entry, factor) = (&mut bench.grading.entries[index], factor.powi(*turn));
            let values = (entry.chosen, entry.value, entry.is_held_in_class);
            first_values.entry(index).or_insert(values);
            (entry.chosen, entry.value) =
                (entry.chosen.lowered(factor), entry.value.lowered(factor));
            entry.is_held_in_class = true;
        }
        bench.commit(factors.into_keys().chain(in_vain.into_keys()))?;
    }
}

#[derive(Default)]
struct Measured {
    /// By how much to lower which entries.
    factors: BTreeMap<usize, f64>,
    /// The tracks that call for it.
    rough: FxHashSet<TrackId>,
    /// The entries that were lowered all the way in vain, with the track that is the cause.
    in_vain: BTreeMap<usize, usize>,
}

/// Of the tracks that were measured before, only the `suspects` and those that have changed are
/// measured again.
fn measure(bench: &Bench, speeds: &Speeds, suspects: &FxHashSet<TrackId>) -> Outcome<Measured> {
    let (world, grading) = (&bench.world, &bench.grading);
    let graded = |id| {
        let track = &grading.tracks[bench.track(id)?];
        (grading.entries[track.entry].fate == Fate::Graded).then_some(track)
    };
    let mut found = Measured::default();
    let changed = bench.measured.as_ref().map(|measured| {
        let changed = world.snapshot.differences(measured);
        FxHashSet::from_iter(changed.filter_map(|[_, new]| Some(new?.id())))
    });
    let is_new = |id| {
        changed
            .as_ref()
            .is_none_or(|changed| changed.contains(&id) || suspects.contains(&id))
    };
    let (car, lines) = (Car::new(world, true)?, Line::all(world, speeds));
    let excesses: Vec<_> = lines
        .par_iter()
        .map(|line| car.excesses(line, is_new))
        .collect();
    for (line, excesses) in lines.iter().zip(excesses) {
        for excess in excesses {
            let way = line.legs[excess.leg].way;
            if graded(way.track).is_none_or(|track| track.gain > 1.0) {
                continue;
            }
            // The roughest of the graded tracks that the place feels. Others may be for a lower speed.
            let [first, last] = [-REACH_M, REACH_M].map(|m| line.leg_at(excess.at_m + m));
            let [start, end] = line.ends();
            let beyond = [
                (excess.at_m, start.way.reversed()),
                (line.length_m - excess.at_m, end.way),
            ];
            let beyond = beyond.into_iter().filter(|&(m, _)| m < REACH_M);
            let beyond = beyond.filter_map(|(_, way)| way.straight_on(&world.snapshot));
            let near = line.legs[first..=last]
                .iter()
                .map(|leg| leg.way)
                .chain(beyond);
            let near: Vec<usize> = near.filter_map(|way| bench.track(way.track)).collect();
            let entry_of = |&track: &usize| grading.tracks[track].entry;
            let (ours, others): (Vec<usize>, Vec<usize>) = near
                .iter()
                .partition(|track| grading.entries[entry_of(track)].fate == Fate::Graded);
            let set_mm = |&track: &usize| {
                let track = &grading.tracks[track];
                most_mm(grading.uneven(track), track.value.layout).to_bits()
            };
            let neighbour = others.into_iter().max_by_key(set_mm);
            let entries = ours.iter().map(entry_of).filter(|&entry| {
                neighbour
                    .is_none_or(|track| !grading.entries[entry].rough_neighbours.contains(&track))
            });
            let most = |&entry: &usize| grading.entries[entry].value.most();
            let roughest = entries.clone().max_by_key(most);
            if let Some(entry) = roughest.filter(|entry| most(entry) > LOWEST) {
                let factor: &mut f64 = found.factors.entry(entry).or_insert(AIM);
                *factor = factor.min(AIM / excess.share);
                found.rough.insert(way.track);
            } else if let Some(neighbour) = neighbour {
                found
                    .in_vain
                    .extend(entries.map(|entry| (entry, neighbour)));
            }
        }
    }
    Ok(found)
}
