//! The author's files: what is read, with which settings, and how files are written.

mod copies;
pub(crate) mod history;
mod journal;
mod merge;
pub(crate) mod output;
mod paths;
pub(crate) mod settings;
mod staging;
mod store;
pub(crate) mod target;
mod texts;
pub(crate) mod toml_file;
mod toml_slips;
pub(crate) mod user_file;

pub(crate) use texts::Texts;
