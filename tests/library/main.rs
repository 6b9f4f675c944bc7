//! The library, through its public interface.

mod attribute;
mod reader;
mod reader_includes;
mod reader_limits;
mod reader_saved;
