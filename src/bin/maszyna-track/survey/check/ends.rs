//! Ends that the simulator leaves unlinked, or links wrongly.

use glam::{DVec3, Vec3Swizzles};
use maszyna_track::{TrackId, TrackKind};
use rustc_hash::FxHashSet;

use super::finding::{Findings, Severity, that};
use super::kind::Kind;
use super::linking::{Linking, MAP_REACH_M, TOUCHING_M, Tip, VERY_NEAR_M};
use crate::railway::world::World;
use crate::support::console::rounded;

/// Free ends that face each other over this much were meant to meet.
const NEAR_M: f64 = 1.0;
/// So were those that face each other in one point of the plan, up to this step in height.
const STEP_M: f64 = 4.0;

/// `twins` are the tracks that have been found to be duplicates of others.
pub(super) fn check(
    world: &World,
    linking: &Linking,
    twins: &FxHashSet<TrackId>,
    findings: &mut Findings,
) {
    let mut told = FxHashSet::default();
    for (index, &tip) in linking.tips.iter().enumerate() {
        if !tip.is_railway() || linking.is_second_toe(index) {
            continue;
        }
        if let Some(other) = linking.links[index] {
            check_link(world, linking, [index, other], twins, findings);
        } else if !told.contains(&index)
            && let Some(other) = meant_for(linking, index)
            && !is_explained(linking, twins, index, other)
        {
            told.insert(other);
            let (cause, advice) = cause(world, linking, index, other);
            let finding = tip.finding(linking.tips[other], world, |ours, theirs| {
                format!("{ours} and {theirs} {cause}")
            });
            let finding = finding.weighing(tip.point.distance(linking.tips[other].point));
            findings.add(Severity::Error, Kind::UnlinkedEnds, advice, finding);
        }
    }
}

/// The end that a free one was meant to meet: a free one if there is any, and the nearest.
fn meant_for(linking: &Linking, index: usize) -> Option<usize> {
    let tip = linking.tips[index];
    let candidates = linking
        .around(tip.point, DVec3::new(NEAR_M, STEP_M, NEAR_M))
        .filter_map(|other| {
            let (theirs, is_taken) = (linking.tips[other], linking.links[other].is_some());
            let distance_m = tip.point.distance(theirs.point);
            let is_near = match tip.faces(theirs) {
                true if !is_taken => {
                    distance_m <= NEAR_M || tip.point.xz().distance(theirs.point.xz()) < VERY_NEAR_M
                }
                true => distance_m < VERY_NEAR_M,
                false => !is_taken && distance_m < VERY_NEAR_M && !tip.runs_beside(theirs),
            };
            let is_own = linking.of_same_track(index).contains(&other);
            let is_loop = tip.length_m() > 3.0 * NEAR_M;
            let counts = is_near && theirs.is_railway() && !linking.is_second_toe(other);
            (counts && (!is_own || is_loop)).then_some((is_taken, distance_m.to_bits(), other))
        });
    candidates.min().map(|(.., other)| other)
}

/// Whether `other` is taken because of a duplicate's spare end or a wrong link, which are
/// findings of their own.
fn is_explained(linking: &Linking, twins: &FxHashSet<TrackId>, free: usize, other: usize) -> bool {
    let tips = &linking.tips;
    linking.links[other].is_some_and(|third| {
        twins.contains(&tips[free].track.id()) || turns_back(twins, tips[other], tips[third])
    })
}

/// Whether a link joins two ends that leave side by side, other than those of duplicates.
fn turns_back(twins: &FxHashSet<TrackId>, a: Tip, b: Tip) -> bool {
    let are_twins = [a, b].iter().all(|tip| twins.contains(&tip.track.id()));
    a.runs_beside(b) && !are_twins && !a.is_tiny() && !b.is_tiny()
}

/// Why two ends are not linked, and how to mend that.
fn cause(world: &World, linking: &Linking, a: usize, b: usize) -> (String, &'static str) {
    let (ours, theirs) = (linking.tips[a], linking.tips[b]);
    let ((our_point, our_roll), (their_point, their_roll)) = (ours.entered(), theirs.entered());
    let gap = our_point - their_point;
    if let Some(third) = linking.links[b] {
        let third = that(world, linking.tips[third].track);
        (
            format!("meet, but that end is linked to {third}"),
            "an end takes one link: join three tracks with a switch, or remove the one too many",
        )
    } else if ours.track.id() == theirs.track.id() {
        (
            "close a loop, but a track is never linked to itself".into(),
            "split the loop into two tracks",
        )
    } else if ours.kind() == TrackKind::Switch && theirs.kind() == TrackKind::Switch {
        (
            "meet, but two switches are never linked".into(),
            "put a short plain track between the switches",
        )
    } else if gap.abs().max_element() > TOUCHING_M && !linking.touch(a, b) {
        let height = match gap.y.abs() > gap.xz().length() {
            true => ", mostly in height",
            false => "",
        };
        (
            format!("are {} apart{height}", length(gap.length())),
            "give both ends the same coordinates; they may differ by 2 cm at most on each axis",
        )
    } else if !linking.touch(a, b) {
        let step = length((ours.point.y - theirs.point.y).abs());
        let (our_cant, their_cant) = (our_roll.abs() as f32, their_roll.abs() as f32);
        (
            format!("have cants of {our_cant}° and {their_cant}°, whose lift parts them by {step}"),
            "give both ends the same cant; the simulator lifts a canted end before it links it",
        )
    } else if !ours.is_on_map() || !theirs.is_on_map() {
        (
            format!(
                "lie over {} km from the origin, where nothing is linked",
                MAP_REACH_M / 1000.0
            ),
            "move the scenery nearer to the origin",
        )
    } else {
        let (axis, name) = if ours.cell().x != theirs.cell().x {
            (0, 'x')
        } else {
            (2, 'z')
        };
        // Nine decimals hide what the sum with an `origin` adds.
        let [ours, theirs] = [our_point, their_point].map(|point| rounded(point[axis], 9));
        (
            format!(
                "lie at {name} = {ours} and {theirs}, on two sides of a border of the simulator's 250 m cells"
            ),
            "give both ends exactly the same x and z",
        )
    }
}

fn length(m: f64) -> String {
    match m < 0.0995 {
        true => format!("{:.0} mm", m * 1000.0),
        false => format!("{m:.2} m"),
    }
}

fn check_link(
    world: &World,
    linking: &Linking,
    pair: [usize; 2],
    twins: &FxHashSet<TrackId>,
    findings: &mut Findings,
) {
    let [ours, theirs] = pair.map(|tip| linking.tips[tip]);
    let (fault, advice) = if !theirs.kind().is_rail() {
        (
            "which is no railway",
            "move the end of the road or river over 2 cm away from the track's",
        )
    } else if pair[0] < pair[1] && turns_back(twins, ours, theirs) {
        (
            "which leaves in the same direction, so a train is turned back",
            "join tracks that part with a switch, or move their ends over 2 cm apart",
        )
    } else {
        return;
    };
    let finding = ours.finding(theirs, world, |ours, theirs| {
        format!("{ours} is linked to {theirs}, {fault}")
    });
    findings.add(Severity::Error, Kind::WrongLink, advice, finding);
}
