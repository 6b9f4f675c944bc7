//! Faults in the control vectors of single paths.

use glam::DVec3;
use maszyna_track::{PathDesc, TrackKind};

use super::draft::{Draft, Mention, Number, Remedy, Severity};
use super::fault::Fault;
use super::linking::Linking;
use super::tip::Tip;
use super::words;

/// Control vectors of straights are rounded, so a smaller bow was not meant.
const BOW_M: f64 = 0.03;
/// A first control vector that is so much longer no longer marks a straight.
const UNFLATTENING_M: f64 = 0.05;
/// On a filler that is shorter, rounding can turn the control vectors any way.
const SHORTEST_M: f64 = 0.2;

pub(super) fn check(linking: &Linking, drafts: &mut Vec<Draft>) {
    // Crossings are never straightened, and their paths only give the turns their ends.
    for pair in linking
        .tips
        .chunks(2)
        .filter(|pair| pair[0].kind() != TrackKind::Crossing)
    {
        let (start, known) = (pair[0], drafts.len());
        if start.length_m() < SHORTEST_M || start.has_pieces() {
            continue;
        }
        drafts.extend(pair.iter().filter_map(|&tip| wrong_sign(tip)));
        if drafts.len() == known {
            drafts.extend(flattened(start).or_else(|| doubling_back(start)));
        }
    }
}

fn wrong_sign(tip: Tip) -> Option<Draft> {
    let (control, places) = (tip.control(), tip.words().control);
    tip.has_wrong_sign().then(|| {
        let severity = Severity::error_if(tip.is_railway());
        let fault = Fault::ControlVectorSign { control };
        let numbers = places.map(|place| (place, Number::Negated));
        Draft::new(severity, fault, words::most_of(places, control))
            .on(tip.mention(), tip.point)
            .mended_by(Remedy::Numbers(tip.index, numbers.into()))
    })
}

fn flattened(start: Tip) -> Option<Draft> {
    let (control, places) = (start.control(), start.words().control);
    let bow_m = start
        .entered()
        .counts_as_straight()
        .then(|| bow_m(start.entered()))?;
    let longer = control + UNFLATTENING_M * control.normalize_or_zero();
    let numbers = (0..3).map(|axis| {
        (
            places[axis],
            Number::Value((longer[axis] * 1e5).round() / 1e5),
        )
    });
    let remedy = (control != DVec3::ZERO).then(|| Remedy::Numbers(start.index, numbers.collect()));
    (bow_m > BOW_M).then(|| {
        let place = words::most_of(places, control);
        Draft::new(Severity::Warning, Fault::Flattened { bow_m }, place)
            .on(Mention::Path(start.index, start.end.path()), start.middle())
            .weighing(bow_m)
            .mended_by(remedy)
    })
}

/// How far the curve as entered leaves its chord.
fn bow_m(path: &PathDesc) -> f64 {
    const STEPS: u32 = 12;
    let chord = (path.end - path.start).normalize_or_zero();
    let [first, second] =
        [path.start_control, path.end_control].map(|control| control.reject_from_normalized(chord));
    let at = |t: f64| (3.0 * t * (1.0 - t) * first.lerp(second, t)).length();
    (1..STEPS)
        .map(|step| at(f64::from(step) / f64::from(STEPS)))
        .fold(0.0, f64::max)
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
    let fault = Fault::DoublesBack {
        length_m: start.length_m(),
        chord_m: a.distance(d),
    };
    let place = words::most_of(longer.words().control, longer.control());
    let draft = Draft::new(Severity::error_if(start.is_railway()), fault, place);
    Some(draft.on(Mention::Path(start.index, start.end.path()), start.middle()))
}
