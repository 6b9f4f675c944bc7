//! What the commands share: the settled scenery, ways and lines along it, places, speeds and the
//! pantograph. Nothing here prints.

pub(crate) mod flaws;
pub(crate) mod id14;
pub(crate) mod line;
pub(crate) mod pantograph;
pub(crate) mod places;
pub(crate) mod route;
pub(crate) mod sleeper;
pub(crate) mod speeds;
pub(crate) mod way;
pub(crate) mod world;
