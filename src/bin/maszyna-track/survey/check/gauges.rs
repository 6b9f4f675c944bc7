//! Gauges that must be typos.

use std::ops::RangeInclusive;

use maszyna_track::End;

use super::finding::{Finding, Findings, Severity, this};
use super::kind::Kind;
use super::linking::{Linking, Tip};
use super::shapes::middle;
use crate::railway::world::World;

/// From park railways to the broadest that was ever built, with room to spare.
const RAILWAYS_M: RangeInclusive<f32> = 0.3..=2.5;
/// More than any widening in a curve, and less than from one standard to the next.
const STEP_M: f32 = 0.05;

pub(super) fn check(world: &World, linking: &Linking, findings: &mut Findings) {
    let gauge_m = |tip: Tip| tip.track.desc().width_m.abs();
    let is_sound = |tip: Tip| RAILWAYS_M.contains(&gauge_m(tip));
    let mut warn =
        |advice, finding| findings.add(Severity::Warning, Kind::OddGauge, advice, finding);
    for (index, &ours) in linking.tips.iter().enumerate() {
        if ours.end == End::P1 && ours.kind().is_rail() && !is_sound(ours) {
            let track = ours.track;
            let message = format!("{} has a gauge of {} m", this(world, track), gauge_m(ours));
            warn(
                "give the gauge in metres, such as 1.435; it is the second number after the kind",
                Finding::on_track(world, track, middle(track, 0), message),
            );
        }
        let later = linking.joined(index).filter(|&other| index < other);
        if let Some(theirs) = later.map(|other| linking.tips[other])
            && is_sound(ours)
            && is_sound(theirs)
            && let [our_m, their_m] = [ours, theirs].map(gauge_m)
            && (our_m - their_m).abs() > STEP_M
        {
            let finding = ours.finding(theirs, world, |ours, theirs| {
                format!("{ours} has a gauge of {our_m} m and {theirs} of {their_m} m")
            });
            warn(
                "give both tracks the same gauge",
                finding.weighing((our_m - their_m).abs().into()),
            );
        }
    }
}
