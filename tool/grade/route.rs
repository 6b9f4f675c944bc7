//! How far along the user's route each track lies.

use glam::{DVec2, Vec3Swizzles};
use maszyna_track::Scenery;
use pathfinding::prelude::dijkstra_reach;
use rustc_hash::FxHashMap;

use super::layout::Layout;
use super::value::round_tenths;
use crate::messages::{Message, message};
use crate::railway::places::Stop;
use crate::railway::route::{REACH_M, micrometres};
use crate::railway::way::Way;

/// The ends of a track's paths, or the one point.
fn points_of(scenery: &Scenery, stop: Stop) -> Vec<DVec2> {
    match stop {
        Stop::Point(point) => vec![point],
        Stop::Track(index) => {
            let paths = scenery.tracks()[index].desc.entered_paths().iter();
            paths
                .flat_map(|path| [path.start.xz(), path.end.xz()])
                .collect()
        }
    }
}

/// The points to grade between; of a track, the end that lies farthest from the other stop.
pub(crate) fn route_points(scenery: &Scenery, stops: [Stop; 2]) -> Result<[DVec2; 2], Message> {
    let [starts, ends] = stops.map(|stop| points_of(scenery, stop));
    let pairs = starts
        .iter()
        .flat_map(|&start| ends.iter().map(move |&end| [start, end]));
    let apart_m = |[start, end]: [DVec2; 2]| start.distance(end);
    let points = pairs
        .max_by(|&a, &b| apart_m(a).total_cmp(&apart_m(b)))
        .unwrap_or_default();
    match apart_m(points) {
        m if m < REACH_M => Err(message!(
            "grade-route-too-short",
            apart = m.floor(),
            reach = REACH_M
        )),
        _ => Ok(points),
    }
}

/// A position in tenths of a metre.
type Node = [i64; 2];

fn node_of(position: DVec2) -> Node {
    position.to_array().map(|m| round_tenths(m) as i64)
}

pub(super) struct Progress {
    points: [DVec2; 2],
    /// The distance along the tracks from each of the points.
    distances_m: [FxHashMap<Node, f64>; 2],
    length_m: f64,
}

impl Progress {
    /// The points are those of [`route_points`].
    pub(super) fn new(layout: &Layout, points: [DVec2; 2], warnings: &mut Vec<Message>) -> Self {
        let distances_m = points.map(|point| distances_from(layout, point));
        let is_at_start =
            |node: &Node| DVec2::from(node.map(|t| t as f64 / 10.0)).distance(points[0]) < REACH_M;
        let arrivals = distances_m[1].iter().filter(|(node, _)| is_at_start(node));
        let length_m = arrivals
            .map(|(_, &m)| m)
            .reduce(f64::min)
            .unwrap_or_else(|| {
                warnings.push(message!("grade-route-unlinked", reach = REACH_M));
                points[0].distance(points[1])
            });
        Self {
            points,
            distances_m,
            length_m: length_m.max(f64::MIN_POSITIVE),
        }
    }

    /// From 0 at the route's start to 1 at its end.
    pub(super) fn of(&self, layout: &Layout, shape: usize) -> f64 {
        let [start, end] = layout.ends_of(shape, 0).map(|end| {
            let position = layout.position(end);
            let [from_m, to_m] = match self
                .distances_m
                .each_ref()
                .map(|all| all.get(&node_of(position)))
            {
                [Some(&from_m), Some(&to_m)] => [from_m, to_m],
                _ => self.points.map(|point| point.distance(position)),
            };
            ((from_m - to_m + self.length_m) / (2.0 * self.length_m)).clamp(0.0, 1.0)
        });
        f64::midpoint(start, end)
    }
}

fn distances_from(layout: &Layout, point: DVec2) -> FxHashMap<Node, f64> {
    // The search starts from `None`, which leads straight to the ends of plain tracks near the point.
    let successors = |reached: &Option<Way>| -> Vec<(Option<Way>, u64)> {
        let steps: Vec<(Way, f64)> = match *reached {
            Some(end) => (layout.joined(end).into_iter())
                .map(|way| (way.reversed(), layout.polyline(way).length_m))
                .collect(),
            None => (layout.ends().filter(|&end| layout.is_plain(end)))
                .map(|end| (end, layout.position(end).distance(point)))
                .filter(|step| step.1 < REACH_M)
                .collect(),
        };
        Vec::from_iter(
            steps
                .into_iter()
                .map(|(end, m)| (Some(end), micrometres(m))),
        )
    };
    let mut distances_m = FxHashMap::default();
    for reached in dijkstra_reach(&None, successors) {
        if let Some(end) = reached.node {
            let known = distances_m.entry(node_of(layout.position(end)));
            known.or_insert(reached.total_cost as f64 / 1e6);
        }
    }
    distances_m
}
