//! The way between two points or tracks.

use glam::DVec2;
use maszyna_track::Snapshot;
use pathfinding::prelude::dijkstra;
use rustc_hash::FxHashSet;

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

/// Where a train is in the search.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node {
    Start,
    /// At the berth with this index.
    Berth(usize),
    /// At the beginning of a way.
    Entering(Way),
    Goal,
}

/// A length as the search adds it up.
pub(crate) fn micrometres(m: f64) -> u64 {
    (m * 1e6).round() as u64
}

/// The shortest way that turns back least: one stretch, and one more for each turn.
pub(crate) fn route(world: &World, [from, to]: [Stop; 2]) -> Result<Vec<Stretch>, Message> {
    let snapshot = &world.snapshot;
    let (starts, goals) = (berths(world, from)?, berths(world, to)?);
    let goal_m = |way: Way| {
        let goal = goals.iter().find(|goal| goal.way == way)?;
        Some(goal.at_m.unwrap_or(way.length_m(snapshot)))
    };
    // The way of a node, and how much of it lies behind.
    let place = |node: &Node| match *node {
        Node::Berth(index) => Some((starts[index].way, starts[index].at_m.unwrap_or(0.0))),
        Node::Entering(way) => Some((way, 0.0)),
        Node::Start | Node::Goal => None,
    };
    let successors = |node: &Node| -> Vec<(Node, u64)> {
        let Some((way, from_m)) = place(node) else {
            return (0..starts.len()).map(|at| (Node::Berth(at), 0)).collect();
        };
        let run_m = way.length_m(snapshot) - from_m;
        // Turning back is of use only just past a toe, into the switch's other path.
        let onward = way.reversed().meeting(snapshot).map(|next| {
            let turn_m = if follows(snapshot, way, next) {
                0.0
            } else {
                TURNING_BACK_M
            };
            (Node::Entering(next), micrometres(run_m + turn_m))
        });
        let left_m = goal_m(way).map(|m| m - from_m).filter(|&m| m >= 0.0);
        onward
            .chain(left_m.map(|m| (Node::Goal, micrometres(m))))
            .collect()
    };
    let found = dijkstra(&Node::Start, successors, |&node| node == Node::Goal);
    let (nodes, cost) = found.ok_or_else(|| message!("no-route"))?;
    if cost == 0 {
        return Err(message!("route-is-empty"));
    }
    let places: Vec<(Way, f64)> = nodes.iter().filter_map(place).collect();
    let parts = places.chunk_by(|a, b| follows(snapshot, a.0, b.0));
    let stretch = |part: &[(Way, f64)]| Stretch {
        ways: part.iter().map(|place| place.0).collect(),
        cut_m: [part[0].1, 0.0],
    };
    let mut stretches: Vec<Stretch> = parts.map(stretch).collect();
    if let Some((stretch, &(way, _))) = stretches.last_mut().zip(places.last()) {
        stretch.cut_m[1] = goal_m(way).map_or(0.0, |m| way.length_m(snapshot) - m);
    }
    Ok(stretches)
}

/// The way through all stops in turn. Its ends are a hand's breadth longer, so that a track's
/// middle, however it was rounded, takes that track in.
pub(crate) fn route_through(world: &World, stops: &[Stop]) -> Result<Vec<Stretch>, Message> {
    const SLACK_M: f64 = 0.1;
    let mut stretches = Vec::new();
    for leg in stops.windows(2) {
        stretches.extend(route(world, [leg[0], leg[1]])?);
    }
    for stretch in &mut stretches {
        stretch.cut_m = stretch.cut_m.map(|m| (m - SLACK_M).max(0.0));
    }
    Ok(stretches)
}

/// The ways that count as on a stretch: it covers half of such a way, or lies wholly on it.
pub(crate) fn ways_on(snapshot: &Snapshot, stretch: &Stretch) -> impl Iterator<Item = Way> {
    stretch.parts(snapshot).filter_map(|(way, _, length_m)| {
        (stretch.ways.len() == 1 || 2.0 * length_m >= way.length_m(snapshot)).then_some(way)
    })
}

/// The indices of the entries on the way through all stops, in its order.
pub(crate) fn tracks_between(world: &World, stops: &[Stop]) -> Result<Vec<usize>, Message> {
    let (stretches, mut seen) = (route_through(world, stops)?, FxHashSet::default());
    let ways = (stretches.iter()).flat_map(|stretch| ways_on(&world.snapshot, stretch));
    let indices = ways.map(|way| world.index(way.track));
    Ok(indices.filter(|&index| seen.insert(index)).collect())
}

fn follows(snapshot: &Snapshot, way: Way, next: Way) -> bool {
    way.onward(snapshot).any(|onward| onward == next)
}
