//! Where the visible tracks lie, roughly: for the ground under them, and the rails on a sleeper.

use glam::DVec3;
use maszyna_track::{Track, TrackId};

use crate::railway::world::World;

/// The most that two of a track's points are apart.
const STEP_M: f64 = 25.0;
/// Waves and a buckle move a mesh off the design line by less than this.
const DISPLACEMENT_M: f64 = 1.5;

pub(super) struct Atlas {
    pub(super) tracks: Vec<Bounds>,
}

/// All the points within a radius of a line. They hold a track's meshes and sleepers.
pub(super) struct Bounds {
    pub(super) id: TrackId,
    ends: [DVec3; 2],
    radius_m: f64,
    /// Points along its paths, at the height on which its ballast or verges stand.
    pub(super) feet: Vec<DVec3>,
}

impl Atlas {
    pub(super) fn new(world: &World) -> Self {
        let visible = world.snapshot.tracks().filter(|track| track.desc().visible);
        Self {
            tracks: visible.map(Bounds::of).collect(),
        }
    }
}

impl Bounds {
    pub(super) fn of(track: &Track) -> Self {
        let first = &track.paths()[0];
        let mut bounds = Self {
            id: track.id(),
            ends: [0.0, first.length_m()].map(|s_m| first.point(s_m)),
            radius_m: 0.0,
            feet: Vec::new(),
        };
        for path in track.paths() {
            let sizes = path.ends().map(|end| end.sizes);
            let [start_m, end_m] = sizes.map(|at| at.top_m - at.height_m.max(0.0));
            let [side_m, other_m] =
                sizes.map(|at| at.width_m / 2.0 + at.shoulder_m.abs() + at.slope_m.abs());
            let section_m = side_m.max(other_m).hypot(start_m.min(end_m));
            let steps = (path.length_m() / STEP_M).ceil().max(2.0);
            for share in (0..=steps as u32).map(|step| f64::from(step) / steps) {
                let point = path.point(share * path.length_m());
                let reach_m = bounds.off_line_m(point) + section_m + DISPLACEMENT_M;
                bounds.radius_m = bounds.radius_m.max(reach_m);
                let foot_m = start_m + (end_m - start_m) * share;
                bounds.feet.push(point + DVec3::Y * foot_m);
            }
        }
        bounds
    }

    fn off_line_m(&self, point: DVec3) -> f64 {
        let (line, way) = (self.ends[1] - self.ends[0], point - self.ends[0]);
        let share = way.dot(line) / line.length_squared().max(f64::MIN_POSITIVE);
        way.distance(line * share.clamp(0.0, 1.0))
    }

    pub(super) fn distance_m(&self, point: DVec3) -> f64 {
        (self.off_line_m(point) - self.radius_m).max(0.0)
    }

    pub(super) fn middle(&self) -> DVec3 {
        self.ends[0].midpoint(self.ends[1])
    }

    /// The radius of a ball about the middle that holds it all.
    pub(super) fn reach_m(&self) -> f64 {
        self.ends[0].distance(self.ends[1]) / 2.0 + self.radius_m
    }
}
