//! The ride: where it starts, and its frames. The page only blends them and places its cameras.
//!
//! The page names tracks by their numbers, and the ride by their indices. They are exchanged here.

mod approach;
mod course;
mod start;
mod stretch;
#[cfg(test)]
mod tests;
mod vehicle;

use serde::Deserialize;

use super::reply::{json, malformed};
use super::stage::Stage;
use crate::railway::pantograph::Pantograph;
use crate::support::failure::Outcome;
use course::{Course, Leg, Switches};

/// How far the way ahead is searched for a switch.
const SIGHT_M: f64 = 100_000.0;

pub(super) fn place(stage: &Stage, mut request: start::PlaceRequest) -> Outcome<Vec<u8>> {
    let track = request.track.map(|number| stage.numbers().index(number));
    request.track = track.transpose()?.flatten();
    request.switches = read_switches(stage, &request.switches)?;
    let mut place = start::place(stage.world(), stage.speeds(), &request);
    if let Some(place) = &mut place {
        number_legs(stage, &mut place.legs);
    }
    json(&place)
}

pub(super) fn approach(stage: &Stage, request: approach::ApproachRequest) -> Outcome<Vec<u8>> {
    let (world, speeds) = (stage.world(), stage.speeds());
    let ride = Pantograph::new(world, speeds, stage.wires())?;
    let mut start = approach::start(world, speeds, &ride, &request)?;
    number_legs(stage, &mut start.place.legs);
    json(&start)
}

pub(super) fn route(stage: &Stage, request: start::RouteRequest) -> Outcome<Vec<u8>> {
    let mut runs = start::runs(stage.world(), &request);
    for run in &mut runs {
        number_legs(stage, &mut run.legs);
    }
    json(&runs)
}

pub(super) fn stretch(stage: &Stage, mut request: stretch::StretchRequest) -> Outcome<Vec<u8>> {
    read_legs(stage, &mut request.legs)?;
    request.switches = read_switches(stage, &request.switches)?;
    let mut stretch = stretch::stretch(stage.world(), stage.speeds(), stage.wires(), &request)?;
    number_legs(stage, &mut stretch.legs);
    json(&stretch)
}

#[derive(Deserialize)]
pub(super) struct AheadRequest {
    legs: Vec<Leg>,
    switches: Switches,
}

/// The legs, and those that follow as the switches are set.
pub(super) fn ahead(stage: &Stage, mut request: AheadRequest) -> Outcome<Vec<u8>> {
    read_legs(stage, &mut request.legs)?;
    let mut course = Course::of_legs(stage.world(), &request.legs)?;
    let switches = read_switches(stage, &request.switches)?;
    course.reach([course.start_m, course.end_m + SIGHT_M], &switches);
    let mut legs = course.legs(0.0);
    number_legs(stage, &mut legs);
    json(&legs)
}

fn read_legs(stage: &Stage, legs: &mut [Leg]) -> Outcome<()> {
    for Leg { track, .. } in legs {
        let index = stage.numbers().index(*track)?;
        *track = index.ok_or_else(|| malformed(format!("track {track} is gone")))?;
    }
    Ok(())
}

/// The page keeps a switch that is gone as it was set.
fn read_switches(stage: &Stage, switches: &Switches) -> Outcome<Switches> {
    let mut present = Switches::default();
    for (&number, &path) in switches {
        present.extend(stage.numbers().index(number)?.map(|index| (index, path)));
    }
    Ok(present)
}

fn number_legs(stage: &Stage, legs: &mut [Leg]) {
    for leg in legs {
        leg.track = stage.numbers().of_entries[leg.track];
    }
}
