//! Measuring the track that the simulator gets. Nothing here prints.

mod car;
mod comfort;
mod measured;
mod sample;
mod summary;

pub(crate) use car::{Car, Run};
pub(crate) use comfort::PIVOTS_APART_M;
pub(crate) use measured::{Class, FASTEST_CLASSED_KMH, FIGURES, Measured, Parameter};
pub(crate) use sample::STEP_M;
pub(crate) use summary::Summary;
