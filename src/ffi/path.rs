//! The design of a path, for the AI and the map.

use super::call::Caller;
use super::convert::{distance, finite};
use super::model::{mzt_amounts, replaced_shake};
use super::network::{mzt_outline, mzt_snapshot};
use super::output::{Output, macro_rules_derive};
use super::snapshot;
use super::status::mzt_status;
use super::values::{ENDS, mzt_track, mzt_vec3};
use crate::error::{Result, refusal};
use crate::track::{PathEnd, TrackPath};

/// What holds at an end of a path, seen along the path.
#[repr(C)]
#[macro_rules_derive(Output!)]
pub struct mzt_path_end {
    /// The design position, and the level unit vector to the right.
    pub position: [f64; 3],
    pub right: [f64; 3],
    pub cant_rad: f64,
    /// The cross-section. The height includes the roll fix. `top_m` is the height of the ballast's
    /// shoulders above the path.
    pub width_m: f64,
    pub height_m: f64,
    pub shoulder_m: f64,
    pub slope_m: f64,
    pub top_m: f64,
    pub amounts: mzt_amounts,
    /// The depth that a dip would have here.
    pub dip_mm: f32,
    /// The mzt_end that this is.
    pub end: u32,
    /// 1 if it shares its position, right vector and cant with a neighbour.
    pub shared: u32,
}

/// A settled path.
#[repr(C)]
#[macro_rules_derive(Output!)]
pub struct mzt_path_info {
    pub outline: mzt_outline,
    /// Its start and its end.
    pub ends: [mzt_path_end; 2],
    /// Rail joints keep their spacing across a run of tracks. At the distance s along this path, the
    /// distance along the run is `run_origin_m + run_sign * s`. The sign is 0 on a path without
    /// dips.
    pub run_origin_m: f64,
    pub run_sign: f64,
    /// Its own amounts and dip depth, which it reaches 20 m from its ends.
    pub amounts: mzt_amounts,
    pub dip_mm: f32,
    pub joint_spacing_m: f32,
    /// How many pieces its meshes have, unless they are built to a tolerance.
    pub pieces: u32,
    /// 1 if it has an `uneven` value or a buckle, even where its neighbours fade the unevenness to
    /// zero.
    pub uneven: u32,
    /// The mzt_shake bits that it replaces.
    pub replaced_shake: u32,
}

/// A place on the design line of a path.
#[repr(C)]
#[macro_rules_derive(Output!)]
pub struct mzt_place {
    /// The distance along the path.
    pub s_m: f64,
    pub position: [f64; 3],
    /// A unit vector.
    pub direction: [f64; 3],
}

impl From<PathEnd> for mzt_path_end {
    fn from(end: PathEnd) -> Self {
        Self {
            position: end.position.into(),
            right: end.right.into(),
            cant_rad: end.cant_rad,
            width_m: end.sizes.width_m,
            height_m: end.sizes.height_m,
            shoulder_m: end.sizes.shoulder_m,
            slope_m: end.sizes.slope_m,
            top_m: end.sizes.top_m,
            amounts: end.amounts.into(),
            dip_mm: end.dip_mm,
            end: ENDS.encode(end.end),
            shared: end.shared.into(),
        }
    }
}

fn find<'a>(
    c: Caller,
    snapshot: *const mzt_snapshot,
    track: mzt_track,
    path: u32,
) -> Result<&'a TrackPath> {
    snapshot::track(c, snapshot, track)?.path(path as usize)
}

fn place_on(path: &TrackPath, s_m: f64) -> mzt_place {
    mzt_place {
        s_m,
        position: path.point(s_m).into(),
        direction: path.direction(s_m).into(),
    }
}

/// A path's curve, ends, unevenness and rail joints.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_snapshot_path(
    snapshot: *const mzt_snapshot,
    track: mzt_track,
    path: u32,
    info: *mut mzt_path_info,
) -> mzt_status {
    entry!(|c| {
        let track = snapshot::track(c, snapshot, track)?;
        let path = track.path(path as usize)?;
        let (run_origin_m, run_sign) = path.run().unwrap_or_default();
        c.out(info, "info")?.set(mzt_path_info {
            outline: path.outline().into(),
            ends: path.ends().map(Into::into),
            run_origin_m,
            run_sign,
            amounts: path.amounts().into(),
            dip_mm: track.desc().declared_dip_mm(),
            joint_spacing_m: path.joint_spacing_m(),
            pieces: path.pieces(),
            uneven: path.is_uneven().into(),
            replaced_shake: replaced_shake(path.amounts()),
        })
    })
}

/// The design point and direction at a distance along a path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_snapshot_place(
    snapshot: *const mzt_snapshot,
    track: mzt_track,
    path: u32,
    s_m: f64,
    place: *mut mzt_place,
) -> mzt_status {
    entry!(|c| c
        .out(place, "place")?
        .set(place_on(find(c, snapshot, track, path)?, distance(s_m)?)))
}

/// The place between a path's ends that is nearest to a point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_snapshot_nearest(
    snapshot: *const mzt_snapshot,
    track: mzt_track,
    path: u32,
    point: *const mzt_vec3,
    place: *mut mzt_place,
) -> mzt_status {
    entry!(|c| {
        let (path, point) = (
            find(c, snapshot, track, path)?,
            c.read(point, "point")?.point()?,
        );
        c.out(place, "place")?
            .set(place_on(path, path.nearest_s_m(point)))
    })
}

/// Lists design points from end to end, whose chords stay within a tolerance of the curve.
/// - The tolerance is 0.001 or more.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_snapshot_polyline(
    snapshot: *const mzt_snapshot,
    track: mzt_track,
    path: u32,
    tolerance_m: f64,
    points: *mut mzt_vec3,
    capacity: usize,
    count: *mut usize,
) -> mzt_status {
    entry!(|c| {
        if finite(tolerance_m, "the tolerance")? < 0.001 {
            return Err(refusal!(
                Invalid,
                "the tolerance is {tolerance_m} m; it must be 0.001 or more"
            ));
        }
        let line = find(c, snapshot, track, path)?.polyline(tolerance_m);
        c.give_list(
            (line.len(), line.map(Into::into)),
            (points, capacity),
            count,
        )
    })
}
