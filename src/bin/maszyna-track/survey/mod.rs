//! Measuring and checking the track that the simulator gets. Nothing here prints.

mod car;
mod check;
mod line;
mod measured;
mod route;
mod speeds;

pub(crate) use car::{Car, Run, STEP_M, Sample};
pub(crate) use check::{Finding, Group, Severity, check, codes, ride};
pub(crate) use line::Leg;
pub(crate) use measured::{Class, FASTEST_KMH, FULL_ROW_KMH, J_LIMIT, Measured, Parameter};
pub(crate) use route::route;
pub(crate) use speeds::Speeds;
