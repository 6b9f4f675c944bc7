//! The true gauge line of a rail, and the triangles around it as a wheel sees them.
//!
//! In a wheel's view, x is the distance along the path, y runs outwards from the gauge line, and
//! z up from the top of the rail.

use glam::{DMat3, DVec3, FloatExt, Vec3Swizzles, dvec3};
use maszyna_track::*;

use super::routes::Stretch;
use super::triangles::{Part, Polygon, Triangle};

/// Over this length, a curve of 50 m radius is straight to 0.2 mm.
const STEP_M: f64 = 0.25;
/// How far to each side of the gauge line a wheel's view reaches.
const REACH_M: f64 = 0.13;

#[derive(Clone, Copy)]
struct Station {
    s_m: f64,
    point: DVec3,
    outwards: DVec3,
}

pub(super) struct GaugeLine(Vec<Station>);

/// A triangle in a wheel's view.
pub(super) struct Seen {
    corners: [DVec3; 3],
    bounds: Bounds,
    pub(super) part: Part,
}

/// The lowest and the highest corner of a box.
pub(super) type Bounds = [DVec3; 2];

/// The point of a gauge line, and the way outwards along the axle there.
pub(super) fn gauge_point(line: &TrackPath, side: Hand, s_m: f64) -> (DVec3, DVec3) {
    let (pose, ends) = (line.pose(s_m), line.ends());
    let gauge_m = ends[0]
        .sizes
        .width_m
        .lerp(ends[1].sizes.width_m, s_m / line.length_m());
    let level = dvec3(-pose.yaw_rad.cos(), 0.0, -pose.yaw_rad.sin());
    let right = level * pose.cant_rad.cos() - DVec3::Y * pose.cant_rad.sin();
    let offset_m = if side == Hand::Right {
        gauge_m
    } else {
        -gauge_m
    } / 2.0;
    let [near, far] = [offset_m, -offset_m].map(|offset_m| {
        pose.design_position + right * offset_m + line.displacement_beside(s_m, offset_m)
    });
    (near, (near - far).normalize())
}

impl GaugeLine {
    pub(super) fn new(stretch: Stretch, side: Hand) -> Self {
        let station = |s_m| {
            let (point, outwards) = gauge_point(stretch.route.line(), side, s_m);
            Station {
                s_m,
                point,
                outwards,
            }
        };
        // Rounded coordinates can bend a short track far more tightly.
        let step_m = STEP_M.min(stretch.route.line().length_m() / 8.0);
        Self(stretch.distances_m(step_m).map(station).collect())
    }

    /// Visits it step by step, with the span of each step and the triangles in view there.
    pub(super) fn walk(&self, triangles: &[&Triangle], visit: &mut dyn FnMut([f64; 2], &[Seen])) {
        halve(&self.0, triangles, visit);
    }
}

/// Each half of a line keeps only the triangles that may come near it.
fn halve(line: &[Station], triangles: &[&Triangle], visit: &mut dyn FnMut([f64; 2], &[Seen])) {
    let (start, end) = (line[0], line[line.len() - 1]);
    let along = (end.point - start.point).xz().normalize_or(glam::DVec2::X);
    let (origin, [cos, sin]) = (start.point, along.to_array());
    let flat = |point: DVec3| {
        let (x, z) = (point.x - origin.x, point.z - origin.z);
        (cos * x + sin * z, cos * z - sin * x)
    };
    let places = line.iter().map(|station| flat(station.point));
    let [low, high] = bounds(places.map(|(x, y)| dvec3(x, y, 0.0)));
    let [low, high] = [low - 1.5 * REACH_M, high + 1.5 * REACH_M];
    let is_near = |triangle: &&Triangle| {
        let [a, b, c] = triangle.corners;
        let (a, b, c) = (flat(a), flat(b), flat(c));
        (a.1 >= low.y || b.1 >= low.y || c.1 >= low.y)
            && (a.1 <= high.y || b.1 <= high.y || c.1 <= high.y)
            && (a.0 >= low.x || b.0 >= low.x || c.0 >= low.x)
            && (a.0 <= high.x || b.0 <= high.x || c.0 <= high.x)
    };
    let near: Vec<_> = triangles.iter().copied().filter(is_near).collect();
    if line.len() > 2 {
        let middle = line.len() / 2;
        halve(&line[..=middle], &near, visit);
        return halve(&line[middle..], &near, visit);
    }
    let forwards = (end.point - start.point) / (end.s_m - start.s_m);
    let outwards = start.outwards.midpoint(end.outwards);
    let up = forwards.cross(outwards).normalize();
    let to_view = DMat3::from_cols(forwards, outwards, up * up.y.signum()).inverse();
    let in_view = |corner| to_view * (corner - start.point) + DVec3::X * start.s_m;
    let see = |&&Triangle {
                   corners: [a, b, c],
                   part,
               }: &&Triangle| {
        let corners = [in_view(a), in_view(b), in_view(c)];
        Seen {
            corners,
            bounds: spanned(corners),
            part,
        }
    };
    visit(
        [start.s_m, end.s_m],
        &near.iter().map(see).collect::<Vec<_>>(),
    );
}

impl Seen {
    /// The bounds of what it has inside a box.
    pub(super) fn within(&self, [low, high]: Bounds) -> Option<Bounds> {
        if !overlap(self.bounds, [low, high]) {
            return None;
        }
        let mut polygon = Polygon::new(self.corners);
        for axis in DVec3::AXES {
            if axis.dot(low - self.bounds[0]) > 0.0 {
                polygon.keep(|point| axis.dot(point - low));
            }
            if axis.dot(self.bounds[1] - high) > 0.0 {
                polygon.keep(|point| axis.dot(high - point));
            }
        }
        let corners = polygon.corners();
        (!corners.is_empty()).then(|| bounds(corners.iter().copied()))
    }
}

pub(super) fn bounds(points: impl Iterator<Item = DVec3>) -> Bounds {
    points.fold(
        [DVec3::INFINITY, DVec3::NEG_INFINITY],
        |[low, high], point| [low.min(point), high.max(point)],
    )
}

fn spanned([a, b, c]: [DVec3; 3]) -> Bounds {
    [a.min(b).min(c), a.max(b).max(c)]
}

fn overlap(a: Bounds, b: Bounds) -> bool {
    a[0].cmple(b[1]).all() && a[1].cmpge(b[0]).all()
}

/// The parts of a span that none of some others covers.
pub(super) fn uncovered([from, to]: [f64; 2], mut covered: Vec<[f64; 2]>) -> Vec<[f64; 2]> {
    covered.sort_by(|a, b| a[0].total_cmp(&b[0]));
    let (mut free, mut reached) = (Vec::new(), from);
    for [start, end] in covered.into_iter().chain([[to; 2]]) {
        if start > reached {
            free.push([reached, start]);
        }
        reached = reached.max(end);
    }
    free
}
