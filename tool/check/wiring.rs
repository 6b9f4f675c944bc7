//! The pantograph's losses, one for each fault, and what their findings have in common.

use std::collections::BTreeMap;

use maszyna_track::TrackId;
use rustc_hash::FxHashSet;

use super::mention::Mention;
use crate::railway::pantograph::{Cause, Levels, Loss, Pantograph, SpanEnd, Verdict, Wires};
use crate::railway::world::World;

/// The worst of the losses that one fault makes. It is met from both sides, and on every track
/// under it.
pub(super) struct Fault {
    pub(super) loss: Loss,
    /// The lowest of their top speeds, for a wire that climbs or a rail that sinks.
    pub(super) top_kmh: f64,
}

/// What is at fault.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Culprit {
    Ends([SpanEnd; 2]),
    Span(usize),
    Track(TrackId),
}

impl Fault {
    pub(super) fn all(ride: &Pantograph, wires: &Wires, losses: &[Loss]) -> Vec<Self> {
        let is_crossing = |loss: &&Loss| matches!(loss.cause, Cause::Crossing(_));
        let crossing = losses.iter().filter(is_crossing);
        let crossing: FxHashSet<_> = crossing.filter_map(|loss| loss.cause.span()).collect();
        let mut faults: BTreeMap<Culprit, Self> = BTreeMap::new();
        for loss in losses
            .iter()
            .filter(|loss| loss.real.verdict() > Verdict::Harmless)
        {
            let sorted = |[a, b]: [SpanEnd; 2]| Culprit::Ends([a.min(b), a.max(b)]);
            let culprit = match loss.cause {
                Cause::Unwired => continue,
                // No pantograph is left to climb from a wire that has broken it.
                Cause::Step(levels) if crossing.contains(&levels.ends[0].span) => continue,
                Cause::Hole(ends) | Cause::Step(Levels { ends, .. }) => sorted(ends),
                Cause::Stray { end, .. } | Cause::OutOfReach { end, .. } => {
                    sorted([end, wires.joined_to(end).unwrap_or(end)])
                }
                Cause::Crossing(levels) => sorted(
                    [SpanEnd {
                        side: 0,
                        ..levels.ends[0]
                    }; 2],
                ),
                Cause::Climb(span) if is_of_wire(loss) => Culprit::Span(span),
                Cause::Climb(_) => Culprit::Track(loss.spot.way.track),
            };
            let top_kmh = ride.top_kmh(loss, false).floor();
            let new = || Self {
                loss: loss.clone(),
                top_kmh,
            };
            let known = faults.entry(culprit).or_insert_with(new);
            known.top_kmh = known.top_kmh.min(top_kmh);
            if loss.rank() > known.loss.rank() {
                known.loss = loss.clone();
            }
        }
        faults.into_values().collect()
    }

    /// The track that it is on.
    pub(super) fn track(&self, world: &World) -> Mention {
        Mention::Track(world.index(self.loss.spot.way.track))
    }
}

/// Whether even rail is as bad.
pub(super) fn is_of_wire(loss: &Loss) -> bool {
    loss.even.verdict() >= loss.real.verdict()
}
