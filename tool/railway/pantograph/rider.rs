//! One collector on one vehicle. It takes the very steps that a [`super::Pantograph`] takes.

use maszyna_track::Pose;
use serde::{Deserialize, Serialize};

use super::collector::{Collector, Step};
use super::walk::{Steps, Walk, draws_current};
use super::wires::{Stance, Wires};
use crate::railway::line::Leg;
use crate::support::failure::Outcome;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Rider {
    span: Option<usize>,
    pub(crate) collector: Collector,
}

/// A collector under a wire.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Contact {
    /// How high over its axle the collector would touch the wire.
    pub(crate) wire_m: f64,
    pub(crate) gap_m: f64,
}

impl Rider {
    pub(super) fn under(span: Option<usize>) -> Self {
        let collector = span.map_or_else(Collector::default, |_| Collector::ON_WIRE);
        Self { span, collector }
    }

    /// Rides what a leg has of the line between two distances. Returns the widest gap under a wire
    /// after any step, if there was such a step.
    pub(crate) fn ride(
        &mut self,
        wires: &Wires,
        leg: &Leg,
        line_m: [f64; 2],
        kmh: f64,
    ) -> Outcome<Option<f64>> {
        let path = leg.path();
        if !draws_current(leg.entry, path) {
            (self.span, self.collector) = (None, self.collector.lowered());
            return Ok(None);
        }
        let steps = Steps::along(path, leg.way.forward);
        let [from, to] = line_m.map(|m| {
            let passed = (m - leg.start_m + leg.skipped_m + 1e-6) / steps.length_m;
            (passed as usize).min(steps.count)
        });
        let lift_m = |passed| path.pose(steps.s_m(passed)).displacement.y;
        let mut walk = Walk::new(wires, path, steps, from, self.span);
        let mut widest_m = None;
        for passed in from..to {
            let wire_m = walk.advance()?;
            self.collector.step(Step {
                length_m: steps.length_m,
                time_s: 3.6 * steps.length_m / kmh,
                wire_m,
                sink_m: lift_m(passed) - lift_m(passed + 1),
            });
            self.span = walk.wire.map(|wire| wire.span);
            if wire_m.is_some() {
                widest_m = Some(self.collector.gap_m.max(widest_m.unwrap_or(0.0)));
            }
        }
        Ok(widest_m)
    }

    /// The wire over an axle, with a gap to show; `None` where there is none, or trains coast.
    pub(crate) fn contact(&self, wires: &Wires, axle: &Pose, gap_m: f64) -> Option<Contact> {
        let passage = wires.passage(self.span?, &Stance::new(axle))?;
        let wire_m = passage.met_m() - axle.displacement.y;
        Some(Contact { wire_m, gap_m })
    }
}
