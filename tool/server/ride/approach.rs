//! A ride that meets a pantograph's loss just as `check` did.

use serde::{Deserialize, Serialize};

use super::course::{Course, Switches};
use super::start::Place;
use super::vehicle::{AHEAD_M, BEHIND_M, Motion};
use crate::railway::pantograph::{Pantograph, Trail};
use crate::railway::speeds::Speeds;
use crate::railway::world::World;
use crate::server::reply::malformed;
use crate::support::failure::Outcome;

/// The longest run-up.
const MOST_BACK_M: f64 = 1000.0;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ApproachRequest {
    pub(super) ride: Trail,
    /// How far before the loss the vehicle stands, if there is so much track.
    pub(super) back_m: f64,
}

#[derive(Serialize)]
pub(super) struct Start {
    #[serde(flatten)]
    pub(super) place: Place,
    /// Its pantograph has come all the way, so it is under the wire that it would be under.
    pub(super) motion: Motion,
}

pub(super) fn start(
    world: &World,
    speeds: &Speeds,
    ride: &Pantograph,
    request: &ApproachRequest,
) -> Outcome<Start> {
    let back_m = request.back_m.clamp(0.0, MOST_BACK_M);
    let approach = ride.approach(&request.ride, back_m + BEHIND_M);
    let approach = approach.ok_or_else(|| malformed("no such ride"))?;
    let mut course = Course::new(world, approach.ways, -approach.at_m);
    course.reach([-back_m - BEHIND_M, AHEAD_M], &Switches::default());
    let front_m = (-back_m)
        .max(course.start_m + BEHIND_M)
        .max(-approach.at_m)
        .min(course.end_m - AHEAD_M);
    let rails = course.rails(speeds);
    let (leg, s_m) = rails.under(0.0);
    Ok(Start {
        place: Place {
            legs: course.legs(front_m),
            position: leg.path().point(s_m).into(),
            forward: (leg.path().direction(s_m) * leg.sign()).into(),
        },
        motion: Motion::with_pantograph(approach.rider, -approach.at_m - front_m),
    })
}
