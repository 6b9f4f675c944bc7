//! The model of unevenness. It knows nothing of tracks.
//!
//! A path holds one [`Displacement`]: its waves, its fade and its local features. That value
//! answers for axles and points (`axles`), for a block of rings (`block`), and with bounds on how
//! far a chord can leave it (`bounds`). Nothing outside this module names a wave set.

mod amounts;
mod attribute;
mod axles;
mod block;
mod bounds;
mod displacement;
mod fade;
mod features;
mod field;
mod id14;
mod lanes;
mod surface;
mod table;
mod waves;

pub use amounts::Amounts;
pub use attribute::{Uneven, UnevenLayout};
pub(crate) use axles::AxleBatch;
pub(crate) use block::{Block, Places};
pub(crate) use bounds::{Bump, WaveBounds};
pub(crate) use displacement::Displacement;
pub(crate) use fade::Fade;
pub use features::BuckleShape;
pub(crate) use features::{Feature, Joints, dips};
pub use field::Field;
pub use id14::Id14Class;
pub(crate) use surface::Surface;
pub use waves::Waves;
