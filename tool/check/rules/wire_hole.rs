//! Track without a wire, between two wires.

use crate::check::draft::Draft;
use crate::check::facts::Facts;
use crate::check::mention::Mention;
use crate::check::phrases::{length, numbers};
use crate::check::wiring::Fault;
use crate::check::words;
use crate::messages::message;
use crate::railway::pantograph::Cause;

pub(super) const CODE: &str = "wire-hole";

/// A hole that no train crosses in time at this speed is an error even where the speed is a guess.
pub(super) const FAST_KMH: f64 = 160.0;

pub(super) fn find(facts: &Facts) -> Vec<Draft> {
    facts.of_wire_faults(draft)
}

fn draft(facts: &Facts, fault: &Fault) -> Option<Draft> {
    let Cause::Hole(mut ends) = fault.loss.cause else {
        return None;
    };
    ends.sort();
    let (points, hole_m) = (
        ends.map(|end| facts.wires.point(end)),
        fault.loss.real.hole_m,
    );
    let places = ends.map(|end| words::most_of(facts.wire_words(end), points[1] - points[0]));
    let ([ours, theirs], length) = (points.map(numbers), length(hole_m));
    let (over, outage) = (facts.under(fault), facts.outage(fault));
    let words = [
        message!("hole", over, ours, theirs, length, outage),
        message!("hole-advice"),
    ];
    let draft = facts.wire_draft(fault, hole_m / (FAST_KMH / 3.6), places[0], words);
    Some(draft.anchored(points[0]).against(Mention::Text, places[1]))
}
