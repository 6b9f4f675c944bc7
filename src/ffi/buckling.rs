//! Buckles as they lie on settled tracks, and the heat that makes them.

use super::buckle::mzt_buckle;
use super::convert::{by_fields, distance};
use super::network::mzt_snapshot;
use super::output::{Output, macro_rules_derive};
use super::ride::mzt_axle;
use super::snapshot;
use super::status::mzt_status;
use super::values::mzt_track;
use crate::track::Buckle;
use crate::uneven::BuckleShape;

/// A buckle as it lies on a track. With u the distance from its centre, the track is shifted to the
/// right by amplitude * cos(pi u / lobe) * cos(pi u / 3 lobe)^2, as far as 1.5 lobes each way.
#[repr(C)]
#[derive(Default)]
#[macro_rules_derive(Output!)]
pub struct mzt_buckle_shape {
    /// Positive to the right. If there is no buckle, this and the rest are 0.
    pub amplitude_m: f64,
    pub lobe_m: f64,
    /// The distance of the centre along the track.
    pub centre_m: f64,
}

by_fields!(BuckleShape => mzt_buckle_shape: amplitude_m, lobe_m, centre_m);

/// At which heat a plain track buckles.
#[repr(C)]
#[macro_rules_derive(Output!)]
pub struct mzt_heat_limits {
    /// From this temperature of the rail, a passing train may set a buckle off.
    pub low_c: f64,
    /// From this temperature, the track buckles by itself.
    pub high_c: f64,
    /// The radius in plan at the track's middle, or 0 if it is straight.
    pub radius_m: f64,
    /// The buckle that heat gives it; none if the track is too short or too sharply curved for one.
    pub natural: mzt_buckle,
}

/// Where a buckle lies on a track, once the library has chosen the length, place and side that it
/// leaves out. A track that is not plain, or is too short, has none. This changes nothing: to set or
/// clear a buckle, change the description's `buckle`, and commit.
/// - With a null `wanted`, it gives the track's own buckle, whose random choices use the seed 0.
/// - Otherwise it says where `wanted` would lie, with random choices made from `seed`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_snapshot_buckle(
    snapshot: *const mzt_snapshot,
    track: mzt_track,
    wanted: *const mzt_buckle,
    seed: u64,
    shape: *mut mzt_buckle_shape,
) -> mzt_status {
    entry!(|c| {
        let track = snapshot::track(c, snapshot, track)?;
        let found = if wanted.is_null() {
            track.paths()[0].buckle()
        } else {
            let wanted: Option<Buckle> = c.read(wanted, "wanted")?.try_into()?;
            wanted.map_or(Ok(None), |buckle| track.place_buckle(buckle, seed))?
        };
        c.out(shape, "shape")?
            .set(found.map(Into::into).unwrap_or_default())
    })
}

/// The curvature that a buckle adds under a bogie, for derailment; 0 if the pivot is in none. It is
/// positive where it tightens the track's own curve. On straight track it is positive to the right of
/// the way that the pivot faces. A body takes the mean of its two pivots.
/// - `wheelbase_m` is 0 for a single axle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_snapshot_buckle_curvature(
    snapshot: *const mzt_snapshot,
    pivot: *const mzt_axle,
    wheelbase_m: f64,
    curvature_per_m: *mut f64,
) -> mzt_status {
    entry!(|c| {
        let pivot = c
            .read(pivot, "pivot")?
            .axle_in(&c.handle(snapshot, "snapshot")?.0)?;
        let wheelbase_m = distance(wheelbase_m)?;
        let found = pivot.buckle_curvature_per_m(wheelbase_m);
        c.out(curvature_per_m, "curvature_per_m")?.set(found)
    })
}

/// The heat limits of a plain track, from its `cwr`, its radius and its sideways unevenness. Any other
/// kind of track is refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_snapshot_heat_limits(
    snapshot: *const mzt_snapshot,
    track: mzt_track,
    limits: *mut mzt_heat_limits,
) -> mzt_status {
    entry!(|c| {
        let found = snapshot::track(c, snapshot, track)?.heat_limits()?;
        c.out(limits, "limits")?.set(mzt_heat_limits {
            low_c: found.low_c,
            high_c: found.high_c,
            radius_m: found.radius_m.unwrap_or(0.0),
            natural: found.natural.into(),
        })
    })
}

/// A repeatable random number from 0 up to 1, the same on every player's machine. It depends only on
/// the track's name (or its position, if it has none), `seed`, `purpose` and `number`. The library
/// itself uses the purposes 3 and 4, for a buckle's place and side.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_snapshot_draw(
    snapshot: *const mzt_snapshot,
    track: mzt_track,
    seed: u64,
    purpose: u64,
    number: u64,
    drawn: *mut f64,
) -> mzt_status {
    entry!(|c| {
        let track = snapshot::track(c, snapshot, track)?;
        c.out(drawn, "drawn")?
            .set(track.draw(seed, purpose, number))
    })
}
