//! Tracks that meet at an angle.

use glam::{DVec2, DVec3};
use maszyna_track::TrackKind;
use maszyna_track::scenery::Place;

use crate::check::draft::{Draft, Severity};
use crate::check::facts::Facts;
use crate::check::linking::Linking;
use crate::check::tip::Tip;
use crate::check::words;
use crate::messages::message;
use crate::support::text::fixed;

pub(super) const CODE: &str = "kink";

/// Rounded coordinates and gradients without a vertical curve stay under this.
const KINK_DEG: f64 = 1.0;

pub(super) fn find(facts: &Facts) -> Vec<Draft> {
    let (linking, tips) = (facts.linking, &facts.linking.tips);
    let is_toe = |&at: &usize| tips[at].kind() == TrackKind::Switch && linking.is_second_toe(at);
    let toes = (0..tips.len())
        .filter(is_toe)
        .filter_map(|at| at_toe(tips[at - 2], tips[at]));
    (0..tips.len())
        .filter_map(|at| at_joint(linking, at))
        .chain(toes)
        .collect()
}

/// The number that sets the direction at an end: of its control vector, or else of its point.
pub(super) fn steering(tip: Tip, is_in_gradient: bool) -> Place {
    let words = tip.words();
    let numbers = if tip.control() == DVec3::ZERO {
        words.point
    } else {
        words.control
    };
    let across = if is_in_gradient {
        DVec3::Y
    } else {
        tip.outward.cross(DVec3::Y)
    };
    words::most_of(numbers, across)
}

/// A kink between a switch's own paths, which no neighbour at the toe could suit both of.
fn at_toe(main: Tip, branch: Tip) -> Option<Draft> {
    let angle_deg = main.heading().angle_to(branch.heading()).abs().to_degrees();
    (angle_deg > KINK_DEG).then(|| {
        let (place, message) = (
            steering(branch, false),
            message!("toe-kink", angle = fixed(angle_deg, 1)),
        );
        Draft::new(
            Severity::Warning,
            place,
            message,
            message!("toe-kink-advice"),
        )
        .on(main.whole(), main.point)
        .weighing(angle_deg)
    })
}

/// Looks from a track of some length across any fillers to the next one. What rounding adds at
/// one end of a filler it takes back at the other, so the angles at the joints are summed.
fn at_joint(linking: &Linking, start: usize) -> Option<Draft> {
    let ours = linking.tips[start];
    if ours.is_filler() || ours.is_ramp() {
        return None;
    }
    let (mut sum_deg, mut sharpest_deg) = (DVec2::ZERO, 0.0_f64);
    let (mut from, mut leaving) = (start, ours);
    let end = loop {
        let next = linking.joined(from)?;
        let tip = linking.tips[next];
        if tip.heading() != DVec2::ZERO && leaving.heading() != DVec2::ZERO {
            let turn = leaving.heading().angle_to(-tip.heading());
            let dip = leaving.outward.y.asin() + tip.outward.y.asin();
            let angles_deg = DVec2::new(turn.to_degrees(), dip.to_degrees());
            sum_deg += angles_deg;
            sharpest_deg = sharpest_deg.max(angles_deg.length());
        }
        if !tip.is_filler() {
            break next;
        }
        from = next ^ 1;
        // A filler of no length has no direction.
        if tip.heading() != DVec2::ZERO {
            leaving = linking.tips[from];
        }
    };
    let (theirs, angle_deg) = (linking.tips[end], sum_deg.length());
    if end < start || theirs.is_ramp() || angle_deg.min(sharpest_deg) <= KINK_DEG {
        return None;
    }
    let is_in_gradient = sum_deg.y.abs() > sum_deg.x.abs();
    let message = message!("kinked", angle = fixed(angle_deg, 1), is_in_gradient);
    let words = [message, message!("kinked-advice")];
    let places = [ours, theirs].map(|tip| steering(tip, is_in_gradient));
    Some(
        ours.against(theirs, Severity::Warning, places, words)
            .weighing(angle_deg),
    )
}
