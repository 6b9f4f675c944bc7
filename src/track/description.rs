//! A track as a scenery enters it.

use std::sync::Arc;

use glam::DVec3;

use super::buckle::{Buckle, Cwr};
use super::id::End;
use super::profile::{Outlines, RailProfile};
use super::settings::TrackSettings;
use super::turnout::{Blades, TimberModel};
use crate::error::{Error, Result, check_magnitude};
use crate::limits::MAX_SECTION_SIZE_M;
use crate::path::{self, PathDesc, Side};
use crate::phrase::{Phrase, Term, phrase};
use crate::uneven::{Amounts, Uneven, UnevenLayout};

/// The kind of a track entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TrackKind {
    /// `normal`: plain railway track.
    Plain,
    /// `switch`: two paths from one toe.
    Switch,
    /// `turn` or `table`.
    Turntable,
    /// `road`.
    Road,
    /// `cross`: a road junction with three or four arms.
    Crossing,
    /// `river`.
    River,
    /// `tributary`: a fork of a river. It has no mesh.
    Tributary,
}

/// What runs on a track. Tracks of different categories are never joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Category {
    Rail,
    Road,
    Water,
}

impl TrackKind {
    /// How many paths an entry of this kind lists.
    pub fn entered_paths(self) -> usize {
        match self {
            Self::Switch | Self::Crossing | Self::Tributary => 2,
            Self::Plain | Self::Turntable | Self::Road | Self::River => 1,
        }
    }

    /// The word for it in a scenery.
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Plain => "normal",
            Self::Switch => "switch",
            Self::Turntable => "turn",
            Self::Road => "road",
            Self::Crossing => "cross",
            Self::River => "river",
            Self::Tributary => "tributary",
        }
    }

    /// Whether trains run on it.
    pub fn is_rail(self) -> bool {
        self.category() == Category::Rail
    }

    /// The layout of its `uneven` attribute; `None` for the kinds that ignore the attribute.
    pub fn uneven_layout(self) -> Option<UnevenLayout> {
        match self {
            Self::Plain => Some(UnevenLayout::Plain),
            Self::Switch => Some(UnevenLayout::Switch),
            _ => None,
        }
    }

    pub(crate) fn category(self) -> Category {
        match self {
            Self::Plain | Self::Switch | Self::Turntable => Category::Rail,
            Self::Road | Self::Crossing => Category::Road,
            Self::River | Self::Tributary => Category::Water,
        }
    }
}

/// What the geometry needs to know of one of the host's materials.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// The host's own handle. It comes back on each chunk that is drawn with the material.
    pub id: u64,
    /// The material's own texture length, which overrides the entry's; 0 if it has none.
    pub texture_length_m: f32,
    /// The texture's width over its height. Only roads use it.
    pub aspect: f32,
}

impl Material {
    /// A square texture with no length of its own.
    pub fn new(id: u64) -> Self {
        Self {
            id,
            texture_length_m: 0.0,
            aspect: 1.0,
        }
    }

    fn validate(self) -> Result<()> {
        check_magnitude(
            "a material's texture length",
            self.texture_length_m,
            f64::MAX,
        )?;
        check_magnitude("a material's aspect", self.aspect, f64::MAX)
    }
}

/// The sizes of the ballast, or of a road's verges or a river's banks, as entered.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ballast {
    /// Height of the ballast. On a road, a negative height makes kerbs.
    pub height_m: f32,
    /// Width of the shoulder, outside the gauge.
    pub shoulder_m: f32,
    /// Width of the slope, in plan.
    pub slope_m: f32,
}

/// The geometry of a `sleepermodel` attribute.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sleepers {
    /// Distance from one sleeper to the next; over 0.01.
    pub step_m: f32,
    /// Offset of the model: to the left, forwards and up.
    pub offset_m: [f32; 3],
    /// How far the ballast of a plain track or turntable is raised.
    pub ballast_shift_m: f32,
}

impl Sleepers {
    /// The simulator drops a `sleepermodel` whose step is this or less.
    pub(crate) const TOO_SHORT_STEP_M: f32 = 0.01;

    /// Sleepers without offsets.
    pub fn new(step_m: f32) -> Self {
        Self {
            step_m,
            offset_m: [0.0; 3],
            ballast_shift_m: 0.0,
        }
    }

    fn validate(self) -> Result<()> {
        check_magnitude(
            Term("sleeper-step", "the sleepers' step"),
            self.step_m,
            f64::MAX,
        )?;
        if self.step_m <= Self::TOO_SHORT_STEP_M {
            return Err(Error::Invalid(phrase!(
                "short-step",
                "the sleepers' step is {value} m; it must be over 0.01 m",
                value = self.step_m
            )));
        }
        for size_m in self.offset_m.into_iter().chain([self.ballast_shift_m]) {
            check_magnitude(
                Term("sleeper-offset", "an offset of the sleepers"),
                size_m,
                MAX_SECTION_SIZE_M,
            )?;
        }
        Ok(())
    }
}

/// A track as a scenery enters it. The numbers are those of the entry, unadjusted.
///
/// ```
/// use maszyna_track::{DVec3, Material, PathDesc, TrackDesc, TrackKind, Uneven};
///
/// let mut desc = TrackDesc::new(TrackKind::Plain);
/// desc.paths[0] = PathDesc::straight(DVec3::ZERO, DVec3::new(0.0, 0.0, 100.0));
/// // The rails, then the ballast. The ids are the host's own.
/// desc.materials = [Some(Material::new(1)), Some(Material::new(2))];
/// desc.joint_spacing_m = 25.0;
/// desc.uneven = Uneven::new(18.0);
/// assert_eq!(desc.declared_amounts(0).up_mm, 18.0);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TrackDesc {
    /// The kind of the entry.
    pub kind: TrackKind,
    /// Its paths; the second counts only for the kinds that [list two](TrackKind::entered_paths).
    pub paths: [PathDesc; 2],
    /// The gauge, or the width of a road or river. The sign is ignored.
    pub width_m: f32,
    /// Distance between rail joints; negative for none. A switch always has 10 m.
    pub joint_spacing_m: f32,
    /// An invisible track has no meshes.
    pub visible: bool,
    /// A passive track follows its neighbours and never changes them. Turntables always are.
    pub passive: bool,
    /// Rails and ballast; on a switch the rails of each path; on a road its surface and verges.
    pub materials: [Option<Material>; 2],
    /// A switch's ballast. Without it, the switch takes a neighbour's.
    pub trackbed: Option<Material>,
    /// Length of track that the textures cover once. Below 0.01 it counts as 4.
    pub texture_length_m: f32,
    /// Sizes of the ballast.
    pub ballast: Ballast,
    /// The `uneven` attribute. Only plain tracks and switches heed it.
    pub uneven: Uneven,
    /// The rail's cross-section; `None` for the built-in one.
    pub profile: Option<Arc<RailProfile>>,
    /// The `sleepermodel` attribute.
    pub sleepers: Option<Sleepers>,
    /// The `buckle` attribute. Only plain tracks heed it.
    pub buckle: Option<Buckle>,
    /// The `cwr` attribute. Only plain tracks heed it.
    pub cwr: Cwr,
    /// The [`name_key`](crate::name_key) of the track's name, from which a buckle's place and
    /// side are drawn. With 0, they are drawn from the track's position.
    pub name_key: u64,
    /// The `frogs` attribute of a switch.
    pub frogs: bool,
    /// The `movablenose` attribute of a switch.
    pub movable_nose: bool,
    /// The `blades` attribute of a switch.
    pub blades: Blades,
    /// The `timbermodel` attribute.
    pub timber_model: Option<TimberModel>,
    /// The `pieces1` and `pieces2` attributes: the curves that each path is made of. A switch
    /// follows them if they join within 2 cm. Other kinds only keep them.
    pub pieces: [Option<Arc<[PathDesc]>>; 2],
    /// The settings in which it differs from its network.
    pub settings: TrackSettings,
}

impl TrackDesc {
    /// A visible standard-gauge track without materials, with the sizes that the simulator gives
    /// an entry that states none. Its paths are yet to be set.
    pub fn new(kind: TrackKind) -> Self {
        Self {
            kind,
            paths: [PathDesc::default(); 2],
            width_m: 1.435,
            joint_spacing_m: -1.0,
            visible: true,
            passive: false,
            materials: [None; 2],
            trackbed: None,
            texture_length_m: 4.0,
            ballast: Ballast {
                height_m: 0.6,
                shoulder_m: 0.9,
                slope_m: 0.9,
            },
            uneven: Uneven::default(),
            profile: None,
            sleepers: None,
            buckle: None,
            cwr: Cwr::default(),
            name_key: 0,
            frogs: false,
            movable_nose: false,
            blades: Blades::default(),
            timber_model: None,
            pieces: [None, None],
            settings: TrackSettings::default(),
        }
    }

    /// The paths that count for this kind.
    pub fn entered_paths(&self) -> &[PathDesc] {
        &self.paths[..self.kind.entered_paths()]
    }

    /// What a network will not heed of this description, in words: pieces that do not join or
    /// that belong to no path, and a buckle that does not fit.
    pub fn warnings(&self) -> Vec<String> {
        (0..2)
            .filter_map(|path| self.flaw_of_pieces(path))
            .chain(self.flaw_of_buckle())
            .map(|flaw| flaw.to_string())
            .collect()
    }

    pub(crate) fn pieces_of(&self, path: usize) -> &[PathDesc] {
        self.pieces
            .get(path)
            .and_then(Option::as_deref)
            .unwrap_or_default()
    }

    pub(crate) fn flaw_of_pieces(&self, path: usize) -> Option<Phrase> {
        let pieces = Some(self.pieces_of(path)).filter(|pieces| !pieces.is_empty())?;
        let cause = match self.entered_paths().get(path) {
            Some(entered) => phrase!(
                "one-curve",
                "{cause}, so the path is one curve",
                cause = path::first_gap(entered, pieces)?
            ),
            None => phrase!("one-path", "the track has only one path"),
        };
        Some(phrase!(
            "pieces-unused",
            "`pieces{path}` is not used: {cause}",
            path = path + 1,
            cause
        ))
    }

    /// The pieces that a path follows; none if it is one curve.
    pub(crate) fn chain(&self, path: usize) -> &[PathDesc] {
        match self.kind == TrackKind::Switch && self.flaw_of_pieces(path).is_none() {
            true => self.pieces_of(path),
            false => &[],
        }
    }

    /// The amounts that the attribute declares for a path.
    pub fn declared_amounts(&self, path: usize) -> Amounts {
        let layout = self.kind.uneven_layout();
        layout.map_or(Amounts::ZERO, |layout| self.uneven.amounts(layout, path))
    }

    /// The depth of joint dips that the attribute declares.
    pub fn declared_dip_mm(&self) -> f32 {
        let layout = self.kind.uneven_layout();
        layout.map_or(0.0, |layout| self.uneven.dip_depth_mm(layout))
    }

    pub(crate) fn is_uneven(&self) -> bool {
        let declares = |path| self.declared_amounts(path) != Amounts::ZERO;
        declares(0) || declares(1) || self.declared_dip_mm() > 0.0
    }

    pub(crate) fn is_passive(&self) -> bool {
        self.passive || self.kind == TrackKind::Turntable
    }

    pub(crate) fn outlines(&self) -> Outlines<'_> {
        Outlines::of(self.profile.as_deref())
    }

    /// The length of track that a texture covers once; the entry's own without a material.
    pub(crate) fn texture_length_with(&self, material: Option<Material>) -> f32 {
        let own = material.map(|material| material.texture_length_m);
        let mut lengths_m = own.into_iter().chain([self.texture_length_m]);
        lengths_m.find(|&length_m| length_m >= 0.01).unwrap_or(4.0)
    }

    /// Refuses numbers that are not finite or are past the limits.
    pub(crate) fn validate(&self) -> Result<()> {
        self.entered_paths()
            .iter()
            .try_for_each(PathDesc::validate)?;
        for (name, size_m) in [
            (Term("width", "the width"), self.width_m),
            (
                Term("ballast-height", "the ballast's height"),
                self.ballast.height_m,
            ),
            (
                Term("ballast-shoulder", "the ballast's shoulder"),
                self.ballast.shoulder_m,
            ),
            (
                Term("ballast-slope", "the ballast's slope"),
                self.ballast.slope_m,
            ),
        ] {
            check_magnitude(name, size_m, MAX_SECTION_SIZE_M)?;
        }
        check_magnitude(
            Term("joint-spacing", "the joint spacing"),
            self.joint_spacing_m,
            f64::MAX,
        )?;
        check_magnitude(
            Term("texture-length", "the texture length"),
            self.texture_length_m,
            f64::MAX,
        )?;
        let materials = self.materials.into_iter().chain([self.trackbed]);
        materials.flatten().try_for_each(Material::validate)?;
        self.sleepers.map_or(Ok(()), Sleepers::validate)?;
        self.buckle.map_or(Ok(()), Buckle::validate)?;
        self.cwr.validate()?;
        self.blades.validate()?;
        self.settings.validate()?;
        for pieces in self.pieces.iter().flatten() {
            path::check_piece_count(pieces.len())?;
            pieces.iter().try_for_each(PathDesc::validate)?;
        }
        self.uneven.validate()
    }
}

impl TrackDesc {
    /// The entered point, control vector and roll of an end.
    pub(crate) fn entered_end(&self, end: End) -> (DVec3, DVec3, f32) {
        let path = &self.paths[end.path()];
        match end.side() {
            Side::Start => (path.start, path.start_control, path.start_roll_deg),
            Side::End => (path.end, path.end_control, path.end_roll_deg),
        }
    }

    pub(crate) fn ends(&self) -> &'static [End] {
        &End::ALL[..2 * self.kind.entered_paths()]
    }
}
