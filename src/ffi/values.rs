//! The small values that many calls share.

use glam::DVec3;
use libc::c_char;

use super::call::terminated;
use super::convert::{self, Codes, by_fields, codes};
use super::output::{Output, macro_rules_derive};
use crate::error::Result;
use crate::track::{End, TrackKind};

/// Stands for "left out": in a field of mzt_uneven or mzt_buckle, in a vertex layout, and in
/// mzt_turnout.
pub const MZT_ABSENT: i32 = -1;

/// Names a track for as long as it is in its network. 0 is none. No id is given twice while the
/// library is loaded, so a stale or foreign one is always refused.
pub type mzt_track = u64;

/// The kind of a track entry.
#[repr(C)]
pub enum mzt_kind {
    /// `normal`: plain railway track.
    MZT_KIND_PLAIN = 0,
    /// `switch`, with two paths.
    MZT_KIND_SWITCH = 1,
    /// `turn` or `table`. It never changes its neighbours, and has only the links that the host
    /// declares.
    MZT_KIND_TURNTABLE = 2,
    /// `road`.
    MZT_KIND_ROAD = 3,
    /// `cross`, with two entered paths. Once added, it has the simulator's six: p1-p2; p4-p3, or
    /// p3-p4 if that has no control vectors; p2-p4; p4-p1; p1-p3; p3-p2. With three arms (p3 within
    /// 10 cm of p1) it has the first three.
    MZT_KIND_CROSSING = 4,
    /// `river`.
    MZT_KIND_RIVER = 5,
    /// `tributary`, with two paths and no mesh.
    MZT_KIND_TRIBUTARY = 6,
}

pub(super) const KINDS: Codes<TrackKind> = codes!(mzt_kind:
    MZT_KIND_PLAIN => TrackKind::Plain,
    MZT_KIND_SWITCH => TrackKind::Switch,
    MZT_KIND_TURNTABLE => TrackKind::Turntable,
    MZT_KIND_ROAD => TrackKind::Road,
    MZT_KIND_CROSSING => TrackKind::Crossing,
    MZT_KIND_RIVER => TrackKind::River,
    MZT_KIND_TRIBUTARY => TrackKind::Tributary,
);

/// An end of a track, as the simulator numbers them.
#[repr(C)]
pub enum mzt_end {
    /// The start of the first path; a switch's toe.
    MZT_END_P1 = 0,
    /// The end of the first path.
    MZT_END_P2 = 1,
    /// The start of the second path. If it lies within 20 cm of p1, as at a switch's toe, a link at
    /// one of the two also serves the other, unless that has its own. To free such a toe, unlink the
    /// end that was linked.
    MZT_END_P3 = 2,
    /// The end of the second path.
    MZT_END_P4 = 3,
}

pub(super) const ENDS: Codes<End> = codes!(mzt_end:
    MZT_END_P1 => End::P1,
    MZT_END_P2 => End::P2,
    MZT_END_P3 => End::P3,
    MZT_END_P4 => End::P4,
);

/// A point or a vector, as an element of an array.
#[repr(C)]
#[derive(Clone, Copy)]
#[macro_rules_derive(Output!)]
pub struct mzt_vec3 {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

by_fields!(DVec3 <=> mzt_vec3: x, y, z);

impl mzt_vec3 {
    pub(super) fn point(self) -> Result<DVec3> {
        convert::point([self.x, self.y, self.z])
    }
}

/// A short text in UTF-8, ended by a zero.
#[repr(C)]
#[macro_rules_derive(Output!)]
pub struct mzt_text {
    pub text: [c_char; 1024],
}

impl mzt_text {
    pub(super) fn of_lines(lines: &[String]) -> Self {
        let text = terminated(&lines.join("\n"));
        Self { text }
    }
}
