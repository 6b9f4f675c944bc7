//! What the page shows, and the document that holds it.

pub(crate) mod data;
pub(crate) mod document;
mod pantograph;
mod trace;
