//! What a vehicle needs to know of a turnout.

use super::network::mzt_snapshot;
use super::output::{Output, macro_rules_derive};
use super::snapshot;
use super::status::mzt_status;
use super::values::{MZT_ABSENT, mzt_track};

/// The distances along one path of a switch at which its parts lie. All are MZT_ABSENT unless the
/// switch is built as a turnout.
#[repr(C)]
#[macro_rules_derive(Output!)]
pub struct mzt_turnout {
    /// The tip of the path's blade.
    pub tip_m: f64,
    /// Its heel, where a wheel that trails the switch begins to force it.
    pub heel_m: f64,
    /// Where the gauge lines meet at the frog; MZT_ABSENT if that is beyond the switch's end. A wheel
    /// that trails a movable nose the wrong way derails here.
    pub frog_m: f64,
}

/// Where the blade and the frog lie on a path. See `turnouts` in mzt_settings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_snapshot_turnout(
    snapshot: *const mzt_snapshot,
    track: mzt_track,
    path: u32,
    turnout: *mut mzt_turnout,
) -> mzt_status {
    entry!(|c| {
        let track = snapshot::track(c, snapshot, track)?;
        track.path(path as usize)?;
        let found = track.turnout(path as usize);
        let or_absent = |s_m: Option<f64>| s_m.unwrap_or(MZT_ABSENT.into());
        c.out(turnout, "turnout")?.set(mzt_turnout {
            tip_m: or_absent(found.map(|found| found.tip_m)),
            heel_m: or_absent(found.map(|found| found.heel_m)),
            frog_m: or_absent(found.and_then(|found| found.frog_m)),
        })
    })
}
