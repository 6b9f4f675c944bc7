//! What any program needs: the terminal, languages, tables, files and failures.

pub(crate) mod console;
pub(crate) mod copies;
pub(crate) mod failure;
pub(crate) mod language;
pub(crate) mod output;
pub(crate) mod sheet;
pub(crate) mod staging;
pub(crate) mod text;
pub(crate) mod user_file;
