//! How much of a track is drawn, and how finely.

use std::sync::Arc;

use super::carved::{PLAIN_ERROR_M, PLAIN_FROM_M};
use crate::network::Track;
use crate::track::RailProfile;
use crate::turnouts::Timbers;
use crate::turnouts::rails::Rails;

/// How much of a track is listed, and how finely. The default is its full mesh.
#[derive(Default)]
pub(crate) struct Detail {
    /// What stands in for the track's own.
    pub(crate) profile: Option<Arc<RailProfile>>,
    /// Whether a turnout is drawn as the simulator draws it.
    pub(crate) is_plain: bool,
    /// Whether its rails are listed as if whole, which spares carving them for an estimate.
    pub(crate) is_uncarved: bool,
    /// Its sleepers and timbers, if it is built as a turnout and they are wanted.
    pub(crate) timbers: Option<Arc<Timbers>>,
    pub(crate) tolerance_m: Option<f64>,
    /// The error within which rings are left out, judged by bounds.
    pub(crate) error_m: Option<f64>,
    /// The stretch to list, if it is not all. The track then has one path.
    pub(crate) span_m: Option<[f64; 2]>,
}

impl Detail {
    /// From [`PLAIN_FROM_M`] on, a turnout is plain. Returns the error that this makes.
    pub(crate) fn choose_turnout(&mut self, track: &Track, error_m: f64) -> f64 {
        self.is_plain = error_m >= PLAIN_FROM_M;
        let laid = track.built.rails.as_deref();
        match self.is_plain && laid.is_some_and(Rails::is_crossed) {
            true => PLAIN_ERROR_M,
            false => 0.0,
        }
    }
}
