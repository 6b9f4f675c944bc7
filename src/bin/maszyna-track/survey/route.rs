//! The way between two points or tracks.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{DVec2, DVec3, Vec3Swizzles};
use rustc_hash::FxHashMap;

use super::line::{Line, Way};
use super::speeds::Speeds;
use crate::grade::{ROUTE_REACH_M, Stop};
use crate::railway::world::World;

/// More than any detour, so that a train turns back only where it must.
const TURNING_BACK_M: f64 = 1e8;

/// A way on which a route may start or end.
#[derive(Clone, Copy)]
struct Berth<'a> {
    way: Way<'a>,
    /// The place along the way; `None` for all of it.
    at_m: Option<f64>,
}

fn berths<'a>(world: &'a World, stop: Stop) -> Result<Vec<Berth<'a>>, String> {
    let places: Vec<(Way, Option<f64>)> = match stop {
        Stop::Track(index) => {
            let ways = Way::all(world).filter(|way| way.index == index);
            ways.map(|way| (way, None)).collect()
        }
        Stop::Point(point) => vec![nearest(world, point)?],
    };
    let both_ways = places.into_iter().flat_map(|(way, s_m)| {
        [way, way.reversed()].map(|way| Berth {
            way,
            at_m: s_m.map(|s_m| way.on_path_m(s_m)),
        })
    });
    Ok(both_ways.collect())
}

fn nearest<'a>(world: &'a World, point: DVec2) -> Result<(Way<'a>, Option<f64>), String> {
    let places = Way::all(world).map(|way| {
        let path = way.geometry();
        // The point has no height, so it takes that of the track near it.
        let closer = |s_m| path.nearest_s_m(DVec3::new(point.x, path.point(s_m).y, point.y));
        let s_m = closer(closer(0.0));
        (path.point(s_m).xz().distance(point), way, s_m)
    });
    match places.min_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((distance_m, way, s_m)) if distance_m < ROUTE_REACH_M => Ok((way, Some(s_m))),
        _ => Err(format!(
            "no track lies within {ROUTE_REACH_M} m of {},{}",
            point.x, point.y
        )),
    }
}

/// A way as the search came to it.
#[derive(Clone, Copy)]
struct Step<'a> {
    way: Way<'a>,
    /// Where the train starts on the way; only the first step has more than 0.
    from_m: f64,
    before: Option<usize>,
    turns_back: bool,
}

/// The shortest way that turns back least: one line, and one more for each turn.
pub(crate) fn route<'a>(
    world: &'a World,
    speeds: &Speeds,
    [from, to]: [Stop; 2],
) -> Result<Vec<Line<'a>>, String> {
    let key = |way: Way| (way.index, way.path, way.forward);
    let goals: FxHashMap<_, _> = (berths(world, to)?.into_iter())
        .map(|berth| (key(berth.way), berth.at_m.unwrap_or(berth.way.length_m())))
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
    let mut passed = rustc_hash::FxHashSet::default();
    while let Some(Reverse((bits, index, arrives))) = queue.pop() {
        let (cost_m, Step { way, from_m, .. }) = (f64::from_bits(bits), steps[index]);
        let goal_m = goals.get(&key(way)).filter(|&&goal_m| goal_m >= from_m);
        if let Some(goal_m) = goal_m {
            if arrives && cost_m == 0.0 {
                return Err("it ends where it starts".into());
            } else if arrives {
                return Ok(lines(&steps, index, way.length_m() - goal_m, speeds));
            }
            queue.push(queued(cost_m + (goal_m - from_m), index, true));
        }
        if !passed.insert(key(way)) {
            continue;
        }
        // Turning back is of use only just past a toe, into the switch's other path.
        let other_paths = (way.onward(world).take(1))
            .flat_map(|next| next.reversed().onward(world))
            .filter(|back| back.path != way.path);
        let onward = way.onward(world).map(|next| (next, false));
        for (next, turns_back) in onward.chain(other_paths.map(|back| (back, true))) {
            let turn_m = if turns_back { TURNING_BACK_M } else { 0.0 };
            let run_m = (way.length_m() - from_m).max(0.0);
            queue.push(queued(cost_m + run_m + turn_m, steps.len(), false));
            steps.push(Step {
                way: next,
                from_m: 0.0,
                before: Some(index),
                turns_back,
            });
        }
    }
    Err("no track leads from one end to the other; `maszyna-track check` finds ends that nearly meet".into())
}

/// The lines that lead to a step, less `left_m` of its way.
fn lines<'a>(steps: &[Step<'a>], last: usize, left_m: f64, speeds: &Speeds) -> Vec<Line<'a>> {
    let back = std::iter::successors(Some(steps[last]), |step| Some(steps[step.before?]));
    let mut taken: Vec<Step> = back.collect();
    taken.reverse();
    let parts: Vec<&[Step]> = taken.chunk_by(|_, next| !next.turns_back).collect();
    let line = |(index, part): (usize, &&[Step<'a>])| {
        let ways: Vec<Way> = part.iter().map(|step| step.way).collect();
        let left_m = if index + 1 == parts.len() {
            left_m
        } else {
            0.0
        };
        Line::new(&ways, [part[0].from_m, left_m], speeds)
    };
    parts.iter().enumerate().map(line).collect()
}
