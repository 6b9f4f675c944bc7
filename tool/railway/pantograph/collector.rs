//! The gap between a collector and its wire, and what the simulator makes of it.

use serde::{Deserialize, Serialize};

/// How fast the simulator's pantograph rises at the least working pressure.
pub(crate) const RISE_M_S: f64 = 0.12285;
/// A wider gap cuts the current.
pub(crate) const OPEN_GAP_M: f64 = 0.01;
/// A vehicle keeps its last voltage for so long. After that, the main breaker trips.
pub(crate) const TRIP_S: f64 = 0.2;
/// A wire that comes over the collector this much below it breaks the pantograph.
pub(super) const BREAKING_M: f64 = 0.15;
/// Two spans. Track that is bare for so long was not meant to have a wire.
const UNWIRED_M: f64 = 150.0;

/// What a gap does to a train, from good to bad.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Verdict {
    Harmless,
    /// The current is cut, but comes back in time.
    Brief,
    /// The breaker trips, or the pantograph breaks.
    Trips,
}

/// A short move along the track.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub(crate) length_m: f64,
    pub(crate) time_s: f64,
    /// How much the wire rises over the design rail; `None` if there is none after the step.
    pub(crate) wire_m: Option<f64>,
    /// How much unevenness lowers the rail.
    pub(crate) sink_m: f64,
}

/// It rises at [`RISE_M_S`] and falls freely. Where there is no wire, its gap is that to a wire
/// parallel to the design rail, and does not count among its worst figures.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Collector {
    pub(crate) gap_m: f64,
    /// For how long that has been open.
    pub(crate) open_s: f64,
    /// How far it has come without a wire.
    bare_m: f64,
    /// For how long the current has been cut without a break.
    cut_s: f64,
    pub(crate) worst: Worst,
}

/// The worst that a collector has met.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Worst {
    pub(crate) gap_m: f64,
    pub(crate) cut_s: f64,
    /// The length without a wire between two wires.
    pub(crate) hole_m: f64,
    pub(crate) is_broken: bool,
}

impl Worst {
    pub(crate) fn verdict(&self) -> Verdict {
        match self.cut_s {
            _ if self.is_broken => Verdict::Trips,
            ..=0.0 => Verdict::Harmless,
            ..=TRIP_S => Verdict::Brief,
            _ => Verdict::Trips,
        }
    }
}

impl Default for Collector {
    /// On track without a wire. It touches the first that it comes under.
    fn default() -> Self {
        Self {
            bare_m: UNWIRED_M,
            ..Self::ON_WIRE
        }
    }
}

impl Collector {
    pub(crate) const ON_WIRE: Self = Self {
        gap_m: 0.0,
        open_s: 0.0,
        bare_m: 0.0,
        cut_s: 0.0,
        worst: Worst {
            gap_m: 0.0,
            cut_s: 0.0,
            hole_m: 0.0,
            is_broken: false,
        },
    };

    #[inline]
    pub(crate) fn step(&mut self, step: Step) {
        let lacking_m = self.gap_m + step.wire_m.unwrap_or(0.0) + step.sink_m;
        self.gap_m = (lacking_m - RISE_M_S * step.time_s).max(0.0);
        let is_cut = if step.wire_m.is_none() {
            self.bare_m = (self.bare_m + step.length_m).min(UNWIRED_M);
            self.is_in_hole()
        } else if self.bare_m > 0.0 {
            if self.is_in_hole() {
                self.worst.hole_m = self.bare_m;
                self.worst.cut_s = self.worst.cut_s.max(self.cut_s);
            }
            (self.gap_m, self.bare_m) = (0.0, 0.0);
            false
        } else {
            self.worst.is_broken |= lacking_m < -BREAKING_M;
            self.worst.gap_m = self.worst.gap_m.max(self.gap_m);
            self.gap_m > OPEN_GAP_M
        };
        let running = |is_on: bool, so_far_s: f64| if is_on { so_far_s + step.time_s } else { 0.0 };
        self.open_s = running(self.gap_m > 0.0, self.open_s);
        self.cut_s = running(is_cut, self.cut_s);
        if self.has_wire() {
            self.worst.cut_s = self.worst.cut_s.max(self.cut_s);
        }
    }

    /// After a stretch without current.
    pub(super) fn lowered(self) -> Self {
        Self {
            worst: self.worst,
            ..Self::default()
        }
    }

    pub(super) fn has_wire(&self) -> bool {
        self.bare_m == 0.0
    }

    /// Whether it has lost a wire so lately that another may yet follow.
    pub(super) fn is_in_hole(&self) -> bool {
        self.bare_m > 0.0 && self.bare_m < UNWIRED_M
    }

    /// Rides some steps, and returns itself where its gap under a wire is widest. The first
    /// `run_up` steps do not count.
    pub(crate) fn at_widest(mut self, steps: impl Iterator<Item = Step>, run_up: usize) -> Self {
        let mut widest = Self::ON_WIRE;
        for (index, step) in steps.enumerate() {
            self.step(step);
            if index >= run_up && self.has_wire() && self.gap_m > widest.gap_m {
                widest = self;
            }
        }
        widest
    }

    /// The highest steady speed up to `kmh` at which those steps never cut the current.
    pub(super) fn top_kmh(steps: &[Step], run_up: usize, mut kmh: f64) -> f64 {
        // The widest gap names the speed at which it just passes. At that speed another may be the
        // widest, but few take turns.
        loop {
            let timed = steps.iter().map(|&step| Step {
                time_s: 3.6 * step.length_m / kmh,
                ..step
            });
            let Self { gap_m, open_s, .. } = Self::ON_WIRE.at_widest(timed, run_up);
            let slower_kmh = kmh * open_s / (open_s + (gap_m - OPEN_GAP_M) / RISE_M_S);
            if !(gap_m > OPEN_GAP_M + 1e-9 && slower_kmh > 0.0) {
                return kmh;
            }
            kmh = slower_kmh;
        }
    }
}

/// One collector on the rail as it is, and one as if all rail were even.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Pair {
    pub(super) real: Collector,
    pub(super) even: Collector,
}

impl Pair {
    #[inline]
    pub(super) fn step(&mut self, step: Step) {
        self.real.step(step);
        self.even.step(Step {
            sink_m: 0.0,
            ..step
        });
    }

    pub(super) fn has_gap(&self) -> bool {
        self.real.gap_m > 0.0 || self.even.gap_m > 0.0
    }

    pub(super) fn forget(&mut self) {
        (self.real.worst, self.even.worst) = Default::default();
    }
}
