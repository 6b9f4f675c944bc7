//! Each time that a pantograph leaves a wire, followed until it is back.

use std::ops::Range;

use glam::DVec3;
use maszyna_track::TrackId;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::cause::{Cause, Move};
use super::collector::{Collector, Pair, Step, Verdict, Worst};
use super::ride::{Pantograph, Spot};
use super::rider::Rider;
use super::walk::Walk;
use super::wires::Wires;
use crate::railway::way::Way;
use crate::support::failure::Outcome;
use crate::support::text::rounded;

/// Bounds the ways along which one gap is followed, and those before a track that count for it.
const MOST_PASSES: usize = 100;
/// How far before a track a gap on it can have opened.
const APPROACH_M: f64 = 300.0;
/// A top speed past this is as good as any.
const ANY_KMH: f64 = 300.0;

/// The steps from one touch of the wire to the next.
#[derive(Clone)]
struct Spell {
    /// Each pass, with its steps.
    legs: Vec<(usize, Range<usize>)>,
    pair: Pair,
    /// How many steps it has, and how many come before the one with the widest gap.
    steps: usize,
    widest: usize,
}

/// A spell off the wire, with its cause.
#[derive(Clone)]
pub(crate) struct Loss {
    pub(crate) cause: Cause,
    pub(crate) real: Worst,
    /// The same if all rail were even: the fault of the wire.
    pub(crate) even: Worst,
    /// Where the gap is widest, or where the wire stops or jumps.
    pub(crate) spot: Spot,
    /// The same in the scenery, at the rail's top.
    pub(crate) position: DVec3,
    pub(crate) speed_kmh: f64,
    pub(crate) trail: Trail,
    legs: Vec<(usize, Range<usize>)>,
}

/// How to come to a loss again, in the same scenery with any unevenness.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Trail {
    passes: Vec<usize>,
    /// From the start of the first to the loss's spot.
    at_m: f64,
}

/// The ways to a loss and through it, and the collector where they begin.
pub(crate) struct Approach {
    pub(crate) ways: Vec<Way>,
    pub(crate) rider: Rider,
    /// From there to the loss's spot.
    pub(crate) at_m: f64,
}

impl Loss {
    /// A higher one is worse.
    pub(crate) fn rank(&self) -> (Verdict, u64, u64) {
        let Worst { hole_m, gap_m, .. } = self.real;
        // They are never negative, so their bits sort as they do.
        (self.real.verdict(), hole_m.to_bits(), gap_m.to_bits())
    }
}

/// How a pantograph fares on one track with a wire.
pub(crate) struct Standing {
    /// The worst of those that touch the track; `None` if it never leaves the wire.
    pub(crate) worst: Option<Loss>,
    /// The highest speed that never cuts the current; `None` if any will do, or if none does.
    pub(crate) top_kmh: Option<f64>,
}

impl Pantograph {
    /// The holes and breakages, and the gaps wider than `over_m` as the rail is or on even rail.
    pub(crate) fn losses(&self, wires: &Wires, over_m: f64) -> Outcome<Vec<Loss>> {
        let mut spells = Vec::new();
        self.spells(|spell| {
            let [real, even] = [spell.pair.real.worst, spell.pair.even.worst];
            if real.gap_m.max(even.gap_m) > over_m || real.verdict() > Verdict::Harmless {
                spells.push(spell.clone());
            }
        });
        let loss = |spell| self.loss(wires, spell);
        spells.into_iter().map(loss).collect()
    }

    /// For each track with a wire, from the `losses` that cut the current.
    pub(crate) fn standings(
        &self,
        wires: &Wires,
        losses: &[Loss],
    ) -> Outcome<FxHashMap<TrackId, Standing>> {
        let mut harmless: FxHashMap<TrackId, Spell> = FxHashMap::default();
        self.spells(|spell| {
            let worst = spell.pair.real.worst;
            for (pass, _) in &spell.legs {
                let track = self.passes[*pass].way.track;
                let known = harmless
                    .get(&track)
                    .map(|known| known.pair.real.worst.gap_m);
                if worst.verdict() == Verdict::Harmless && worst.gap_m > known.unwrap_or(0.0) {
                    harmless.insert(track, spell.clone());
                }
            }
        });
        let (mut cutting, mut leaving) =
            (FxHashMap::<_, Vec<&Loss>>::default(), FxHashSet::default());
        for loss in losses {
            for &(pass, _) in &loss.legs {
                if loss.cause == Cause::Unwired {
                    leaving.insert(pass);
                } else if loss.real.verdict() > Verdict::Harmless {
                    let track = self.passes[pass].way.track;
                    cutting.entry(track).or_default().push(loss);
                }
            }
        }
        let mut standings = FxHashMap::default();
        for track in self.snapshot.tracks().map(|track| track.id()) {
            let (worst, top_kmh) = if let Some(losses) = cutting.get(&track) {
                // A short steep climb may allow less speed than the long one with the widest gap.
                let is_climb = |loss: &&Loss| matches!(loss.cause, Cause::Climb(_));
                let tops_kmh = losses.iter().map(|loss| self.top_kmh(loss, false));
                let worst = losses.iter().max_by_key(|loss| loss.rank());
                (
                    worst.map(|&loss| loss.clone()),
                    (losses.iter().all(is_climb)).then(|| tops_kmh.fold(ANY_KMH, f64::min)),
                )
            } else if self.is_wired(track) {
                let spell = harmless.remove(&track);
                let passes = self.passes_of(track).filter(|pass| !leaving.contains(pass));
                let top_kmh = passes.fold(ANY_KMH, |kmh, pass| self.top_over(pass, kmh));
                let loss = spell.map(|spell| self.loss(wires, spell)).transpose()?;
                (loss, Some(top_kmh).filter(|&kmh| kmh < ANY_KMH))
            } else {
                continue;
            };
            standings.insert(track, Standing { worst, top_kmh });
        }
        Ok(standings)
    }

    /// Starts `back_m` or more before the spot, if there is so much track. `None` for a trail that
    /// is not of this scenery.
    pub(crate) fn approach(&self, trail: &Trail, back_m: f64) -> Option<Approach> {
        let follows = |two: &[usize]| {
            self.passes
                .get(two[0])
                .is_some_and(|pass| pass.after.contains(&two[1]))
        };
        let first = *trail
            .passes
            .first()
            .filter(|&&first| first < self.passes.len())?;
        let run_up = self.run_up(first, back_m - trail.at_m);
        let run_up_m: f64 = run_up
            .iter()
            .map(|&at| self.passes[at].way.length_m(&self.snapshot))
            .sum();
        let span = self.passes[*run_up.first().unwrap_or(&first)].span_after(0);
        trail.passes.windows(2).all(follows).then(|| Approach {
            ways: Vec::from_iter(
                run_up
                    .iter()
                    .chain(&trail.passes)
                    .map(|&at| self.passes[at].way),
            ),
            rider: Rider::under(span),
            at_m: run_up_m + trail.at_m,
        })
    }

    /// The ways that a loss runs over.
    pub(crate) fn ways(&self, loss: &Loss) -> impl Iterator<Item = Way> {
        loss.legs.iter().map(|&(pass, _)| self.passes[pass].way)
    }

    /// The highest speed, up to those ridden, at which a loss cuts no current.
    pub(crate) fn top_kmh(&self, loss: &Loss, is_even: bool) -> f64 {
        let legs = loss.legs.iter();
        let steps = legs.flat_map(|(pass, range)| self.steps(*pass, range.clone()));
        let mut steps: Vec<Step> = steps.collect();
        if is_even {
            steps.iter_mut().for_each(|step| step.sink_m = 0.0);
        }
        let speeds_kmh = loss.legs.iter().map(|&(pass, _)| self.speed_kmh(pass));
        Collector::top_kmh(&steps, 0, speeds_kmh.fold(0.0, f64::max))
    }

    /// The same for a whole pass, up to `kmh`.
    fn top_over(&self, pass: usize, kmh: f64) -> f64 {
        let all = |pass| self.steps(pass, 0..usize::MAX);
        let run_up = self.run_up(pass, APPROACH_M).into_iter();
        let mut steps: Vec<Step> = run_up.flat_map(all).collect();
        let run_up = steps.len();
        steps.extend(all(pass));
        Collector::top_kmh(&steps, run_up, kmh)
    }

    /// The passes by which a train brings the widest gap to one, from `back_m` before it or more.
    fn run_up(&self, pass: usize, mut back_m: f64) -> Vec<usize> {
        let before = std::iter::successors(self.worst_before(pass), |&at| self.worst_before(at));
        let needed = before.take(MOST_PASSES).take_while(|&at| {
            let length_m = self.passes[at].way.length_m(&self.snapshot);
            back_m -= length_m;
            back_m + length_m > 0.0
        });
        let mut passes: Vec<usize> = needed.collect();
        passes.reverse();
        passes
    }

    /// Tells `found` of every spell, along each way that it can go on.
    fn spells(&self, mut found: impl FnMut(&Spell)) {
        for (first, pass) in self.passes.iter().enumerate() {
            if !pass.is_wired() && pass.span_after(0).is_none() {
                continue;
            }
            let mut spell = Spell {
                legs: vec![(first, 0..0)],
                pair: self.arriving(first).pair,
                steps: 0,
                widest: 0,
            };
            // One that is brought along is told of from the pass on which it begins.
            let mut is_own = spell.is_over();
            for step in self.steps(first, 0..usize::MAX) {
                if spell.is_over() {
                    spell.pair.forget();
                    let range = &mut spell.legs[0].1;
                    (range.start, spell.steps, spell.widest, is_own) = (range.end, 0, 0, true);
                }
                spell.step(step);
                if is_own && spell.is_over() && spell.pair.real.worst != Worst::default() {
                    found(&spell);
                }
            }
            let mut open = Vec::from_iter((is_own && !spell.is_over()).then_some(spell));
            let mut visits = 0;
            while let Some(spell) = open.pop() {
                let after = &self.passes[spell.legs[spell.legs.len() - 1].0].after;
                if spell.is_over() || after.is_empty() || visits > MOST_PASSES {
                    found(&spell);
                    continue;
                }
                for &next in after {
                    let mut spell = spell.clone();
                    spell.legs.push((next, 0..0));
                    for step in self.steps(next, 0..usize::MAX) {
                        spell.step(step);
                        if spell.is_over() {
                            break;
                        }
                    }
                    open.push(spell);
                    visits += 1;
                }
            }
        }
    }

    fn loss(&self, wires: &Wires, spell: Spell) -> Outcome<Loss> {
        let (mut moves, mut places) = (Vec::new(), Vec::new());
        for (index, range) in spell.legs.iter().cloned() {
            let pass = &self.passes[index];
            let (path, span) = (
                pass.way.geometry(&self.snapshot),
                pass.span_after(range.start),
            );
            let mut walk = Walk::new(wires, path, pass.steps, range.start, span);
            for passed in range {
                let before = walk.wire;
                walk.advance()?;
                moves.push(Move {
                    before,
                    now: walk.wire,
                    stance: walk.stance(),
                });
                places.push((index, passed + 1));
            }
        }
        let found = Cause::of(wires, &moves, spell.widest, spell.pair);
        let (cause, at) = found.unwrap_or((Cause::Unwired, spell.widest));
        let (pass, passed) = places[at];
        let passes: Vec<usize> = spell.legs.iter().map(|leg| leg.0).collect();
        let before = passes.iter().take_while(|&&other| other != pass);
        let before_m: f64 = before
            .map(|&at| self.passes[at].way.length_m(&self.snapshot))
            .sum();
        Ok(Loss {
            cause,
            real: spell.pair.real.worst,
            even: spell.pair.even.worst,
            spot: self.spot(pass, passed),
            position: moves[at].stance.position,
            speed_kmh: self.speed_kmh(pass),
            trail: Trail {
                at_m: rounded(
                    before_m + passed as f64 * self.passes[pass].steps.length_m,
                    2,
                ),
                passes,
            },
            legs: spell.legs,
        })
    }
}

impl Spell {
    fn is_over(&self) -> bool {
        !self.pair.has_gap() && !self.pair.real.is_in_hole()
    }

    fn step(&mut self, step: Step) {
        let widest_m = self.pair.real.worst.gap_m;
        self.pair.step(step);
        if self.pair.real.worst.gap_m > widest_m {
            self.widest = self.steps;
        }
        self.steps += 1;
        let last = self.legs.len() - 1;
        self.legs[last].1.end += 1;
    }
}
