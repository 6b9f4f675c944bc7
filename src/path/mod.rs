//! One curve: its length, stations and frames. It knows nothing of unevenness.

mod description;

pub use description::PathDesc;
