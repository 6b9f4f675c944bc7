//! What all parts of the program share: the settled scenery, the terminal, files and failures.

pub(crate) mod console;
pub(crate) mod failure;
pub(crate) mod flaws;
pub(crate) mod output;
pub(crate) mod world;
