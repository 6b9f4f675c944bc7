//! Kinks and steps in cant where tracks are linked.

use glam::DVec2;
use maszyna_track::TrackKind;

use super::finding::{Finding, Findings, Severity, this};
use super::kind::Kind;
use super::linking::{Linking, Tip};
use crate::railway::world::World;

/// Rounded coordinates and gradients without a vertical curve stay under this.
const KINK_DEG: f64 = 1.0;
/// 13 mm on standard gauge. The usual switch is entered with a roll of 0.1°.
const CANT_STEP_DEG: f64 = 0.5;
/// Rounding alone turns a shorter track by degrees, and no vehicle feels that.
const FILLER_M: f64 = 1.0;
/// A buffer stop is a bump of tracks that are this short, and steeper than any railway.
const RAMP_M: f64 = 3.0;
const RAMP_SLOPE: f64 = 0.12;

const KINK_ADVICE: &str = "put the control vectors at the joint in one line, or lay a curve there";

pub(super) fn check(world: &World, linking: &Linking, findings: &mut Findings) {
    for (index, tip) in linking.tips.iter().enumerate() {
        if let Some(other) = linking.joined(index) {
            if index < other {
                check_cant(world, *tip, linking.tips[other], findings);
            }
            check_kink(world, linking, index, findings);
        }
        if tip.kind() == TrackKind::Switch && linking.is_second_toe(index) {
            check_toe(world, [linking.tips[index - 2], *tip], findings);
        }
    }
}

fn check_cant(world: &World, ours: Tip, theirs: Tip, findings: &mut Findings) {
    // Both as seen by a train that runs along our path.
    let is_reversed = ours.end.is_start() == theirs.end.is_start();
    let (our_deg, entered_deg) = (ours.entered().1, theirs.entered().1);
    let their_deg = if is_reversed {
        -entered_deg
    } else {
        entered_deg
    };
    let step_deg = (our_deg - their_deg).abs();
    if step_deg <= CANT_STEP_DEG {
        return;
    }
    let step_mm = step_deg.to_radians() * f64::from(ours.track.desc().width_m.abs()) * 1000.0;
    let finding = ours.finding(theirs, world, |ours, theirs| {
        let (our_deg, entered_deg) = (our_deg as f32, entered_deg as f32);
        format!("{ours} has a roll of {our_deg}° and {theirs} of {entered_deg}°: a step of {step_mm:.0} mm")
    });
    let advice = match is_reversed {
        true => {
            "give the ends opposite rolls of one size, since the tracks are entered in opposite directions"
        }
        false => "give both ends the same roll, and change it along a track",
    };
    findings.add(
        Severity::Warning,
        Kind::CantStep,
        advice,
        finding.weighing(step_deg),
    );
}

/// A kink between a switch's own paths, which no neighbour at the toe could suit both of.
fn check_toe(world: &World, [main, branch]: [Tip; 2], findings: &mut Findings) {
    let angle_deg = main.heading().angle_to(branch.heading()).abs().to_degrees();
    if angle_deg > KINK_DEG {
        let name = this(world, main.track);
        let message = format!("the paths of {name} leave its toe {angle_deg:.1}° apart");
        let finding = Finding::on_track(world, main.track, main.point, message);
        let finding = finding.weighing(angle_deg);
        findings.add(Severity::Warning, Kind::Kink, KINK_ADVICE, finding);
    }
}

fn is_filler(tip: Tip) -> bool {
    tip.kind() == TrackKind::Plain && tip.length_m() < FILLER_M
}

fn is_ramp(tip: Tip) -> bool {
    tip.length_m() < RAMP_M && tip.outward.y.abs() > RAMP_SLOPE
}

/// Looks from a track of some length across any fillers to the next one. What rounding adds at
/// one end of a filler it takes back at the other, so the angles at the joints are summed.
fn check_kink(world: &World, linking: &Linking, start: usize, findings: &mut Findings) {
    let ours = linking.tips[start];
    if is_filler(ours) || is_ramp(ours) {
        return;
    }
    let (mut sum_deg, mut sharpest_deg) = (DVec2::ZERO, 0.0_f64);
    let (mut from, mut leaving) = (start, ours);
    let end = loop {
        let Some(next) = linking.joined(from) else {
            return;
        };
        let tip = linking.tips[next];
        if tip.heading() != DVec2::ZERO && leaving.heading() != DVec2::ZERO {
            let turn = leaving.heading().angle_to(-tip.heading());
            let dip = leaving.outward.y.asin() + tip.outward.y.asin();
            let angles_deg = DVec2::new(turn.to_degrees(), dip.to_degrees());
            sum_deg += angles_deg;
            sharpest_deg = sharpest_deg.max(angles_deg.length());
        }
        if !is_filler(tip) {
            break next;
        }
        from = next ^ 1;
        // A filler of no length has no direction.
        if tip.heading() != DVec2::ZERO {
            leaving = linking.tips[from];
        }
    };
    let (theirs, angle_deg) = (linking.tips[end], sum_deg.length());
    if end < start || is_ramp(theirs) || angle_deg.min(sharpest_deg) <= KINK_DEG {
        return;
    }
    let plane = if sum_deg.x.abs() >= sum_deg.y.abs() {
        "plan"
    } else {
        "gradient"
    };
    let finding = ours.finding(theirs, world, |ours, theirs| {
        format!("{ours} and {theirs} meet at {angle_deg:.1}° in {plane}")
    });
    findings.add(
        Severity::Warning,
        Kind::Kink,
        KINK_ADVICE,
        finding.weighing(angle_deg),
    );
}
