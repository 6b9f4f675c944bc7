//! Lofts: sweeps with their sections worked out, as the kernel takes them.

use std::ops::Range;

use glam::Vec2;
use smallvec::SmallVec;

use super::mesh::Mesh;
use super::part::{Body, Form, Part, Shape};
use super::railway::has_uneven_cant;
use super::road::Fan;
use super::section::{BALLAST_POINTS, Point, Section};
use crate::track::{Hand, Outlines};
use crate::turnouts::rails::Duty;

/// Where the trackbeds of a switch's two paths overlap, the shoulder that lies on top of the
/// other bed is lowered by this, so that the two do not flicker.
const OVERLAP_DROP_M: f32 = 0.025;

/// Where a point takes its displacement from.
#[derive(Clone, Copy)]
pub(crate) enum Anchor {
    /// Nowhere: it stands on the ground.
    Ground,
    /// From the field at this x, which changes by `change` along the loft. The sample is `shared` if
    /// later points use it too.
    Field { x: f32, change: f32, shared: bool },
    /// From the same sample as the point before. A rail is narrow enough for one and its slope.
    Previous,
}

#[derive(Clone, Copy)]
pub(crate) struct LoftPoint {
    pub(crate) start: Point,
    pub(crate) change: Point,
    /// 1 if u grows a quarter turn counter-clockwise from the normal, else -1.
    pub(crate) handedness: f32,
    pub(crate) anchor: Anchor,
}

/// A section that changes evenly into another, from one ring of a path to a later one.
#[derive(Clone)]
pub(crate) struct Loft {
    /// Its first ring and its last, and the distances at which its two sections stand.
    pub(crate) rings: [usize; 2],
    pub(crate) span_m: [f32; 2],
    /// Where v is zero, if each ring is stored once.
    pub(crate) v_from_m: f32,
    pub(crate) points: Range<usize>,
    pub(crate) texture_length_m: f32,
    /// Whether its two sections differ.
    pub(crate) changes: bool,
    /// Its chunk's place among those of the track, and the ring with which that starts.
    pub(crate) chunk: usize,
    pub(crate) chunk_first_ring: usize,
    /// How many points the chunk has in each ring, and the place of this loft's first among them.
    pub(crate) ring_points: usize,
    pub(crate) column: usize,
}

/// The lofts along one path. They share their rings.
#[derive(Default)]
pub(crate) struct Lofts {
    pub(crate) lofts: SmallVec<[Loft; 8]>,
    pub(crate) points: SmallVec<[LoftPoint; 128]>,
}

impl Lofts {
    /// Replaces the lofts with those that some of a mesh's parts have along one path.
    pub(crate) fn gather(&mut self, mesh: &Mesh, parts: &[Part], path: usize) {
        self.lofts.clear();
        self.points.clear();
        let (desc, mut sections) = (mesh.track.desc(), None);
        let is_split = has_uneven_cant(mesh.track);
        let has_bare_bed = mesh.track.built.has_bare_bed;
        for (chunk, part) in parts.iter().enumerate() {
            let Form::Rings {
                first_ring,
                points,
                sheets,
                ..
            } = part.form
            else {
                continue;
            };
            for sweep in mesh.sweeps(part).iter().filter(|sweep| sweep.path == path) {
                let line = &mesh.track.paths()[path];
                let sections = match is_split {
                    true => sections.insert(Section::between(line, sweep.span_m)),
                    false => sections.get_or_insert_with(|| Section::ends(mesh.track, path)),
                };
                let (stations, first) = (mesh.stations(path), self.points.len());
                let rings = stations.rings(sweep.span_m);
                let span_m = match mesh.span_m {
                    Some(_) => sweep.span_m,
                    None => [stations.s_m(rings[0]), stations.s_m(rings[1])],
                };
                let u_length_m = || desc.u_length_m(part.material);
                let is_bare = has_bare_bed && matches!(sweep.shape, Shape::Ballast { .. });
                match sweep.shape {
                    Shape::Rail {
                        side,
                        shifts_m,
                        from_tip,
                    } => {
                        let length_m = line.length_m();
                        let stretch =
                            (rings != [0, stations.pieces()] || from_tip || shifts_m != [0.0; 2])
                                .then(|| RailStretch {
                                    shares: match is_split {
                                        true => [0.0, 1.0],
                                        false => span_m.map(|s_m| (s_m / length_m) as f32),
                                    },
                                    shifts_m,
                                    from_tip,
                                });
                        self.add_rail(mesh.outlines, sections, side, stretch);
                    }
                    Shape::Ballast { covered } => {
                        let length_m = desc.texture_length_with(part.material);
                        let ends = sections.map(|end| match is_bare {
                            true => end.bare_ballast(length_m),
                            false => end.ballast(length_m),
                        });
                        self.add_ballast(ends, covered);
                    }
                    Shape::Surface => self.add_fixed(sections.map(|end| end.surface(u_length_m()))),
                    Shape::Verge(side) => {
                        self.add_fixed(
                            sections.map(|end| end.verge(side, &sections[0], u_length_m())),
                        );
                    }
                }
                self.lofts.push(Loft {
                    rings,
                    span_m: span_m.map(|s_m| s_m as f32),
                    v_from_m: mesh.v_from_m(stations, first_ring),
                    points: first..self.points.len(),
                    texture_length_m: desc.v_length_m(part.material),
                    changes: orient(&mut self.points[first..]),
                    chunk,
                    chunk_first_ring: first_ring,
                    ring_points: points * sheets,
                    column: (path - part.path) * points,
                });
                if is_bare {
                    // Its u turns back, and a tangent that turned with it would vanish within a face.
                    let points = self.points[first..].iter_mut();
                    points.for_each(|point| point.handedness = 1.0);
                }
            }
        }
    }

    /// Replaces the lofts with the upright profile of a carved part, which is the chunk `chunk`.
    pub(crate) fn gather_carved(&mut self, mesh: &Mesh, part: &Part, chunk: usize) {
        /// The share of the texture's width that lies before the polished band.
        const UNPOLISHED_U: f32 = 0.35;
        self.lofts.clear();
        self.points.clear();
        let (Body::Carved(index, rings), Some((stations, _)), Some(laid)) =
            (&part.body, mesh.carved(part), &mesh.track.built.rails)
        else {
            return;
        };
        let rail = &laid.carved(&mesh.track.bare)[*index];
        let outlines = Outlines {
            rail: &rail.outline(mesh.outlines.rail),
            ..mesh.outlines
        };
        self.add_rail(outlines, &[Section::UPRIGHT; 2], rail.side, None);
        if rail.duty == Duty::Check {
            self.points
                .iter_mut()
                .for_each(|point| point.start.u *= UNPOLISHED_U);
        }
        self.lofts.push(Loft {
            rings: [0, rings.len() - 1],
            span_m: [0.0, mesh.track.paths()[part.path].length_m() as f32],
            v_from_m: mesh.v_from_m(stations, 0),
            points: 0..self.points.len(),
            texture_length_m: mesh.track.desc().v_length_m(part.material),
            changes: orient(&mut self.points),
            chunk,
            chunk_first_ring: 0,
            ring_points: self.points.len(),
            column: 0,
        });
    }

    /// The largest u and v that a part can have, without their signs. This replaces the lofts.
    pub(crate) fn uv_reach(&mut self, mesh: &Mesh, part: &Part) -> Vec2 {
        match part.form {
            Form::Rings { sheets, .. } => {
                let mut reach = Vec2::ZERO;
                for path in part.path..part.path + sheets {
                    match part.body {
                        Body::Swept(_) => self.gather(mesh, std::slice::from_ref(part), path),
                        Body::Carved(..) => self.gather_carved(mesh, part, 0),
                    }
                    let v =
                        mesh.track.paths()[path].length_m() as f32 / self.lofts[0].texture_length_m;
                    let ends = |point: &LoftPoint| [point.start.u, point.start.u + point.change.u];
                    let all = self.points.iter().flat_map(ends);
                    reach = all.fold(reach, |reach, u| reach.max(Vec2::new(u.abs(), v)));
                }
                reach
            }
            Form::Fan { .. } => {
                let fan = Fan::of(mesh.track);
                fan.vertices()
                    .fold(Vec2::ZERO, |reach, (_, uv)| reach.max(uv.abs()))
            }
            Form::Instances { .. } => Vec2::ONE,
        }
    }

    fn add_rail(
        &mut self,
        outlines: Outlines,
        sections: &[Section; 2],
        side: Hand,
        stretch: Option<RailStretch>,
    ) {
        let (first, alike) = (self.points.len(), sections[0] == sections[1]);
        let inwards = if side == Hand::Right { -1.0 } else { 1.0 };
        for index in 0..outlines.rail.len() {
            let start = sections[0].rail(outlines.rail, side, index);
            let end = if alike {
                start
            } else {
                sections[1].rail(outlines.rail, side, index)
            };
            let mut ends = [start, end];
            if let Some(RailStretch {
                shares,
                shifts_m,
                from_tip,
            }) = stretch
            {
                ends = [start.lerp(end, shares[0]), start.lerp(end, shares[1])];
                if from_tip {
                    ends[0] = sections[0].rail(outlines.tip, side, index);
                }
                ends[0].at.x += inwards * shifts_m[0];
                ends[1].at.x += inwards * shifts_m[1];
            }
            self.points.push(LoftPoint::new(ends, Anchor::Previous));
        }
        let (outer, inner) = (self.points[first], self.points[self.points.len() - 1]);
        self.points[first].anchor = Anchor::Field {
            x: 0.5 * (outer.start.at.x + inner.start.at.x),
            change: 0.5 * (outer.change.at.x + inner.change.at.x),
            shared: true,
        };
    }

    /// The shoulders and the crown move with the track, and the feet stay.
    fn add_ballast(&mut self, mut ends: [[Point; BALLAST_POINTS]; 2], covered: Option<Hand>) {
        if let Some(side) = covered {
            for end in &mut ends {
                end[if side == Hand::Right { 1 } else { 3 }].at.y -= OVERLAP_DROP_M;
            }
        }
        let first = self.points.len();
        self.add_fixed(ends);
        for point in &mut self.points[first + 1..first + 4] {
            point.anchor = Anchor::Field {
                x: point.start.at.x,
                change: point.change.at.x,
                shared: false,
            };
        }
    }

    fn add_fixed<const N: usize>(&mut self, [start, end]: [[Point; N]; 2]) {
        let point = |index| LoftPoint::new([start[index], end[index]], Anchor::Ground);
        self.points.extend((0..N).map(point));
    }
}

/// What sets a rail apart from one that runs along its whole path.
#[derive(Clone, Copy)]
struct RailStretch {
    /// How far along the path it starts and ends, from 0 to 1.
    shares: [f32; 2],
    shifts_m: [f32; 2],
    from_tip: bool,
}

impl LoftPoint {
    #[inline]
    fn new([start, end]: [Point; 2], anchor: Anchor) -> Self {
        let change = Point {
            at: end.at - start.at,
            normal: end.normal - start.normal,
            u: end.u - start.u,
        };
        Self {
            start,
            change,
            handedness: 1.0,
            anchor,
        }
    }
}

/// Gives a loft's points their handedness, and tells whether its two sections differ.
fn orient(points: &mut [LoftPoint]) -> bool {
    let changes = points.iter().any(|LoftPoint { change, .. }| {
        change.at != Vec2::ZERO || change.normal != Vec2::ZERO || change.u != 0.0
    });
    if !changes {
        // Otherwise that is done for each ring.
        for point in &mut *points {
            point.start.normal = point.start.normal.normalize_or(Vec2::Y);
        }
    }
    // Judged by the end section, since a blade's tip is too thin to tell.
    let end = |point: &LoftPoint| (point.start.at + point.change.at, point.start.u);
    let [mut before, mut here] = [end(&points[0]); 2];
    for index in 0..points.len() {
        let after = points.get(index + 1).map_or(here, end);
        let point = &mut points[index];
        let along = (point.start.normal + point.change.normal).perp_dot(after.0 - before.0);
        point.handedness = if along * (after.1 - before.1) < 0.0 {
            -1.0
        } else {
            1.0
        };
        (before, here) = (here, after);
    }
    changes
}
