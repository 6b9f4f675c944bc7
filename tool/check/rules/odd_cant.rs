//! A roll that no railway has, as when it is given in millimetres.

use crate::check::draft::{Draft, Severity};
use crate::check::facts::Facts;
use crate::check::tip::Tip;
use crate::messages::message;
use crate::support::text::fixed;

pub(super) const CODE: &str = "odd-cant";

/// 260 mm, which is far more than any railway has.
const ODD_DEG: f32 = 10.0;
/// From here on the simulator derails a locomotive that hardly moves.
const OVERTURNING_DEG: f32 = 27.0;

pub(super) fn find(facts: &Facts) -> Vec<Draft> {
    let starts = facts.linking.starts().filter(|start| start.is_railway());
    starts.filter_map(odd).collect()
}

pub(super) fn odd(start: Tip) -> Option<Draft> {
    let ends = [start.opposite(), start].into_iter();
    let tip = ends.max_by(|a, b| a.roll_deg().abs().total_cmp(&b.roll_deg().abs()))?;
    let roll = Some(tip.roll_deg()).filter(|roll| roll.abs() > ODD_DEG)?;
    let if_mm_deg = (f64::from(roll) / tip.rails_apart_mm()).asin().to_degrees();
    let message = match if_mm_deg.abs() <= ODD_DEG.into() {
        true => message!(
            "roll-in-mm",
            roll,
            mm = roll.abs(),
            deg = fixed(if_mm_deg, 1)
        ),
        false => message!("odd-roll", roll),
    };
    let severity = Severity::error_if(roll.abs() > OVERTURNING_DEG);
    let draft = Draft::new(
        severity,
        tip.words().roll,
        message,
        message!("odd-roll-advice"),
    );
    Some(
        draft
            .on(tip.mention(), tip.middle())
            .weighing(roll.abs().into()),
    )
}
