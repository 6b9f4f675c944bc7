//! A path that turns round on the spot.

use super::flattened_curve::is_bowed;
use crate::check::draft::{Draft, Number, Remedy, Severity};
use crate::check::facts::Facts;
use crate::check::tip::Tip;
use crate::check::words;
use crate::messages::message;
use crate::support::text::fixed;

pub(super) const CODE: &str = "doubles-back";

pub(super) fn find(facts: &Facts) -> Vec<Draft> {
    let starts = facts.linking.curves().filter(|start| !start.is_misshapen());
    starts.filter_map(doubling_back).collect()
}

/// A path whose direction turns round within a short step of its parameter.
fn doubling_back(start: Tip) -> Option<Draft> {
    const STEPS: u32 = 64;
    let [a, b, c, d] = start.path().outline().controls;
    let heading = |step: u32| {
        let t = (f64::from(step) + 0.5) / f64::from(STEPS);
        (b - a).lerp(c - b, t).lerp((c - b).lerp(d - c, t), t)
    };
    (2..STEPS).find(|&step| heading(step - 2).dot(heading(step)) < 0.0)?;
    let longer = [start, start.opposite()]
        .into_iter()
        .max_by(|a, b| a.control().length().total_cmp(&b.control().length()))?;
    let [length, chord] = [start.length_m(), a.distance(d)].map(|m| fixed(m, 2));
    let message = message!("runs-back", length, chord);
    let place = words::most_of(longer.words().control, longer.control());
    let severity = Severity::error_if(start.is_railway());
    let draft = Draft::new(severity, place, message, message!("runs-back-advice"));
    // Vectors that lie along the chord can only have been meant for a straight.
    let vectors = [start, start.opposite()].map(|tip| tip.words().control);
    let zeros = vectors
        .as_flattened()
        .iter()
        .map(|&place| (place, Number::Value(0.0)));
    let remedy =
        (!is_bowed(start.entered())).then(|| Remedy::Numbers(start.index, zeros.collect()));
    Some(
        draft
            .on(start.whole_path(), start.middle())
            .mended_by(remedy),
    )
}
