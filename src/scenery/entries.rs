//! What the reader keeps of each entry.

use std::sync::Arc;

use glam::DVec3;

use super::Place;
use crate::network::TrackDesc;

/// One placement of a `track` node.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TrackEntry {
    /// The track, with `origin` applied. Its numbers are finite and within the limits.
    pub desc: TrackDesc,
    /// The name with its ASCII letters in lower case, as the simulator has it; empty for `none`.
    pub name: Arc<str>,
    /// The name's bytes as the file has them, with parameters filled in.
    #[doc(hidden)]
    pub name_bytes: Arc<[u8]>,
    /// The whole entry, from `node` on.
    pub place: Place,
    /// The word `endtrack`, unless it is missing.
    #[doc(hidden)]
    pub end: Option<Place>,
    /// The same, if an attribute can be put before it: not if a keyword there lacks its value.
    #[doc(hidden)]
    pub attribute_end: Option<Place>,
    /// Each `uneven` that the entry has. The last one counts.
    #[doc(hidden)]
    pub uneven_sources: Box<[UnevenSource]>,
    /// It has `unevenup`, `unevenside`, `unevencross` or `jointdip`: early spellings of the
    /// fields of `uneven`, which have no effect.
    #[doc(hidden)]
    pub has_early_uneven: bool,
    /// The `velocity` attribute.
    pub velocity_kmh: Option<f64>,
    /// The names in the `sleepermodel` attribute.
    pub sleeper_model: Option<SleeperModel>,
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
