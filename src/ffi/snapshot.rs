//! Snapshots and their tracks.

use super::call::Caller;
use super::convert::track_id;
use super::description::{mzt_material, mzt_track_desc};
use super::network::mzt_snapshot;
use super::output::{Output, macro_rules_derive};
use super::status::mzt_status;
use super::values::{ENDS, KINDS, mzt_track};
use crate::error::Result;
use crate::network::Track;
use crate::track::{End, Hand, Link};

/// What an end is joined to.
#[repr(C)]
#[derive(Default)]
#[macro_rules_derive(Output!)]
pub struct mzt_link {
    /// 0 at a free end.
    pub track: mzt_track,
    /// The neighbour's mzt_end.
    pub end: u32,
    /// 1 if the library found the link, 0 if the host declared it.
    pub found: u32,
}

/// The side to which a switch's second path leaves its first, seen from the toe.
#[repr(C)]
pub enum mzt_hand {
    /// Not a switch.
    MZT_HAND_NONE = 0,
    MZT_HAND_LEFT = 1,
    MZT_HAND_RIGHT = 2,
}

/// A settled track.
#[repr(C)]
#[macro_rules_derive(Output!)]
pub struct mzt_track_info {
    /// By mzt_end. At a toe with one link, p1 and p3 both give it.
    pub links: [mzt_link; 4],
    /// The centre of the 250 m cell in which the simulator files it.
    pub cell_centre: [f64; 3],
    /// The material of its ballast or trackbed, its own or inherited.
    pub ballast_material: mzt_material,
    /// An mzt_kind.
    pub kind: u32,
    pub path_count: u32,
    /// An mzt_hand.
    pub hand: u32,
}

#[inline]
pub(super) fn track<'a>(
    c: Caller,
    snapshot: *const mzt_snapshot,
    track: mzt_track,
) -> Result<&'a Track> {
    c.handle(snapshot, "snapshot")?.0.track(track_id(track)?)
}

/// Makes a second handle to the same snapshot, cheaply, for another owner.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_snapshot_clone(
    snapshot: *const mzt_snapshot,
    clone: *mut *mut mzt_snapshot,
) -> mzt_status {
    entry!(|c| c
        .out(clone, "clone")?
        .give(mzt_snapshot(c.handle(snapshot, "snapshot")?.0.clone())))
}

/// Frees a handle. Plans made from it live on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_snapshot_destroy(snapshot: *mut mzt_snapshot) {
    entry!(|c| c.destroy(snapshot));
}

/// Lists its tracks: in the order in which they were added, until one is removed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_snapshot_tracks(
    snapshot: *const mzt_snapshot,
    tracks: *mut mzt_track,
    capacity: usize,
    count: *mut usize,
) -> mzt_status {
    entry!(|c| {
        let snapshot = &c.handle(snapshot, "snapshot")?.0;
        let ids = snapshot.tracks().map(|track| track.id().to_bits());
        c.give_list((snapshot.len(), ids), (tracks, capacity), count)
    })
}

/// A track's links, kind, hand, cell and ballast material.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_snapshot_track(
    snapshot: *const mzt_snapshot,
    track: mzt_track,
    info: *mut mzt_track_info,
) -> mzt_status {
    entry!(|c| {
        let track = self::track(c, snapshot, track)?;
        let link = |link: Link| mzt_link {
            track: link.to.track.to_bits(),
            end: ENDS.encode(link.to.end),
            found: link.found.into(),
        };
        let hand = match track.hand() {
            None => mzt_hand::MZT_HAND_NONE,
            Some(Hand::Left) => mzt_hand::MZT_HAND_LEFT,
            Some(Hand::Right) => mzt_hand::MZT_HAND_RIGHT,
        };
        c.out(info, "info")?.set(mzt_track_info {
            links: End::ALL.map(|end| track.link(end).map(link).unwrap_or_default()),
            cell_centre: track.cell_centre().into(),
            ballast_material: track.ballast_material().into(),
            kind: KINDS.encode(track.desc().kind),
            path_count: track.paths().len() as u32,
            hand: hand as u32,
        })
    })
}

/// The description that a track was made from. Its pointers are lent for as long as the snapshot lives.
/// - `desc` has been initialised.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_snapshot_desc(
    snapshot: *const mzt_snapshot,
    track: mzt_track,
    desc: *mut mzt_track_desc,
) -> mzt_status {
    entry!(|c| c
        .out_growing(desc, "desc")?
        .set(self::track(c, snapshot, track)?.desc().into()))
}
