//! Axles, bodies, clatter, and models that follow the track.

use arrayvec::ArrayVec;
use glam::DVec3;

use super::convert::{any_size, by_fields, distance, finite, point, track_id};
use super::model::replaced_shake;
use super::network::mzt_snapshot;
use super::output::{Output, macro_rules_derive};
use super::status::mzt_status;
use super::values::{mzt_track, mzt_vec3};
use crate::error::{Error, Result, refusal};
use crate::network::Snapshot;
use crate::ride::{Axle, Body, CabInput, Clatter, Pose, Reach};
use crate::track::TrackPath;

/// The bits of an axle's `flags`.
#[repr(C)]
pub enum mzt_axle_flag {
    /// It faces against its path: its yaw turns by pi, and its pitch, rolls and curvature change sign.
    MZT_AXLE_REVERSED = 1,
    /// Fill in the pose's `bend_per_m` too. mzt_snapshot_cab_input does not need this flag.
    MZT_AXLE_BEND = 2,
}

/// Where an axle, or a bogie's pivot, stands.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct mzt_axle {
    pub track: mzt_track,
    /// The distance along the path.
    pub s_m: f64,
    pub path: u32,
    /// mzt_axle_flag bits.
    pub flags: u32,
}

/// The pose of an axle. The design values are the same bits with and without unevenness: physics
/// takes those, and drawing adds `displacement` and `roll_offset_rad`.
#[repr(C)]
#[derive(Clone, Copy)]
#[macro_rules_derive(Output!)]
pub struct mzt_pose {
    /// The middle of the axle at rail-top height.
    pub design_position: [f64; 3],
    /// 0 along +z, growing to the right, from -pi to pi.
    pub yaw_rad: f64,
    /// Positive uphill.
    pub pitch_rad: f64,
    /// The design roll.
    pub cant_rad: f64,
    /// One over the design radius, positive to the right.
    pub curvature_per_m: f64,
    /// What unevenness adds to the position: across and up, never along the track.
    pub displacement: [f64; 3],
    /// What it adds to the roll.
    pub roll_offset_rad: f64,
    /// The second derivative of the unevenness along the track; 0 without MZT_AXLE_BEND.
    pub bend_per_m: [f64; 3],
    /// The distance since the last dipped joint, or -1 on a path without dips.
    pub joint_phase_m: f64,
    pub joint_spacing_m: f32,
    /// The mzt_shake bits that this path replaces.
    pub replaced_shake: u32,
}

/// A vehicle's body on its two pivots.
#[repr(C)]
#[derive(Clone, Copy)]
#[macro_rules_derive(Output!)]
pub struct mzt_body {
    /// Midway between the pivots, and the rolled unit axes; all with unevenness.
    pub position: [f64; 3],
    pub forward: [f64; 3],
    pub left: [f64; 3],
    pub up: [f64; 3],
    pub roll_rad: f64,
    /// The design radius: positive to the right, and 0 on straight track.
    pub radius_m: f64,
    /// The design rise for each metre run, positive uphill.
    pub grade: f64,
    /// The pivots' mean bend.
    pub bend_per_m: [f64; 3],
}

/// What the track adds to the input of the cab's spring in one step, before the user's multipliers.
#[repr(C)]
#[macro_rules_derive(Output!)]
pub struct mzt_cab_input {
    pub sideways: f64,
    pub vertical: f64,
}

/// What one wheelset remembers from step to step. The host keeps it, and leaves its fields alone.
#[repr(C)]
#[derive(Clone, Copy)]
#[macro_rules_derive(Output!)]
pub struct mzt_clatter {
    pub spacing_m: f64,
    pub phase_m: f64,
    pub odometer_m: f64,
}

const REVERSED: u32 = mzt_axle_flag::MZT_AXLE_REVERSED as u32;
const BEND: u32 = mzt_axle_flag::MZT_AXLE_BEND as u32;

impl mzt_axle {
    #[inline(always)]
    fn path_in(self, snapshot: &Snapshot) -> Result<&TrackPath> {
        if self.flags & !(REVERSED | BEND) != 0 {
            return Err(unknown_flags(self.flags));
        }
        distance(self.s_m)?;
        snapshot
            .track(track_id(self.track)?)?
            .path(self.path as usize)
    }

    #[inline(always)]
    pub(super) fn axle_in(self, snapshot: &Snapshot) -> Result<Axle<'_>> {
        Ok(Axle {
            path: self.path_in(snapshot)?,
            s_m: self.s_m,
            bend: self.flags & BEND != 0,
            reversed: self.flags & REVERSED != 0,
        })
    }
}

#[inline(always)]
fn describe(Axle { path, s_m, .. }: &Axle, pose: Pose) -> mzt_pose {
    mzt_pose {
        design_position: pose.design_position.into(),
        yaw_rad: pose.yaw_rad,
        pitch_rad: pose.pitch_rad,
        cant_rad: pose.cant_rad,
        curvature_per_m: pose.curvature_per_m,
        displacement: pose.displacement.into(),
        roll_offset_rad: pose.roll_offset_rad,
        bend_per_m: pose.bend_per_m.into(),
        joint_phase_m: path.joint_phase_m(*s_m).unwrap_or(-1.0),
        joint_spacing_m: path.joint_spacing_m(),
        replaced_shake: replaced_shake(path.amounts()),
    }
}

#[cold]
fn unknown_flags(flags: u32) -> Error {
    refusal!(
        Invalid,
        "an axle's flags are {flags}, which is no set of mzt_axle_flag"
    )
}

fn vector(values: [f64; 3], name: &str) -> Result<DVec3> {
    values
        .into_iter()
        .try_for_each(|value| finite(value, name).map(drop))?;
    Ok(values.into())
}

impl mzt_pose {
    fn checked(self) -> Result<Pose> {
        let angle = |value| finite(value, "an angle of a pose");
        Ok(Pose {
            design_position: point(self.design_position)?,
            yaw_rad: angle(self.yaw_rad)?,
            pitch_rad: angle(self.pitch_rad)?,
            cant_rad: angle(self.cant_rad)?,
            curvature_per_m: any_size(self.curvature_per_m, "a pose's curvature")?,
            displacement: vector(self.displacement, "a pose's displacement")?,
            roll_offset_rad: angle(self.roll_offset_rad)?,
            bend_per_m: vector(self.bend_per_m, "a pose's bend")?,
        })
    }
}

by_fields!(Body => mzt_body: position, forward, left, up, roll_rad, radius_m, grade, bend_per_m);
by_fields!(CabInput => mzt_cab_input: sideways, vertical);

fn cab_input(body: &Body, speed_m_s: f64, dt_s: f64) -> Result<mzt_cab_input> {
    let speed_m_s = finite(speed_m_s, "the speed")?;
    Ok(body
        .cab_input(speed_m_s, finite(dt_s, "the time step")?)
        .into())
}

impl From<Clatter> for mzt_clatter {
    fn from(clatter: Clatter) -> Self {
        Self {
            spacing_m: clatter.spacing_m,
            phase_m: clatter.phase_m.unwrap_or(-1.0),
            odometer_m: clatter.odometer_m,
        }
    }
}

/// The pose of one axle: the same bits on every processor and system.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_snapshot_pose(
    snapshot: *const mzt_snapshot,
    axle: *const mzt_axle,
    pose: *mut mzt_pose,
) -> mzt_status {
    entry!(|c| {
        let given = c.read(axle, "axle")?;
        let axle = given.axle_in(&c.handle(snapshot, "snapshot")?.0)?;
        c.out(pose, "pose")?.set(describe(&axle, axle.pose()))
    })
}

/// The poses of `count` axles. If one axle is refused, no pose is written.
/// - The two arrays do not overlap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_snapshot_poses(
    snapshot: *const mzt_snapshot,
    axles: *const mzt_axle,
    count: usize,
    poses: *mut mzt_pose,
) -> mzt_status {
    entry!(|c| {
        let snapshot = &c.handle(snapshot, "snapshot")?.0;
        let (mut axles, mut out) = (
            c.read_each(axles, count, "axles")?,
            c.out_each(poses, count, "poses")?
                .apart_from(axles, "axles")?,
        );
        // A long train's axles are looked up only once. Any more are checked first, and found again.
        let mut found = ArrayVec::<_, 256>::new();
        for axle in axles.clone().skip(found.capacity()) {
            axle.path_in(snapshot)?;
        }
        while axles.len() > 0 {
            found.clear();
            for axle in axles.by_ref().take(found.capacity()) {
                found.push(axle.axle_in(snapshot)?);
            }
            Axle::poses(
                &found,
                #[inline(always)]
                |axle, pose| out.push(describe(axle, pose)),
            );
        }
        Ok(())
    })
}

/// How far to move `count` points of the scenery so that each stays with its nearest railway track:
/// for switch drives, timbers and other models. Points within `full_m` of the centre line move as the
/// track does there, easing to nothing at `zero_m`. A track that is passive and invisible does not count.
/// - 0 <= `full_m` < `zero_m` <= 10.
/// - The two arrays are the same, or do not overlap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_snapshot_displacements(
    snapshot: *const mzt_snapshot,
    points: *const mzt_vec3,
    count: usize,
    full_m: f64,
    zero_m: f64,
    displacements: *mut mzt_vec3,
) -> mzt_status {
    entry!(|c| {
        let (snapshot, reach) = (
            &c.handle(snapshot, "snapshot")?.0,
            Reach::new(full_m, zero_m)?,
        );
        let (points, out) = (
            c.read_each(points, count, "points")?,
            c.out_each(displacements, count, "displacements")?
                .apart_from(points, "points")?,
        );
        points
            .clone()
            .try_for_each(|point| point.point().map(drop))?;
        out.fill(points.map(|point| Ok(snapshot.displacement_near(point.point()?, reach).into())))
    })
}

/// A body from the poses of its pivots.
/// - Both poses face the way that the vehicle does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_body_from_poses(
    front: *const mzt_pose,
    rear: *const mzt_pose,
    body: *mut mzt_body,
) -> mzt_status {
    entry!(|c| {
        let found = Body::between(
            &c.read(front, "front")?.checked()?,
            &c.read(rear, "rear")?.checked()?,
        );
        c.out(body, "body")?.set(found.into())
    })
}

/// The cab's shake over a step of `dt_s` seconds, from the two pivots of its vehicle; zero at or below
/// 0.5 km/h. The axles need no MZT_AXLE_BEND.
/// - Both axles face the way that the vehicle does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_snapshot_cab_input(
    snapshot: *const mzt_snapshot,
    front: *const mzt_axle,
    rear: *const mzt_axle,
    speed_m_s: f64,
    dt_s: f64,
    input: *mut mzt_cab_input,
) -> mzt_status {
    entry!(|c| {
        let snapshot = &c.handle(snapshot, "snapshot")?.0;
        let pose = |axle, name| -> Result<Pose> {
            let axle = c.read::<mzt_axle>(axle, name)?.axle_in(snapshot)?;
            Ok(Axle { bend: true, ..axle }.pose())
        };
        let body = Body::between(&pose(front, "front")?, &pose(rear, "rear")?);
        c.out(input, "input")?
            .set(cab_input(&body, speed_m_s, dt_s)?)
    })
}

/// The cab's shake from a body, for a host that already has the poses of its pivots.
/// - Those poses were asked for with MZT_AXLE_BEND. Without it, the result is zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_body_cab_input(
    body: *const mzt_body,
    speed_m_s: f64,
    dt_s: f64,
    input: *mut mzt_cab_input,
) -> mzt_status {
    entry!(|c| {
        let given = c.read(body, "body")?;
        let body = Body {
            position: vector(given.position, "a body's position")?,
            forward: vector(given.forward, "a body's forward axis")?,
            left: vector(given.left, "a body's left axis")?,
            up: vector(given.up, "a body's up axis")?,
            roll_rad: finite(given.roll_rad, "a body's roll")?,
            radius_m: any_size(given.radius_m, "a body's radius")?,
            grade: any_size(given.grade, "a body's grade")?,
            bend_per_m: vector(given.bend_per_m, "a body's bend")?,
        };
        c.out(input, "input")?
            .set(cab_input(&body, speed_m_s, dt_s)?)
    })
}

/// Starts a wheelset that lies `offset_m` ahead of its vehicle's middle. On track without dips, the
/// offsets are what makes the wheelsets sound one after another.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_clatter_init(clatter: *mut mzt_clatter, offset_m: f64) -> mzt_status {
    entry!(|c| c
        .out(clatter, "clatter")?
        .set(Clatter::new(finite(offset_m, "the offset")?).into()))
}

/// Sets `passed` to 1 if the wheelset has passed a rail joint since its last step, in which its vehicle
/// moved forwards by `moved_m`. On track with dips the sound falls on them; elsewhere it goes by
/// distance. The first step, and the first after the spacing changes, are silent. With `turnouts`, the
/// gap of a frog or a crossing sounds too.
/// - `axle` is on the path of the nearer pivot, with the wheelset's own offset added to `s_m`.
/// - A step is shorter than half the joint spacing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_clatter_step(
    clatter: *mut mzt_clatter,
    snapshot: *const mzt_snapshot,
    axle: *const mzt_axle,
    moved_m: f64,
    passed: *mut u32,
) -> mzt_status {
    entry!(|c| {
        let (before, axle) = (c.read(clatter, "clatter")?, c.read(axle, "axle")?);
        let mut state = Clatter {
            spacing_m: any_size(before.spacing_m, "a wheelset's joint spacing")?,
            phase_m: Some(any_size(before.phase_m, "a wheelset's phase")?).filter(|&m| m >= 0.0),
            odometer_m: finite(before.odometer_m, "a wheelset's odometer")?,
        };
        let snapshot = &c.handle(snapshot, "snapshot")?.0;
        let (wheelset, moved_m) = (
            axle.axle_in(snapshot)?,
            finite(moved_m, "the distance moved")?,
        );
        let before_m = wheelset.s_m + if wheelset.reversed { moved_m } else { -moved_m };
        let track = snapshot.track(track_id(axle.track)?)?;
        let sounds = state.step(wheelset.path, wheelset.s_m, moved_m)
            || track.crosses_gap(axle.path as usize, before_m, wheelset.s_m);
        c.out(passed, "passed")?.set(sounds.into())?;
        c.out(clatter, "clatter")?.set(state.into())
    })
}
