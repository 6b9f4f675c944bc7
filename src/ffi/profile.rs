//! Rail profiles.

use std::sync::Arc;

use libc::c_char;

use super::call::{Caller, Out};
use super::convert::by_fields;
use super::output::{Output, macro_rules_derive};
use super::status::mzt_status;
use crate::error::Result;
use crate::track::{Outlines, ProfilePoint, RailProfile};

/// The outline of a rail and of a blade's tip. It never changes: any thread may use it.
// A handle is the pointer of an `Arc<RailProfile>`, so that a description can lend one out.
pub struct mzt_profile(());

/// A point of the right rail's outline.
#[repr(C)]
#[derive(Clone, Copy)]
#[macro_rules_derive(Output!)]
pub struct mzt_profile_point {
    /// Outwards from the gauge line, and up from the top of the rail.
    pub x_m: f32,
    pub y_m: f32,
    pub normal: [f32; 2],
    pub u: f32,
}

by_fields!(ProfilePoint <=> mzt_profile_point: x_m, y_m, normal, u);

/// One more share of a profile; none for null.
pub(super) fn share(c: Caller, profile: *const mzt_profile) -> Result<Option<Arc<RailProfile>>> {
    if profile.is_null() {
        return Ok(None);
    }
    let pointer = profile.cast::<RailProfile>();
    c.handle(pointer, "profile")?;
    // SAFETY: a live handle is the pointer of an `Arc`, whose count this raises for the new share.
    Ok(Some(unsafe {
        Arc::increment_strong_count(pointer);
        Arc::from_raw(pointer)
    }))
}

fn give(out: Out<*mut mzt_profile>, profile: RailProfile) -> Result<()> {
    out.set(Arc::into_raw(Arc::new(profile)).cast_mut().cast())
}

/// Makes a profile from the rail's points, outer foot first, and then as many of the blade's tip.
/// - Each half has 2 to 128 points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_profile_create(
    points: *const mzt_profile_point,
    count: usize,
    profile: *mut *mut mzt_profile,
) -> mzt_status {
    entry!(|c| {
        RailProfile::check_count(count)?;
        let points = Vec::from_iter(c.read_each(points, count, "points")?.map(Into::into));
        give(c.out(profile, "profile")?, RailProfile::new(&points)?)
    })
}

/// Makes a profile from the text of a `railprofile_NAME.txt`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_profile_parse(
    text: *const c_char,
    length: usize,
    profile: *mut *mut mzt_profile,
) -> mzt_status {
    entry!(|c| give(
        c.out(profile, "profile")?,
        RailProfile::parse(c.bytes(text, length, "text")?)?
    ))
}

/// Makes a profile from such a file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_profile_read(
    path: *const c_char,
    profile: *mut *mut mzt_profile,
) -> mzt_status {
    entry!(|c| give(
        c.out(profile, "profile")?,
        RailProfile::read(c.path(path, "path")?)?
    ))
}

/// Lists the points of a profile, or of the built-in one for null: the rail's, then the tip's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_profile_points(
    profile: *const mzt_profile,
    points: *mut mzt_profile_point,
    capacity: usize,
    count: *mut usize,
) -> mzt_status {
    entry!(|c| {
        let profile = share(c, profile)?;
        let Outlines { rail, tip } = Outlines::of(profile.as_deref());
        let all = rail.iter().chain(tip).map(|&point| point.into());
        c.give_list((rail.len() + tip.len(), all), (points, capacity), count)
    })
}

/// Frees the host's handle to a profile. Tracks that use the profile keep it.
/// - Pass only a profile that the host made, never one read from a description.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_profile_destroy(profile: *mut mzt_profile) {
    let pointer = profile.cast_const().cast::<RailProfile>();
    if !pointer.is_null() && pointer.is_aligned() {
        // SAFETY: the handle is the host's own share of an `Arc`, which it gives up.
        drop(unsafe { Arc::from_raw(pointer) });
    }
}
