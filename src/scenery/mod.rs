//! Scenery text to track descriptions, with their places in the files.

mod budget;
pub(crate) mod entries;
mod files;
mod include;
mod keywords;
mod profile;
mod reader;
mod skip;
pub(crate) mod source;
mod stream;
mod track;
mod warning;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use entries::{SleeperModel, TrackEntry};
pub use source::{Place, SourceFile};
pub use warning::{Warning, WarningKind};

use crate::error::{Error, Result};
use crate::network::{Material, Network, Settings, TrackId};
use crate::uneven::Uneven;
use budget::Budget;
use entries::{IncludeEntry, ModelEntry, Placing, UnevenSource, WireEntry};
use reader::Reader;

/// How to read a scenery.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The folder that includes are relative to; by default that of the first file. Text in
    /// memory that is given no root never touches the disk.
    pub root: Option<PathBuf>,
    /// The settings that hold unless a `config` block changes them.
    pub settings: Settings,
    /// The value for plain tracks that have no `uneven`.
    pub uneven: Option<Uneven>,
    /// The value for switches that have no `uneven`.
    pub uneven_switch: Option<Uneven>,
    /// Also collect [wires](Scenery::wires), [models](Scenery::models) and
    /// [includes](Scenery::includes).
    #[doc(hidden)]
    pub surroundings: bool,
}

/// What a scenery's files say about its track.
///
/// A flawed file still loads, with [warnings](Self::warnings). Only a top file that cannot be
/// read, or input past the [limits](crate::limits), is an error.
#[derive(Clone, Debug, Default)]
pub struct Scenery {
    root: Option<PathBuf>,
    settings: Settings,
    files: Vec<Arc<SourceFile>>,
    files_with_tracks: BTreeSet<usize>,
    tracks: Vec<TrackEntry>,
    materials: Vec<Arc<str>>,
    wires: Vec<WireEntry>,
    models: Vec<ModelEntry>,
    includes: Vec<IncludeEntry>,
    warnings: Vec<Warning>,
}

impl Scenery {
    /// Reads a file with its includes.
    pub fn read(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self> {
        Self::read_all(&[path], options)
    }

    /// Reads several files as one scenery. One that another includes is not read by itself too.
    pub fn read_all(paths: &[impl AsRef<Path>], options: &ReadOptions) -> Result<Self> {
        let paths: Vec<&Path> = paths.iter().map(AsRef::as_ref).collect();
        let first = paths.first();
        let first = first.ok_or_else(|| Error::Invalid("no scenery file was given".into()))?;
        let root = options.root.as_deref().or(first.parent());
        Reader::new(root, options, Budget::default())?.read_files(&paths)
    }

    /// Reads text in memory, in any encoding that a file may have. Messages call it `name`.
    pub fn parse(name: &str, text: impl Into<Vec<u8>>, options: &ReadOptions) -> Result<Self> {
        Reader::new(options.root.as_deref(), options, Budget::default())?
            .read_text(name, text.into())
    }

    /// The folder that includes were looked for in.
    pub fn root(&self) -> Option<&Path> {
        self.root.as_deref()
    }

    /// The settings after the scenery's `config` blocks.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// Every file that was read, once each. [`Place::file`] is an index into these.
    pub fn files(&self) -> &[Arc<SourceFile>] {
        &self.files
    }

    /// The indices of the files that hold tracks, or include one that does.
    #[doc(hidden)]
    pub fn files_with_tracks(&self) -> impl Iterator<Item = usize> {
        self.files_with_tracks.iter().copied()
    }

    /// The file that a place of this scenery is in.
    pub fn file(&self, place: Place) -> &SourceFile {
        &self.files[place.file()]
    }

    /// A place of this scenery as `path:line`.
    pub fn locate(&self, place: Place) -> String {
        self.file(place).locate(place)
    }

    /// The entries of every kind of track, in reading order. An entry in a file that is included
    /// several times comes once for each.
    pub fn tracks(&self) -> &[TrackEntry] {
        &self.tracks
    }

    /// Adds every track to a network, which should have this scenery's [settings](Self::settings).
    /// Gives each entry's id, or why it was refused; a refused one costs no other.
    pub fn add_to(&self, network: &mut Network) -> Vec<Result<TrackId>> {
        self.tracks
            .iter()
            .map(|entry| network.add(entry.desc.clone()))
            .collect()
    }

    /// The names of the tracks' materials, in lower case. The first has the id 1.
    pub fn material_names(&self) -> &[Arc<str>] {
        &self.materials
    }

    /// The name of a material of this scenery.
    pub fn material_name(&self, material: Material) -> Option<&str> {
        let index = usize::try_from(material.id).ok()?.checked_sub(1)?;
        self.materials.get(index).map(|name| &**name)
    }

    /// The spans of contact wire, if [asked for](ReadOptions::surroundings).
    #[doc(hidden)]
    pub fn wires(&self) -> &[WireEntry] {
        &self.wires
    }

    /// The `model` nodes, if [asked for](ReadOptions::surroundings).
    #[doc(hidden)]
    pub fn models(&self) -> &[ModelEntry] {
        &self.models
    }

    /// The includes that have parameters, found or not, if [asked for](ReadOptions::surroundings).
    #[doc(hidden)]
    pub fn includes(&self) -> &[IncludeEntry] {
        &self.includes
    }

    /// What was not read as it stands, by file and position.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}
