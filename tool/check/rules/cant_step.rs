//! Cant that jumps at a joint.

use super::cant_side::{NOTICEABLE_DEG, leans_in};
use crate::check::draft::{Draft, Number, Remedy, Severity};
use crate::check::facts::Facts;
use crate::check::tip::Tip;
use crate::messages::message;
use crate::support::text::fixed;

pub(super) const CODE: &str = "cant-step";

pub(super) fn find(facts: &Facts) -> Vec<Draft> {
    facts
        .linking
        .joints()
        .filter_map(|[a, b]| step(a, b))
        .collect()
}

fn step(a: Tip, b: Tip) -> Option<Draft> {
    // A curve that leans in has the right sign, so the other end is the one to change.
    let is_right = |tip: Tip| leans_in(tip) == Some(true);
    let (ours, theirs) = if is_right(a) && !is_right(b) {
        (b, a)
    } else {
        (a, b)
    };
    let is_reversed = ours.end.is_start() == theirs.end.is_start();
    let rolls_deg = [ours, theirs].map(Tip::roll_deg);
    // As a train on our path meets it.
    let their_deg = if is_reversed {
        -rolls_deg[1]
    } else {
        rolls_deg[1]
    };
    let step_deg = (rolls_deg[0] - their_deg).abs();
    if step_deg <= NOTICEABLE_DEG {
        return None;
    }
    let step_mm = f64::from(step_deg.to_radians() * ours.entry.desc.width_m.abs()) * 1000.0;
    let is_sign = (rolls_deg[0] + their_deg).abs() <= NOTICEABLE_DEG;
    let remedy = (is_sign && is_right(theirs) && !is_right(ours))
        .then(|| Remedy::Numbers(ours.index, vec![(ours.words().roll, Number::Negated)]));
    let mm = fixed(step_mm, 0);
    let message = message!("roll-step", ours = rolls_deg[0], theirs = rolls_deg[1], mm);
    let advice = match is_reversed {
        true => message!("reversed-roll-advice"),
        false => message!("roll-step-advice"),
    };
    let places = [ours, theirs].map(|tip| tip.words().roll);
    let draft = ours.against(theirs, Severity::Warning, places, [message, advice]);
    Some(draft.weighing(step_mm).mended_by(remedy))
}
