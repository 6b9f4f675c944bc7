//! The library, through its public interface.

mod attributes;
mod buckles;
mod edits;
mod forms;
mod imports;
mod levels;
mod links;
mod meshes;
mod paths;
mod pieces;
mod reader;
mod reference;
mod ride;
mod roads;
mod sceneries;
mod streaming;
mod support;
mod turnouts;
mod uneven;
mod waves;
