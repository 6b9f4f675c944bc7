//! Sharing out a plan's tracks among threads, in the foreground or the background.

mod build;
mod context;
mod thread;

pub(crate) use build::{Build, Lent};
pub use context::Context;
