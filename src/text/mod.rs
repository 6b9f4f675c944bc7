//! The simulator's tokens, for sceneries and rail profiles.

mod number;

pub(crate) use number::numeric_prefix;
