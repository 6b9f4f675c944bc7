//! The model of unevenness: the attribute, the wave field, fading, dips and the Id-14 limits.
//! It knows nothing of tracks.

mod amounts;
mod attribute;
mod course;
pub(crate) mod dips;
mod field;
mod id14;
pub(crate) mod lanes;
pub(crate) mod waves;

pub use amounts::Amounts;
pub use attribute::{Uneven, UnevenLayout, UnevenWarning};
pub(crate) use course::{Course, Fade, Strength};
pub(crate) use dips::Joints;
pub use field::Field;
pub use id14::Id14Class;
