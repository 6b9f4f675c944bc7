//! Unevenness drawn larger than it is.
//!
//! Scaling each vertex's displacement would shear the rails, fold the track along its length and
//! pull the ballast through its own foot. Here a rail's section moves as one piece, across and up
//! only, and the whole bed tilts with the two rails. That holds together at any factor.
//! A buckle is plain to see as it is, and keeps its true size.

use glam::{DVec2, DVec3, Vec3};
use maszyna_track::{Track, TrackPath};

use super::glb::Vertex;

/// Slopes are taken between places this far before and after a section.
const SLOPE_BASE_M: f64 = 0.05;
/// The bed's tilt is divided by the gauge, which an entry may give as zero.
const MIN_GAUGE_M: f64 = 0.001;
/// Foot, shoulder, crown, shoulder and foot.
const BALLAST_POINTS: usize = 5;
/// No two points of one rail's section are further apart.
const RAIL_SIZE_M: f32 = 0.5;
/// A section this near an end of its path is the one that the neighbour shares.
const AT_END_M: f64 = 0.002;

/// What is added to one track's true shape.
pub(super) struct Exaggeration<'a> {
    track: &'a Track,
    /// The point of the scenery from which vertices are given.
    centre: DVec3,
    /// The meshes hold the unevenness once already.
    gain: f64,
    /// For each path, the distances of the sections that have been moved so far.
    rings_m: Vec<Vec<f64>>,
}

impl<'a> Exaggeration<'a> {
    /// `None` if there is nothing to add.
    pub(super) fn new(track: &'a Track, centre: DVec3, factor: f64) -> Option<Self> {
        let is_uneven = track.paths().iter().any(TrackPath::is_uneven);
        (is_uneven && factor != 1.0).then_some(Self {
            track,
            centre,
            gain: factor - 1.0,
            rings_m: vec![Vec::new(); track.paths().len()],
        })
    }

    /// Moves a bed that runs along the first `paths` paths, whose sections take turns.
    pub(super) fn move_ballast(&mut self, vertices: &mut [Vertex], paths: usize) {
        for (section, path) in vertices.chunks_mut(BALLAST_POINTS).zip((0..paths).cycle()) {
            let crown = section[BALLAST_POINTS / 2].position;
            self.at_section(path, crown).move_block(section);
        }
        self.sort_rings();
    }

    /// Moves any rails of a path. Their sections may stand anywhere, and have any number of points.
    pub(super) fn move_rail(&mut self, vertices: &mut [Vertex], path: usize) {
        let is_one_section = |a: &Vertex, b: &Vertex| {
            a.uv.y == b.uv.y && a.position.distance(b.position) < RAIL_SIZE_M
        };
        for section in vertices.chunk_by_mut(is_one_section) {
            let sum: Vec3 = section.iter().map(|vertex| vertex.position).sum();
            self.at_section(path, sum / section.len() as f32)
                .move_rail(section);
        }
        self.sort_rings();
    }

    fn sort_rings(&mut self) {
        self.rings_m
            .iter_mut()
            .for_each(|rings_m| rings_m.sort_by(f64::total_cmp));
    }

    fn at_section(&mut self, path: usize, vertex: Vec3) -> Shift {
        let s_m = distance_of(&self.track.paths()[path], self.centre + vertex.as_dvec3());
        self.rings_m[path].push(s_m);
        self.at(path, s_m)
    }

    /// The shift of the section at a distance along a path.
    fn at(&self, path: usize, s_m: f64) -> Shift {
        let path = &self.track.paths()[path];
        let [start, end] = path.ends();
        let share = s_m / path.length_m().max(f64::MIN_POSITIVE);
        let gauge_m = start.sizes.width_m + (end.sizes.width_m - start.sizes.width_m) * share;
        let gauge_m = gauge_m.max(MIN_GAUGE_M);
        // Two tracks that meet at a kink share the direction of their end sections.
        let right = match share {
            ..=0.0 => start.right,
            1.0.. => end.right,
            _ => path
                .direction(s_m)
                .cross(DVec3::Y)
                .normalize_or(start.right),
        };
        let rail = |side: f64, s_m: f64| {
            let moved = path.displacement_beside(s_m, side * gauge_m / 2.0);
            let buckle_m = path.buckle().map_or(0.0, |buckle| buckle.shift_m(s_m));
            let across = path.direction(s_m).cross(DVec3::Y).normalize_or(right);
            let waves = moved - across * buckle_m;
            DVec2::new(waves.dot(right), waves.y) * self.gain
        };
        let slope = |side: f64| {
            (rail(side, s_m + SLOPE_BASE_M) - rail(side, s_m - SLOPE_BASE_M)) / (2.0 * SLOPE_BASE_M)
        };
        Shift {
            axle: path.pose(s_m).position() - self.centre,
            right,
            gauge_m,
            rails: [-1.0, 1.0].map(|side| rail(side, s_m)),
            slopes: [-1.0, 1.0].map(slope),
        }
    }

    /// The shift at the place nearest to a vertex, of rails that run straight from one section to
    /// the next. Those have been moved before.
    pub(super) fn near(&self, vertex: Vec3) -> Shift {
        let point = self.centre + vertex.as_dvec3();
        let places = self.track.paths().iter().enumerate().map(|(index, path)| {
            let s_m = path.nearest_s_m(point);
            (path.pose(s_m).position().distance(point), index, s_m)
        });
        let nearest = places.min_by(|a, b| a.0.total_cmp(&b.0));
        let (_, path, s_m) = nearest.unwrap_or_default();
        let rings_m = &self.rings_m[path];
        let next = rings_m.partition_point(|&ring_m| ring_m <= s_m);
        let Some(&[from_m, to_m]) = rings_m.get(next.max(1) - 1..next + 1) else {
            return self.at(path, s_m);
        };
        let (before, after) = (self.at(path, from_m), self.at(path, to_m));
        let share = (s_m - from_m) / (to_m - from_m);
        Shift {
            rails: [0, 1].map(|side| before.rails[side].lerp(after.rails[side], share)),
            ..self.at(path, s_m)
        }
    }
}

/// The distance along a path of the section that holds a displaced point. Sections stand upright.
fn distance_of(path: &TrackPath, point: DVec3) -> f64 {
    // How far the point lies ahead of a section, once its displacement is taken back.
    let ahead_m = |s_m: f64, right: DVec3| {
        let (from_centre, mut offset_m) = (point - path.point(s_m), 0.0);
        let mut design = from_centre;
        for _ in 0..2 {
            design = from_centre - path.displacement_beside(s_m, offset_m);
            offset_m = design.dot(right);
        }
        design.dot(DVec3::Y.cross(right))
    };
    let (mut s_m, length_m) = (path.nearest_s_m(point), path.length_m());
    // At a kink an end's section is turned, so its points seem to lie some way along the path.
    let side = usize::from(s_m > length_m / 2.0);
    let end_m = side as f64 * length_m;
    if (s_m - end_m).abs() < 1.0 && ahead_m(end_m, path.ends()[side].right).abs() < AT_END_M {
        return end_m;
    }
    for _ in 0..2 {
        let Some(right) = path.direction(s_m).cross(DVec3::Y).try_normalize() else {
            break;
        };
        s_m = (s_m + ahead_m(s_m, right)).clamp(0.0, length_m);
    }
    s_m
}

/// What is added to one section.
pub(super) struct Shift {
    axle: DVec3,
    right: DVec3,
    gauge_m: f64,
    /// To the right and up, for the left rail and the right one.
    rails: [DVec2; 2],
    /// How those change for each metre along the path.
    slopes: [DVec2; 2],
}

impl Shift {
    /// Moves a section of one rail.
    fn move_rail(&self, row: &mut [Vertex]) {
        let offsets_m = row.iter().map(|vertex| self.offset_m(vertex));
        let side = usize::from(offsets_m.sum::<f64>() > 0.0);
        for vertex in row {
            self.apply(vertex, self.rails[side], self.slopes[side], 0.0);
        }
    }

    /// Moves what carries both rails.
    pub(super) fn move_block(&self, vertices: &mut [Vertex]) {
        let tilt = |[left, right]: [DVec2; 2]| (right.y - left.y) / self.gauge_m;
        for vertex in vertices {
            let offset_m = self.offset_m(vertex);
            let here =
                |pair: [DVec2; 2]| pair[0].midpoint(pair[1]) + DVec2::Y * (tilt(pair) * offset_m);
            self.apply(
                vertex,
                here(self.rails),
                here(self.slopes),
                tilt(self.rails),
            );
        }
    }

    fn offset_m(&self, vertex: &Vertex) -> f64 {
        (vertex.position.as_dvec3() - self.axle).dot(self.right)
    }

    /// The move is a shear, so the normal goes by its inverse transpose.
    fn apply(&self, vertex: &mut Vertex, shift: DVec2, slope: DVec2, tilt: f64) {
        vertex.position += (self.right * shift.x + DVec3::Y * shift.y).as_vec3();
        let forward = DVec3::Y.cross(self.right);
        let mut normal = vertex.normal.as_dvec3();
        normal -= self.right * (tilt * normal.y);
        normal -= forward * (slope.x * normal.dot(self.right) + slope.y * normal.y);
        vertex.normal = normal.normalize_or(DVec3::Y).as_vec3();
    }
}
