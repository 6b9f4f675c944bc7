//! What all parts of the program share: the terminal, files and failures.

pub(crate) mod console;
pub(crate) mod failure;
pub(crate) mod output;
