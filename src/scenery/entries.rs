//! What the reader keeps of each entry.

use std::sync::Arc;

use glam::DVec3;

use super::source::Place;
use crate::path::PATH_NUMBERS;
use crate::track::TrackDesc;

/// One placement of a `track` node.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TrackEntry {
    /// The track, with `origin` applied. Its numbers are finite and within the limits.
    pub desc: TrackDesc,
    /// The name with its ASCII letters in lower case, as the simulator has it; empty for `none`.
    /// One longer than [`MAX_NAME_BYTES`](crate::limits::MAX_NAME_BYTES) is cut there, and ends
    /// in a hash of the whole.
    pub name: Arc<str>,
    /// The name's bytes as the file has them, with parameters filled in.
    pub name_bytes: Arc<[u8]>,
    /// The whole entry, from `node` on.
    pub place: Place,
    /// The word `endtrack`, unless it is missing.
    pub end: Option<Place>,
    /// The same, if an attribute can be put before it: not if a keyword there lacks its value.
    pub attribute_end: Option<Place>,
    /// Each `uneven` that the entry has. The last one counts.
    pub uneven_sources: Box<[UnevenSource]>,
    /// It has `unevenup`, `unevenside`, `unevencross` or `jointdip`: early spellings of the
    /// fields of `uneven`, which have no effect.
    pub has_early_uneven: bool,
    /// The `velocity` attribute.
    pub velocity_kmh: Option<f64>,
    /// The `overhead` attribute. With 0 or more, trains run here without drawing current.
    pub overhead: Option<f64>,
    /// The entry's flags of damage. With 128 among them, the track derails every vehicle.
    pub damage: u32,
    /// Its environment is `bridge` or `tunnel`. Authors give the second to sheds too.
    pub is_bridge_or_tunnel: bool,
    /// It comes after [`FirstInit`](super::Scenery::first_init).
    pub after_first_init: bool,
    /// The names in the `sleepermodel` attribute.
    pub sleeper_model: Option<SleeperModel>,
    /// Where its values are written, if [asked for](super::ReadOptions::surroundings).
    pub words: Option<Box<TrackWords>>,
}

/// Where the values of a track are written. Each place holds the word as it stands in the file,
/// which may be a parameter such as `(p2)`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TrackWords {
    /// Its name.
    pub name: Place,
    /// Its gauge or width.
    pub gauge: Place,
    /// One for each entered path.
    pub paths: Vec<PathWords>,
    /// The value of its last `velocity`.
    pub velocity: Option<Place>,
    /// What the open `origin` blocks add to the points as written.
    pub origin: DVec3,
    /// The values of its attributes `event0` to `eventall2`.
    pub events: Vec<Named>,
}

/// Where the numbers of a [`PathDesc`](crate::PathDesc) are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PathWords {
    /// The first point.
    pub start: [Place; 3],
    /// The roll there.
    pub start_roll: Place,
    /// The first control vector.
    pub start_control: [Place; 3],
    /// The second control vector.
    pub end_control: [Place; 3],
    /// The last point.
    pub end: [Place; 3],
    /// The roll there.
    pub end_roll: Place,
    /// The radius.
    pub radius: Place,
}

impl PathWords {
    pub(super) fn new(places: [Place; PATH_NUMBERS]) -> Self {
        let vector = |first: usize| [0, 1, 2].map(|axis| places[first + axis]);
        Self {
            start: vector(0),
            start_roll: places[3],
            start_control: vector(4),
            end_control: vector(7),
            end: vector(10),
            end_roll: places[13],
            radius: places[14],
        }
    }
}

/// A name that a statement gives or refers to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Named {
    /// The name, in the form of [`TrackEntry::name`].
    pub name: Arc<str>,
    /// The word that holds it.
    pub place: Place,
}

/// Where an `uneven` attribute is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnevenSource {
    /// The word `uneven`.
    pub keyword: Place,
    /// Its value, unless that is missing.
    pub value: Option<Place>,
}

/// What a `sleepermodel` attribute draws, with the names in their own letter case.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SleeperModel {
    /// The model's file.
    pub model: Arc<str>,
    /// Its skin, which may be `none`.
    pub skin: Arc<str>,
}

/// One span of contact wire: a `traction` node.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WireEntry {
    /// The ends of the straight wire, with `origin` applied.
    pub ends: [DVec3; 2],
    /// The word `node`.
    pub place: Place,
    /// Where the coordinates of the ends are written.
    pub words: [[Place; 3]; 2],
    /// What the open `origin` blocks add to the ends as written.
    pub origin: DVec3,
    /// It comes after [`FirstInit`](super::Scenery::first_init).
    pub after_first_init: bool,
}

/// The names in a [`WireEntry`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WireNames {
    /// Its own, in the form of [`TrackEntry::name`].
    pub name: Arc<str>,
    /// The value of `parallel`: another span that a pantograph may touch here. With `none` or `*`,
    /// the simulator looks for any.
    pub parallel: Option<Named>,
}

/// How a trainset, or a vehicle outside one, stands on its track.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stand {
    /// The distance along the track, as entered.
    pub offset_m: f64,
    /// How many of the scenery's [tracks](super::Scenery::tracks) come before it. The simulator
    /// looks for its track among those alone.
    pub tracks_before: usize,
}

/// The `origin`, `rotate` and `scale` in force at a statement.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Placing {
    /// The sum of the open `origin` blocks. It alone applies to tracks and wires.
    pub origin: DVec3,
    /// The turn about the vertical.
    pub yaw_deg: f64,
    /// The product of the open `scale` blocks.
    pub scale: DVec3,
}

impl Default for Placing {
    fn default() -> Self {
        Self {
            origin: DVec3::ZERO,
            yaw_deg: 0.0,
            scale: DVec3::ONE,
        }
    }
}

impl Placing {
    /// Where a model entered at `point` stands: turned, then scaled, then moved.
    pub fn apply(self, point: DVec3) -> DVec3 {
        let (sin, cos) = libm::sincos(self.yaw_deg.to_radians());
        let DVec3 { x, y, z } = point;
        DVec3::new(x * cos + z * sin, y, z * cos - x * sin) * self.scale + self.origin
    }
}

/// One placement of a `model` node.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ModelEntry {
    /// The model's file, in lower case.
    pub file: Arc<str>,
    /// Its position as entered.
    pub position: DVec3,
    /// What moves it from there.
    pub placing: Placing,
}

/// One use of an `include` that has parameters.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct IncludeEntry {
    /// The file's name, in lower case.
    pub file: Arc<str>,
    /// What is in force at the statement.
    pub placing: Placing,
    /// The file was found and opens an `origin` block, which `rotate` does not turn.
    pub sets_origin: bool,
    /// Each parameter, followed by a NUL.
    pub(super) parameters: Box<str>,
}

impl IncludeEntry {
    /// The parameters, in their own letter case.
    pub fn parameters(&self) -> impl Iterator<Item = &str> {
        self.parameters.split_terminator('\0')
    }
}
