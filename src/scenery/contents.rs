//! A scenery as read.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::entries::{IncludeEntry, ModelEntry, Named, Stand, TrackEntry, WireEntry, WireNames};
use super::source::{Place, SourceFile};
use super::warning::Warning;
use crate::error::Result;
use crate::network::Network;
use crate::track::{Material, Settings, TrackId};

/// What a scenery's files say about its track.
///
/// A flawed file still loads, with [warnings](Self::warnings). Only a top file that cannot be
/// read, or input past the [limits](crate::limits), is an error.
///
/// ```
/// use maszyna_track::{Network, ReadOptions, Scenery};
///
/// let text = "node -1 0 Main track normal 50 1.435 0.15 25 20 0 flat unvis
///     0 0 0 0  0 0 0  0 0 0  0 0 50 0  0
///     velocity 80,5 uneven 18 endtrack";
/// let scenery = Scenery::parse("line.scn", text, &ReadOptions::default())?;
/// assert_eq!(&*scenery.tracks()[0].name, "main");
///
/// let warning = &scenery.warnings()[0];
/// assert_eq!(scenery.locate(warning.place), "line.scn:3");
/// assert_eq!(warning.message, "`80,5` has a decimal comma, and is read as 80");
///
/// let mut network = Network::default();
/// scenery.add_to(&mut network);
/// assert_eq!(network.commit().len(), 1);
/// # Ok::<(), maszyna_track::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Scenery {
    pub(super) root: Option<PathBuf>,
    pub(super) settings: Settings,
    pub(super) files: Vec<Arc<SourceFile>>,
    pub(super) files_with_tracks: BTreeSet<usize>,
    pub(super) tracks: Vec<TrackEntry>,
    pub(super) materials: Vec<Arc<str>>,
    pub(super) wires: Vec<WireEntry>,
    pub(super) wire_names: Vec<WireNames>,
    pub(super) models: Vec<ModelEntry>,
    pub(super) includes: Vec<IncludeEntry>,
    pub(super) event_names: Vec<Named>,
    pub(super) event_tracks: Vec<Named>,
    pub(super) trainset_tracks: Vec<Named>,
    pub(super) stands: Vec<Stand>,
    pub(super) first_init: Option<Place>,
    pub(super) has_scripts: bool,
    pub(super) wave_tables: Vec<(Arc<str>, Place)>,
    pub(super) warnings: Vec<Warning>,
}

impl Scenery {
    /// The folder that includes were looked for in.
    pub fn root(&self) -> Option<&Path> {
        self.root.as_deref()
    }

    /// The settings after the scenery's last `config` block. A track that was read under others has
    /// those in its [description](crate::TrackDesc::settings).
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// Every file that was read, once each. [`Place::file`] is an index into these.
    pub fn files(&self) -> &[Arc<SourceFile>] {
        &self.files
    }

    /// The indices of the files that hold tracks, or include one that does.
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

    /// Adds every track to a network. Gives each entry's id, or why it was refused; a refused one
    /// costs no other.
    ///
    /// Each of `spline_fidelity`, `roll_fix` and `switch_trackbeds` that the network has at its
    /// default takes this scenery's [value](Self::settings). If the network already has tracks, the
    /// first two go into the new tracks' descriptions instead, so that the others keep their shape.
    pub fn add_to(&self, network: &mut Network) -> Vec<Result<TrackId>> {
        let carried = network.adopt(self.settings);
        let add = |entry: &TrackEntry| {
            let mut desc = entry.desc.clone();
            desc.settings = desc.settings.or(carried);
            network.add(desc)
        };
        self.tracks.iter().map(add).collect()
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

    /// The spans of contact wire, if [asked for](super::ReadOptions::surroundings).
    pub fn wires(&self) -> &[WireEntry] {
        &self.wires
    }

    /// The names in each of the [`wires`](Self::wires).
    pub fn wire_names(&self) -> &[WireNames] {
        &self.wire_names
    }

    /// The `model` nodes, if [asked for](super::ReadOptions::surroundings).
    pub fn models(&self) -> &[ModelEntry] {
        &self.models
    }

    /// The includes that have parameters, found or not, if [asked for](super::ReadOptions::surroundings).
    pub fn includes(&self) -> &[IncludeEntry] {
        &self.includes
    }

    /// The name of each `event`, if [asked for](super::ReadOptions::surroundings).
    pub fn event_names(&self) -> &[Named] {
        &self.event_names
    }

    /// The tracks that `switch`, `trackvel` and `trackbuckle` events act on, if
    /// [asked for](super::ReadOptions::surroundings).
    pub fn event_tracks(&self) -> &[Named] {
        &self.event_tracks
    }

    /// The track that each trainset, and each vehicle outside one, stands on, if
    /// [asked for](super::ReadOptions::surroundings).
    pub fn trainset_tracks(&self) -> &[Named] {
        &self.trainset_tracks
    }

    /// How each of those stands, in the order of [`trainset_tracks`](Self::trainset_tracks).
    pub fn stands(&self) -> &[Stand] {
        &self.stands
    }

    /// The first `FirstInit`. The simulator links tracks and wires there, and never again.
    pub fn first_init(&self) -> Option<Place> {
        self.first_init
    }

    /// Whether it has a `lua` statement. A script can make events that no file names.
    pub fn has_scripts(&self) -> bool {
        self.has_scripts
    }

    /// The value of each `trackwaves` in a `config` block, as written: the path of a table of
    /// [`Waves`](crate::Waves), or `none`. The reader opens none of them.
    pub fn wave_tables(&self) -> &[(Arc<str>, Place)] {
        &self.wave_tables
    }

    /// What was not read as it stands, by file and position.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}
