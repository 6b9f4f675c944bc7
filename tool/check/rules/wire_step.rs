//! A wire that takes over from another at another height.

use crate::check::draft::Draft;
use crate::check::facts::Facts;
use crate::check::mention::Mention;
use crate::check::phrases::length;
use crate::check::wiring::Fault;
use crate::messages::message;
use crate::railway::pantograph::{Cause, Levels, OPEN_GAP_M, RISE_M_S};
use crate::support::text::rounded;

pub(super) const CODE: &str = "wire-step";

pub(super) fn find(facts: &Facts) -> Vec<Draft> {
    facts.of_wire_faults(draft)
}

fn draft(facts: &Facts, fault: &Fault) -> Option<Draft> {
    let Cause::Step(Levels {
        ends: [low, high],
        heights_m,
    }) = fault.loss.cause
    else {
        return None;
    };
    let step_m = heights_m[1] - heights_m[0];
    let ([theirs, ours], step) = (heights_m.map(|m| rounded(m, 3)), length(step_m));
    let (over, outage) = (facts.under(fault), facts.outage(fault));
    let words = [
        message!("step-up", over, ours, theirs, step, outage),
        message!("step-up-advice"),
    ];
    let [low_place, high_place] = [low, high].map(|end| facts.wire_words(end)[1]);
    let draft = facts.wire_draft(fault, (step_m - OPEN_GAP_M) / RISE_M_S, high_place, words);
    Some(
        draft
            .anchored(facts.wires.point(high))
            .against(Mention::Text, low_place),
    )
}
