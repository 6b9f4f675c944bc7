//! Which tracks get sleepers, and of what sizes.

use std::ops::RangeInclusive;

use crate::limits::MAX_TURNOUT_TRACK_M;
use crate::track::{BareTrack, Settings, TrackDesc, TrackKind, Turnouts};

const PITCH_M: f64 = 0.6;
/// A `sleepermodel` with another step is no single sleeper, and is laid as in the simulator.
const MODEL_STEPS_M: RangeInclusive<f32> = 0.4..=1.0;
const GAUGES_M: RangeInclusive<f32> = 0.3..=3.0;
const STANDARD_GAUGE_M: f64 = 1.435;
/// From the gauge line to the middle of a rail, and to the edge of its foot.
const RAIL_MIDDLE_M: f64 = 0.036;
const RAIL_EDGE_M: f64 = 0.1115;
/// How far a sleeper reaches past that edge: 2.6 m long on standard gauge, less on a narrow one.
const OVERHANG_M: f64 = 0.471;
const LEAST_OVERHANG_M: f64 = 0.25;
/// Ballast is drawn up to the rails' feet, so it is lowered by this to show the sleepers.
const BALLAST_DROP_M: f32 = 0.05;
/// Where it is not lowered, timbers are raised to stand this far above its shoulders. Its crown
/// takes half of that.
const PROUD_M: f64 = 0.02;
/// Any higher, and they would swallow the rails' feet.
const MOST_RAISED_M: f64 = 0.04;

#[derive(Clone, Copy, Debug)]
pub(in crate::turnouts) struct Pattern {
    pub(super) pitch_m: f64,
    /// From the centre line to the middle of a rail, and to the end of a plain sleeper.
    pub(super) rail_m: f64,
    pub(super) half_m: f64,
    /// From the top of the rails down to that of a timber.
    pub(super) seat_m: f64,
}

fn replaces_painted_sleepers(settings: Settings) -> bool {
    settings.turnouts == Turnouts::All && !settings.keep_painted_sleepers
}

/// How far a track's ballast is lowered. It follows from the description alone, so that neighbours
/// blend into it as into any other height. A `sleepermodel` states its own.
pub(crate) fn ballast_drop_m(desc: &TrackDesc, length_m: f64, settings: Settings) -> f32 {
    let is_dropped = replaces_painted_sleepers(settings)
        && matches!(desc.kind, TrackKind::Plain | TrackKind::Switch)
        && desc.sleepers.is_none()
        && GAUGES_M.contains(&desc.width_m.abs())
        && length_m <= MAX_TURNOUT_TRACK_M;
    if is_dropped { BALLAST_DROP_M } else { 0.0 }
}

impl Pattern {
    /// `None` if the track keeps the sleepers that it has without turnouts.
    pub(in crate::turnouts) fn of(track: &BareTrack, settings: Settings) -> Option<Self> {
        let (desc, has_ballast) = (&track.desc, track.ballast_material.is_some());
        let is_wanted = match desc.sleepers {
            Some(model) => MODEL_STEPS_M.contains(&model.step_m),
            None if desc.timber_model.is_some() => true,
            None => {
                replaces_painted_sleepers(settings) && has_ballast && desc.materials[0].is_some()
            }
        };
        if !is_wanted || !GAUGES_M.contains(&desc.width_m.abs()) {
            return None;
        }
        let gauge_m = f64::from(desc.width_m.abs());
        let overhang_m =
            (OVERHANG_M * gauge_m / STANDARD_GAUGE_M).clamp(LEAST_OVERHANG_M, OVERHANG_M);
        let foot_m = f64::from(desc.outlines().rail_height_m());
        let sizes = track.paths.iter().flat_map(|path| &path.sizes);
        let clear_m = sizes
            .map(|sizes| -sizes.top_m - PROUD_M)
            .filter(|_| has_ballast);
        Some(Self {
            pitch_m: desc
                .sleepers
                .map_or(PITCH_M, |model| f64::from(model.step_m).clamp(0.5, 0.72)),
            rail_m: gauge_m / 2.0 + RAIL_MIDDLE_M,
            half_m: gauge_m / 2.0 + RAIL_EDGE_M + overhang_m,
            seat_m: clear_m.fold(foot_m, f64::min).max(foot_m - MOST_RAISED_M),
        })
    }
}
