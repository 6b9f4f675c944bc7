//! Cant that is mistyped, lies on the wrong side, or jumps at a joint.

use maszyna_track::TrackKind;

use super::draft::{Draft, Mention, Number, Remedy, Severity};
use super::fault::Fault;
use super::linking::Linking;
use super::tip::Tip;

/// 13 mm on standard gauge. The usual switch is entered with a roll of 0.1°.
const NOTICEABLE_DEG: f32 = 0.5;
/// 260 mm, which is far more than any railway has.
const ODD_DEG: f32 = 10.0;
/// From here on the simulator derails a locomotive that hardly moves.
const OVERTURNING_DEG: f32 = 27.0;
/// Track with a larger radius counts as straight.
const STRAIGHT_M: f64 = 4000.0;
/// Cant is measured between the middles of the rails' heads.
const RAIL_HEAD_M: f64 = 0.065;

pub(super) fn check(linking: &Linking, drafts: &mut Vec<Draft>) {
    for (index, &tip) in linking.tips.iter().enumerate() {
        if tip.is_railway() && tip.end.is_start() {
            drafts.extend(odd(tip).or_else(|| wrong_side(tip)));
        }
        let later = linking.joined(index).filter(|&other| index < other);
        drafts.extend(later.and_then(|other| step(tip, linking.tips[other])));
    }
}

fn rails_apart_mm(tip: Tip) -> f64 {
    1000.0 * (f64::from(tip.entry.desc.width_m.abs()) + RAIL_HEAD_M)
}

fn odd(start: Tip) -> Option<Draft> {
    let ends = [start.opposite(), start].into_iter();
    let tip = ends.max_by(|a, b| a.roll_deg().abs().total_cmp(&b.roll_deg().abs()))?;
    let roll_deg = tip.roll_deg();
    (roll_deg.abs() > ODD_DEG).then(|| {
        let if_mm_deg = (f64::from(roll_deg) / rails_apart_mm(tip))
            .asin()
            .to_degrees();
        let if_mm_deg = (if_mm_deg.abs() <= ODD_DEG.into()).then_some(if_mm_deg);
        let severity = Severity::error_if(roll_deg.abs() > OVERTURNING_DEG);
        Draft::new(
            severity,
            Fault::OddCant {
                roll_deg,
                if_mm_deg,
            },
            tip.words().roll,
        )
        .on(tip.mention(), tip.middle())
        .weighing(roll_deg.abs().into())
    })
}

/// Whether an end's cant leans into the curve of its half of the path; `None` if there is no cant
/// or no curve. A switch's cant serves two paths, so one of them may rightly lean out.
fn leans_in(tip: Tip) -> Option<bool> {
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
    let low_mm = f64::from(roll_deg.abs()).to_radians().sin() * rails_apart_mm(start);
    let fault = Fault::CantSide {
        roll_deg,
        is_right_curve: roll_deg < 0.0,
        low_mm,
    };
    let numbers = wrong.iter().map(|tip| (tip.words().roll, Number::Negated));
    let draft = Draft::new(Severity::Warning, fault, wrong[0].words().roll)
        .on(Mention::Track(start.index), start.middle())
        .weighing(low_mm);
    Some(draft.mended_by(Remedy::Numbers(start.index, numbers.collect())))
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
    let fault = Fault::CantStep {
        rolls_deg,
        step_mm,
        is_reversed,
    };
    let places = [ours, theirs].map(|tip| tip.words().roll);
    let draft = ours.against(theirs, Severity::Warning, fault, places);
    Some(draft.weighing(step_mm).mended_by(remedy))
}
