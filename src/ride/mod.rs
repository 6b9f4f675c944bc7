//! What a vehicle asks of the track: where its axles are, and what they do to its body and cab.

mod axle;
mod body;
mod clatter;
mod ground;
mod pose;

pub(crate) use axle::Axle;
pub use body::{Body, CabInput};
pub use clatter::Clatter;
pub use ground::Reach;
pub use pose::Pose;
