//! A curve that is canted to the outside.

use maszyna_track::TrackKind;

use super::odd_cant::odd;
use crate::check::draft::{Draft, Number, Remedy, Severity};
use crate::check::facts::Facts;
use crate::check::tip::Tip;
use crate::messages::message;
use crate::support::text::fixed;

pub(super) const CODE: &str = "cant-side";

/// 13 mm on standard gauge. The usual switch is entered with a roll of 0.1°.
pub(super) const NOTICEABLE_DEG: f32 = 0.5;
/// Track with a larger radius counts as straight.
const STRAIGHT_M: f64 = 4000.0;

pub(super) fn find(facts: &Facts) -> Vec<Draft> {
    let counts = |&start: &Tip| start.is_railway() && odd(start).is_none();
    facts
        .linking
        .starts()
        .filter(counts)
        .filter_map(wrong_side)
        .collect()
}

/// Whether an end's cant leans into the curve of its half of the path; `None` if there is no cant
/// or no curve. A switch's cant serves two paths, so one of them may rightly lean out.
pub(super) fn leans_in(tip: Tip) -> Option<bool> {
    let (path, half_m) = (tip.path(), tip.length_m() / 2.0);
    let from_m = if tip.end.is_start() { 0.0 } else { half_m };
    let right_per_m = -path
        .direction(from_m)
        .cross(path.direction(from_m + half_m))
        .y
        / half_m;
    let is_sound = tip.kind() == TrackKind::Plain && !tip.is_filler() && !tip.is_misshapen();
    let counts = tip.roll_deg().abs() > NOTICEABLE_DEG && right_per_m.abs() * STRAIGHT_M > 1.0;
    (is_sound && counts).then_some((right_per_m > 0.0) == (tip.roll_deg() > 0.0))
}

fn wrong_side(start: Tip) -> Option<Draft> {
    let ends = [start, start.opposite()].into_iter();
    let wrong: Vec<Tip> = ends.filter(|&tip| leans_in(tip) == Some(false)).collect();
    let roll_deg = wrong.first()?.roll_deg();
    let low_mm = f64::from(roll_deg.abs()).to_radians().sin() * start.rails_apart_mm();
    let (is_right_curve, mm) = (roll_deg < 0.0, fixed(low_mm, 0));
    let message = message!("outer-rail-low", roll = roll_deg, is_right_curve, mm);
    let advice = message!("outer-rail-low-advice");
    let numbers = wrong.iter().map(|tip| (tip.words().roll, Number::Negated));
    let draft = Draft::new(Severity::Warning, wrong[0].words().roll, message, advice)
        .on(start.whole(), start.middle())
        .weighing(low_mm);
    Some(draft.mended_by(Remedy::Numbers(start.index, numbers.collect())))
}
