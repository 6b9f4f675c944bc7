//! Scenery text to track descriptions, with their places in the files.

mod attributes;
mod budget;
mod contents;
mod cursor;
mod entries;
mod files;
mod include;
mod keywords;
mod log;
mod names;
mod options;
mod parameters;
mod profile;
mod reader;
mod skip;
mod source;
mod stream;
mod surroundings;
mod track;
mod warning;

pub use crate::text::decode;
pub use contents::Scenery;
pub use entries::{
    IncludeEntry, ModelEntry, Named, PathWords, Placing, SleeperModel, Stand, TrackEntry,
    TrackWords, UnevenSource, WireEntry, WireNames,
};
pub use options::ReadOptions;
pub use source::{Excerpt, Place, SourceFile};
pub use warning::{Fix, Warning, WarningKind};
