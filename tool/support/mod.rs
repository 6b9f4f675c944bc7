//! What any program needs: the terminal, tables and failures.

pub(crate) mod console;
pub(crate) mod failure;
pub(crate) mod sheet;
pub(crate) mod text;
