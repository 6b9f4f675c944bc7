//! A curve that the simulator takes for a straight.

use glam::DVec3;
use maszyna_track::PathDesc;

use crate::check::draft::{Draft, Number, Remedy, Severity};
use crate::check::facts::Facts;
use crate::check::linking::Linking;
use crate::check::tip::Tip;
use crate::check::words;
use crate::messages::message;
use crate::support::text::fixed;

pub(super) const CODE: &str = "flattened-curve";

/// Control vectors of straights are rounded, so a smaller bow was not meant.
const BOW_M: f64 = 0.03;
/// A first control vector that is so much longer no longer marks a straight.
const UNFLATTENING_M: f64 = 0.05;

pub(super) fn find(facts: &Facts) -> Vec<Draft> {
    let starts = facts
        .linking
        .curves()
        .filter(|start| start.entered().counts_as_straight());
    starts
        .filter_map(|start| flattened(facts.linking, start))
        .collect()
}

fn flattened(linking: &Linking, start: Tip) -> Option<Draft> {
    let (control, places) = (start.control(), start.words().control);
    let bow_m = bow_m(start.entered());
    let longer = control + UNFLATTENING_M * control.normalize_or_zero();
    let numbers = (0..3).map(|axis| {
        (
            places[axis],
            Number::Value((longer[axis] * 1e5).round() / 1e5),
        )
    });
    let remedy = (control != DVec3::ZERO && fits_better(linking, start))
        .then(|| Remedy::Numbers(start.index, numbers.collect()));
    (bow_m > BOW_M).then(|| {
        let place = words::most_of(places, control);
        let message = message!("flattened", bow = fixed(bow_m, 2));
        Draft::new(
            Severity::Warning,
            place,
            message,
            message!("flattened-advice"),
        )
        .on(start.whole_path(), start.middle())
        .weighing(bow_m)
        .mended_by(remedy)
    })
}

/// Whether the curve as entered meets its neighbours clearly better than its chord does. If not,
/// the mistake may be in the control vectors, and the straight may be right.
fn fits_better(linking: &Linking, start: Tip) -> bool {
    let (mut curve_rad, mut chord_rad) = (0.0, 0.0);
    for tip in [start, start.opposite()] {
        if let Some(other) = linking.joined(linking.index_of(tip)) {
            let inward = linking.tips[other].outward;
            curve_rad += inward.angle_between(tip.control().normalize_or(-tip.outward));
            chord_rad += inward.angle_between(-tip.outward);
        }
    }
    2.0 * curve_rad <= chord_rad
}

pub(super) fn is_bowed(path: &PathDesc) -> bool {
    bow_m(path) > BOW_M
}

/// How far the curve as entered leaves its chord.
fn bow_m(path: &PathDesc) -> f64 {
    const STEPS: u32 = 12;
    let chord = (path.end - path.start).normalize_or_zero();
    let at = |t: f64| {
        (path.point_at(t) - path.start)
            .reject_from_normalized(chord)
            .length()
    };
    (1..STEPS)
        .map(|step| at(f64::from(step) / f64::from(STEPS)))
        .fold(0.0, f64::max)
}
