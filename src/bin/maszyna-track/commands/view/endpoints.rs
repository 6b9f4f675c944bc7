//! What the page can ask for. An endpoint is a function from a stage and a request to bytes.
//!
//! Each bounds the work that one request can ask of it, and refuses with [`Failure::Usage`].

use std::fmt::Display;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::stage::Stage;
use crate::support::failure::{Failure, Outcome};
use crate::support::language::message;

pub(super) type Endpoint = fn(&Stage, Value) -> Outcome<Vec<u8>>;

pub(super) fn find(name: &str) -> Option<Endpoint> {
    Some(match name {
        "data" => |stage, _| stage.data(),
        "chart" => |stage, body| stage.chart(read(body)?),
        "trial" => |stage, body| super::scope::resolve(stage, read(body)?),
        "geometry" => |stage, body| stage.supply().answer(stage.world(), read(body)?),
        "place" => |stage, body| super::ride::place(stage, read(body)?),
        "route" => |stage, body| super::ride::route(stage, read(body)?),
        "stretch" => |stage, body| super::ride::stretch(stage, read(body)?),
        _ => return None,
    })
}

fn read<T: DeserializeOwned>(body: Value) -> Outcome<T> {
    serde_json::from_value(body).map_err(malformed)
}

pub(super) fn parse<T: DeserializeOwned>(body: &[u8]) -> Outcome<T> {
    serde_json::from_slice(body).map_err(malformed)
}

/// The page never sends such a request, so the cause is for programmers, and stays in English.
pub(super) fn malformed(cause: impl Display) -> Failure {
    Failure::Usage(message!("view-malformed", cause = cause.to_string()))
}

/// An answer in JSON.
pub(super) fn json(answer: &impl Serialize) -> Outcome<Vec<u8>> {
    serde_json::to_vec(answer).map_err(|error| Failure::Failed(error.to_string().into()))
}
