//! The model of unevenness: the attribute, the wave field, fading, dips and the Id-14 limits.
//! It knows nothing of tracks.

mod amounts;
mod attribute;
mod id14;

pub use amounts::Amounts;
pub use attribute::{Uneven, UnevenLayout, UnevenWarning};
pub use id14::Id14Class;
