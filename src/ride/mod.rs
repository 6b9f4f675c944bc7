//! What a vehicle asks of the track: where its axles are, and what they do to its body and cab.

mod body;
mod clatter;
mod ground;
mod pose;

pub use body::{Body, CabInput};
pub use clatter::Clatter;
pub use ground::Reach;
pub(crate) use pose::Axle;
pub use pose::Pose;
