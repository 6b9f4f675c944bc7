//! A second wire, such as one that crosses, which hangs so low that it breaks the pantograph.

use crate::check::draft::Draft;
use crate::check::facts::Facts;
use crate::check::mention::Mention;
use crate::check::phrases::length;
use crate::check::wiring::Fault;
use crate::messages::message;
use crate::railway::pantograph::{Cause, Levels};
use crate::support::text::rounded;

pub(super) const CODE: &str = "wire-low";

pub(super) fn find(facts: &Facts) -> Vec<Draft> {
    facts.of_wire_faults(draft)
}

fn draft(facts: &Facts, fault: &Fault) -> Option<Draft> {
    let Cause::Crossing(Levels { ends, heights_m }) = fault.loss.cause else {
        return None;
    };
    let [ours, theirs] = heights_m.map(|m| rounded(m, 3));
    let (over, step) = (facts.under(fault), length(heights_m[1] - heights_m[0]));
    let words = [
        message!("low-wire", over, ours, theirs, step),
        message!("low-wire-advice"),
    ];
    let places = ends.map(|end| facts.wire_words(end)[1]);
    let draft = facts.wire_draft(fault, f64::INFINITY, places[0], words);
    Some(
        draft
            .anchored(facts.wires.point(ends[0]))
            .against(Mention::Text, places[1]),
    )
}
