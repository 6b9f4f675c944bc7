//! How a pantograph fares, in the form that the page reads.

use serde::Serialize;

use crate::railway::pantograph::{Cause, Loss, Standing, Trail, Verdict};
use crate::railway::world::World;
use crate::support::text::rounded;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct PantographData {
    worst: Option<LossData>,
    /// `None` if any speed will do, or if none does.
    top_kmh: Option<f64>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct LossData {
    kind: &'static str,
    verdict: &'static str,
    gap_mm: f64,
    cut_s: f64,
    hole_m: f64,
    /// Its place, and the direction and speed in which a train meets it.
    track: usize,
    path: usize,
    s_m: f64,
    point: [f64; 2],
    forward: bool,
    kmh: f64,
    /// For the viewer to send back.
    ride: Trail,
}

impl PantographData {
    pub(super) fn new(world: &World, Standing { worst, top_kmh }: &Standing) -> Self {
        Self {
            worst: worst.as_ref().map(|loss| LossData::new(world, loss)),
            top_kmh: top_kmh.map(f64::floor),
        }
    }
}

impl LossData {
    pub(super) fn new(world: &World, loss: &Loss) -> Self {
        let (way, worst) = (loss.spot.way, loss.real);
        Self {
            kind: match loss.cause {
                _ if worst.is_broken => "broken",
                Cause::Hole(_) => "hole",
                Cause::Step(_) => "step",
                Cause::Stray { .. } | Cause::OutOfReach { .. } => "stray",
                _ => "gap",
            },
            verdict: match worst.verdict() {
                Verdict::Harmless => "harmless",
                Verdict::Brief => "brief",
                Verdict::Trips => "trips",
            },
            gap_mm: rounded(1000.0 * worst.gap_m, 2),
            cut_s: rounded(worst.cut_s, 2),
            hole_m: rounded(worst.hole_m, 2),
            track: world.index(way.track),
            path: way.path,
            s_m: rounded(loss.spot.s_m, 2),
            point: [loss.position.x, loss.position.z].map(|m| rounded(m, 2)),
            forward: way.forward,
            kmh: loss.speed_kmh,
            ride: loss.trail.clone(),
        }
    }
}
