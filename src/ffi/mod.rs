//! The C ABI: checks and conversions, no logic. The comments here are the header's manual.
//!
//! Each function's body goes through `entry!`, which catches panics, keeps the message and gives
//! the [`Caller`](call::Caller) through which all pointers are checked and used.

#![allow(unsafe_code, non_camel_case_types, unreachable_pub)]

#[macro_use]
mod call;

// In the order of the header.
mod status;

mod description;

mod attribute;

mod model;

mod profile;

mod network;

mod snapshot;

mod path;

mod ride;

mod context;

mod options;

mod plan;

mod build;

mod changes;

mod scenery;

mod convert;
