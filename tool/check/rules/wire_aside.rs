//! A wire that runs off the collector sideways.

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
    facts
        .wire_faults
        .iter()
        .filter_map(|fault| draft(facts, fault))
        .collect()
}

fn draft(facts: &Facts, fault: &Fault) -> Option<Draft> {
    let Cause::Stray { end, aside_m } = fault.loss.cause else {
        return None;
    };
    let point = facts.wires.point(end);
    let across = (point - facts.wires.point(end.opposite())).cross(DVec3::Y);
    let (over, outage) = (facts.under(fault), facts.outage(fault));
    let words = [
        message!("aside", over, aside = fixed(aside_m, 2), outage),
        message!("aside-advice"),
    ];
    let place = words::most_of(facts.wire_words(end), across);
    Some(
        facts
            .wire_draft(
                fault,
                fault.loss.real.hole_m / (FAST_KMH / 3.6),
                place,
                words,
            )
            .anchored(point),
    )
}
