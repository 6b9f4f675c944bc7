//! The next stretch of a ride, as frames. The page keeps the ride's state, and sends it along.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::course::{Course, Leg, Switches};
use super::vehicle::{
    AHEAD_M, BEHIND_M, Frame, Motion, PIVOTS_APART_M, STEP_M, Vehicle, WHEELBASE_M,
};
use crate::railway::pantograph::Wires;
use crate::railway::speeds::{FASTEST_LINE_KMH, Speeds};
use crate::railway::world::World;
use crate::server::reply::malformed;
use crate::support::failure::Outcome;

pub(super) const STRETCH_M: f64 = 100.0;
const SPEEDS_KMH: RangeInclusive<f64> = 1.0..=FASTEST_LINE_KMH;

#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct StretchRequest {
    /// The course as far as it is decided. Past these, it follows the switches.
    pub(super) legs: Vec<Leg>,
    pub(super) switches: Switches,
    /// The place and the motion of the first frame.
    pub(super) from_m: f64,
    pub(super) motion: Motion,
    /// Where a route ends.
    pub(super) end_m: Option<f64>,
    /// `None` for the speed of the line.
    pub(super) kmh: Option<f64>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Stretch {
    /// Those asked for, and all that the vehicle touches.
    pub(super) legs: Vec<Leg>,
    /// At least one, `step_m` apart.
    pub(super) frames: Vec<Frame>,
    /// Whether the track or the route ends with the last frame.
    pub(super) is_last: bool,
    sizes: Sizes,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Sizes {
    step_m: f64,
    pivots_apart_m: f64,
    wheelbase_m: f64,
    ahead_m: f64,
}

pub(super) fn stretch(
    world: &World,
    speeds: &Speeds,
    wires: &Wires,
    request: &StretchRequest,
) -> Outcome<Stretch> {
    if let Some(kmh) = request.kmh.filter(|kmh| !SPEEDS_KMH.contains(kmh)) {
        return Err(malformed(format!(
            "a ride's speed is from {} to {} km/h, not {kmh}",
            SPEEDS_KMH.start(),
            SPEEDS_KMH.end()
        )));
    }
    let from_m = request.from_m;
    let mut course = Course::of_legs(world, &request.legs)?;
    if !(course.start_m - BEHIND_M..=course.end_m + BEHIND_M).contains(&from_m) {
        return Err(malformed(format!(
            "the ride is at {from_m} m, which is on none of its legs"
        )));
    }
    // A step more shows whether the track goes on.
    let to_m = from_m + STRETCH_M + STEP_M + AHEAD_M;
    course.reach([from_m - BEHIND_M, to_m], &request.switches);
    let end_m = (course.end_m - AHEAD_M).min(request.end_m.unwrap_or(f64::INFINITY));
    let steps = ((end_m - from_m).min(STRETCH_M) / STEP_M) as u32;

    let mut vehicle = Vehicle {
        rails: course.rails(speeds),
        wires,
        kmh: request.kmh,
        motion: request.motion,
    };
    let frames = (0..=steps).map(|step| {
        let moved_m = if step == 0 { 0.0 } else { STEP_M };
        vehicle.move_to(from_m + f64::from(step) * STEP_M, moved_m)
    });
    Ok(Stretch {
        frames: frames.collect::<Outcome<_>>()?,
        legs: course.legs(0.0),
        is_last: end_m - from_m <= STRETCH_M,
        sizes: Sizes {
            step_m: STEP_M,
            pivots_apart_m: PIVOTS_APART_M,
            wheelbase_m: WHEELBASE_M,
            ahead_m: AHEAD_M,
        },
    })
}
