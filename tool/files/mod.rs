//! The author's files: what is read, with which settings, and how files are written.

pub(crate) mod copies;
pub(crate) mod output;
pub(crate) mod settings;
mod staging;
mod texts;
pub(crate) mod user_file;

pub(crate) use texts::Texts;
