//! What the eye would catch: faces that flicker, and rails that one can look into.

use glam::DVec3;
use maszyna_track::*;
use rustc_hash::FxHashSet;

use super::grid::Grid;
use super::triangles::{Part, Polygon, Triangle};
use crate::support::distance_to_line;

/// Two faces flicker if they face the same way to a degree, and lie this near each other over
/// this area.
const FLICKER_M: f64 = 1e-4;
const FLICKER_M2: f64 = 1e-4;
const SAME_WAY_COS: f64 = 0.999_85;
/// A slit this narrow is no opening.
const SLIT_M: f64 = 0.0015;

#[derive(Clone, Copy, Debug)]
pub(super) enum Blemish {
    Flicker(DVec3, [Part; 2]),
    OpenEnd(DVec3, Part),
}

impl Blemish {
    pub(super) fn place(self) -> DVec3 {
        let (Self::Flicker(place, _) | Self::OpenEnd(place, _)) = self;
        place
    }

    pub(super) fn describe(self, name: &dyn Fn(TrackId) -> String) -> String {
        let what = match self {
            Self::Flicker(_, [a, b]) => {
                format!("{} flickers with {}", a.describe(name), b.describe(name))
            }
            Self::OpenEnd(_, part) => format!("{} has an open end", part.describe(name)),
        };
        let DVec3 { x, y, z } = self.place();
        format!("x {x:.3}, y {y:.3}, z {z:.3}: {what}")
    }
}

/// The blemishes of some rails, with all switches set one way and then the other. Of those of a
/// kind within half a metre, it gives one.
pub(super) fn blemishes(triangles: &[Triangle]) -> Vec<Blemish> {
    let mut found: Vec<Blemish> = Vec::new();
    let moves = triangles
        .iter()
        .any(|triangle| triangle.part.set_to.is_some());
    for set_to in 0..=usize::from(moves) {
        let faces = Faces::new(triangles, set_to);
        for new in faces.flickers().chain(faces.open_ends()) {
            let is_alike = |old: &Blemish| {
                std::mem::discriminant(old) == std::mem::discriminant(&new)
                    && old.place().distance(new.place()) < 0.5
            };
            if !found.iter().any(is_alike) {
                found.push(new);
            }
        }
    }
    found
}

struct Faces<'a> {
    triangles: Vec<&'a Triangle>,
    normals: Vec<DVec3>,
    grid: Grid,
}

impl<'a> Faces<'a> {
    fn new(all: &'a [Triangle], set_to: usize) -> Self {
        let triangles: Vec<_> = all
            .iter()
            .filter(|triangle| triangle.part.is_there_when_set_to(set_to))
            .collect();
        let reach = |triangle: &&Triangle| {
            let length_m = |[a, b]: &[DVec3; 2]| a.distance(*b);
            let longest = triangle
                .edges()
                .into_iter()
                .max_by(|a, b| length_m(a).total_cmp(&length_m(b)))
                .unwrap();
            (longest, triangle.cross().length() / length_m(&longest))
        };
        Self {
            normals: triangles
                .iter()
                .map(|triangle| triangle.cross().normalize())
                .collect(),
            grid: Grid::new(0.5, triangles.iter().map(reach)),
            triangles,
        }
    }

    fn flickers(&self) -> impl Iterator<Item = Blemish> {
        // Nobody looks at a rail from below.
        let face_alike = |a: usize, b: usize| {
            self.normals[a].y > -0.5 && self.normals[a].dot(self.normals[b]) > SAME_WAY_COS
        };
        // Normals that are alike are so along any one direction too.
        let slant = |index: usize| self.normals[index].dot(DVec3::new(0.48, 0.6, 0.64));
        self.grid
            .pairs((slant, (2.0 - 2.0 * SAME_WAY_COS).sqrt()), face_alike)
            .into_iter()
            .filter_map(|[a, b]| {
                let (normal, [a, b]) = (self.normals[a], [a, b].map(|index| self.triangles[index]));
                let height_m = |point: DVec3| normal.dot(point - a.corners[0]);
                let mut both = Polygon::new(b.corners);
                both.keep(|point| FLICKER_M - height_m(point));
                both.keep(|point| FLICKER_M + height_m(point));
                for [start, end] in a.edges() {
                    both.keep(|point| normal.cross(end - start).dot(point - start));
                }
                let both = both.corners();
                let fan = both
                    .windows(2)
                    .map(|edge| (edge[0] - both[0]).cross(edge[1] - both[0]));
                let area_m2 = fan.sum::<DVec3>().length() / 2.0;
                let place = both.iter().sum::<DVec3>() / both.len() as f64;
                let shows =
                    area_m2 > FLICKER_M2 && !self.is_buried(place + normal * 3.0 * FLICKER_M);
                shows.then_some(Blemish::Flicker(place, [a.part, b.part]))
            })
    }

    /// A rail is open underneath, so only steep edges count: every end has some, along its web.
    fn open_ends(&self) -> impl Iterator<Item = Blemish> {
        let is_steep =
            |[a, b]: &[DVec3; 2]| (b.y - a.y).abs() > (0.7 * a.distance(*b)).max(4.0 * SLIT_M);
        let steep = move |index: usize| {
            self.triangles[index]
                .edges()
                .into_iter()
                .filter(is_steep)
                .map(move |edge| (index, edge))
        };
        let edges: Vec<_> = (0..self.triangles.len()).flat_map(steep).collect();
        let key = |edge: [DVec3; 2]| edge.map(|end| end.to_array().map(f64::to_bits));
        let known: FxHashSet<_> = edges.iter().map(|&(_, edge)| key(edge)).collect();
        edges.into_iter().filter_map(move |(index, [a, b])| {
            let is_open = !known.contains(&key([b, a]))
                && !self.is_met(index, [a, b])
                && !self.is_buried(a.midpoint(b) + self.normals[index] * SLIT_M);
            is_open.then_some(Blemish::OpenEnd(a.midpoint(b), self.triangles[index].part))
        })
    }

    /// Whether another face goes on from the middle of a face's edge, or closes it there.
    fn is_met(&self, index: usize, [a, b]: [DVec3; 2]) -> bool {
        let (middle, normal) = (a.midpoint(b), self.normals[index]);
        let beyond = (b - a).cross(normal).normalize();
        self.grid
            .near([middle; 2], SLIT_M)
            .into_iter()
            .any(|other| {
                let corners = self.triangles[other].corners;
                let is_same_sheet = normal.dot(self.normals[other]) > 0.9
                    && corners
                        .iter()
                        .all(|&corner| beyond.dot(corner - middle) < 1e-4);
                other != index && !is_same_sheet && self.distance_m(other, middle) < SLIT_M
            })
    }

    fn distance_m(&self, index: usize, point: DVec3) -> f64 {
        let [a, b, c] = self.triangles[index].corners;
        match self.covers(index, point) {
            true => self.normals[index].dot(point - a).abs(),
            false => distance_to_line(point, &[a, b, c, a]),
        }
    }

    /// Whether a point lies straight before or behind a face.
    fn covers(&self, index: usize, point: DVec3) -> bool {
        let is_inside = |[start, end]: [DVec3; 2]| {
            self.normals[index].cross(end - start).dot(point - start) >= 0.0
        };
        self.triangles[index].edges().into_iter().all(is_inside)
    }

    /// Whether a point is inside a rail: straight up from there, one leaves more than one enters.
    fn is_buried(&self, point: DVec3) -> bool {
        let left = |index: usize| {
            let normal = self.normals[index];
            let rise_m = normal.dot(self.triangles[index].corners[0] - point) / normal.y;
            let is_hit =
                (0.0..0.3).contains(&rise_m) && self.covers(index, point + DVec3::Y * rise_m);
            if is_hit { normal.y.signum() } else { 0.0 }
        };
        self.grid
            .near([point; 2], 0.0)
            .into_iter()
            .map(left)
            .sum::<f64>()
            > 0.0
    }
}
