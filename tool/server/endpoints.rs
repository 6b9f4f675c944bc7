//! What the page can ask for. An endpoint is a function from a stage and a request to bytes.
//!
//! Each bounds the work that one request can ask of it, and refuses with `Failure::Usage`.

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::reply::malformed;
use super::stage::Stage;
use crate::support::failure::Outcome;

pub(super) type Endpoint = fn(&Stage, Value) -> Outcome<Vec<u8>>;

pub(super) fn find(name: &str) -> Option<Endpoint> {
    Some(match name {
        "data" => |stage, _| stage.data(),
        "chart" => |stage, body| stage.chart(read(body)?),
        "trial" => |stage, body| super::scope::resolve(stage, read(body)?),
        "lines" => |stage, body| super::lines::answer(stage, read(body)?),
        "geometry" => |stage, body| {
            let numbers = &stage.numbers().of_entries;
            (stage.supply()).answer(stage.world(), numbers, read(body)?)
        },
        "place" => |stage, body| super::ride::place(stage, read(body)?),
        "approach" => |stage, body| super::ride::approach(stage, read(body)?),
        "route" => |stage, body| super::ride::route(stage, read(body)?),
        "stretch" => |stage, body| super::ride::stretch(stage, read(body)?),
        "ahead" => |stage, body| super::ride::ahead(stage, read(body)?),
        _ => return None,
    })
}

fn read<T: DeserializeOwned>(body: Value) -> Outcome<T> {
    serde_json::from_value(body).map_err(malformed)
}
