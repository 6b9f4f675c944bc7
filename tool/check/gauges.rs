//! Gauges that must be typos.

use std::ops::RangeInclusive;

use maszyna_track::End;

use super::draft::{Draft, Severity};
use super::fault::Fault;
use super::linking::Linking;
use super::tip::Tip;
use super::words;

/// From park railways to the broadest that was ever built, with room to spare.
const RAILWAYS_M: RangeInclusive<f32> = 0.3..=2.5;
/// More than any widening in a curve, and less than from one standard to the next.
const STEP_M: f32 = 0.05;
/// The simulator derails a vehicle on a gauge that differs from its own by this share.
const DERAILING_SHARE: f32 = 0.1;

pub(super) fn check(linking: &Linking, drafts: &mut Vec<Draft>) {
    let gauge_m = |tip: Tip| tip.entry.desc.width_m;
    let is_sound = |tip: Tip| RAILWAYS_M.contains(&gauge_m(tip));
    let place = |tip: Tip| words::of(tip.entry).gauge;
    for (index, &ours) in linking.tips.iter().enumerate() {
        if ours.end == End::P1 && ours.kind().is_rail() && !is_sound(ours) {
            let mut ends = linking.of_same_track(index);
            let is_reached = ends.any(|end| linking.links[end].is_some());
            let fault = Fault::OddGauge {
                gauge_m: gauge_m(ours),
            };
            let draft = Draft::new(Severity::error_if(is_reached), fault, place(ours));
            drafts.push(draft.on(ours.whole(), ours.middle()));
        }
        let later = linking.joined(index).filter(|&other| index < other);
        if let Some(theirs) = later.map(|other| linking.tips[other])
            && is_sound(ours)
            && is_sound(theirs)
            && let gauges_m = [ours, theirs].map(gauge_m)
            && let step_m = (gauges_m[0] - gauges_m[1]).abs()
            && step_m > STEP_M
        {
            let severity =
                Severity::error_if(step_m > DERAILING_SHARE * gauges_m[0].max(gauges_m[1]));
            let (fault, places) = (Fault::GaugeStep { gauges_m }, [ours, theirs].map(place));
            drafts.push(
                ours.against(theirs, severity, fault, places)
                    .weighing(step_m.into()),
            );
        }
    }
}
