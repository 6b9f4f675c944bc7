//! The gaps that open between collector and wire along one path.

use glam::DVec3;

use super::profile::Slope;
use super::{Pantograph, RiddenPath, Way};
use maszyna_track::TrackId;

/// A place on a path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Spot {
    /// The track.
    pub(crate) track: TrackId,
    /// Its path.
    pub(crate) path: usize,
    /// The distance from the path's start.
    pub(crate) s_m: f64,
    /// How far unevenness raises the rail there.
    pub(crate) lift_m: f64,
}

/// A stretch of one path over which the pantograph is off the wire, as it is or on even rail.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Gap {
    /// The widest gap.
    pub(crate) gap_m: f64,
    /// The widest gap over the same stretch if all rail were even: the fault of the wire.
    pub(crate) even_gap_m: f64,
    /// Where it is widest.
    pub(crate) widest: Spot,
    /// The same place in the scenery, at the rail's top.
    pub(crate) position: DVec3,
    /// Where the pantograph last touched the wire before that; perhaps on an earlier track.
    pub(crate) opens: Spot,
    /// Whether the train runs from the path's start to its end.
    pub(crate) forward: bool,
    /// Its speed on this path.
    pub(crate) speed_kmh: f64,
    /// The index of the span that climbs most steeply while the gap widens; `None` if there is no wire.
    pub(crate) wire: Option<usize>,
}

/// The pantograph as it passes from one path to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Passing {
    pub(super) gap_m: f64,
    even_gap_m: f64,
    /// `None` while it touches the wire.
    opens: Option<Spot>,
    /// The steepest span since then.
    steepest: Option<Slope>,
}

/// A moment of a ride, with places counted in steps.
#[derive(Clone, Copy)]
struct Moment {
    gap_m: f64,
    even_gap_m: f64,
    passed: usize,
    /// The last touch; `None` while the gap is the one that was brought along.
    touched: Option<usize>,
}

impl Pantograph {
    /// Rides one way, tells `found` of its gaps over `over_m`, and returns how it is left.
    pub(super) fn ride(&self, way: Way, over_m: f64, mut found: impl FnMut(Gap)) -> Passing {
        let RiddenPath {
            profile, speed_kmh, ..
        } = self.ridden(way);
        let rise_m = Self::RISE_M_S * profile.step_m / (speed_kmh / 3.6);
        let arriving = self.arriving(way);
        let mut close = |peak: Moment| {
            if peak.gap_m.max(peak.even_gap_m) > over_m {
                found(self.gap(way, arriving, peak));
            }
        };

        let mut now = Moment {
            gap_m: arriving.gap_m,
            even_gap_m: arriving.even_gap_m,
            passed: 0,
            touched: None,
        };
        let mut peak = now;
        for step in profile.steps(way.forward) {
            now.passed += 1;
            now.gap_m += step.uneven_m - rise_m;
            now.even_gap_m = (now.even_gap_m + (step.even_m - rise_m)).max(0.0);
            let even_gap_m = peak.even_gap_m.max(now.even_gap_m);
            if now.gap_m > peak.gap_m {
                peak = now;
            }
            peak.even_gap_m = even_gap_m;
            if now.gap_m <= 0.0 {
                (now.gap_m, now.touched) = (0.0, Some(now.passed));
                if now.even_gap_m == 0.0 {
                    close(std::mem::replace(&mut peak, now));
                }
            }
        }
        close(peak);
        self.passing(way, arriving, now)
    }

    /// The worst that a pantograph can bring along to a way.
    fn arriving(&self, way: Way) -> Passing {
        let arrivals = self.before(way).map(|before| self.leaving(before));
        arrivals.fold(Passing::default(), |worst, next| Passing {
            even_gap_m: worst.even_gap_m.max(next.even_gap_m),
            ..if next.gap_m > worst.gap_m {
                next
            } else {
                worst
            }
        })
    }

    fn passing(&self, way: Way, arriving: Passing, moment: Moment) -> Passing {
        let brought = Some(arriving)
            .filter(|_| moment.touched.is_none())
            .unwrap_or_default();
        let touched = moment.touched.unwrap_or(0);
        let slopes = self
            .ridden(way)
            .profile
            .slopes(touched..moment.passed, way.forward);
        Passing {
            gap_m: moment.gap_m,
            even_gap_m: moment.even_gap_m,
            opens: (moment.gap_m > 0.0).then(|| brought.opens.unwrap_or(self.spot(way, touched))),
            steepest: slopes
                .chain(brought.steepest)
                .max_by(|a, b| a.climb.total_cmp(&b.climb)),
        }
    }

    fn gap(&self, way: Way, arriving: Passing, peak: Moment) -> Gap {
        let RiddenPath {
            profile, speed_kmh, ..
        } = self.ridden(way);
        let (passing, widest) = (
            self.passing(way, arriving, peak),
            self.spot(way, peak.passed),
        );
        let path = self
            .snapshot
            .track(way.track)
            .and_then(|track| track.path(way.path));
        let overhead = profile.wire_at(profile.sample_after(peak.passed, way.forward));
        Gap {
            gap_m: peak.gap_m,
            even_gap_m: peak.even_gap_m,
            widest,
            position: path.map_or(DVec3::ZERO, |path| path.point(widest.s_m)),
            opens: passing.opens.unwrap_or(widest),
            forward: way.forward,
            speed_kmh: *speed_kmh,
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
