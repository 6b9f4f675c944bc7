//! The way between two points or tracks.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::DVec2;
use maszyna_track::Snapshot;
use rustc_hash::{FxHashMap, FxHashSet};

use super::places::Stop;
use super::way::{Stretch, Way};
use super::world::World;
use crate::messages::{Message, message};

/// A route's point must lie nearer than this to a track.
pub(crate) const REACH_M: f64 = 300.0;

/// More than any detour, so that a train turns back only where it must.
const TURNING_BACK_M: f64 = 1e8;

/// A way on which a route may start or end.
#[derive(Clone, Copy)]
struct Berth {
    way: Way,
    /// The place along the way; `None` for all of it.
    at_m: Option<f64>,
}

fn berths(world: &World, stop: Stop) -> Result<Vec<Berth>, Message> {
    let snapshot = &world.snapshot;
    let places: Vec<(Way, Option<f64>)> = match stop {
        Stop::Track(index) => {
            let ways = world.track(index).into_iter().flat_map(Way::across);
            ways.map(|way| (way, None)).collect()
        }
        Stop::Point(point) => vec![nearest(snapshot, point)?],
    };
    let both_ways = places.into_iter().flat_map(|(way, s_m)| {
        way.and_back().map(|way| Berth {
            way,
            at_m: s_m.map(|s_m| way.on_path_m(snapshot, s_m)),
        })
    });
    Ok(both_ways.collect())
}

fn nearest(snapshot: &Snapshot, point: DVec2) -> Result<(Way, Option<f64>), Message> {
    match Way::nearest(snapshot, Way::all(snapshot), point) {
        Some((distance_m, way, s_m)) if distance_m < REACH_M => Ok((way, Some(s_m))),
        _ => Err(message!(
            "no-track-near",
            reach = REACH_M,
            x = point.x,
            z = point.y
        )),
    }
}

/// A way as the search came to it.
#[derive(Clone, Copy)]
struct Step {
    way: Way,
    /// Where the train starts on the way; only the first step has more than 0.
    from_m: f64,
    before: Option<usize>,
    turns_back: bool,
}

/// The shortest way that turns back least: one stretch, and one more for each turn.
pub(crate) fn route(world: &World, [from, to]: [Stop; 2]) -> Result<Vec<Stretch>, Message> {
    let snapshot = &world.snapshot;
    let goals: FxHashMap<_, _> = (berths(world, to)?.into_iter())
        .map(|berth| {
            (
                berth.way,
                berth.at_m.unwrap_or(berth.way.length_m(snapshot)),
            )
        })
        .collect();
    let mut steps: Vec<Step> = (berths(world, from)?.into_iter())
        .map(|Berth { way, at_m }| Step {
            way,
            from_m: at_m.unwrap_or(0.0),
            before: None,
            turns_back: false,
        })
        .collect();
    // Costs are never negative, so their bits sort as they do. A step that arrives is queued
    // once more with its whole cost, as another may yet arrive sooner.
    let queued = |cost_m: f64, step: usize, arrives| Reverse((cost_m.to_bits(), step, arrives));
    let mut queue: BinaryHeap<_> = (0..steps.len())
        .map(|step| queued(0.0, step, false))
        .collect();
    let mut passed = FxHashSet::default();
    while let Some(Reverse((bits, index, arrives))) = queue.pop() {
        let (cost_m, Step { way, from_m, .. }) = (f64::from_bits(bits), steps[index]);
        let goal_m = goals.get(&way).filter(|&&goal_m| goal_m >= from_m);
        if let Some(goal_m) = goal_m {
            if arrives && cost_m == 0.0 {
                return Err(message!("route-is-empty"));
            } else if arrives {
                return Ok(stretches(&steps, index, way.length_m(snapshot) - goal_m));
            }
            queue.push(queued(cost_m + (goal_m - from_m), index, true));
        }
        if !passed.insert(way) {
            continue;
        }
        // Turning back is of use only just past a toe, into the switch's other path.
        let other_paths = (way.onward(snapshot).take(1))
            .flat_map(|next| next.reversed().onward(snapshot))
            .filter(|back| back.path != way.path);
        let onward = way.onward(snapshot).map(|next| (next, false));
        for (next, turns_back) in onward.chain(other_paths.map(|back| (back, true))) {
            let turn_m = if turns_back { TURNING_BACK_M } else { 0.0 };
            let run_m = (way.length_m(snapshot) - from_m).max(0.0);
            queue.push(queued(cost_m + run_m + turn_m, steps.len(), false));
            steps.push(Step {
                way: next,
                from_m: 0.0,
                before: Some(index),
                turns_back,
            });
        }
    }
    Err(message!("no-route"))
}

/// The stretches that lead to a step, less `left_m` of its way.
fn stretches(steps: &[Step], last: usize, left_m: f64) -> Vec<Stretch> {
    let back = std::iter::successors(Some(steps[last]), |step| Some(steps[step.before?]));
    let mut taken: Vec<Step> = back.collect();
    taken.reverse();
    let parts: Vec<&[Step]> = taken.chunk_by(|_, next| !next.turns_back).collect();
    let stretch = |(index, part): (usize, &&[Step])| {
        let ways: Vec<Way> = part.iter().map(|step| step.way).collect();
        let left_m = if index + 1 == parts.len() {
            left_m
        } else {
            0.0
        };
        Stretch {
            ways,
            cut_m: [part[0].from_m, left_m],
        }
    };
    parts.iter().enumerate().map(stretch).collect()
}
