//! The highest speed at which a pantograph keeps the wire.

use maszyna_track::TrackId;

use super::gap::RISE_M_S;
use super::profile::Step;
use super::ride::Pantograph;
use crate::railway::way::Way;

/// How far before a track a gap on it can have opened.
const APPROACH_M: f64 = 300.0;
const APPROACH_WAYS: usize = 100;

/// The highest steady speeds that keep a gap within a limit; infinite if any speed does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TopSpeed {
    /// On the track as it is.
    pub(crate) kmh: f64,
    /// If all rail were even: what the wire itself allows.
    pub(crate) even_kmh: f64,
}

impl Pantograph {
    /// The highest speed at which no gap on a track is wider than `limit_m`, on any path and
    /// either way. Where two ways lead to the track, the train comes by the one that brings the
    /// wider gap at the speeds that were ridden.
    pub(crate) fn top_speed(&self, track: TrackId, limit_m: f64) -> TopSpeed {
        let (mut kmh, mut even_kmh) = (f64::INFINITY, f64::INFINITY);
        for way in self.ways_of(track).filter(|&way| self.draws_current(way)) {
            let ways = self.approach(way);
            kmh = self.slow_down(&ways, kmh, limit_m.max(0.0), |step| step.uneven_m);
            even_kmh = self.slow_down(&ways, even_kmh, limit_m.max(0.0), |step| step.even_m);
        }
        TopSpeed { kmh, even_kmh }
    }

    fn draws_current(&self, way: Way) -> bool {
        self.ridden(way).speed_kmh.is_some()
    }

    /// A way, and then the ways before it.
    fn approach(&self, mut way: Way) -> Vec<Way> {
        let (mut ways, mut length_m) = (vec![way], 0.0);
        let gap_m = |way: &Way| self.leaving(*way).real.gap_m;
        while length_m < APPROACH_M
            && ways.len() < APPROACH_WAYS
            && let Some(before) = self
                .before(way)
                .filter(|&before| self.draws_current(before))
                .max_by(|a, b| gap_m(a).total_cmp(&gap_m(b)))
        {
            way = before;
            ways.push(way);
            length_m += self.ridden(way).profile.length_m();
        }
        ways
    }

    /// The worst stretch names the speed at which it just passes. At that speed another stretch
    /// may be the worst, but few take turns.
    fn slow_down(
        &self,
        ways: &[Way],
        mut kmh: f64,
        limit_m: f64,
        climb_m: impl Fn(Step) -> f64,
    ) -> f64 {
        loop {
            let rise_a_metre = RISE_M_S / (kmh / 3.6);
            // A stretch is how far the wire climbs, and over what length.
            let gap_m = |(climb_m, length_m): (f64, f64)| climb_m - rise_a_metre * length_m;
            let (mut open, mut worst) = ((0.0, 0.0), (0.0, 0.0));
            for (before, &way) in ways.iter().enumerate().rev() {
                let profile = &self.ridden(way).profile;
                for step in profile.steps(way.forward) {
                    open = (open.0 + climb_m(step), open.1 + profile.step_m);
                    if gap_m(open) <= 0.0 {
                        open = (0.0, 0.0);
                    } else if before == 0 && gap_m(open) > gap_m(worst) {
                        worst = open;
                    }
                }
            }
            let slower_kmh = 3.6 * RISE_M_S * worst.1 / (worst.0 - limit_m);
            if !(gap_m(worst) > limit_m + 1e-9 && slower_kmh < kmh) {
                return kmh;
            }
            kmh = slower_kmh;
        }
    }
}
