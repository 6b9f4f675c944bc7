//! The library, through its public interface.

mod attribute;
mod edits;
mod forms;
mod levels;
mod links;
mod meshes;
mod paths;
mod reader;
mod reference;
mod ride;
mod roads;
mod sceneries;
mod support;
