//! A pantograph's ride over a whole scenery.

use std::ops::Range;
use std::sync::Arc;

use maszyna_track::{Snapshot, TrackId};
use rustc_hash::FxHashMap;

use super::collector::{Pair, Step};
use super::passes::Pass;
use super::walk::draws_current;
use super::wires::Wires;
use crate::railway::speeds::Speeds;
use crate::railway::way::Way;
use crate::railway::world::World;
use crate::support::failure::Outcome;

/// Bounds the work on a loop under a wire that only ever rises, where a gap would never settle.
const MOST_VISITS: u32 = 200;

/// A place on a way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Spot {
    pub(crate) way: Way,
    /// The distance from the path's start.
    pub(crate) s_m: f64,
    /// How far unevenness raises the rail there.
    pub(crate) lift_m: f64,
}

/// The pantograph as it goes from one pass to the next.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Passing {
    pub(super) pair: Pair,
    /// Where it last touched the wire; `None` while it does.
    pub(super) opens: Option<Spot>,
}

#[derive(Clone)]
struct RiddenPath {
    speed_kmh: f64,
    /// How far unevenness raises the rail, at both ends of every step.
    lifts_m: Vec<f32>,
    passes: Vec<usize>,
}

/// A pantograph's ride over every plain track and switch, both ways and on through joints.
///
/// The pantograph stands over one axle, which moves more than any vehicle's body.
#[derive(Clone)]
pub(crate) struct Pantograph {
    pub(super) snapshot: Snapshot,
    pub(super) passes: Arc<[Pass]>,
    /// For each pass, how the pantograph leaves it.
    leaving: Vec<Passing>,
    paths: FxHashMap<(TrackId, usize), RiddenPath>,
}

impl Pantograph {
    /// Rides each path at its speed.
    pub(crate) fn new(world: &World, speeds: &Speeds, wires: &Wires) -> Outcome<Self> {
        Self::at(&world.snapshot, wires, |way| {
            draws_current(world.entry(way.track), way.geometry(&world.snapshot))
                .then(|| speeds.on(world, way).kmh)
        })
    }

    pub(super) fn at(
        snapshot: &Snapshot,
        wires: &Wires,
        speed_kmh: impl Fn(Way) -> Option<f64>,
    ) -> Outcome<Self> {
        let passes = Pass::all(snapshot, wires, |way| speed_kmh(way).is_some())?;
        let mut paths = FxHashMap::default();
        for (index, pass @ Pass { way, .. }) in passes.iter().enumerate() {
            let new = || RiddenPath {
                speed_kmh: speed_kmh(*way).unwrap_or_default(),
                lifts_m: lifts_m(snapshot, pass),
                passes: Vec::new(),
            };
            let path = paths.entry((way.track, way.path)).or_insert_with(new);
            path.passes.push(index);
        }
        let ride = Self {
            snapshot: snapshot.clone(),
            passes: passes.into(),
            leaving: Vec::new(),
            paths,
        };
        Ok(ride.faster(1.0))
    }

    /// The same ride with every speed multiplied.
    pub(crate) fn faster(mut self, factor: f64) -> Self {
        (self.paths.values_mut()).for_each(|path| path.speed_kmh *= factor);
        self.leaving = vec![Passing::default(); self.passes.len()];
        self.carry_on((0..self.passes.len()).rev().collect());
        self
    }

    /// Follows a later snapshot in which only unevenness has changed, at a cost that follows the
    /// change. Returns the tracks whose gaps may differ now.
    pub(crate) fn update(&mut self, snapshot: &Snapshot) -> Vec<TrackId> {
        let changed = snapshot.differences(&self.snapshot);
        let mut passes = Vec::new();
        for way in changed.filter_map(|[_, new]| new).flat_map(Way::across) {
            if let Some(path) = self.paths.get_mut(&(way.track, way.path)) {
                path.lifts_m = lifts_m(snapshot, &self.passes[path.passes[0]]);
                passes.extend(&path.passes);
            }
        }
        self.snapshot = snapshot.clone();
        self.carry_on(passes)
    }

    /// Whether trains take current from a wire on any part of a track.
    pub(super) fn is_wired(&self, track: TrackId) -> bool {
        self.passes_of(track).any(|at| self.passes[at].is_wired())
    }

    pub(super) fn passes_of(&self, track: TrackId) -> impl Iterator<Item = usize> {
        let paths = (0..2).filter_map(move |path| self.paths.get(&(track, path)));
        paths.flat_map(|path| path.passes.iter().copied())
    }

    fn path(&self, pass: usize) -> &RiddenPath {
        let way = self.passes[pass].way;
        &self.paths[&(way.track, way.path)]
    }

    pub(super) fn speed_kmh(&self, pass: usize) -> f64 {
        self.path(pass).speed_kmh
    }

    /// Some steps of a pass, each by the number of those before it.
    pub(super) fn steps(&self, index: usize, range: Range<usize>) -> impl Iterator<Item = Step> {
        let (pass, path) = (&self.passes[index], self.path(index));
        let lift_m = |passed| f64::from(path.lifts_m[pass.steps.place(passed)]);
        let time_s = 3.6 * pass.steps.length_m / path.speed_kmh;
        (range.start..range.end.min(pass.steps.count)).map(move |passed| Step {
            length_m: pass.steps.length_m,
            time_s,
            wire_m: pass.rise_m(passed),
            sink_m: lift_m(passed) - lift_m(passed + 1),
        })
    }

    pub(super) fn spot(&self, pass: usize, passed: usize) -> Spot {
        let Pass { way, steps, .. } = self.passes[pass];
        Spot {
            way,
            s_m: steps.s_m(passed),
            lift_m: self.path(pass).lifts_m[steps.place(passed)].into(),
        }
    }

    /// Of the passes that lead to one, that which brings the widest gap.
    pub(super) fn worst_before(&self, pass: usize) -> Option<usize> {
        let gap_m = |at: usize| self.leaving[at].pair.real.gap_m;
        let before = self.passes[pass].before.iter().copied();
        before.max_by(|&a, &b| gap_m(a).total_cmp(&gap_m(b)))
    }

    /// The worst that a pantograph can bring along to a pass.
    pub(super) fn arriving(&self, pass: usize) -> Passing {
        let worst = self.worst_before(pass).map(|before| self.leaving[before]);
        let mut worst = worst.unwrap_or_default();
        for &before in &self.passes[pass].before {
            let even = self.leaving[before].pair.even;
            if even.gap_m > worst.pair.even.gap_m {
                worst.pair.even = even;
            }
        }
        worst
    }

    /// Rides one pass. `visit` gets the number of steps so far, the collectors, and the number at
    /// the last touch of the wire, which is `None` while the gap is the one brought along.
    pub(super) fn ride(
        &self,
        pass: usize,
        mut visit: impl FnMut(usize, &Pair, Option<usize>),
    ) -> Passing {
        let Passing { mut pair, opens } = self.arriving(pass);
        let mut touched = opens.is_none().then_some(0);
        visit(0, &pair, touched);
        for (step, passed) in self.steps(pass, 0..usize::MAX).zip(1..) {
            pair.step(step);
            if pair.real.gap_m == 0.0 {
                touched = Some(passed);
            }
            visit(passed, &pair, touched);
            if !pair.has_gap() {
                pair.forget();
            }
        }
        let opens = touched.map(|passed| self.spot(pass, passed)).or(opens);
        let opens = opens.filter(|_| pair.real.gap_m > 0.0);
        Passing { pair, opens }
    }

    /// Rides these passes, and those after them for as long as the gap they get differs.
    fn carry_on(&mut self, mut passes: Vec<usize>) -> Vec<TrackId> {
        let mut visits: FxHashMap<usize, u32> = FxHashMap::default();
        while let Some(pass) = passes.pop() {
            let visit = visits.entry(pass).or_default();
            *visit += 1;
            let leaving = self.ride(pass, |_, _, _| {});
            if leaving != self.leaving[pass] && *visit <= MOST_VISITS {
                passes.extend(&self.passes[pass].after);
                self.leaving[pass] = leaving;
            }
        }
        let mut tracks = Vec::from_iter(visits.keys().map(|&at| self.passes[at].way.track));
        tracks.sort_unstable();
        tracks.dedup();
        tracks
    }
}

fn lifts_m(snapshot: &Snapshot, pass: &Pass) -> Vec<f32> {
    let path = pass.way.geometry(snapshot);
    let lift_m = |place: usize| match path.is_uneven() {
        true => path.pose(place as f64 * pass.steps.length_m).displacement.y as f32,
        false => 0.0,
    };
    (0..=pass.steps.count).map(lift_m).collect()
}
