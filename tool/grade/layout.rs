//! The tracks as the grading method sees them: polylines along the railway's ways.

use glam::{DVec2, DVec3, Vec3Swizzles};
use maszyna_track::limits::MAX_PANTOGRAPH_RIDE_M;
use maszyna_track::scenery::TrackEntry;
use maszyna_track::{PathDesc, Scenery, Snapshot, TrackId};
use rustc_hash::FxHashMap;

use super::script_joints::ScriptJoints;
use crate::messages::message;
use crate::railway::way::{Way, is_railway};
use crate::railway::world::World;
use crate::support::failure::{Failure, Outcome};

/// A path, in chords of about 5 m if it is curved.
pub(super) struct Polyline {
    pub(super) points: Vec<DVec3>,
    pub(super) length_m: f64,
    /// The least radius, declared or measured; infinite on a straight.
    pub(super) radius_m: f64,
    /// The signed curvature at the start and at the end.
    pub(super) end_curvatures: [f64; 2],
}

impl Polyline {
    fn new(path: &PathDesc) -> Self {
        let points = points_of(path);
        let declared_m = f64::from(path.radius_m).abs();
        let declared_m = if declared_m > 0.0 {
            declared_m
        } else {
            f64::INFINITY
        };
        let radii_m = points
            .windows(3)
            .map(|three| circumradius_m([0, 1, 2].map(|i| three[i].xz())));
        Self {
            length_m: points.windows(2).map(|two| two[0].distance(two[1])).sum(),
            radius_m: radii_m.fold(declared_m, f64::min),
            end_curvatures: match (points.first_chunk(), points.last_chunk()) {
                (Some(&first), Some(&last)) => [curvature(first), curvature(last)],
                _ => [declared_m.recip(); 2],
            },
            points,
        }
    }

    pub(super) fn chords(&self) -> impl Iterator<Item = [DVec3; 2]> {
        self.points.windows(2).map(|two| [two[0], two[1]])
    }
}

/// Entries with their polylines, up to the length that can be graded.
pub(super) fn polylines_of<'a>(
    scenery: &Scenery,
    entries: impl Iterator<Item = &'a TrackEntry>,
) -> impl Iterator<Item = Outcome<(&'a TrackEntry, Vec<Polyline>)>> {
    let mut length_m = 0.0;
    entries.map(move |entry| {
        let polylines: Vec<Polyline> = entry
            .desc
            .entered_paths()
            .iter()
            .map(Polyline::new)
            .collect();
        length_m += polylines
            .iter()
            .map(|polyline| polyline.length_m)
            .sum::<f64>();
        if length_m > MAX_PANTOGRAPH_RIDE_M {
            let cause = message!("too-much-to-grade", limit = MAX_PANTOGRAPH_RIDE_M / 1000.0);
            return Err(Failure::Failed(cause.about(scenery.locate(entry.place))));
        }
        Ok((entry, polylines))
    })
}

fn points_of(path: &PathDesc) -> Vec<DVec3> {
    let (start, end) = (path.start, path.end);
    if path.start_control == DVec3::ZERO && path.end_control == DVec3::ZERO {
        return vec![start, end];
    }
    let steps = ((start.distance(end) / 5.0) as u32).max(4);
    let point = |step| path.point_at(f64::from(step) / f64::from(steps));
    (0..=steps).map(point).collect()
}

fn circumradius_m([a, b, c]: [DVec2; 3]) -> f64 {
    let area_m2 = (b - a).perp_dot(c - a).abs() / 2.0;
    if area_m2 <= 1e-6 {
        return f64::INFINITY;
    }
    a.distance(b) * b.distance(c) * c.distance(a) / (4.0 * area_m2)
}

fn curvature([a, b, c]: [DVec3; 3]) -> f64 {
    match a.distance(b) * b.distance(c) * c.distance(a) {
        0.0 => 0.0,
        sides => 2.0 * (b - a).xz().perp_dot((c - b).xz()) / sides,
    }
}

/// A plain track, with one polyline, or a switch, with two.
pub(super) struct Shape<'a> {
    pub(super) source: &'a TrackEntry,
    /// Its index among the scenery's tracks.
    pub(super) index: usize,
    id: TrackId,
    pub(super) polylines: Vec<Polyline>,
}

impl Shape<'_> {
    pub(super) fn is_plain(&self) -> bool {
        self.polylines.len() == 1
    }
}

/// A [`Way`] stands for the end at which it begins.
pub(super) struct Layout<'a> {
    /// In reading order.
    pub(super) shapes: Vec<Shape<'a>>,
    snapshot: Snapshot,
    shapes_by_id: FxHashMap<TrackId, usize>,
    /// With `--compat`, these take the place of the railway's links.
    script: Option<ScriptJoints>,
}

impl<'a> Layout<'a> {
    pub(super) fn new(world: &World<'a>, compat: bool) -> Outcome<Self> {
        let graded = || {
            world
                .tracks()
                .filter(|(entry, _)| is_railway(entry.desc.kind))
        };
        let ids = || graded().map(|(_, track)| track.id());
        let shapes = polylines_of(world.scenery, graded().map(|(entry, _)| entry)).zip(ids());
        let shapes = shapes.map(|(entry, id)| {
            entry.map(|(source, polylines)| Shape {
                source,
                index: world.index(id),
                id,
                polylines,
            })
        });
        let mut layout = Self {
            shapes: shapes.collect::<Outcome<_>>()?,
            snapshot: world.snapshot.clone(),
            shapes_by_id: ids().zip(0..).collect(),
            script: None,
        };
        let ends = layout.ends().map(|end| (end, layout.position(end)));
        layout.script = compat.then(|| ScriptJoints::new(ends));
        Ok(layout)
    }

    pub(super) fn ends(&self) -> impl Iterator<Item = Way> {
        Way::all(&self.snapshot).flat_map(Way::and_back)
    }

    /// The start of a shape's path, and its end.
    pub(super) fn ends_of(&self, shape: usize, path: usize) -> [Way; 2] {
        let track = self.shapes[shape].id;
        [true, false].map(|forward| Way {
            track,
            path,
            forward,
        })
    }

    pub(super) fn shape(&self, end: Way) -> usize {
        self.shapes_by_id[&end.track]
    }

    pub(super) fn polyline(&self, end: Way) -> &Polyline {
        &self.shapes[self.shape(end)].polylines[end.path]
    }

    pub(super) fn is_plain(&self, end: Way) -> bool {
        self.shapes[self.shape(end)].is_plain()
    }

    pub(super) fn position(&self, end: Way) -> DVec2 {
        let path = &self.shapes[self.shape(end)].source.desc.paths[end.path];
        if end.forward { path.start } else { path.end }.xz()
    }

    /// The ends that are joined to this one, itself included.
    pub(super) fn joined(&self, end: Way) -> Vec<Way> {
        match &self.script {
            Some(joints) => joints.at(self.position(end)),
            None => end.meeting(&self.snapshot).chain([end]).collect(),
        }
    }

    /// To the script, a switch's diverging path has the smaller radius; on a tie, it is the second.
    pub(super) fn diverges(&self, way: Way) -> bool {
        match &self.shapes[self.shape(way)].polylines[..] {
            [first, second] if self.script.is_some() => {
                way.path == usize::from(second.radius_m <= first.radius_m)
            }
            _ => way.diverges(&self.snapshot),
        }
    }
}
