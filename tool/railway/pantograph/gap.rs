//! A gap between collector and wire, and what the simulator makes of it.

use glam::DVec3;
use maszyna_track::TrackId;
use maszyna_track::scenery::TrackEntry;

/// How fast the simulator's pantograph rises at the least working pressure.
pub(crate) const RISE_M_S: f64 = 0.12285;
/// A wider gap cuts the current.
pub(crate) const OPEN_GAP_M: f64 = 0.01;
/// A vehicle keeps its last voltage for so long. After that, the main breaker trips.
pub(crate) const TRIP_S: f64 = 0.2;

/// Whether trains take current on a track. With `overhead` they coast over it.
pub(super) fn draws_current(entry: &TrackEntry) -> bool {
    entry.overhead.is_none_or(|value| value < 0.0)
}

/// What a gap does to a train, from good to bad.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Verdict {
    Harmless,
    /// The current is cut, but comes back in time.
    Brief,
    Trips,
}

impl Verdict {
    /// For a current that is cut for so long.
    pub(crate) fn of(cut_s: f64) -> Self {
        match cut_s {
            ..=0.0 => Self::Harmless,
            ..=TRIP_S => Self::Brief,
            _ => Self::Trips,
        }
    }
}

/// A place on a path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Spot {
    pub(crate) track: TrackId,
    pub(crate) path: usize,
    /// The distance from the path's start.
    pub(crate) s_m: f64,
    /// How far unevenness raises the rail there.
    pub(crate) lift_m: f64,
}

/// A part of one path over which the pantograph is off the wire, as it is or on even rail. Times
/// and the figures for even rail count from where it left the wire, even on an earlier track.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Gap {
    /// The widest gap on this path.
    pub(crate) gap_m: f64,
    /// The longest time for which the current is cut.
    pub(crate) cut_s: f64,
    /// The widest gap if all rail were even: the fault of the wire.
    pub(crate) even_gap_m: f64,
    pub(crate) even_cut_s: f64,
    /// Where the pantograph last touched the wire; perhaps on an earlier track.
    pub(crate) opens: Spot,
    pub(crate) widest: Spot,
    /// Where it is back on the wire, or leaves the path.
    pub(crate) closes: Spot,
    /// The widest place in the scenery, at the rail's top.
    pub(crate) position: DVec3,
    /// Whether the train runs from the path's start to its end.
    pub(crate) forward: bool,
    /// Its speed on this path.
    pub(crate) speed_kmh: f64,
    /// The index of the span that climbs most steeply while the gap widens, if there is a wire.
    pub(crate) wire: Option<usize>,
}
