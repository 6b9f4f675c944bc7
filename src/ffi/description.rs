//! A track as a scenery enters it.

use std::hash::BuildHasher;
use std::sync::Arc;

use libc::c_char;
use rustc_hash::FxBuildHasher;

use super::buckle::{mzt_buckle, mzt_cwr};
use super::call::{Caller, Growing};
use super::convert::{Codes, by_fields, check_reserved, codes, flag};
use super::output::{Output, macro_rules_derive};
use super::profile::{self, mzt_profile};
use super::seal::Seal;
use super::status::mzt_status;
use super::uneven::mzt_uneven;
use super::values::KINDS;
use crate::error::{Error, Result};
use crate::path::{PathDesc, check_piece_count};
use crate::track::{
    Ballast, Blades, Material, Sleepers, TimberModel, TrackDesc, TrackKind, TrackSettings,
};

/// Whether one track has a yes-or-no setting of its own.
#[repr(C)]
pub enum mzt_choice {
    /// It has its network's.
    MZT_CHOICE_NETWORK = 0,
    MZT_CHOICE_YES = 1,
    MZT_CHOICE_NO = 2,
}

const CHOICES: Codes<Option<bool>> = codes!(mzt_choice:
    MZT_CHOICE_NETWORK => None,
    MZT_CHOICE_YES => Some(true),
    MZT_CHOICE_NO => Some(false),
);

/// A path as entered: a cubic Bezier curve, with any `origin` already added to its two points.
/// The library adds the height of the rails and the roll fix.
#[repr(C)]
#[derive(Clone, Copy)]
#[macro_rules_derive(Output!)]
pub struct mzt_path_desc {
    pub start: [f64; 3],
    /// Relative to `start`. With both control vectors zero, the path is straight.
    pub start_control: [f64; 3],
    /// Relative to `end`.
    pub end_control: [f64; 3],
    pub end: [f64; 3],
    pub start_roll_deg: f32,
    pub end_roll_deg: f32,
    /// The declared radius, or 0. It only chooses the length of the mesh's pieces.
    pub radius_m: f32,
}

/// What the geometry needs to know of one of the host's materials.
#[repr(C)]
#[derive(Clone, Copy)]
#[macro_rules_derive(Output!)]
pub struct mzt_material {
    /// The host's own handle, which comes back on each chunk. With 0, the part has no mesh.
    pub id: u64,
    /// The material's own texture length, which overrides the entry's; 0 or less if it has none.
    pub texture_length_m: f32,
    /// The texture's width over its height. Only MZT_KIND_ROAD uses it.
    pub aspect: f32,
}

/// The geometry of a `sleepermodel` attribute.
#[repr(C)]
#[derive(Clone, Copy)]
#[macro_rules_derive(Output!)]
pub struct mzt_sleepers {
    /// Over 0.01, or 0 for no sleepers.
    pub step_m: f32,
    /// Offset of the model: to the left, forwards and up.
    pub offset_m: [f32; 3],
    /// How far the ballast is raised.
    pub ballast_shift_m: f32,
}

/// A track entry, with its numbers as they stand in the scenery.
#[repr(C)]
#[derive(Clone, Copy)]
#[macro_rules_derive(Output!)]
pub struct mzt_track_desc {
    pub struct_size: u32,
    /// An mzt_kind.
    pub kind: u32,
    /// The second counts only for a switch, a crossing and a tributary.
    pub paths: [mzt_path_desc; 2],
    /// Rails and ballast; on a switch the rails of each path; on a road its surface and verges.
    pub materials: [mzt_material; 2],
    /// A switch's ballast. Without it, the switch takes that of the nearest track that has one.
    pub trackbed: mzt_material,
    /// Null for the built-in one. A track keeps its profile alive.
    pub profile: *const mzt_profile,
    /// The gauge, or the width of a road or river.
    pub width_m: f32,
    /// Distance between rail joints; negative for none. A switch always has 10.
    pub joint_spacing_m: f32,
    /// Below 0.01 it counts as 4.
    pub texture_length_m: f32,
    /// The three numbers after the second material, as entered. The library negates a river's
    /// height.
    pub ballast_height_m: f32,
    pub ballast_shoulder_m: f32,
    pub ballast_slope_m: f32,
    /// Only plain tracks and switches heed it.
    pub uneven: mzt_uneven,
    pub sleepers: mzt_sleepers,
    /// 0 for a track without meshes.
    pub visible: u32,
    /// 1 for a track that adapts to its neighbours and never changes them, such as a run-off track
    /// made during play. A neighbour is shaped as if that end of it were free.
    pub passive: u32,
    /// Zero.
    pub reserved: u32,
    /// The mzt_name_key of the track's name. It seeds the random place and side of a buckle that
    /// states none. With 0, the track's position is the seed.
    pub name_key: u64,
    /// Only plain tracks heed these two.
    pub buckle: mzt_buckle,
    pub cwr: mzt_cwr,
    /// 1 for a switch with the attribute `frogs`, and with `movablenose`.
    pub frogs: u32,
    pub movable_nose: u32,
    /// A switch's `blades` attribute. Neither is negative; 0 leaves a size to the library.
    pub blade_heel_m: f32,
    pub blade_throw_m: f32,
    /// How many `pieces` each path has: 0 to 256.
    pub piece_counts: [u32; 2],
    /// Zero.
    pub reserved2: u32,
    /// The attributes `pieces1` and `pieces2`: the curves that each path is made of. A switch follows
    /// them if they join within 2 cm; other kinds only keep them. A track keeps its own copy.
    pub pieces: [*const mzt_path_desc; 2],
    /// The names in the `timbermodel` attribute. The model is null without one, and a null skin is
    /// `none`. A track keeps its own copy.
    pub timber_model: *const c_char,
    pub timber_skin: *const c_char,
    /// The next three fields override the network's settings for this track; 0 means no override.
    /// They are for a scenery whose `config` block changes a setting between two tracks.
    /// `splinefidelity` as it stood at the track's entry, from 1 to 4.
    pub spline_fidelity: f32,
    /// An mzt_choice: `rollfix` as it stood at the track's entry.
    pub roll_fix: u32,
    /// An mzt_choice: whether the track may take its ballast's material from a neighbour. That is
    /// `createswitchtrackbeds` as it stood at `FirstInit`.
    pub inherits_ballast: u32,
    /// Leave these two alone. They let the library refuse a description that points into an
    /// mzt_attributes which has been destroyed.
    pub storage_number: u32,
    pub storage_mark: u64,
}

// SAFETY: it holds only numbers and raw pointers.
unsafe impl Growing for mzt_track_desc {
    const FIRST_SIZE: usize = std::mem::offset_of!(Self, reserved) + 4;
}

impl Default for mzt_track_desc {
    fn default() -> Self {
        (&TrackDesc::new(TrackKind::Plain)).into()
    }
}

/// Sets a description to visible, even, standard-gauge plain track with no materials, and with the
/// sizes that the simulator gives an entry that states none. Pass `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_track_desc_init(
    desc: *mut mzt_track_desc,
    struct_size: usize,
) -> mzt_status {
    entry!(|c| c
        .out_sized(desc, struct_size, "desc")?
        .set(Default::default()))
}

by_fields!(Material <=> mzt_material: id, texture_length_m, aspect);
by_fields!(Sleepers <=> mzt_sleepers: step_m, offset_m, ballast_shift_m);
by_fields!(PathDesc => mzt_path_desc:
    start, start_control, end_control, end, start_roll_deg, end_roll_deg, radius_m);

impl From<Option<Material>> for mzt_material {
    fn from(material: Option<Material>) -> Self {
        material.unwrap_or(Material::new(0)).into()
    }
}

impl From<&TrackDesc> for mzt_track_desc {
    fn from(desc: &TrackDesc) -> Self {
        let timbers = desc.timber_model.as_ref();
        let [timber_model, timber_skin] = timbers.map_or([std::ptr::null(); 2], |timbers| {
            timbers.names().map(|name| name.as_ptr())
        });
        Self {
            struct_size: size_of::<Self>() as u32,
            kind: KINDS.encode(desc.kind),
            paths: desc.paths.map(Into::into),
            materials: desc.materials.map(Into::into),
            trackbed: desc.trackbed.into(),
            profile: desc
                .profile
                .as_ref()
                .map_or(std::ptr::null(), |profile| Arc::as_ptr(profile).cast()),
            width_m: desc.width_m,
            joint_spacing_m: desc.joint_spacing_m,
            texture_length_m: desc.texture_length_m,
            ballast_height_m: desc.ballast.height_m,
            ballast_shoulder_m: desc.ballast.shoulder_m,
            ballast_slope_m: desc.ballast.slope_m,
            uneven: desc.uneven.into(),
            sleepers: desc.sleepers.unwrap_or(Sleepers::new(0.0)).into(),
            visible: desc.visible.into(),
            passive: desc.passive.into(),
            reserved: 0,
            name_key: desc.name_key,
            buckle: desc.buckle.into(),
            cwr: desc.cwr.into(),
            frogs: desc.frogs.into(),
            movable_nose: desc.movable_nose.into(),
            blade_heel_m: desc.blades.heel_m,
            blade_throw_m: desc.blades.throw_m,
            piece_counts: [0, 1].map(|path| desc.pieces_of(path).len() as u32),
            reserved2: 0,
            pieces: [0, 1].map(|path| lend(desc.pieces_of(path))),
            timber_model,
            timber_skin,
            spline_fidelity: desc.settings.spline_fidelity.unwrap_or(0.0),
            roll_fix: CHOICES.encode(desc.settings.roll_fix),
            inherits_ballast: CHOICES.encode(desc.settings.inherits_ballast),
            storage_number: 0,
            storage_mark: 0,
        }
    }
}

impl From<mzt_path_desc> for PathDesc {
    fn from(given: mzt_path_desc) -> Self {
        let mut path = Self::straight(given.start.into(), given.end.into());
        (path.start_control, path.end_control) =
            (given.start_control.into(), given.end_control.into());
        (path.start_roll_deg, path.end_roll_deg) = (given.start_roll_deg, given.end_roll_deg);
        path.radius_m = given.radius_m;
        path
    }
}

/// The pieces as the host's type, where they lie; null for none.
fn lend(pieces: &[PathDesc]) -> *const mzt_path_desc {
    macro_rules! same_offsets {
        ($($field:ident),*) => {
            $(std::mem::offset_of!(PathDesc, $field) == std::mem::offset_of!(mzt_path_desc, $field))&&*
        };
    }
    const {
        assert!(size_of::<PathDesc>() == size_of::<mzt_path_desc>());
        assert!(same_offsets!(start, start_control, end_control, end));
        assert!(same_offsets!(start_roll_deg, end_roll_deg, radius_m));
    }
    match pieces {
        [] => std::ptr::null(),
        _ => pieces.as_ptr().cast(),
    }
}

fn read_pieces(c: Caller, desc: &mzt_track_desc, path: usize) -> Result<Option<Arc<[PathDesc]>>> {
    let count = desc.piece_counts[path] as usize;
    check_piece_count(count)?;
    let pieces = c.read_each(desc.pieces[path], count, "pieces")?;
    Ok((count > 0).then(|| pieces.map(Into::into).collect()))
}

fn read_timbers(c: Caller, desc: &mzt_track_desc) -> Result<Option<TimberModel>> {
    if desc.timber_model.is_null() {
        return Ok(None);
    }
    let skin = match desc.timber_skin.is_null() {
        true => b"none",
        false => c.c_string(desc.timber_skin, "timber_skin")?,
    };
    TimberModel::new(c.c_string(desc.timber_model, "timber_model")?, skin).map(Some)
}

/// A hash, never 0, of the pointers that reading the description would follow; `None` for none.
fn mark(desc: &mzt_track_desc) -> Option<u64> {
    let pieces = [0, 1].map(|path| (desc.piece_counts[path] > 0).then_some(desc.pieces[path]));
    let names = (!desc.timber_model.is_null()).then_some([desc.timber_model, desc.timber_skin]);
    let followed = (pieces, names);
    (followed != Default::default()).then(|| FxBuildHasher.hash_one(followed) | 1)
}

/// Marks a description as pointing into a new storage; `None` if it points to nothing there.
pub(super) fn seal(desc: &mut mzt_track_desc) -> Option<Seal> {
    desc.storage_mark = mark(desc)?;
    Some(Seal::new()).inspect(|seal| desc.storage_number = seal.0)
}

/// Refuses a description whose storage is gone, unless the host has since pointed it elsewhere.
fn check_seal(desc: &mzt_track_desc) -> Result<()> {
    if mark(desc) != Some(desc.storage_mark) || Seal::is_live(desc.storage_number) {
        return Ok(());
    }
    Err(Error::Invalid(
        "`desc` points into attributes that have been destroyed; keep them until the track has been added or updated".into(),
    ))
}

pub(super) fn read(c: Caller, desc: *const mzt_track_desc) -> Result<TrackDesc> {
    let desc = c.read_growing(desc, "desc")?;
    check_reserved(desc.reserved | desc.reserved2)?;
    check_seal(&desc)?;
    let kind = KINDS.decode(desc.kind)?;
    let mut paths = [PathDesc::default(); 2];
    for (path, given) in paths.iter_mut().zip(&desc.paths[..kind.entered_paths()]) {
        *path = (*given).into();
    }
    let material = |given: mzt_material| (given.id != 0).then_some(given.into());
    Ok(TrackDesc {
        kind,
        paths,
        width_m: desc.width_m,
        joint_spacing_m: desc.joint_spacing_m,
        visible: flag(desc.visible, "visible")?,
        passive: flag(desc.passive, "passive")?,
        materials: desc.materials.map(material),
        trackbed: material(desc.trackbed),
        texture_length_m: desc.texture_length_m,
        ballast: Ballast {
            height_m: desc.ballast_height_m,
            shoulder_m: desc.ballast_shoulder_m,
            slope_m: desc.ballast_slope_m,
        },
        uneven: desc.uneven.try_into()?,
        profile: profile::share(c, desc.profile)?,
        sleepers: (desc.sleepers.step_m != 0.0).then_some(desc.sleepers.into()),
        buckle: desc.buckle.try_into()?,
        cwr: desc.cwr.try_into()?,
        name_key: desc.name_key,
        frogs: flag(desc.frogs, "frogs")?,
        movable_nose: flag(desc.movable_nose, "movable_nose")?,
        blades: Blades {
            heel_m: desc.blade_heel_m,
            throw_m: desc.blade_throw_m,
        },
        timber_model: read_timbers(c, &desc)?,
        pieces: [read_pieces(c, &desc, 0)?, read_pieces(c, &desc, 1)?],
        settings: TrackSettings {
            spline_fidelity: Some(desc.spline_fidelity).filter(|&own| own != 0.0),
            roll_fix: CHOICES.decode(desc.roll_fix)?,
            inherits_ballast: CHOICES.decode(desc.inherits_ballast)?,
        },
    })
}
