//! Requests and answers in JSON, and the failures of a server.

use std::fmt::Display;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::messages::message;
use crate::support::failure::{Failure, Outcome};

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

pub(crate) fn cannot_start(cause: impl Display) -> Failure {
    Failure::Failed(message!("cannot-start", cause = cause.to_string()))
}
