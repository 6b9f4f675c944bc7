//! Scenery text to track descriptions, with their places in the files.

// Each module uses only those above it.
mod budget;

mod source;

mod entries;

mod warning;

mod options;

mod contents;

mod keywords;

mod parameters;

mod cursor;

mod files;

mod log;

mod stream;

mod include;

mod skip;

mod names;

mod profile;

mod surroundings;

mod attributes;

mod track;

mod reader;

pub use crate::text::decode;
pub use contents::Scenery;
pub use entries::{
    IncludeEntry, ModelEntry, Named, PathWords, Placing, SleeperModel, Stand, TrackEntry,
    TrackWords, UnevenSource, WireEntry, WireNames,
};
pub use options::ReadOptions;
pub use source::{Excerpt, Place, SourceFile};
pub use warning::{Fix, Warning, WarningKind};
