//! Unevenness that takes a pantograph off the wire, or keeps it off for too long.

use crate::check::draft::Draft;
use crate::check::facts::Facts;
use crate::check::tip::middle;
use crate::check::wiring::{Fault, is_of_wire};
use crate::check::words;
use crate::messages::message;
use crate::railway::pantograph::Cause;

pub(super) const CODE: &str = "pantograph-gap";

pub(super) fn find(facts: &Facts) -> Vec<Draft> {
    let is_of_rail =
        |fault: &&Fault| matches!(fault.loss.cause, Cause::Climb(_)) && !is_of_wire(&fault.loss);
    let faults = facts.wire_faults.iter().filter(is_of_rail);
    faults.map(|fault| draft(facts, fault)).collect()
}

fn draft(facts: &Facts, fault: &Fault) -> Draft {
    let (world, way) = (facts.world, fault.loss.spot.way);
    let track = fault.track(world).name(world.scenery, None);
    let words = [facts.gap(fault, track), message!("gap-advice")];
    facts
        .wire_draft(fault, 0.0, words::uneven(world.entry(way.track)), words)
        .anchored(middle(way.track_in(&world.snapshot), 0))
        .weighing(fault.loss.real.gap_m)
        .safe_up_to(fault.top_kmh)
}
