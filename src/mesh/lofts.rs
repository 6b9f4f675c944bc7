//! Lofts: a section that changes evenly into another from one ring of a path to a later one.

use std::ops::Range;

use arrayvec::ArrayVec;
use glam::Vec2;

use super::Role;
use super::parts::{Form, Part, Subject};
use super::section::{Point, Section};
use super::stations::Stations;
use crate::limits::MAX_PROFILE_POINTS;
use crate::network::{Hand, Material, Track, TrackDesc, TrackKind, TrackPath};

/// A switch's path has the most: two for the blade, two more rails and the trackbed.
const MAX_LOFTS: usize = 5;
/// Where the trackbeds of a switch's two paths overlap, the shoulder that lies on top of the
/// other bed is lowered by this, so that the two do not flicker.
const OVERLAP_DROP_M: f32 = 0.025;

/// Where a point takes its displacement from.
#[derive(Clone, Copy)]
pub(super) enum Anchor {
    /// Nowhere: it stands on the ground.
    Ground,
    /// From the field at this x, which changes by `change` along the loft. The sample is `shared` if
    /// later points use it too.
    Field { x: f32, change: f32, shared: bool },
    /// From the same sample as the point before. A rail is narrow enough for one and its slope.
    Previous,
}

#[derive(Clone, Copy)]
pub(super) struct LoftPoint {
    pub(super) start: Point,
    pub(super) change: Point,
    /// 1 if u grows a quarter turn counter-clockwise from the normal, else -1.
    pub(super) handedness: f32,
    pub(super) anchor: Anchor,
}

pub(super) struct Loft {
    /// Its place among the track's chunks.
    pub(super) chunk: usize,
    /// Its first ring and its last, and their distances.
    pub(super) rings: [usize; 2],
    pub(super) span_m: [f32; 2],
    pub(super) points: Range<usize>,
    /// The place of its first point in the chunk's rings.
    pub(super) column: usize,
    pub(super) texture_length_m: f32,
    /// Whether its two sections differ.
    pub(super) changes: bool,
}

/// All the lofts along one path. They share their rings.
#[derive(Default)]
pub(super) struct Lofts {
    pub(super) lofts: ArrayVec<Loft, MAX_LOFTS>,
    pub(super) points: ArrayVec<LoftPoint, { MAX_LOFTS * MAX_PROFILE_POINTS }>,
}

/// The two end sections of a path. A crossing has those of its first path all round.
pub(super) fn end_sections(track: &Track, path: usize) -> [Section; 2] {
    let path = &track.paths()[if track.desc().kind == TrackKind::Crossing {
        0
    } else {
        path
    }];
    [0, 1].map(|side| Section::new(path.sizes[side], path.line.seats[side].roll_rad))
}

impl TrackDesc {
    /// The length of track over which v changes by one. Rivers heed only the entry's.
    pub(super) fn v_length_m(&self, material: Option<Material>) -> f32 {
        self.texture_length_with(material.filter(|_| self.kind != TrackKind::River))
    }

    /// The width of a road over which u changes by one. Only plain roads heed the aspect.
    fn u_length_m(&self, material: Option<Material>) -> f32 {
        let aspect = material.map(|material| material.aspect);
        let aspect = aspect.filter(|&aspect| self.kind == TrackKind::Road && aspect >= 1e-3);
        self.texture_length_with(material) * aspect.unwrap_or(1.0)
    }
}

impl Lofts {
    /// Replaces the lofts with those that `parts` have along one path.
    pub(super) fn gather(&mut self, subject: Subject, parts: &[Part], path: usize) {
        self.lofts.clear();
        self.points.clear();
        let sections = end_sections(subject.track, path);
        for (chunk, part) in parts.iter().enumerate() {
            if let Form::Loft {
                first_ring,
                pieces,
                points,
                sheets,
            } = part.form
                && (part.path..part.path + sheets).contains(&path)
            {
                let mut maker = Maker {
                    out: self,
                    subject,
                    path: &subject.track.paths()[path],
                    stations: subject.stations(path),
                    sections: &sections,
                    chunk,
                    part,
                    column: (path - part.path) * points,
                };
                maker.add_part(path, [first_ring, first_ring + pieces]);
            }
        }
    }
}

struct Maker<'a> {
    out: &'a mut Lofts,
    subject: Subject<'a>,
    path: &'a TrackPath,
    stations: Stations<'a>,
    sections: &'a [Section; 2],
    chunk: usize,
    part: &'a Part,
    column: usize,
}

impl Maker<'_> {
    fn add_part(&mut self, path: usize, rings: [usize; 2]) {
        let (desc, material, sections) =
            (self.subject.track.desc(), self.part.material, self.sections);
        // A blade lies on the side towards the other path.
        let (blade_side, stock_side) = match (self.subject.track.hand(), path) {
            (Some(Hand::Right), 0) | (Some(Hand::Left), 1) => (Hand::Right, Hand::Left),
            _ => (Hand::Left, Hand::Right),
        };
        let verge =
            |side| sections.map(|end| end.verge(side, &sections[0], desc.u_length_m(material)));
        match self.part.role {
            Role::RightRail => self.add_rail(Hand::Right, rings, [0.0; 2], false),
            Role::LeftRail => self.add_rail(Hand::Left, rings, [0.0; 2], false),
            Role::StockRail => self.add_rail(stock_side, rings, [0.0; 2], false),
            Role::ClosureRail => self.add_rail(blade_side, rings, [0.0; 2], false),
            Role::Blade => {
                let (grown, heel) = self.stations.blade_rings(self.path);
                let opening_m = self.subject.request.opening_m(path) as f32;
                self.add_rail(blade_side, [0, grown], [opening_m, opening_m / 2.0], true);
                self.add_rail(blade_side, [grown, heel], [opening_m / 2.0, 0.0], false);
            }
            Role::Ballast | Role::Trackbed => {
                let mut ends = sections.map(|end| end.ballast(desc.texture_length_with(material)));
                if self.part.role == Role::Trackbed {
                    for end in &mut ends {
                        end[if blade_side == Hand::Right { 1 } else { 3 }].at.y -= OVERLAP_DROP_M;
                    }
                }
                for point in &mut self.add_fixed(rings, ends)[1..4] {
                    point.anchor = Anchor::Field {
                        x: point.start.at.x,
                        change: point.change.at.x,
                        shared: false,
                    };
                }
            }
            Role::Surface => {
                _ = self.add_fixed(
                    rings,
                    sections.map(|end| end.surface(desc.u_length_m(material))),
                )
            }
            Role::RightVerge => _ = self.add_fixed(rings, verge(Hand::Right)),
            Role::LeftVerge => _ = self.add_fixed(rings, verge(Hand::Left)),
            Role::Sleepers => unreachable!("sleepers are no loft"),
        }
    }

    /// A stretch of rail, moved towards the centre line by `shifts_m` at its two ends.
    fn add_rail(&mut self, side: Hand, rings: [usize; 2], shifts_m: [f32; 2], from_tip: bool) {
        let (outlines, sections) = (self.subject.track.desc().outlines(), self.sections);
        let alike = sections[0] == sections[1];
        let whole = rings == [0, self.stations.pieces()];
        let shares = rings.map(|ring| (self.stations.s_m(ring) / self.path.length_m()) as f32);
        let inwards = if side == Hand::Right { -1.0 } else { 1.0 };
        let pairs = (0..outlines.rail.len()).map(|index| {
            let start = sections[0].rail(outlines.rail, side, index);
            let mut ends = [
                start,
                if alike {
                    start
                } else {
                    sections[1].rail(outlines.rail, side, index)
                },
            ];
            if !whole {
                ends = [
                    ends[0].lerp(ends[1], shares[0]),
                    ends[0].lerp(ends[1], shares[1]),
                ];
                if from_tip {
                    ends[0] = sections[0].rail(outlines.tip, side, index);
                }
                ends[0].at.x += inwards * shifts_m[0];
                ends[1].at.x += inwards * shifts_m[1];
            }
            ends
        });
        let points = self.add(rings, pairs, Anchor::Previous);
        let (first, last) = (points[0], points[points.len() - 1]);
        points[0].anchor = Anchor::Field {
            x: 0.5 * (first.start.at.x + last.start.at.x),
            change: 0.5 * (first.change.at.x + last.change.at.x),
            shared: true,
        };
    }

    fn add_fixed<const N: usize>(
        &mut self,
        rings: [usize; 2],
        [start, end]: [[Point; N]; 2],
    ) -> &mut [LoftPoint] {
        self.add(
            rings,
            (0..N).map(|index| [start[index], end[index]]),
            Anchor::Ground,
        )
    }

    /// Adds a loft from each point's two ends, and gives its points.
    fn add(
        &mut self,
        rings: [usize; 2],
        pairs: impl Iterator<Item = [Point; 2]>,
        anchor: Anchor,
    ) -> &mut [LoftPoint] {
        let first = self.out.points.len();
        let mut changes = false;
        for [start, end] in pairs {
            let change = Point {
                at: end.at - start.at,
                normal: end.normal - start.normal,
                u: end.u - start.u,
            };
            changes |= change.at != Vec2::ZERO || change.normal != Vec2::ZERO || change.u != 0.0;
            self.out.points.push(LoftPoint {
                start,
                change,
                handedness: 1.0,
                anchor,
            });
        }
        self.out.lofts.push(Loft {
            chunk: self.chunk,
            rings,
            span_m: rings.map(|ring| self.stations.s_m(ring) as f32),
            points: first..self.out.points.len(),
            column: self.column,
            texture_length_m: self.subject.track.desc().v_length_m(self.part.material),
            changes,
        });
        let points = &mut self.out.points[first..];
        if !changes {
            // Otherwise that is done for each ring.
            points
                .iter_mut()
                .for_each(|point| point.start.normal = point.start.normal.normalize_or(Vec2::Y));
        }
        // Judged by the end section, since a blade's tip is too thin to tell.
        let end = |point: &LoftPoint| (point.start.at + point.change.at, point.start.u);
        let mut before = end(&points[0]);
        for index in 0..points.len() {
            let (here, after) = (
                points[index],
                end(&points[(index + 1).min(points.len() - 1)]),
            );
            let along = (here.start.normal + here.change.normal).perp_dot(after.0 - before.0);
            points[index].handedness = if along * (after.1 - before.1) < 0.0 {
                -1.0
            } else {
                1.0
            };
            before = end(&here);
        }
        points
    }
}
