//! A pantograph's ride over a whole scenery.

use maszyna_track::{Result, Snapshot, TrackId};
use rustc_hash::FxHashMap;

use super::gap::{Gap, OPEN_GAP_M, RISE_M_S, Spot, draws_current};
use super::profile::{Profile, Slope};
use super::wires::Wires;
use crate::railway::speeds::Speeds;
use crate::railway::way::Way;
use crate::railway::world::World;

/// Bounds the work on a loop under a wire that only ever rises, where a gap would never settle.
const MOST_VISITS: u32 = 200;

/// One collector, followed from step to step.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Collector {
    pub(super) gap_m: f64,
    /// For how long the current has been cut without a break.
    cut_s: f64,
    /// The worst of both since the pantograph left the wire.
    widest_m: f64,
    longest_s: f64,
}

impl Collector {
    #[inline]
    fn step(&mut self, widening_m: f64, step_s: f64) {
        self.gap_m = (self.gap_m + widening_m).max(0.0);
        self.cut_s = if self.gap_m > OPEN_GAP_M {
            self.cut_s + step_s
        } else {
            0.0
        };
        self.widest_m = self.widest_m.max(self.gap_m);
        self.longest_s = self.longest_s.max(self.cut_s);
    }
}

/// The pantograph as it passes from one path to the next.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Passing {
    pub(super) real: Collector,
    /// The same if all rail were even.
    even: Collector,
    /// `None` while it touches the wire.
    opens: Option<Spot>,
    /// The steepest span since then.
    steepest: Option<Slope>,
}

/// A moment of a ride over one path, with places counted in steps.
#[derive(Clone, Copy)]
struct Moment {
    real: Collector,
    even: Collector,
    passed: usize,
    /// The last touch; `None` while the gap is the one that was brought along.
    touched: Option<usize>,
}

#[derive(Clone)]
pub(super) struct RiddenPath {
    pub(super) profile: Profile,
    /// `None` where trains coast.
    pub(super) speed_kmh: Option<f64>,
    /// How the pantograph leaves it, backwards and forwards.
    leaving: [Passing; 2],
}

/// A pantograph's ride over every plain track and switch, both ways and on through joints.
///
/// The pantograph stands over one axle, which moves more than any vehicle's body. It takes the
/// lowest wire over its collector, rises at [`RISE_M_S`] and falls freely. Where there is no wire,
/// it rides under one that is parallel to the design rail. A jump from one span to another opens
/// no gap here, nor does a ramp that no train could climb.
#[derive(Clone)]
pub(crate) struct Pantograph {
    pub(super) snapshot: Snapshot,
    paths: FxHashMap<(TrackId, usize), RiddenPath>,
}

impl Pantograph {
    /// Rides each path at its speed.
    pub(crate) fn new(world: &World, speeds: &Speeds, wires: &Wires) -> Result<Self> {
        Self::at(&world.snapshot, wires, |way| {
            draws_current(world.entry(way.track)).then(|| speeds.on(world, way).kmh)
        })
    }

    pub(super) fn at(
        snapshot: &Snapshot,
        wires: &Wires,
        speed_kmh: impl Fn(Way) -> Option<f64>,
    ) -> Result<Self> {
        let paths = Way::all(snapshot).map(|way| {
            let ridden = RiddenPath {
                profile: Profile::new(way.geometry(snapshot), wires)?,
                speed_kmh: speed_kmh(way),
                leaving: Default::default(),
            };
            Ok(((way.track, way.path), ridden))
        });
        let ride = Self {
            snapshot: snapshot.clone(),
            paths: paths.collect::<Result<_>>()?,
        };
        Ok(ride.faster(1.0))
    }

    /// The same ride with every speed multiplied.
    pub(crate) fn faster(mut self, factor: f64) -> Self {
        for ridden in self.paths.values_mut() {
            ridden.speed_kmh = ridden.speed_kmh.map(|kmh| factor * kmh);
            ridden.leaving = Default::default();
        }
        self.carry_on(Way::all(&self.snapshot).flat_map(Way::and_back).collect());
        self
    }

    /// Follows a later snapshot in which only unevenness has changed, at a cost that follows the
    /// change. Returns the tracks whose gaps may differ now.
    pub(crate) fn update(&mut self, snapshot: &Snapshot) -> Vec<TrackId> {
        let changed = snapshot.differences(&self.snapshot);
        let ways: Vec<Way> = changed
            .filter_map(|[_, new]| new)
            .flat_map(Way::across)
            .collect();
        self.snapshot = snapshot.clone();
        for &way in &ways {
            let profile = &mut self.ridden_mut(way).profile;
            profile.resample(way.geometry(snapshot));
        }
        self.carry_on(ways.into_iter().flat_map(Way::and_back).collect())
    }

    /// Whether a wire hangs over any part of a track.
    pub(crate) fn is_wired(&self, track: TrackId) -> bool {
        self.ways_of(track)
            .any(|way| self.ridden(way).profile.is_wired())
    }

    /// The gaps on a track that are wider than `over_m`, as it is or on even rail.
    pub(crate) fn gaps(&self, track: TrackId, over_m: f64) -> Vec<Gap> {
        let mut gaps = Vec::new();
        for way in self.ways_of(track) {
            self.ride(way, over_m, |gap| gaps.push(gap));
        }
        gaps
    }

    pub(super) fn ways_of(&self, track: TrackId) -> impl Iterator<Item = Way> {
        let track = self.snapshot.track(track).into_iter();
        track.flat_map(Way::across).flat_map(Way::and_back)
    }

    pub(super) fn ridden(&self, way: Way) -> &RiddenPath {
        &self.paths[&(way.track, way.path)]
    }

    fn ridden_mut(&mut self, way: Way) -> &mut RiddenPath {
        let ridden = self.paths.get_mut(&(way.track, way.path));
        ridden.expect("every way is ridden")
    }

    pub(super) fn leaving(&self, way: Way) -> Passing {
        self.ridden(way).leaving[usize::from(way.forward)]
    }

    pub(super) fn before(&self, way: Way) -> impl Iterator<Item = Way> {
        way.reversed().onward(&self.snapshot).map(Way::reversed)
    }

    /// Rides these ways, and those after them for as long as the gap they get differs.
    fn carry_on(&mut self, mut ways: Vec<Way>) -> Vec<TrackId> {
        let mut visits: FxHashMap<Way, u32> = FxHashMap::default();
        while let Some(way) = ways.pop() {
            let visit = visits.entry(way).or_default();
            *visit += 1;
            let leaving = self.ride(way, f64::INFINITY, drop);
            if leaving != self.leaving(way) && *visit <= MOST_VISITS {
                ways.extend(way.onward(&self.snapshot));
                self.ridden_mut(way).leaving[usize::from(way.forward)] = leaving;
            }
        }
        let mut tracks: Vec<TrackId> = visits.keys().map(|way| way.track).collect();
        tracks.sort_unstable();
        tracks.dedup();
        tracks
    }

    /// Rides one way, tells `found` of its gaps over `over_m`, and returns how it is left.
    fn ride(&self, way: Way, over_m: f64, mut found: impl FnMut(Gap)) -> Passing {
        let RiddenPath {
            profile,
            speed_kmh: Some(speed_kmh),
            ..
        } = self.ridden(way)
        else {
            return Passing::default();
        };
        let step_s = profile.step_m / (speed_kmh / 3.6);
        let arriving = self.arriving(way);
        let mut close = |peak: Moment, end: Moment| {
            if peak.real.gap_m.max(end.even.widest_m) > over_m {
                found(self.gap(way, *speed_kmh, arriving, peak, end));
            }
        };

        let mut now = Moment {
            real: arriving.real,
            even: arriving.even,
            passed: 0,
            touched: None,
        };
        let mut peak = now;
        for step in profile.steps(way.forward) {
            now.passed += 1;
            now.real.step(step.uneven_m - RISE_M_S * step_s, step_s);
            now.even.step(step.even_m - RISE_M_S * step_s, step_s);
            if now.real.gap_m > peak.real.gap_m {
                peak = now;
            }
            if now.real.gap_m == 0.0 {
                now.touched = Some(now.passed);
                if now.even.gap_m == 0.0 {
                    close(peak, now);
                    (now.real, now.even) = Default::default();
                    peak = now;
                }
            }
        }
        close(peak, now);
        self.passing(way, arriving, now)
    }

    /// The worst that a pantograph can bring along to a way.
    fn arriving(&self, way: Way) -> Passing {
        let arrivals = || self.before(way).map(|before| self.leaving(before));
        let worst = |gap_m: fn(&Passing) -> f64| {
            let worst = arrivals().max_by(|a, b| gap_m(a).total_cmp(&gap_m(b)));
            worst.unwrap_or_default()
        };
        let wider = worst(|passing| passing.real.gap_m);
        let wider_if_even = worst(|passing| passing.even.gap_m).even;
        Passing {
            even: if wider_if_even.gap_m > wider.even.gap_m {
                wider_if_even
            } else {
                wider.even
            },
            ..wider
        }
    }

    fn passing(&self, way: Way, arriving: Passing, moment: Moment) -> Passing {
        let brought = Some(arriving)
            .filter(|_| moment.touched.is_none())
            .unwrap_or_default();
        let touched = moment.touched.unwrap_or(0);
        let profile = &self.ridden(way).profile;
        let opens = || brought.opens.unwrap_or(self.spot(way, touched));
        Passing {
            real: moment.real,
            even: moment.even,
            opens: (moment.real.gap_m > 0.0).then(opens),
            steepest: profile
                .slopes(touched..moment.passed, way.forward)
                .chain(brought.steepest)
                .max_by(|a, b| a.climb.total_cmp(&b.climb)),
        }
    }

    fn gap(&self, way: Way, speed_kmh: f64, arriving: Passing, peak: Moment, end: Moment) -> Gap {
        let profile = &self.ridden(way).profile;
        let passing = self.passing(way, arriving, peak);
        let widest = self.spot(way, peak.passed);
        let overhead = profile.wire_at(profile.sample_after(peak.passed, way.forward));
        Gap {
            gap_m: peak.real.gap_m,
            cut_s: end.real.longest_s,
            even_gap_m: end.even.widest_m,
            even_cut_s: end.even.longest_s,
            opens: passing.opens.unwrap_or(widest),
            widest,
            closes: self.spot(way, end.passed),
            position: way.geometry(&self.snapshot).point(widest.s_m),
            forward: way.forward,
            speed_kmh,
            wire: passing.steepest.map(|slope| slope.span).or(overhead),
        }
    }

    fn spot(&self, way: Way, passed: usize) -> Spot {
        let profile = &self.ridden(way).profile;
        let sample = profile.sample_after(passed, way.forward);
        Spot {
            track: way.track,
            path: way.path,
            s_m: sample as f64 * profile.step_m,
            lift_m: profile.lift_m(sample),
        }
    }
}
