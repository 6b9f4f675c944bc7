//! What the commands share: the settled scenery and the pantograph.

pub(crate) mod flaws;
pub(crate) mod pantograph;
pub(crate) mod world;
