//! Rides the graded track as the simulator will get it, and lowers the vertical values under
//! which a pantograph would lose the wire.
//!
//! Values come down in rounds until no gap is too wide, and each is then raised again as far as
//! it can go. So no lowered value could be a tenth of a millimetre higher.

use std::collections::{BTreeMap, BTreeSet};

use crate::railway::pantograph::{Gap, Pantograph, Spot, TopSpeed};
use maszyna_track::{End, Network, Result, Snapshot, TrackId};
use rustc_hash::FxHashMap;

use super::ceiling::{AIM_M, OVERSPEED};
use super::value::Tenths;
use super::{Fate, Grading};
use crate::support::console;

/// The widest gap that is let pass. The ride's samples can miss up to the rest of the aim.
const ALLOWED_M: f64 = AIM_M - 0.000_15;
/// For each millimetre of the vertical value, the rail's steeper slopes over about half a frame.
const SLACK_M_A_MM: f64 = 1e-4;
/// Differences below this are rounding.
const NOISE_M: f64 = 1e-7;

/// A vertical value that may be lowered: that of an entry and one of its paths.
pub(super) type Knob = (usize, usize);

/// A gap, and the track that it is on.
#[derive(Clone, Copy)]
pub(super) struct Finding {
    pub(super) track: usize,
    pub(super) gap: Gap,
}

/// What the ride found and did.
#[derive(Default)]
pub(super) struct Ride {
    /// For each lowered value, the gap that first called for it.
    pub(super) causes: BTreeMap<Knob, Finding>,
    /// The widest gap on each track where even rail has one over the aim, widest first.
    pub(super) wire_faults: Vec<(Finding, TopSpeed)>,
    /// The widest gap on each track that is over the aim for a value that is not ours to change.
    pub(super) kept_faults: Vec<Finding>,
    /// The widest of all other gaps.
    pub(super) worst_gap_m: f64,
}

pub(super) fn lower(grading: &mut Grading) -> Result<Ride> {
    let mut rider = Rider::new(grading)?;
    let everywhere: BTreeSet<usize> = rider.tracks.values().copied().collect();
    rider.settle(everywhere.clone())?;
    rider.give_back()?;
    Ok(rider.finish(&everywhere))
}

struct Rider<'a, 'b> {
    grading: &'a mut Grading<'b>,
    network: Network,
    snapshot: Snapshot,
    pantograph: Pantograph,
    /// For each of the grading's tracks, unless the network refused it; and the reverse.
    ids: Vec<Option<TrackId>>,
    tracks: FxHashMap<TrackId, usize>,
    causes: BTreeMap<Knob, Finding>,
}

impl<'a, 'b> Rider<'a, 'b> {
    fn new(grading: &'a mut Grading<'b>) -> Result<Self> {
        let _spinner = console::spinner("Riding");
        let mut network = Network::new(grading.scenery.settings())?;
        let mut ids = Vec::new();
        for index in 0..grading.tracks.len() {
            let added = network.add(grading.desc(&grading.tracks[index]));
            let refusal = added
                .as_ref()
                .err()
                .map(|cause| format!("{} is not ridden: {cause}", grading.describe(index)));
            grading.track_warnings.extend(refusal);
            ids.push(added.ok());
        }
        let tracks: FxHashMap<TrackId, usize> = ids
            .iter()
            .zip(0..)
            .filter_map(|(id, index)| Some(((*id)?, index)))
            .collect();
        let snapshot = network.commit();
        let wires = grading.scenery.wires().iter().map(|wire| wire.ends);
        let pantograph = Pantograph::new(&snapshot, wires, |track, path| {
            OVERSPEED * grading.tracks[tracks[&track.id()]].path_kmh[path]
        })?;
        Ok(Self {
            grading,
            network,
            snapshot,
            pantograph,
            ids,
            tracks,
            causes: BTreeMap::new(),
        })
    }

    /// Lowers values until nothing fails on these tracks, nor on any that the changes reach.
    fn settle(&mut self, mut suspects: BTreeSet<usize>) -> Result<()> {
        let _spinner = console::spinner("Lowering");
        let mut turns: BTreeMap<Knob, i32> = BTreeMap::new();
        while !suspects.is_empty() {
            let mut wanted: BTreeMap<Knob, Tenths> = BTreeMap::new();
            let findings: Vec<Finding> = suspects
                .iter()
                .flat_map(|&track| self.failures(track))
                .collect();
            for finding in &findings {
                let knobs = self.culprits(&finding.gap);
                // The highest value goes first. If that is not enough, the next round sees to it.
                let Some(&knob) = knobs.iter().max_by_key(|&&knob| self.value(knob)) else {
                    continue;
                };
                let lower =
                    self.lowered(knob, &finding.gap, turns.get(&knob).copied().unwrap_or(0));
                wanted
                    .entry(knob)
                    .and_modify(|value| *value = lower.min(*value))
                    .or_insert(lower);
                self.causes.entry(knob).or_insert(*finding);
            }
            if wanted.is_empty() {
                break;
            }
            for &knob in wanted.keys() {
                *turns.entry(knob).or_default() += 1;
            }
            suspects = self.set(wanted)?;
            suspects.extend(findings.iter().map(|finding| finding.track));
        }
        Ok(())
    }

    /// Raises each lowered value as far as nothing fails, until none can rise.
    fn give_back(&mut self) -> Result<()> {
        let mut waiting: BTreeSet<Knob> = self.causes.keys().copied().collect();
        let bar = console::progress("Raising", waiting.len());
        while let Some(knob) = waiting.pop_first() {
            // Rail that is higher here can leave room for its neighbours too.
            let entries = self
                .raise(knob)?
                .into_iter()
                .map(|track| self.grading.tracks[track].entry);
            let others = entries.flat_map(|entry| [(entry, 0), (entry, 1)]);
            waiting
                .extend(others.filter(|other| *other != knob && self.causes.contains_key(other)));
            bar.set_position((self.causes.len() - waiting.len()) as u64);
        }
        Ok(())
    }

    /// Raises one value as far as nothing fails, and returns the tracks that this has reached.
    fn raise(&mut self, knob: Knob) -> Result<BTreeSet<usize>> {
        let (start, chosen) = (
            self.value(knob),
            self.grading.entries[knob.0].chosen.up[knob.1],
        );
        let (mut passes, mut fails) = (start.0, chosen.0 + 1);
        let mut changed = BTreeSet::new();
        // Most cannot rise at all, and most of the others need not have come down.
        let mut first_tries = [start.0 + 1, chosen.0].into_iter();
        while fails - passes > 1 {
            let next = first_tries.next().unwrap_or(passes.midpoint(fails));
            let reached = self.set([(knob, Tenths(next))])?;
            if reached
                .iter()
                .all(|&track| self.failures(track).next().is_none())
            {
                passes = next;
                changed.extend(reached);
            } else {
                fails = next;
                self.set([(knob, Tenths(passes))])?;
            }
        }
        Ok(changed)
    }

    /// The gaps on a track that are too wide, and that lowering can mend.
    fn failures(&self, track: usize) -> impl Iterator<Item = Finding> {
        let gaps = self.gaps(track, ALLOWED_M).into_iter();
        let failures =
            gaps.filter(|gap| self.excess_m(gap) > NOISE_M && !self.culprits(gap).is_empty());
        failures.map(move |gap| Finding { track, gap })
    }

    fn gaps(&self, track: usize, over_m: f64) -> Vec<Gap> {
        self.ids[track].map_or_else(Vec::new, |id| self.pantograph.gaps(id, over_m))
    }

    /// By how much a gap is too wide: over the aim, and over what even rail gives there.
    fn excess_m(&self, gap: &Gap) -> f64 {
        let slack_m = self.slack_m(gap, gap.opens) + self.slack_m(gap, gap.widest);
        gap.gap_m - (gap.even_gap_m - slack_m).max(ALLOWED_M)
    }

    /// A fault of the wire starts and ends abruptly, between two of the simulator's frames. This
    /// is how much the rail's lift at one of those ends may then differ from the ride's.
    fn slack_m(&self, gap: &Gap, spot: Spot) -> f64 {
        let path = self
            .snapshot
            .track(spot.track)
            .and_then(|track| track.path(spot.path));
        match path {
            Ok(path) if gap.even_gap_m > ALLOWED_M => {
                SLACK_M_A_MM * f64::from(path.amounts_at(spot.s_m).up_mm)
            }
            _ => 0.0,
        }
    }

    /// Where unevenness widens a gap, and by how much. It adds just the rail's lift where the gap
    /// opens, less that where it is widest.
    fn additions_m(&self, gap: &Gap) -> impl Iterator<Item = (Spot, f64)> {
        let ends = [(gap.opens, 1.0), (gap.widest, -1.0)];
        let ends = ends.map(|(spot, sign)| (spot, sign * spot.lift_m + self.slack_m(gap, spot)));
        ends.into_iter().filter(|&(_, adds_m)| adds_m > 0.0)
    }

    /// The values whose lowering would narrow a gap; none if kept values alone make it too wide.
    fn culprits(&self, gap: &Gap) -> Vec<Knob> {
        let (mut knobs, mut ours_m, mut is_shared) = (Vec::new(), 0.0, false);
        for (spot, adds_m) in self.additions_m(gap) {
            let here = self.knobs_at(spot);
            is_shared |= here.is_empty();
            ours_m += if here.is_empty() { 0.0 } else { adds_m };
            knobs.extend(here);
        }
        if is_shared && ours_m < self.excess_m(gap) {
            knobs.clear();
        }
        knobs
    }

    /// The value that would just mend a gap if it alone made all the unevenness in it. One that
    /// has been `turned` down before counts for less than that, and comes down faster.
    fn lowered(&self, knob: Knob, gap: &Gap, turned: i32) -> Tenths {
        let Tenths(value) = self.value(knob);
        let added_m: f64 = self.additions_m(gap).map(|(_, adds_m)| adds_m).sum();
        let share = self.excess_m(gap) / added_m * f64::from(turned.max(1).pow(2));
        let lower = (f64::from(value) * (1.0 - share)) as u16;
        // Zero is the last resort: it flattens the switches that the track touches, and shifts the
        // joints of its whole run.
        Tenths(lower.max(1).min(value - 1))
    }

    /// The values above zero that set the unevenness at a spot: its track's, and that of a switch
    /// close by which imposes a higher one.
    fn knobs_at(&self, spot: Spot) -> Vec<Knob> {
        let entry_of = |id: TrackId| self.grading.tracks[self.tracks[&id]].entry;
        let mut knobs = vec![(entry_of(spot.track), spot.path)];
        if let Ok(track) = self.snapshot.track(spot.track)
            && let [path] = track.paths()
        {
            let distances_m = [spot.s_m, path.length_m() - spot.s_m];
            for ((end, distance_m), values) in [End::P1, End::P2]
                .into_iter()
                .zip(distances_m)
                .zip(path.ends())
            {
                let imposes = distance_m < maszyna_track::Uneven::FADE_M
                    && values.amounts.up_mm > path.amounts().up_mm;
                let link = track.link(end).filter(|_| imposes);
                knobs.extend(link.map(|link| (entry_of(link.to.track), link.to.end.path())));
            }
        }
        knobs.retain(|&knob| {
            self.grading.entries[knob.0].fate == Fate::Graded && self.value(knob) > Tenths(0)
        });
        knobs
    }

    fn value(&self, (entry, path): Knob) -> Tenths {
        self.grading.entries[entry].value.up[path]
    }

    /// Changes values, and returns the tracks whose gaps may differ.
    fn set(&mut self, values: impl IntoIterator<Item = (Knob, Tenths)>) -> Result<BTreeSet<usize>> {
        for ((entry, path), value) in values {
            self.grading.entries[entry].value.up[path] = value;
            for &track in &self.grading.entries[entry].tracks {
                if let Some(id) = self.ids[track] {
                    self.network
                        .update(id, self.grading.desc(&self.grading.tracks[track]))?;
                }
            }
        }
        self.snapshot = self.network.commit();
        let reached = self.pantograph.update(&self.snapshot)?;
        Ok(reached.iter().map(|id| self.tracks[id]).collect())
    }

    fn finish(mut self, tracks: &BTreeSet<usize>) -> Ride {
        let mut ride = Ride::default();
        for (&track, id) in tracks
            .iter()
            .filter_map(|track| Some((track, self.ids[*track]?)))
        {
            let gaps = self.gaps(track, 0.0);
            let widest = |width_m: fn(&Gap) -> f64, counts: fn(&Gap) -> bool| {
                let gap = gaps
                    .iter()
                    .copied()
                    .filter(counts)
                    .max_by(|a, b| width_m(a).total_cmp(&width_m(b)));
                gap.map(|gap| Finding { track, gap })
            };
            let wire_fault = widest(|gap| gap.even_gap_m, |gap| gap.even_gap_m > AIM_M);
            ride.wire_faults.extend(wire_fault.map(|finding| {
                (
                    finding,
                    self.pantograph.top_speed(id, Pantograph::TRIP_GAP_M),
                )
            }));
            ride.kept_faults.extend(widest(
                |gap| gap.gap_m,
                |gap| gap.gap_m > AIM_M.max(gap.even_gap_m + NOISE_M),
            ));
            let other = widest(
                |gap| gap.gap_m,
                |gap| gap.gap_m.max(gap.even_gap_m) <= AIM_M,
            );
            ride.worst_gap_m = other
                .map_or(0.0, |other| other.gap.gap_m)
                .max(ride.worst_gap_m);
        }
        ride.wire_faults
            .sort_by(|a, b| b.0.gap.even_gap_m.total_cmp(&a.0.gap.even_gap_m));
        let entries = &self.grading.entries;
        self.causes.retain(|&(entry, path), _| {
            entries[entry].value.up[path] < entries[entry].chosen.up[path]
        });
        ride.causes = self.causes;
        ride
    }
}
