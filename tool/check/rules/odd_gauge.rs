//! Gauges that must be typos.

use std::ops::RangeInclusive;

use crate::check::draft::{Draft, Severity};
use crate::check::facts::Facts;
use crate::check::linking::Linking;
use crate::check::tip::Tip;
use crate::check::words;
use crate::messages::message;

pub(super) const CODE: &str = "odd-gauge";

/// From park railways to the broadest that was ever built, with room to spare.
const RAILWAYS_M: RangeInclusive<f32> = 0.3..=2.5;
/// More than any widening in a curve, and less than from one standard to the next.
const STEP_M: f32 = 0.05;
/// The simulator derails a vehicle on a gauge that differs from its own by this share.
const DERAILING_SHARE: f32 = 0.1;

pub(super) fn find(facts: &Facts) -> Vec<Draft> {
    let linking = facts.linking;
    let odd = linking.firsts().filter_map(|first| odd(linking, first));
    odd.chain(linking.joints().filter_map(step)).collect()
}

/// Whether one vehicle could run on both tracks.
pub(super) fn are_of_one_line(tips: [Tip; 2]) -> bool {
    let [a, b] = tips.map(|tip| tip.entry.desc.width_m);
    (a - b).abs() <= DERAILING_SHARE * a.max(b)
}

fn odd(linking: &Linking, first: usize) -> Option<Draft> {
    let (tip, gauge) = (linking.tips[first], linking.tips[first].entry.desc.width_m);
    (tip.kind().is_rail() && !RAILWAYS_M.contains(&gauge)).then(|| {
        let severity = Severity::error_if(linking.has_neighbour(first));
        let (place, message) = (words::of(tip.entry).gauge, message!("gauge", gauge));
        Draft::new(severity, place, message, message!("gauge-advice")).on(tip.whole(), tip.middle())
    })
}

fn step(tips: [Tip; 2]) -> Option<Draft> {
    let [ours, theirs] = tips.map(|tip| tip.entry.desc.width_m);
    let step_m = (ours - theirs).abs();
    (step_m > STEP_M && RAILWAYS_M.contains(&ours) && RAILWAYS_M.contains(&theirs)).then(|| {
        let severity = Severity::error_if(!are_of_one_line(tips));
        let places = tips.map(|tip| words::of(tip.entry).gauge);
        let words = [
            message!("gauge-step", ours, theirs),
            message!("gauge-step-advice"),
        ];
        tips[0]
            .against(tips[1], severity, places, words)
            .weighing(step_m.into())
    })
}
