//! One collector on one vehicle, from moment to moment.

use maszyna_track::scenery::TrackEntry;
use maszyna_track::{Pose, Result};
use serde::{Deserialize, Serialize};

use super::gap::{RISE_M_S, draws_current};
use super::wires::{Stance, Wires};

/// A collector under a wire.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Contact {
    span: usize,
    /// How high over its axle the collector would touch the wire.
    pub(crate) wire_m: f64,
    pub(crate) gap_m: f64,
}

impl Contact {
    /// The contact over an axle, `step_s` after the one `before`; `None` where there is no wire, or
    /// trains coast. A collector that comes under a wire touches it.
    pub(crate) fn after(
        before: Option<Self>,
        step_s: f64,
        wires: &Wires,
        entry: &TrackEntry,
        axle: &Pose,
    ) -> Result<Option<Self>> {
        let Some(stance) = Stance::new(axle).filter(|_| draws_current(entry)) else {
            return Ok(None);
        };
        let before = before.filter(|before| wires.has(before.span));
        let same = before.and_then(|before| wires.follow(before.span, &stance));
        let near = wires.near(stance.position, 0.0)?;
        Ok(wires.taken(&near, &stance, same).map(|passage| {
            let wire_m = passage.met_m() - axle.displacement.y;
            let gap_m = match before {
                None => 0.0,
                // No time has passed, so another height comes from other unevenness, and opens nothing.
                Some(before) if step_s == 0.0 => before.gap_m,
                Some(before) => before.gap_m + (wire_m - before.wire_m) - RISE_M_S * step_s,
            };
            Self {
                span: passage.span,
                wire_m,
                gap_m: gap_m.max(0.0),
            }
        }))
    }
}
