//! The ride: where it starts, and its frames. The page only blends them and places its cameras.

mod approach;
mod course;
mod start;
mod stretch;
#[cfg(test)]
mod tests;
mod vehicle;

use super::reply::json;
use super::stage::Stage;
use crate::railway::pantograph::Pantograph;
use crate::support::failure::Outcome;

pub(super) fn place(stage: &Stage, request: start::PlaceRequest) -> Outcome<Vec<u8>> {
    json(&start::place(stage.world(), stage.speeds(), &request))
}

pub(super) fn approach(stage: &Stage, request: approach::ApproachRequest) -> Outcome<Vec<u8>> {
    let (world, speeds) = (stage.world(), stage.speeds());
    let ride = Pantograph::new(world, speeds, stage.wires())?;
    json(&approach::start(world, speeds, &ride, &request)?)
}

pub(super) fn route(stage: &Stage, request: start::RouteRequest) -> Outcome<Vec<u8>> {
    json(&start::runs(stage.world(), &request))
}

pub(super) fn stretch(stage: &Stage, request: stretch::StretchRequest) -> Outcome<Vec<u8>> {
    let (world, wires) = (stage.world(), stage.wires());
    json(&stretch::stretch(world, stage.speeds(), wires, &request)?)
}
