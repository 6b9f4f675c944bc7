//! Runs the recording car over the graded track, and lowers the values that it finds too rough.
//!
//! A value within the limit can still measure over it, where the waves happen to add up.

use std::collections::BTreeMap;

use maszyna_track::{TrackId, Uneven};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::bench::Bench;
use super::entry::Fate;
use super::value::LOWEST;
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
    let mut suspects = FxHashSet::default();
    loop {
        let (factors, rough) = factors(bench, speeds, &suspects)?;
        suspects = rough;
        bench.measured = Some(bench.world.snapshot.clone());
        if factors.is_empty() {
            return Ok(!turns.is_empty());
        }
        for (&index, factor) in &factors {
            // One that has come down before counts for less at that place, and comes down faster.
            let turn = turns.entry(index).or_default();
            *turn += 1;
            let (entry, factor) = (&mut bench.grading.entries[index], factor.powi(*turn));
            (entry.chosen, entry.value) =
                (entry.chosen.lowered(factor), entry.value.lowered(factor));
            entry.is_held_in_class = true;
        }
        bench.commit(factors.into_keys())?;
    }
}

/// By how much to lower which entries, and for which tracks. Of the tracks that were measured before,
/// only the `suspects` and those that have changed are measured again.
fn factors(
    bench: &Bench,
    speeds: &Speeds,
    suspects: &FxHashSet<TrackId>,
) -> Outcome<(BTreeMap<usize, f64>, FxHashSet<TrackId>)> {
    let (world, grading) = (&bench.world, &bench.grading);
    let graded = |id| {
        let track = &grading.tracks[bench.track(id)?];
        (grading.entries[track.entry].fate == Fate::Graded).then_some(track)
    };
    let (mut factors, mut rough) = (BTreeMap::new(), FxHashSet::default());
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
            let entries = near.filter_map(|way| Some(graded(way.track)?.entry));
            let most = |&entry: &usize| grading.entries[entry].value.most();
            if let Some(entry) = entries
                .filter(|entry| most(entry) > LOWEST)
                .max_by_key(most)
            {
                let factor: &mut f64 = factors.entry(entry).or_insert(AIM);
                rough.insert(way.track);
                *factor = factor.min(AIM / excess.share);
            }
        }
    }
    Ok((factors, rough))
}
