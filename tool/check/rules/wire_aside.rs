//! A wire that runs off the collector: sideways, or out of its reach.

use glam::DVec3;

use super::wire_hole::FAST_KMH;
use crate::check::draft::Draft;
use crate::check::facts::Facts;
use crate::check::wiring::Fault;
use crate::check::words;
use crate::messages::message;
use crate::railway::pantograph::Cause;
use crate::support::text::fixed;

pub(super) const CODE: &str = "wire-aside";

pub(super) fn find(facts: &Facts) -> Vec<Draft> {
    facts.of_wire_faults(draft)
}

fn draft(facts: &Facts, fault: &Fault) -> Option<Draft> {
    let (over, outage) = (facts.under(fault), facts.outage(fault));
    let (end, place, words) = match fault.loss.cause {
        Cause::Stray { end, aside_m } => {
            let along = facts.wires.point(end) - facts.wires.point(end.opposite());
            let place = words::most_of(facts.wire_words(end), along.cross(DVec3::Y));
            let message = message!("aside", over, aside = fixed(aside_m, 2), outage);
            (end, place, [message, message!("aside-advice")])
        }
        Cause::OutOfReach { end, height_m } => {
            let message = message!("out-of-reach", over, height = fixed(height_m, 1), outage);
            (
                end,
                facts.wire_words(end)[1],
                [message, message!("out-of-reach-advice")],
            )
        }
        _ => return None,
    };
    let least_cut_s = fault.loss.real.hole_m / (FAST_KMH / 3.6);
    let draft = facts.wire_draft(fault, least_cut_s, place, words);
    Some(draft.anchored(facts.wires.point(end)))
}
