//! Rides the graded track as the simulator will get it, and lowers the vertical values under
//! which a pantograph would lose the wire.
//!
//! A fast train must keep its gap within the aim. Where it cannot even on flat rail, the wire is at
//! fault and no value would help; there the track is lowered only so far that a train at the line's
//! speed fares no worse than on flat rail.
//!
//! Values come down in rounds until nothing fails, and each is then raised again as far as it can
//! go. So no lowered value could be a tenth of a millimetre higher.

use std::collections::{BTreeMap, BTreeSet};

use maszyna_track::{End, Uneven};

use super::bench::Bench;
use super::ceiling::{AIM_M, OVERSPEED};
use super::entry::Fate;
use super::grading::Grading;
use super::in_class;
use super::value::{LOWEST, Tenths};
use crate::railway::flaws::has_all_names;
use crate::railway::pantograph::{Gap, Loss, OPEN_GAP_M, Pantograph, Spot, Wires};
use crate::railway::speeds::Speeds;
use crate::railway::world::World;
use crate::support::failure::Outcome;

/// The widest gap that is let pass. The ride's samples can miss up to the rest of the aim.
const ALLOWED_M: f64 = AIM_M - 0.000_15;
/// Differences below this are rounding.
const NOISE_M: f64 = 1e-7;

/// A vertical value that may be lowered: that of an entry and one of its paths.
type Knob = (usize, usize);

/// A gap, and which of the grading's tracks it is on.
#[derive(Clone, Copy)]
pub(crate) struct TrackGap {
    pub(crate) track: usize,
    pub(crate) gap: Gap,
}

pub(crate) struct WireFault {
    /// Which of the grading's tracks it is on.
    pub(crate) track: usize,
    pub(crate) span: usize,
    pub(crate) loss: Loss,
    /// The highest speed at which it cuts no current on even rail, up to the one ridden.
    pub(crate) top_kmh: f64,
}

/// What the ride found and did.
#[derive(Default)]
pub(crate) struct Lowering {
    /// For each lowered value, the gap that first called for it.
    pub(crate) causes: BTreeMap<Knob, TrackGap>,
    /// For each span that opens a gap over the aim on even rail too, the widest; the widest first.
    pub(crate) wire_faults: Vec<WireFault>,
    /// The widest gap on each track that is over the aim for a value that is not ours to change.
    pub(crate) kept_faults: Vec<TrackGap>,
    /// The widest of all other gaps.
    pub(super) worst_gap_m: f64,
}

pub(super) fn lower(
    grading: &mut Grading,
    world: &World,
    speeds: &Speeds,
    wires: &Wires,
) -> Outcome<Lowering> {
    let mut bench = Bench::new(grading, world)?;
    in_class::hold(&mut bench, speeds)?;
    let at_speed = Pantograph::new(&bench.world, speeds, wires)?;
    let mut rider = Rider {
        fast: at_speed.clone().faster(OVERSPEED),
        at_speed,
        is_wire_assumed: !has_all_names(world.scenery),
        bench,
        causes: BTreeMap::new(),
    };
    rider.settle()?;
    rider.give_back()?;
    // A lower value beside a higher one can make a chord read more.
    while !rider.causes.is_empty() && in_class::hold(&mut rider.bench, speeds)? {
        rider.set(BTreeMap::new())?;
        rider.settle()?;
    }
    rider.finish(wires)
}

/// A gap that lowering must mend.
struct Failure {
    at: TrackGap,
    /// The values whose lowering would narrow it.
    knobs: Vec<Knob>,
    /// The share by which one of them would have to fall, if it made all the unevenness there.
    share: f64,
}

struct Rider<'a, 'b, 'c> {
    bench: Bench<'a, 'b, 'c>,
    /// The ride that `check` takes, and a faster one.
    at_speed: Pantograph,
    fast: Pantograph,
    /// Whether track without a wire may have one in a missing include.
    is_wire_assumed: bool,
    causes: BTreeMap<Knob, TrackGap>,
}

impl Rider<'_, '_, '_> {
    /// Lowers values until nothing fails.
    fn settle(&mut self) -> Outcome<()> {
        let mut suspects: BTreeSet<usize> = (0..self.bench.grading.tracks.len()).collect();
        let mut turns: BTreeMap<Knob, u32> = BTreeMap::new();
        loop {
            let mut wanted: BTreeMap<Knob, Tenths> = BTreeMap::new();
            let failures = suspects.iter().flat_map(|&track| self.failures(track));
            let failures: Vec<Failure> = failures.collect();
            for failure in &failures {
                // The highest value goes first. If that is not enough, the next round sees to it.
                let Some(&knob) = failure.knobs.iter().max_by_key(|&&knob| self.value(knob)) else {
                    continue;
                };
                // One that has been turned down before counts for less, and comes down faster.
                let share = failure.share * f64::from(turns.get(&knob).map_or(1, |n| n.pow(2)));
                let Tenths(value) = self.value(knob);
                let lower = Tenths(((f64::from(value) * (1.0 - share)) as u16).min(value - 1));
                let wanted = wanted.entry(knob).or_insert(Tenths(value));
                *wanted = lower.max(LOWEST).min(*wanted);
                self.causes.entry(knob).or_insert(failure.at);
            }
            if wanted.is_empty() {
                return Ok(());
            }
            for &knob in wanted.keys() {
                *turns.entry(knob).or_default() += 1;
            }
            suspects = self.set(wanted)?;
            suspects.extend(failures.iter().map(|failure| failure.at.track));
        }
    }

    /// Raises each lowered value as far as nothing fails, until none can rise.
    fn give_back(&mut self) -> Outcome<()> {
        let mut waiting: BTreeSet<Knob> = self.causes.keys().copied().collect();
        while let Some(knob) = waiting.pop_first() {
            // Rail that is higher here can leave room for its neighbours too.
            let reached = self.raise(knob)?.into_iter();
            let entries = reached.map(|track| self.bench.grading.tracks[track].entry);
            let others = entries.flat_map(|entry| [(entry, 0), (entry, 1)]);
            waiting
                .extend(others.filter(|other| *other != knob && self.causes.contains_key(other)));
        }
        Ok(())
    }

    /// Raises one value as far as nothing fails, and returns the tracks that this has reached.
    fn raise(&mut self, knob: Knob) -> Outcome<BTreeSet<usize>> {
        let (start, chosen) = (
            self.value(knob),
            self.bench.grading.entries[knob.0].chosen.up[knob.1],
        );
        let (mut passes, mut fails) = (start.0, chosen.0 + 1);
        let mut changed = BTreeSet::new();
        // Most cannot rise at all, and most of the others need not have come down.
        let mut first_tries = [start.0 + 1, chosen.0].into_iter();
        while fails - passes > 1 {
            let next = first_tries.next().unwrap_or(passes.midpoint(fails));
            let reached = self.set([(knob, Tenths(next))].into())?;
            if reached.iter().all(|&track| self.failures(track).is_empty()) {
                passes = next;
                changed.extend(reached);
            } else {
                fails = next;
                self.set([(knob, Tenths(passes))].into())?;
            }
        }
        Ok(changed)
    }

    fn failures(&self, track: usize) -> Vec<Failure> {
        let Some(id) = self.bench.id(track) else {
            return Vec::new();
        };
        let fast = self
            .fast
            .gaps(id, ALLOWED_M, self.is_wire_assumed)
            .into_iter();
        let (of_wire, of_rail): (Vec<Gap>, Vec<Gap>) =
            fast.partition(|gap| gap.even.gap_m > ALLOWED_M);
        let too_wide = of_rail
            .into_iter()
            .filter_map(|gap| self.too_wide(TrackGap { track, gap }));
        let slower =
            (!of_wire.is_empty()).then(|| self.at_speed.gaps(id, OPEN_GAP_M, self.is_wire_assumed));
        let worsened = slower
            .into_iter()
            .flatten()
            .filter_map(|gap| self.worsened(TrackGap { track, gap }));
        too_wide
            .chain(worsened)
            .filter(|failure| !failure.knobs.is_empty())
            .collect()
    }

    /// Unevenness adds to a gap just the rail's lift where it opens, less that where it is widest.
    /// `None` if kept values alone make it too wide.
    fn too_wide(&self, at: TrackGap) -> Option<Failure> {
        let Gap {
            opens,
            widest,
            gap_m,
            ..
        } = at.gap;
        let excess_m = gap_m - ALLOWED_M;
        let (mut knobs, mut ours_m, mut kept_m) = (Vec::new(), 0.0, 0.0);
        for (spot, adds_m) in [(opens, opens.lift_m), (widest, -widest.lift_m)] {
            if adds_m > 0.0 {
                let here = self.graded_at(spot);
                *(if here.is_empty() {
                    &mut kept_m
                } else {
                    &mut ours_m
                }) += adds_m;
                knobs.extend(here);
            }
        }
        knobs.retain(|&knob| self.value(knob) > LOWEST);
        let share = excess_m / (ours_m + kept_m);
        (excess_m > NOISE_M && (kept_m == 0.0 || ours_m >= excess_m)).then_some(Failure {
            at,
            knobs,
            share,
        })
    }

    /// A gap under a faulty wire that does a train more harm than it would on even rail.
    fn worsened(&self, at: TrackGap) -> Option<Failure> {
        let Gap {
            opens,
            widest,
            closes,
            ..
        } = at.gap;
        let spots = [opens, widest, closes];
        let is_kept = |&spot: &Spot| spot.lift_m != 0.0 && self.graded_at(spot).is_empty();
        let is_worse = at.gap.real.verdict() > at.gap.even.verdict();
        (is_worse && !spots.iter().any(is_kept)).then(|| {
            let knobs = spots.into_iter().flat_map(|spot| self.graded_at(spot));
            let knobs = knobs.filter(|&knob| self.value(knob) > LOWEST).collect();
            Failure {
                at,
                knobs,
                share: 0.1,
            }
        })
    }

    /// The graded values that set the unevenness at a spot: its track's, and that of a switch close
    /// by which imposes a higher one.
    fn graded_at(&self, spot: Spot) -> Vec<Knob> {
        let mut paths = vec![(spot.way.track, spot.way.path)];
        if let Ok(track) = self.bench.world.snapshot.track(spot.way.track)
            && let [path] = track.paths()
        {
            let distances_m = [spot.s_m, path.length_m() - spot.s_m];
            let ends = [End::P1, End::P2].into_iter().zip(distances_m);
            for ((end, distance_m), values) in ends.zip(path.ends()) {
                let imposes =
                    distance_m < Uneven::FADE_M && values.amounts.up_mm > path.amounts().up_mm;
                let link = track.link(end).filter(|_| imposes);
                paths.extend(link.map(|link| (link.to.track, link.to.end.path())));
            }
        }
        let grading = &self.bench.grading;
        let knob = |(id, path)| Some((grading.tracks[self.bench.track(id)?].entry, path));
        let knobs = paths.into_iter().filter_map(knob);
        knobs
            .filter(|&(entry, _)| grading.entries[entry].fate == Fate::Graded)
            .collect()
    }

    fn value(&self, (entry, path): Knob) -> Tenths {
        self.bench.grading.entries[entry].value.up[path]
    }

    /// Changes values, and returns the tracks whose gaps may differ.
    fn set(&mut self, values: BTreeMap<Knob, Tenths>) -> Outcome<BTreeSet<usize>> {
        for (&(entry, path), &value) in &values {
            self.bench.grading.entries[entry].value.up[path] = value;
        }
        self.bench.commit(values.keys().map(|&(entry, _)| entry))?;
        let snapshot = &self.bench.world.snapshot;
        let reached = [self.fast.update(snapshot), self.at_speed.update(snapshot)];
        Ok(reached
            .iter()
            .flatten()
            .filter_map(|&id| self.bench.track(id))
            .collect())
    }

    fn finish(mut self, wires: &Wires) -> Outcome<Lowering> {
        let mut lowering = Lowering::default();
        let tracks = 0..self.bench.grading.tracks.len();
        for (track, id) in tracks.filter_map(|track| Some((track, self.bench.id(track)?))) {
            let mut gaps = self.fast.gaps(id, 0.0, self.is_wire_assumed);
            gaps.retain(|gap| gap.even.gap_m <= ALLOWED_M);
            gaps.sort_by(|a, b| b.gap_m.total_cmp(&a.gap_m));
            let kept = gaps.first().filter(|gap| gap.gap_m > AIM_M);
            (lowering.kept_faults).extend(kept.map(|&gap| TrackGap { track, gap }));
            let other = gaps.iter().find(|gap| gap.gap_m <= AIM_M);
            lowering.worst_gap_m = (lowering.worst_gap_m).max(other.map_or(0.0, |gap| gap.gap_m));
        }
        let mut losses = self.fast.losses(wires, ALLOWED_M)?;
        losses.retain(|loss| loss.even.gap_m > ALLOWED_M);
        losses.sort_by(|a, b| b.even.gap_m.total_cmp(&a.even.gap_m));
        let mut listed = BTreeSet::new();
        let faults = losses.into_iter().filter_map(|loss| {
            Some(WireFault {
                span: loss.cause.span().filter(|&span| listed.insert(span))?,
                track: self.bench.track(loss.spot.way.track)?,
                top_kmh: self.fast.top_kmh(&loss, true),
                loss,
            })
        });
        lowering.wire_faults = faults.collect();
        let entries = &self.bench.grading.entries;
        self.causes.retain(|&(entry, path), _| {
            entries[entry].value.up[path] < entries[entry].chosen.up[path]
        });
        lowering.causes = self.causes;
        Ok(lowering)
    }
}
