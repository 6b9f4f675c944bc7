//! Ends that were meant to meet, and that the simulator leaves unlinked.

use glam::{DVec3, Vec3Swizzles};
use maszyna_track::TrackKind;
use rstar::RTree;
use rstar::primitives::GeomWithData;
use rustc_hash::FxHashSet;

use super::odd_gauge::are_of_one_line;
use crate::check::draft::{Draft, Number, Remedy, Severity};
use crate::check::facts::Facts;
use crate::check::linking::{Linking, STEP_M, VERY_NEAR_M};
use crate::check::mention::Mention;
use crate::check::phrases::as_entered;
use crate::check::phrases::length;
use crate::check::tip::{MAP_REACH_M, TOUCHING_M, Tip};
use crate::check::words;
use crate::messages::{Message, message};

pub(super) const CODE: &str = "unlinked-ends";

/// Free ends that face each other over this much were meant to be one point.
const NEAR_M: f64 = 1.0;
/// Ends in one line lack a track between them, up to the usual length of one and a little more.
const IN_LINE_M: f64 = 110.0;
/// Ends that differ in one coordinate alone, by up to this, have a mistyped digit.
const TYPO_M: f64 = 21.0;
/// Only so many of the nearest free ends are tried.
const MOST_TRIED: usize = 32;
/// Tracks end on both sides of the pit of a turntable or a traverser that is this near.
const PIT_M: f64 = 30.0;
/// Its bridge ends this near to the tracks beside the one that it is set to.
const BRIDGE_M: f64 = 3.0;

pub(super) fn find(facts: &Facts) -> Vec<Draft> {
    let (linking, tips) = (facts.linking, &facts.linking.tips);
    let free: Vec<usize> = linking
        .railway_ends()
        .filter(|&at| linking.links[at].is_none())
        .collect();
    let points = free
        .iter()
        .map(|&at| GeomWithData::new(tips[at].point.into(), at));
    let free_ends = RTree::bulk_load(points.collect());
    let (mut told, mut drafts) = (FxHashSet::default(), Vec::new());
    for index in free {
        let far_away = || {
            let other = in_line(linking, &free_ends, index)?;
            let is_mutual = in_line(linking, &free_ends, other) == Some(index);
            (is_mutual && near(linking, other).is_none()).then_some(other)
        };
        if !told.contains(&index)
            && let Some(other) = near(linking, index).or_else(far_away)
            && !is_explained(facts, index, other)
        {
            told.insert(other);
            drafts.push(unlinked(facts, index, other));
        }
    }
    drafts
}

type FreeEnds = RTree<GeomWithData<[f64; 3], usize>>;

/// The end close by that a free one was meant to meet: a free one if there is any, and the nearest.
fn near(linking: &Linking, index: usize) -> Option<usize> {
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

/// The nearest free end that faces this one in its line, or that differs in one coordinate alone.
fn in_line(linking: &Linking, free_ends: &FreeEnds, index: usize) -> Option<usize> {
    let tip = linking.tips[index];
    let is_meant = |&other: &usize| {
        let theirs = linking.tips[other];
        let gap = theirs.point - tip.point;
        let is_aimed_at = |from: Tip, gap: DVec3| {
            let off = gap.reject_from_normalized(from.outward);
            // Ends may also have run past each other, though not by a whole track.
            gap.dot(from.outward) > -from.length_m().min(TYPO_M) / 2.0
                && off.xz().length() <= 0.1 + 0.005 * gap.length()
                && off.y.abs() <= 0.1 + 0.02 * gap.length()
        };
        let differing = gap
            .to_array()
            .iter()
            .filter(|m| m.abs() > TOUCHING_M)
            .count();
        let is_beside = gap.xz().dot(tip.heading()) > -NEAR_M && gap.y.abs() <= STEP_M;
        let is_typo = differing == 1 && gap.length() <= TYPO_M && is_beside;
        theirs.index != tip.index
            && tip.faces(theirs)
            && (is_typo || (is_aimed_at(tip, gap) && is_aimed_at(theirs, -gap)))
    };
    let other = free_ends
        .nearest_neighbor_iter_with_distance_2(&tip.point.into())
        .take(MOST_TRIED)
        .take_while(|&(_, square_m2)| square_m2 <= IN_LINE_M * IN_LINE_M)
        .map(|(found, _)| found.data)
        .find(is_meant)?;
    let far = linking.tips[other].point;
    let reach_m = DVec3::splat(tip.point.distance(far) / 2.0 + PIT_M);
    let is_pit = linking.has_turntable_within(tip.point.midpoint(far), reach_m)
        || bridges(linking, index).any(|bridge| bridges(linking, other).any(|at| at == bridge));
    (!is_pit).then_some(other)
}

/// The tracks that start just ahead of an end, as a turntable does that is entered as plain track.
fn bridges(linking: &Linking, index: usize) -> impl Iterator<Item = usize> {
    let tip = linking.tips[index];
    let around = linking
        .around(tip.point, DVec3::splat(BRIDGE_M))
        .take(MOST_TRIED);
    let others = around.map(|other| linking.tips[other]);
    others
        .filter(move |other| {
            other.point.distance(tip.point) <= BRIDGE_M && other.is_railway() && other.faces(tip)
        })
        .map(|other| other.index)
}

/// Whether two ends are apart by design, or through a fault that is a finding of its own.
fn is_explained(facts: &Facts, free: usize, other: usize) -> bool {
    let tips = &facts.linking.tips;
    let both @ [ours, theirs] = [tips[free], tips[other]];
    let is_taken_wrongly = facts.linking.links[other].is_some_and(|third| {
        facts.spares.contains_key(&tips[third].index) || facts.turns_back([theirs, tips[third]])
    });
    both.iter().any(|&tip| facts.is_excused(tip))
        || (ours.is_ramp() && theirs.is_ramp())
        || !are_of_one_line(both)
        || is_taken_wrongly
}

fn unlinked(facts: &Facts, free: usize, other: usize) -> Draft {
    let linking = facts.linking;
    let (mut ours, mut theirs) = (linking.tips[free], linking.tips[other]);
    let third = linking.linked_track(other);
    if third.is_none() && should_move(theirs, ours) {
        (ours, theirs) = (theirs, ours);
    }
    let points = [ours, theirs].map(Tip::entered_point);
    let gap = points[1] - points[0];
    let are_apart = gap.abs().max_element() > TOUCHING_M && !linking.touch(free, other);
    let are_switches = ours.kind() == TrackKind::Switch && theirs.kind() == TrackKind::Switch;
    let mut places = [ours, theirs].map(|tip| words::most_of(tip.words().point, gap));
    let differences = differences(points);
    let apart = message!(
        "apart",
        distance = length(gap.length()),
        differences = differences.clone()
    );
    let mut can_snap = false;
    let words = if let Some(third) = third {
        let third = Mention::Track(third).placed(facts.world.scenery);
        [message!("end-taken", third), message!("end-taken-advice")]
    } else if ours.index == theirs.index {
        [message!("loop"), message!("loop-advice")]
    } else if are_apart && (gap.xz().length() > NEAR_M || are_switches) {
        [apart, message!("far-apart-advice")]
    } else if are_switches {
        [message!("two-switches"), message!("two-switches-advice")]
    } else if are_apart {
        can_snap = true;
        [apart, message!("apart-advice")]
    } else if !linking.touch(free, other) {
        places = [ours, theirs].map(|tip| tip.words().roll);
        let step = length((ours.point.y - theirs.point.y).abs());
        let [ours, theirs] = [ours, theirs].map(Tip::roll_deg);
        [
            message!("lifted", ours, theirs, step),
            message!("lifted-advice"),
        ]
    } else if !ours.is_on_map() || !theirs.is_on_map() {
        [
            message!("off-map", km = MAP_REACH_M / 1000.0),
            message!("off-map-advice"),
        ]
    } else {
        can_snap = true;
        [
            message!("across-cells", differences),
            message!("across-cells-advice"),
        ]
    };
    let remedy = (can_snap && gap.length() <= NEAR_M).then(|| {
        let target = points[1] - words::of(ours.entry).origin;
        let axes = (0..3).filter(|&axis| gap[axis] != 0.0);
        let numbers = axes.map(|axis| (ours.words().point[axis], Number::Value(target[axis])));
        Remedy::Numbers(ours.index, numbers.collect())
    });
    let draft = ours.against(theirs, Severity::Error, places, words);
    draft
        .weighing(ours.point.distance(theirs.point))
        .mended_by(remedy)
}

/// Whether `a` is the end to move onto `b`. A switch keeps its shape. A step in height is the
/// fault of the track that it tilts. Otherwise the longer track moves, as it turns less.
fn should_move(a: Tip, b: Tip) -> bool {
    let gap = b.entered_point() - a.entered_point();
    let added_tilt = |tip: Tip, by_m: f64| {
        let climb_m = tip.entered_point().y - tip.opposite().entered_point().y;
        ((climb_m + by_m).abs() - climb_m.abs()) / tip.length_m()
    };
    match (a.kind(), b.kind()) {
        (TrackKind::Switch, _) => false,
        (_, TrackKind::Switch) => true,
        _ if gap.y.abs() > gap.xz().length() => added_tilt(a, gap.y) < added_tilt(b, -gap.y),
        _ => a.length_m() > b.length_m() + TOUCHING_M,
    }
}

/// Such as "x = 5 and 5.1, z = 7 and 8".
fn differences([ours, theirs]: [DVec3; 2]) -> Message {
    let axes = ["x", "y", "z"].into_iter().zip(0..);
    let pairs = axes.map(|(name, axis)| (name, as_entered(ours[axis]), as_entered(theirs[axis])));
    let differing = pairs.filter(|(_, ours, theirs)| ours != theirs);
    let texts = differing.map(|(axis, ours, theirs)| message!("difference", axis, ours, theirs));
    let all = texts.reduce(|first, next| message!("differences", first, next));
    all.unwrap_or("".into())
}
