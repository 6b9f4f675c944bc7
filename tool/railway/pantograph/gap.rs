//! The gaps on one track, which grading keeps within its aim.

use glam::DVec3;
use maszyna_track::TrackId;

use super::collector::{Pair, Worst};
use super::ride::{Pantograph, Spot};

/// A part of one path over which the pantograph is off the wire, as it is or on even rail.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Gap {
    /// The widest gap on this path. Where there is no wire, it is to one parallel to the rail.
    pub(crate) gap_m: f64,
    /// The worst since it left the wire, even on an earlier track.
    pub(crate) real: Worst,
    /// The same if all rail were even: the fault of the wire.
    pub(crate) even: Worst,
    /// Where the pantograph last touched the wire; perhaps on an earlier track.
    pub(crate) opens: Spot,
    pub(crate) widest: Spot,
    /// Where it is back on the wire, or leaves the path.
    pub(crate) closes: Spot,
    /// The widest place in the scenery, at the rail's top.
    pub(crate) position: DVec3,
    pub(crate) speed_kmh: f64,
}

impl Pantograph {
    /// The gaps on a track that are wider than `over_m`, as it is or on even rail. Those where it
    /// has no wire count only if one `is_assumed`.
    pub(crate) fn gaps(&self, track: TrackId, over_m: f64, is_assumed: bool) -> Vec<Gap> {
        let mut gaps = Vec::new();
        for pass in self.passes_of(track) {
            let count = self.passes[pass].steps.count;
            // The widest gap since the last was closed, with its steps and its last touch.
            let mut peak = (-1.0, 0, None);
            self.ride(pass, |passed, pair: &Pair, touched| {
                if pair.real.gap_m > peak.0 && (is_assumed || pair.real.has_wire()) {
                    peak = (pair.real.gap_m, passed, touched);
                }
                if pair.has_gap() && passed < count {
                    return;
                }
                let (gap_m, widest, touched) = std::mem::replace(&mut peak, (-1.0, 0, None));
                if gap_m >= 0.0 && gap_m.max(pair.even.worst.gap_m) > over_m {
                    let widest = self.spot(pass, widest);
                    let opens = touched.map(|passed| self.spot(pass, passed));
                    gaps.push(Gap {
                        gap_m,
                        real: pair.real.worst,
                        even: pair.even.worst,
                        opens: opens.or(self.arriving(pass).opens).unwrap_or(widest),
                        widest,
                        closes: self.spot(pass, passed),
                        position: widest.way.geometry(&self.snapshot).point(widest.s_m),
                        speed_kmh: self.speed_kmh(pass),
                    });
                }
            });
        }
        gaps
    }
}
