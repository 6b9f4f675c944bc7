//! The tracks as the grading method sees them: polylines, and which of their ends meet.

use glam::{DVec2, DVec3, Vec3Swizzles};
use maszyna_track::limits::MAX_PANTOGRAPH_RIDE_M;
use maszyna_track::scenery::TrackEntry;
use maszyna_track::{Error, PathDesc, Result, Scenery};
use rustc_hash::FxHashMap;

use crate::railway::way::is_railway;
use crate::railway::world::World;

/// Ends this close in x and in z are joined, whatever their heights.
const JOINED_M: f64 = 0.3;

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
) -> impl Iterator<Item = Result<(&'a TrackEntry, Vec<Polyline>)>> {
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
            let (place, limit_km) = (scenery.locate(entry.place), MAX_PANTOGRAPH_RIDE_M / 1000.0);
            return Err(Error::Limit(
                format!("{place}: the tracks are past the limit of {limit_km} km in all").into(),
            ));
        }
        Ok((entry, polylines))
    })
}

fn points_of(path: &PathDesc) -> Vec<DVec3> {
    let (start, end) = (path.start, path.end);
    if path.start_control == DVec3::ZERO && path.end_control == DVec3::ZERO {
        return vec![start, end];
    }
    let (first, second) = (start + path.start_control, end + path.end_control);
    let steps = ((start.distance(end) / 5.0) as u32).max(4);
    let point = |step| {
        let t = f64::from(step) / f64::from(steps);
        let u = 1.0 - t;
        u * u * u * start + 3.0 * u * u * t * first + 3.0 * u * t * t * second + t * t * t * end
    };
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
    pub(super) polylines: Vec<Polyline>,
}

impl Shape<'_> {
    pub(super) fn is_plain(&self) -> bool {
        self.polylines.len() == 1
    }

    /// Whether this is the path of a switch that has the smaller radius; on a tie, the second.
    pub(super) fn diverges(&self, path: usize) -> bool {
        match &self.polylines[..] {
            [first, second] => path == usize::from(second.radius_m <= first.radius_m),
            _ => false,
        }
    }
}

/// One end of a polyline.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ShapeEnd {
    pub(super) shape: usize,
    pub(super) path: usize,
    /// 0 at the start, 1 at the end.
    pub(super) side: usize,
}

impl ShapeEnd {
    pub(super) fn both(shape: usize, path: usize) -> [Self; 2] {
        [0, 1].map(|side| Self { shape, path, side })
    }

    /// The other end of the same polyline.
    pub(super) fn far(self) -> Self {
        let side = 1 - self.side;
        Self { side, ..self }
    }
}

pub(super) struct Layout<'a> {
    /// In reading order.
    pub(super) shapes: Vec<Shape<'a>>,
    /// The ends in each square metre, in reading order.
    squares: FxHashMap<[i32; 2], Vec<ShapeEnd>>,
}

impl<'a> Layout<'a> {
    /// Of the tracks that the world has taken, whose ends are never too crowded to join.
    pub(super) fn new(world: &World<'a>) -> Result<Self> {
        let graded = || {
            world
                .tracks()
                .filter(|(entry, _)| is_railway(entry.desc.kind))
        };
        let indices = graded().map(|(_, track)| world.index(track.id()));
        let shapes = polylines_of(world.scenery, graded().map(|(entry, _)| entry)).zip(indices);
        let shapes = shapes.map(|(entry, index)| {
            entry.map(|(source, polylines)| Shape {
                source,
                index,
                polylines,
            })
        });
        let mut layout = Self {
            shapes: shapes.collect::<Result<_>>()?,
            squares: FxHashMap::default(),
        };
        for end in layout.ends().collect::<Vec<_>>() {
            let square = square_of(layout.position(end));
            layout.squares.entry(square).or_default().push(end);
        }
        Ok(layout)
    }

    pub(super) fn ends(&self) -> impl Iterator<Item = ShapeEnd> {
        let shapes = self.shapes.iter().enumerate();
        shapes.flat_map(|(index, shape)| {
            (0..shape.polylines.len()).flat_map(move |path| ShapeEnd::both(index, path))
        })
    }

    pub(super) fn polyline(&self, end: ShapeEnd) -> &Polyline {
        &self.shapes[end.shape].polylines[end.path]
    }

    pub(super) fn is_plain(&self, end: ShapeEnd) -> bool {
        self.shapes[end.shape].is_plain()
    }

    pub(super) fn position(&self, end: ShapeEnd) -> DVec2 {
        let path = &self.shapes[end.shape].source.desc.paths[end.path];
        [path.start, path.end][end.side].xz()
    }

    /// The ends that are joined to this one, itself included. Which speed reaches a track first
    /// depends on their order: by square, then as read.
    pub(super) fn joined(&self, end: ShapeEnd) -> impl Iterator<Item = ShapeEnd> {
        let at = self.position(end);
        let (low, high) = (square_of(at - 0.5), square_of(at + 0.5));
        let squares = (low[0]..=high[0]).flat_map(move |x| (low[1]..=high[1]).map(move |z| [x, z]));
        let near = squares
            .filter_map(|square| self.squares.get(&square))
            .flatten()
            .copied();
        near.filter(move |&other| (self.position(other) - at).abs().max_element() <= JOINED_M)
    }
}

fn square_of(position: DVec2) -> [i32; 2] {
    position.to_array().map(|m| m.round_ties_even() as i32)
}
