//! The design curve of a path, before its neighbours have a say: one cubic, or a chain of them.

use std::sync::Arc;

use glam::DVec3;

use super::cubic::{Cubic, Side};
use super::description::PathDesc;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Curve {
    /// Held apart, so that a single cubic is reached without a search or a pointer.
    first: Cubic,
    rest: Option<Arc<[Cubic]>>,
    length_m: f64,
}

impl Curve {
    /// Takes the control vectors as they are, and raises the whole by `raise_m`.
    pub(crate) fn new(path: &PathDesc, raise_m: f64, roll_fix: bool) -> Self {
        let first = Cubic::new(path, raise_m, roll_fix);
        Self {
            length_m: first.length_m(),
            first,
            rest: None,
        }
    }

    /// The curve along pieces that join, unless none has a length. Neighbours share the mean of
    /// their points and of their rolls, as two tracks do, so the rails have no step.
    pub(crate) fn chain(pieces: &[PathDesc], raise_m: f64, roll_fix: bool) -> Option<Self> {
        let has_length = |piece: &&PathDesc| Cubic::new(piece, 0.0, false).has_length();
        let mut pieces: Vec<PathDesc> = pieces.iter().filter(has_length).copied().collect();
        let straights: Vec<bool> = pieces.iter().map(PathDesc::counts_as_straight).collect();
        for later in 1..pieces.len() {
            let (before, after) = (pieces[later - 1], pieces[later]);
            let point = before.end.midpoint(after.start);
            let roll_deg = before.end_roll_deg.midpoint(after.start_roll_deg);
            (pieces[later - 1].end, pieces[later - 1].end_roll_deg) = (point, roll_deg);
            (pieces[later].start, pieces[later].start_roll_deg) = (point, roll_deg);
        }
        let mut length_m = 0.0;
        let mut cubics = pieces.iter().zip(straights).map(|(&piece, straight)| {
            let piece = if straight {
                piece.straightened()
            } else {
                piece
            };
            let mut cubic = Cubic::new(&piece, raise_m, roll_fix);
            cubic.start_m = length_m;
            length_m += cubic.length_m();
            cubic
        });
        let (first, rest): (_, Arc<[Cubic]>) = (cubics.next()?, cubics.collect());
        Some(Self {
            first,
            rest: (!rest.is_empty()).then_some(rest),
            length_m,
        })
    }

    pub(super) fn cubics(&self) -> impl Iterator<Item = &Cubic> + Clone {
        std::iter::once(&self.first).chain(self.rest.as_deref().unwrap_or_default())
    }

    pub(crate) fn cubic_count(&self) -> usize {
        self.cubics().count()
    }

    /// The cubic that holds a distance, and its parameter there. A corner belongs to the later.
    #[inline(always)]
    pub(super) fn locate(&self, s_m: f64) -> (&Cubic, f64) {
        let (cubic, along_m) = match &self.rest {
            None => (&self.first, s_m),
            Some(rest) => self.locate_in_chain(rest, s_m),
        };
        (cubic, cubic.parameter(along_m))
    }

    #[inline(always)]
    pub(crate) fn point(&self, s_m: f64) -> DVec3 {
        let (cubic, t) = self.locate(s_m);
        cubic.bezier.point(t)
    }

    #[cold]
    fn locate_in_chain<'a>(&'a self, rest: &'a [Cubic], s_m: f64) -> (&'a Cubic, f64) {
        let cubic = match rest.partition_point(|cubic| cubic.start_m <= s_m) {
            0 => &self.first,
            after => &rest[after - 1],
        };
        // Subtracting could round the path's end to just inside its last cubic.
        let is_past = s_m >= self.length_m;
        (cubic, if is_past { s_m } else { s_m - cubic.start_m })
    }

    /// The rolls at the ends of one of its cubics, if the whole curve's ends have these.
    #[inline(always)]
    pub(super) fn rolls_of(&self, cubic: &Cubic, ends_rad: [f64; 2]) -> [f64; 2] {
        if self.rest.is_none() {
            return ends_rad;
        }
        Side::BOTH.map(|side| match std::ptr::eq(cubic, self.end_cubic(side)) {
            true => ends_rad[side as usize],
            false => cubic.rolls_rad[side as usize],
        })
    }

    #[inline]
    fn end_cubic(&self, side: Side) -> &Cubic {
        let rest = self.rest.as_deref().filter(|_| side == Side::End);
        rest.and_then(<[_]>::last).unwrap_or(&self.first)
    }

    #[inline(always)]
    pub(crate) fn length_m(&self) -> f64 {
        self.length_m
    }

    pub(crate) fn span_count(&self) -> usize {
        self.cubics().map(Cubic::span_count).sum()
    }

    pub(crate) fn has_length(&self) -> bool {
        self.rest.is_some() || self.first.has_length()
    }

    /// From 0 to 1. A chain's is its share of the length.
    pub(crate) fn parameter(&self, s_m: f64) -> f64 {
        match self.rest {
            None => self.first.parameter(s_m),
            Some(_) => (s_m / self.length_m).clamp(0.0, 1.0),
        }
    }

    pub(crate) fn end_point(&self, side: Side) -> DVec3 {
        self.end_cubic(side).end_point(side)
    }

    /// The entered roll.
    pub(crate) fn end_roll_rad(&self, side: Side) -> f64 {
        self.end_cubic(side).rolls_rad[side as usize]
    }

    /// The right vector at an end, if it has a direction in plan.
    pub(crate) fn end_right(&self, side: Side) -> Option<DVec3> {
        self.end_cubic(side).end_right(side)
    }

    pub(crate) fn chord(&self) -> DVec3 {
        self.end_point(Side::End) - self.end_point(Side::Start)
    }

    /// The sharpest bend in space, as one over its radius. Corners do not count.
    pub(crate) fn max_curvature(&self) -> f64 {
        self.cubics().map(Cubic::max_curvature).fold(0.0, f64::max)
    }

    /// Where one cubic ends and the next begins: the distance, and how far the unit direction
    /// jumps. A chord of length h over a corner misses it by at most that jump times h/4.
    pub(crate) fn corners(&self) -> impl Iterator<Item = (f64, f64)> {
        let pairs = self.cubics().zip(self.cubics().skip(1));
        pairs.map(|(before, after)| {
            let ways = [
                before.end_heading(Side::End),
                after.end_heading(Side::Start),
            ];
            (
                after.start_m,
                ways[0].normalize().distance(ways[1].normalize()),
            )
        })
    }

    /// The control points of each cubic. Their hull holds the curve.
    pub(crate) fn control_polygons(&self) -> impl Iterator<Item = [DVec3; 4]> {
        self.cubics().map(|cubic| cubic.controls)
    }

    /// Its cubic's control points. For a chain, those of a cubic that starts and ends as it does.
    pub(crate) fn outline(&self) -> [DVec3; 4] {
        if self.rest.is_none() {
            return self.first.controls;
        }
        let [start, end] = Side::BOTH.map(|side| self.end_point(side));
        let [out, back] = Side::BOTH.map(|side| {
            let way = self.end_cubic(side).end_heading(side).normalize();
            way * (side.inwards() * self.length_m / 3.0)
        });
        [start, start + out, end + back, end]
    }

    /// The point at half the parameter.
    pub(crate) fn halfway(&self) -> DVec3 {
        let (cubic, t) = match self.rest {
            None => (&self.first, 0.5),
            Some(_) => self.locate(self.length_m / 2.0),
        };
        cubic.bezier.point(t)
    }

    /// The mean of the ends and the middle, by which the simulator files a track.
    pub(crate) fn middle(&self) -> DVec3 {
        (self.end_point(Side::Start) + self.halfway() + self.end_point(Side::End)) / 3.0
    }
}
