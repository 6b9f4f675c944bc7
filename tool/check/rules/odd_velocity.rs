//! A `velocity` that looks mistyped.

use crate::check::draft::{Draft, Severity};
use crate::check::facts::Facts;
use crate::check::linking::Linking;
use crate::check::words;
use crate::messages::message;
use crate::railway::speeds::{FASTEST_LINE_KMH, SLOWEST_LINE_KMH};

pub(super) const CODE: &str = "odd-velocity";

pub(super) fn find(facts: &Facts) -> Vec<Draft> {
    facts
        .linking
        .firsts()
        .filter_map(|first| odd_velocity(facts.linking, first))
        .collect()
}

/// A speed that no train runs at, or one that has a digit more or less than on both sides of it.
/// A round speed under those is a speed restriction.
fn odd_velocity(linking: &Linking, first: usize) -> Option<Draft> {
    let tip = Some(linking.tips[first]).filter(|tip| tip.is_railway())?;
    let kmh = tip.entry.velocity_kmh?;
    let [behind, ahead] =
        [first, first + 1].map(|end| linking.tips[linking.joined(end)?].entry.velocity_kmh);
    let around_kmh = behind.filter(|&around| behind == ahead && around >= SLOWEST_LINE_KMH);
    let lacks_a_digit =
        |around: f64| around >= 100.0 && kmh == (around / 10.0).floor() && kmh % 5.0 != 0.0;
    let has_spare_digit = |around: f64| kmh > 200.0 && kmh >= 5.0 * around;
    let is_odd = kmh.abs() > FASTEST_LINE_KMH
        || around_kmh.is_some_and(|around| lacks_a_digit(around) || has_spare_digit(around));
    let place = words::of(tip.entry).velocity.filter(|_| is_odd)?;
    let message = match around_kmh {
        Some(around) => message!("velocity-between", kmh, around),
        None => message!("velocity", kmh),
    };
    let draft = Draft::new(
        Severity::Warning,
        place,
        message,
        message!("velocity-advice"),
    );
    Some(draft.on(tip.whole(), tip.middle()))
}
