//! Measuring and checking the track that the simulator gets. Nothing here prints.

mod car;
pub(crate) mod check;
mod measured;
mod sample;

pub(crate) use car::{Car, Run};
pub(crate) use measured::{Class, FASTEST_CLASSED_KMH, FIGURES, Measured, Parameter};
pub(crate) use sample::STEP_M;
