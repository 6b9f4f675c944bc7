//! Where a ride starts: near a point of the map, on a route, or somewhere worth seeing.

use glam::{DVec2, DVec3, Vec3Swizzles};
use maszyna_track::TrackKind;
use serde::{Deserialize, Serialize};

use super::course::{Course, Leg, Switches, is_set, ways_of};
use super::vehicle::{AHEAD_M, BEHIND_M};
use crate::railway::line::Line;
use crate::railway::places::Stop;
use crate::railway::route::route;
use crate::railway::speeds::Speeds;
use crate::railway::way::Way;
use crate::railway::world::World;

/// The longest run-up to a place.
const MOST_BACK_M: f64 = 1000.0;
const SAME_PLACE_M: f64 = 0.001;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct PlaceRequest {
    /// x and z. Without it, a place is chosen.
    pub(super) point: Option<[f64; 2]>,
    /// Keeps to this track, and to this path of it, if trains run there.
    pub(super) track: Option<usize>,
    pub(super) path: Option<usize>,
    /// x and z of the way to face, as nearly as the track allows.
    pub(super) heading: [f64; 2],
    /// How far before the place the vehicle stands, if there is so much track.
    pub(super) back_m: f64,
    pub(super) switches: Switches,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Place {
    /// From under the vehicle, whose front pivot is at 0, to the place.
    pub(super) legs: Vec<Leg>,
    /// The point of the track that is nearest to the one asked for, and the way to face there.
    pub(super) position: [f64; 3],
    pub(super) forward: [f64; 3],
}

/// `None` in a scenery without railway track.
pub(super) fn place(world: &World, speeds: &Speeds, request: &PlaceRequest) -> Option<Place> {
    let snapshot = &world.snapshot;
    let (way, s_m) = match request.point {
        Some(point) => nearest(world, request, point.into())?,
        None => worth_seeing(world, speeds)?,
    };
    let mut course = Course::new(world, vec![way], -way.on_path_m(snapshot, s_m));
    let back_m = request.back_m.clamp(0.0, MOST_BACK_M);
    course.reach([-back_m - BEHIND_M, AHEAD_M], &request.switches);
    let front_m = (-back_m).max(course.start_m + BEHIND_M);
    Some(Place {
        legs: course.legs(front_m.min(course.end_m - AHEAD_M)),
        position: way.geometry(snapshot).point(s_m).into(),
        forward: direction(world, way, s_m).into(),
    })
}

fn nearest(world: &World, request: &PlaceRequest, point: DVec2) -> Option<(Way, f64)> {
    let snapshot = &world.snapshot;
    let named = request.track.into_iter();
    let named = named.flat_map(|track| ways_of(world, track));
    let named = named.filter(|way| request.path.is_none_or(|path| path == way.path));
    let (away_m, way, s_m) = Way::nearest(snapshot, named, point)
        .or_else(|| Way::nearest(snapshot, Way::all(snapshot), point))?;
    // Near a toe, both paths lie at the point, and the switch decides.
    let set = Way::across(way.track_in(snapshot));
    let set = set.filter(|&way| is_set(world, &request.switches, way));
    let (_, way, s_m) = Way::nearest(snapshot, set, point)
        .filter(|&(set_m, ..)| request.path.is_none() && set_m <= away_m + SAME_PLACE_M)
        .unwrap_or((away_m, way, s_m));
    let forward = direction(world, way, s_m).xz().dot(request.heading.into()) >= 0.0;
    Some((Way { forward, ..way }, s_m))
}

/// The first switch of the longest line, which leads into a station, or else that line's start.
fn worth_seeing(world: &World, speeds: &Speeds) -> Option<(Way, f64)> {
    let line = Line::all(world, speeds).into_iter().next()?;
    let mut legs = line.legs.iter();
    let switch = legs.find(|leg| leg.entry.desc.kind == TrackKind::Switch);
    let leg = switch.unwrap_or(&line.legs[0]);
    Some((leg.way, leg.on_path_m(leg.start_m)))
}

fn direction(world: &World, way: Way, s_m: f64) -> DVec3 {
    let along = way.geometry(&world.snapshot).direction(s_m);
    if way.forward { along } else { -along }
}

#[derive(Deserialize)]
pub(crate) struct RouteRequest {
    /// x and z of its start and of its end.
    pub(super) ends: [[f64; 2]; 2],
}

/// A part of a route that is ridden without turning back, from 0 to `end_m`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Run {
    pub(super) legs: Vec<Leg>,
    pub(super) end_m: f64,
}

/// No runs if no route leads from one end to the other.
pub(super) fn runs(world: &World, request: &RouteRequest) -> Vec<Run> {
    let stretches = route(world, request.ends.map(|point| Stop::Point(point.into())));
    let runs = stretches.into_iter().flatten().map(|stretch| {
        let course = Course::new(world, stretch.ways, -stretch.cut_m[0]);
        Run {
            legs: course.legs(0.0),
            end_m: course.end_m - stretch.cut_m[1],
        }
    });
    runs.collect()
}
