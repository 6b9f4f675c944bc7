//! The library, through its public interface.

mod attribute;
mod edits;
mod forms;
mod links;
mod meshes;
mod pantograph;
mod paths;
mod reader;
mod reader_includes;
mod reader_limits;
mod reader_saved;
mod reference;
mod ride;
mod roads;
mod sceneries;
mod support;
