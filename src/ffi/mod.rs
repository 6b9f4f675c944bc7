//! The C ABI: checks and conversions, no logic. The comments here are the header's manual.
//!
//! Each function's body goes through `entry!`, which catches panics, keeps the message and gives
//! the [`Caller`](call::Caller) through which all pointers are checked and used.

#![allow(unsafe_code, non_camel_case_types, unreachable_pub)]
#![cfg_attr(fuzzing, allow(missing_docs))]

#[macro_use]
mod call;

// In the order of the header.
mod status;

mod version;

mod values;

mod description;

mod uneven;

mod buckle;

mod attributes;

mod model;

mod profile;

mod network;

mod snapshot;

mod path;

mod ride;

mod buckling;

mod turnout;

mod context;

mod options;

mod plan;

mod build;

mod changes;

mod stream;

mod scenery;

mod convert;

mod floats;

mod lent;

mod linkage;

mod output;

mod seal;

mod unload;

#[cfg(test)]
pub(crate) mod tests;

/// The whole ABI, for the tests and the fuzz targets that call it from Rust.
#[cfg(any(test, fuzzing))]
#[cfg_attr(test, allow(unused_imports))]
pub mod abi {
    pub use super::{
        attributes::*, buckle::*, buckling::*, build::*, changes::*, context::*, description::*,
        model::*, network::*, options::*, path::*, plan::*, profile::*, ride::*, scenery::*,
        snapshot::*, status::*, stream::*, turnout::*, uneven::*, values::*, version::*,
    };
}
