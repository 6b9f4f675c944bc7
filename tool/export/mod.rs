//! The track as a glTF model.

mod exaggerate;
pub(crate) mod glb;
pub(crate) mod model;
mod sleepers;
