//! A control vector that points away from its track.

use crate::check::draft::{Draft, Number, Remedy, Severity};
use crate::check::facts::Facts;
use crate::check::phrases::numbers;
use crate::check::tip::Tip;
use crate::check::words;
use crate::messages::message;

pub(super) const CODE: &str = "control-vector-sign";

pub(super) fn find(facts: &Facts) -> Vec<Draft> {
    let ends = facts
        .linking
        .curves()
        .flat_map(|start| [start, start.opposite()]);
    ends.filter(|tip| tip.has_wrong_sign()).map(draft).collect()
}

fn draft(tip: Tip) -> Draft {
    let (control, places) = (tip.control(), tip.words().control);
    let [now, wanted] = [control, -control].map(numbers);
    let message = message!("control-sign", now, wanted);
    let (severity, place) = (
        Severity::error_if(tip.is_railway()),
        words::most_of(places, control),
    );
    let negated = places.map(|place| (place, Number::Negated));
    Draft::new(severity, place, message, message!("control-sign-advice"))
        .on(tip.mention(), tip.point)
        .mended_by(Remedy::Numbers(tip.index, negated.into()))
}
