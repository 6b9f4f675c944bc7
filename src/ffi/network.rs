//! The network: tracks, links and edits.

use std::sync::{Mutex, PoisonError};

use libc::c_char;

use super::call::{Caller, Growing};
use super::convert::{Codes, codes, flag, track_id};
use super::description::{self, mzt_track_desc};
use super::lent::Lent;
use super::output::{Output, macro_rules_derive};
use super::status::mzt_status;
use super::values::{ENDS, mzt_track};
use crate::error::{Error, Result};
use crate::network::{Network, Snapshot};
use crate::track::{PathOutline, Settings, TrackEnd, Turnouts};
use crate::uneven::Waves;

/// A set of tracks, and the links declared between them. Edits show at the next commit. The result
/// depends only on what then stands, never on the order of the edits.
/// One thread at a time may use it. Its snapshots are safe to use meanwhile.
pub struct mzt_network {
    network: Network,
    /// Set while an edit runs, so that a panic in one leaves it set.
    broken: bool,
    /// Locked, since mzt_network_desc adds to it through a `const` pointer.
    lent: Mutex<Lent>,
}

/// The simulator's settings that bear on track geometry.
#[repr(C)]
#[derive(Clone, Copy)]
#[macro_rules_derive(Output!)]
pub struct mzt_settings {
    pub struct_size: u32,
    /// `splinefidelity`, from 1 to 4.
    pub spline_fidelity: f32,
    /// `rollfix`.
    pub roll_fix: u32,
    /// `createswitchtrackbeds`.
    pub switch_trackbeds: u32,
    /// 1 to do without AVX2 even where the processor has it. The results are the same bits.
    pub portable_vectors: u32,
    /// An mzt_turnouts.
    pub turnouts: u32,
    /// With MZT_TURNOUTS_ALL: 1 if a track that names neither a `sleepermodel` nor a `timbermodel`
    /// keeps the sleepers painted on its ballast. With 0 it gets timbers, and its ballast is lowered
    /// to show them.
    pub keep_painted_sleepers: u32,
}

/// Which tracks get blades, frogs, check rails and timbers. Only visible plain track and switches
/// ever do. A host that asks for any gets chunks of more roles.
#[repr(C)]
pub enum mzt_turnouts {
    /// None: rails pass through one another, as in the simulator.
    MZT_TURNOUTS_OFF = 0,
    /// Switches with the `frogs` attribute, and the plain track that touches them.
    MZT_TURNOUTS_MARKED = 1,
    MZT_TURNOUTS_ALL = 2,
}

const TURNOUTS: Codes<Turnouts> = codes!(mzt_turnouts:
    MZT_TURNOUTS_OFF => Turnouts::Off,
    MZT_TURNOUTS_MARKED => Turnouts::Marked,
    MZT_TURNOUTS_ALL => Turnouts::All,
);

/// The design curve of a path, before it is eased into its joints. On a railway it is the centre
/// line at rail-top height.
#[repr(C)]
#[macro_rules_derive(Output!)]
pub struct mzt_outline {
    /// The Bezier points, after the roll fix. The first and the last are the path's ends. A path of
    /// pieces gives those of one curve with the same ends and end directions.
    pub controls: [[f64; 3]; 4],
    /// The mean of the two ends and the curve's point at parameter 1/2.
    pub middle: [f64; 3],
    /// 0 for a path of no length, which answers queries and draws nothing.
    pub length_m: f64,
}

impl From<PathOutline> for mzt_outline {
    fn from(outline: PathOutline) -> Self {
        Self {
            controls: outline.controls.map(Into::into),
            middle: outline.middle.into(),
            length_m: outline.length_m,
        }
    }
}

/// The settled tracks of a network as one commit left them. It never changes, and shares with other
/// snapshots all that they have in common.
/// Any number of threads may use it at once. Its queries take no lock, and allocate only to fail.
pub struct mzt_snapshot(pub(super) Snapshot);

// SAFETY: it holds only numbers.
unsafe impl Growing for mzt_settings {
    const FIRST_SIZE: usize = std::mem::offset_of!(Self, portable_vectors) + 4;
}

impl Default for mzt_settings {
    fn default() -> Self {
        Settings::default().into()
    }
}

impl From<Settings> for mzt_settings {
    fn from(settings: Settings) -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            spline_fidelity: settings.spline_fidelity,
            roll_fix: settings.roll_fix.into(),
            switch_trackbeds: settings.switch_trackbeds.into(),
            portable_vectors: settings.portable_vectors.into(),
            turnouts: TURNOUTS.encode(settings.turnouts),
            keep_painted_sleepers: settings.keep_painted_sleepers.into(),
        }
    }
}

pub(super) fn read_settings(c: Caller, settings: *const mzt_settings) -> Result<Settings> {
    let settings = c.read_optional(settings, "settings")?;
    Ok(Settings {
        spline_fidelity: settings.spline_fidelity,
        roll_fix: flag(settings.roll_fix, "roll_fix")?,
        switch_trackbeds: flag(settings.switch_trackbeds, "switch_trackbeds")?,
        portable_vectors: flag(settings.portable_vectors, "portable_vectors")?,
        turnouts: TURNOUTS.decode(settings.turnouts)?,
        keep_painted_sleepers: flag(settings.keep_painted_sleepers, "keep_painted_sleepers")?,
    })
}

impl mzt_network {
    fn get(&self) -> Result<&Network> {
        if self.broken {
            return Err(Error::Internal(
                "an earlier fault left this network unusable; its snapshots are sound".into(),
            ));
        }
        Ok(&self.network)
    }
}

pub(super) fn edit<T>(
    c: Caller,
    network: *mut mzt_network,
    edit: impl FnOnce(&mut Network) -> Result<T>,
) -> Result<T> {
    let handle = c.handle_mut(network, "network")?;
    handle.get()?;
    handle.broken = true;
    let result = edit(&mut handle.network);
    handle.broken = false;
    result
}

fn track_end(track: mzt_track, end: u32) -> Result<TrackEnd> {
    Ok(track_id(track)?.end(ENDS.decode(end)?))
}

/// Sets the simulator's defaults. Pass `sizeof *settings`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_settings_init(
    settings: *mut mzt_settings,
    struct_size: usize,
) -> mzt_status {
    entry!(|c| c
        .out_sized(settings, struct_size, "settings")?
        .set(Default::default()))
}

/// Makes an empty network.
/// - `settings` may be null, for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_network_create(
    settings: *const mzt_settings,
    network: *mut *mut mzt_network,
) -> mzt_status {
    entry!(|c| {
        let out = c.out(network, "network")?;
        out.give(mzt_network {
            network: Network::new(read_settings(c, settings)?)?,
            broken: false,
            lent: Mutex::default(),
        })
    })
}

/// Frees a network. Its snapshots, plans and builds live on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_network_destroy(network: *mut mzt_network) {
    entry!(|c| c.destroy(network));
}

/// Changes the settings of all its tracks, present and future.
/// - `settings` may be null, for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_network_configure(
    network: *mut mzt_network,
    settings: *const mzt_settings,
) -> mzt_status {
    entry!(|c| edit(c, network, |network| network
        .set_settings(read_settings(c, settings)?)))
}

/// Changes the waves of all its tracks, present and future, to those of a table. Another table bends
/// each place in another way than the built-in one, against which sceneries were made. A bad table is
/// refused with its line and the cause.
///
/// Each of the sets x, y, z, tilt_x and tilt_z starts with a line `set NAME ANGLE`, the first wave's
/// heading in radians. A line `LENGTH WEIGHT` follows for each of its 1 to 8 waves, which are 5 m long
/// or longer. Two slashes start a comment.
/// - `text` is null and `length` 0 for the built-in table.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_network_set_waves(
    network: *mut mzt_network,
    text: *const c_char,
    length: usize,
) -> mzt_status {
    entry!(|c| edit(c, network, |network| {
        network.set_waves(match c.bytes(text, length, "text")? {
            _ if text.is_null() => Waves::default(),
            text => Waves::parse(text)?,
        });
        Ok(())
    }))
}

/// Adds a track. Its ends start open, which means that the library links them: each commit pairs the
/// open ends that lie within 2 cm on each axis, or within 20 cm if they face each other, nearest
/// first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_network_add(
    network: *mut mzt_network,
    desc: *const mzt_track_desc,
    track: *mut mzt_track,
) -> mzt_status {
    entry!(|c| {
        let (desc, out) = (description::read(c, desc)?, c.out(track, "track")?);
        out.set(edit(c, network, |network| network.add(desc))?.to_bits())
    })
}

/// Replaces a track's description, for example to change its `uneven` or to turn a turntable. The
/// track keeps its id, and the links that the host declared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_network_update(
    network: *mut mzt_network,
    track: mzt_track,
    desc: *const mzt_track_desc,
) -> mzt_status {
    entry!(|c| edit(c, network, |network| network
        .update(track_id(track)?, description::read(c, desc)?)))
}

/// Removes a track. The ends that were declared linked to it become open.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_network_remove(
    network: *mut mzt_network,
    track: mzt_track,
) -> mzt_status {
    entry!(|c| edit(c, network, |network| network.remove(track_id(track)?)))
}

/// Declares two ends linked, wherever they lie. Their earlier partners become open. A link between
/// a railway, a road and a river stands, but changes no geometry.
/// - Each end is an mzt_end that its track has, and the two are not the same.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_network_link(
    network: *mut mzt_network,
    track: mzt_track,
    end: u32,
    other_track: mzt_track,
    other_end: u32,
) -> mzt_status {
    entry!(|c| edit(c, network, |network| network
        .link(track_end(track, end)?, track_end(other_track, other_end)?)))
}

/// Declares an mzt_end free, whatever lies there. Its earlier partner becomes open.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_network_unlink(
    network: *mut mzt_network,
    track: mzt_track,
    end: u32,
) -> mzt_status {
    entry!(|c| edit(c, network, |network| network.unlink(track_end(track, end)?)))
}

/// Undoes mzt_network_link or mzt_network_unlink for an mzt_end. It and its earlier partner become
/// open, so the library links them again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_network_open_end(
    network: *mut mzt_network,
    track: mzt_track,
    end: u32,
) -> mzt_status {
    entry!(|c| edit(c, network, |network| network
        .open_end(track_end(track, end)?)))
}

/// A track's current description, committed or not. Its pointers stay valid for as long as the
/// network lives, so the network keeps a copy of each different profile, list of pieces and timber
/// name that this has given. An editor should use mzt_snapshot_desc, which keeps nothing.
/// - `desc` has been initialised.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_network_desc(
    network: *const mzt_network,
    track: mzt_track,
    desc: *mut mzt_track_desc,
) -> mzt_status {
    entry!(|c| {
        let handle = c.handle(network, "network")?;
        let found = handle.get()?.desc(track_id(track)?)?;
        let out = c.out_growing(desc, "desc")?;
        let mut lent = handle.lent.lock().unwrap_or_else(PoisonError::into_inner);
        out.set(lent.lend(found))
    })
}

/// A path's ends, middle and length, with no commit needed. Links never change them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_network_outline(
    network: *const mzt_network,
    track: mzt_track,
    path: u32,
    outline: *mut mzt_outline,
) -> mzt_status {
    entry!(|c| {
        let found = c
            .handle(network, "network")?
            .get()?
            .outline(track_id(track)?, path as usize)?;
        c.out(outline, "outline")?.set(found.into())
    })
}

/// Applies the edits since the last commit, and makes a snapshot of the result. The time that it
/// takes depends on how many tracks the edits affect, not on the size of the scenery.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_network_commit(
    network: *mut mzt_network,
    snapshot: *mut *mut mzt_snapshot,
) -> mzt_status {
    entry!(|c| {
        let out = c.out(snapshot, "snapshot")?;
        out.give(mzt_snapshot(edit(c, network, |network| {
            Ok(network.commit())
        })?))
    })
}
