//! Unevenness drawn larger than it is.
//!
//! Scaling each vertex's displacement would shear the rails, fold the track along its length and
//! pull the ballast through its own foot. Here a rail's section moves as one piece, across and up
//! only, and the whole bed tilts with the two rails. That holds together at any factor.

use glam::{DVec2, DVec3, Vec3};
use maszyna_track::{Track, TrackPath};

use super::glb::Vertex;

/// Slopes are taken between places this far before and after a section.
const SLOPE_BASE_M: f64 = 0.05;
/// The bed's tilt is divided by the gauge, which an entry may give as zero.
const MIN_GAUGE_M: f64 = 0.001;

/// What is added to one track's true shape.
#[derive(Clone, Copy)]
pub(super) struct Exaggeration<'a> {
    track: &'a Track,
    /// The point of the scenery from which vertices are given.
    centre: DVec3,
    /// The meshes hold the unevenness once already.
    gain: f64,
}

impl<'a> Exaggeration<'a> {
    /// `None` if there is nothing to add.
    pub(super) fn new(track: &'a Track, centre: DVec3, factor: f64) -> Option<Self> {
        let is_uneven = track.paths().iter().any(TrackPath::is_uneven);
        (is_uneven && factor != 1.0).then_some(Self {
            track,
            centre,
            gain: factor - 1.0,
        })
    }

    /// The shift of the section at a distance along a path.
    pub(super) fn at(self, path: usize, s_m: f64) -> Shift {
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
            DVec2::new(moved.dot(right), moved.y) * self.gain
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
    /// the next.
    pub(super) fn near(self, vertex: Vec3) -> Shift {
        let point = self.centre + vertex.as_dvec3();
        let places = self.track.paths().iter().enumerate().map(|(index, path)| {
            let s_m = path.nearest_s_m(point);
            (path.pose(s_m).position().distance(point), index, s_m)
        });
        let nearest = places.min_by(|a, b| a.0.total_cmp(&b.0));
        let (_, path, s_m) = nearest.unwrap_or_default();
        let whole = &self.track.paths()[path];
        let piece_m = whole.length_m() / f64::from(whole.pieces());
        let along = s_m / piece_m.max(f64::MIN_POSITIVE);
        let [before, after] =
            [along.floor(), along.ceil()].map(|ring| self.at(path, ring * piece_m));
        Shift {
            rails: [0, 1].map(|side| before.rails[side].lerp(after.rails[side], along.fract())),
            ..self.at(path, s_m)
        }
    }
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
    /// Moves a section of one rail or of the ballast.
    pub(super) fn move_row(&self, row: &mut [Vertex], is_ballast: bool) {
        if is_ballast {
            return self.move_block(row);
        }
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
