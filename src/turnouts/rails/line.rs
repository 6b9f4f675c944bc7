//! Gauge lines as they really lie, and where two paths come near enough for their rails to meet.

use std::borrow::Cow;

use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::path::{Frame, Side};
use crate::simd::{Kernel, Simd};
use crate::track::{Hand, TrackPath};

/// A rail counts as near another within this. A check rail reaches about as far from its frog.
pub(super) const NEAR_M: f64 = 0.8;
/// A rail that lies further above or below another is on a bridge.
pub(super) const LEVEL_M: f64 = 0.25;

/// The longest piece whose chord keeps within about a millimetre of a path's rails.
pub(super) fn fine_piece_m(path: &TrackPath) -> f64 {
    const SAG_M: f64 = 0.001;
    let longest_m = if path.is_uneven() { 1.0 } else { 2.0 };
    (8.0 * SAG_M / path.line.curve.max_curvature())
        .sqrt()
        // Rounded coordinates bend a stub between two switches into an S.
        .clamp((path.length_m() / 8.0).clamp(0.02, 0.2), longest_m)
}

/// Half the gauge that a path's rails are drawn with.
pub(crate) fn half_gauge_m(path: &TrackPath, s_m: f64) -> f64 {
    let [start_m, end_m] = path.sizes.map(|sizes| sizes.width_m / 2.0);
    start_m + (end_m - start_m) * (s_m / path.length_m())
}

/// A point of a gauge line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Station {
    pub(super) s_m: f64,
    /// With cant, and in plan with unevenness.
    pub(super) position: DVec3,
    /// In plan and by the design: unit vectors along the path, and away from its centre line.
    pub(super) forward: DVec2,
    pub(super) outward: DVec2,
}

impl Station {
    /// The place a share of the way to the next, or beyond either.
    #[inline]
    fn towards(&self, next: &Self, share: f64) -> Self {
        // A piece turns so little that these keep their length.
        let turn = |a: DVec2, b: DVec2| a + (b - a) * share.clamp(0.0, 1.0);
        Self {
            s_m: self.s_m + (next.s_m - self.s_m) * share,
            position: self.position + (next.position - self.position) * share,
            forward: turn(self.forward, next.forward),
            outward: turn(self.outward, next.outward),
        }
    }
}

/// The right gauge line and the left over a stretch of a path.
#[derive(Debug, PartialEq)]
pub(super) struct GaugeLines([Vec<Station>; 2]);

impl GaugeLines {
    /// At least over a span, with stations at most `piece_m` apart. A path has its stations in the same
    /// places whatever the span.
    pub(super) fn new(path: &TrackPath, [from_m, to_m]: [f64; 2], piece_m: f64) -> Self {
        // Where two lines meet at a small angle, a millimetre across is a centimetre along.
        let pieces = (path.length_m() / piece_m.min(1.0)).ceil().max(1.0);
        let step_m = path.length_m() / pieces;
        let (first, last) = (from_m / step_m - 1.0, pieces.min(to_m / step_m + 2.0));
        let s_m = |station: u32| path.length_m() * f64::from(station) / pieces;
        let mut all_m = Vec::from_iter((first as u32..=last as u32).map(s_m));
        let span_m = all_m[0]..all_m[all_m.len() - 1];
        for (s_m, _) in path
            .line
            .curve
            .corners()
            .filter(|(s_m, _)| span_m.contains(s_m))
        {
            let after = all_m.partition_point(|&other_m| other_m <= s_m);
            if (s_m - all_m[after - 1]).min(all_m[after] - s_m) >= 1e-6 {
                all_m.insert(after, s_m);
            }
        }
        path.vectors.run(Sampling { path, all_m })
    }

    /// In the order of [`SIDES`].
    pub(super) fn whole(&self) -> [GaugeLine<'_>; 2] {
        self.0.each_ref().map(|stations| GaugeLine(stations))
    }

    /// From the last station before a span to the first after it.
    pub(super) fn over(&self, [from_m, to_m]: [f64; 2]) -> [GaugeLine<'_>; 2] {
        let all = &self.0[0];
        let first = all[1..all.len() - 1].partition_point(|station| station.s_m <= from_m);
        let inside = all[first + 1..all.len() - 1].partition_point(|station| station.s_m < to_m);
        self.0
            .each_ref()
            .map(|stations| GaugeLine(&stations[first..first + inside + 2]))
    }
}

/// A stretch of one rail's gauge line, as a polyline of two or more stations.
#[derive(Clone, Copy)]
pub(super) struct GaugeLine<'a>(pub(super) &'a [Station]);

impl GaugeLine<'_> {
    /// The place on the line that is abreast of a point, searching from the piece `piece`, and how far
    /// outwards of it the point lies. Beyond its ends, the line runs straight on.
    #[inline(always)]
    pub(super) fn abreast(&self, point: DVec3, piece: &mut usize) -> (Station, f64) {
        const LEAP_FROM_M: f64 = 2.0;
        let (all, last) = (self.0, self.0.len() - 2);
        let past_m = |at: usize| (point.xz() - all[at].position.xz()).dot(all[at].forward);
        let (mut at, mut from_m) = (*piece, past_m(*piece));
        if from_m.abs() > LEAP_FROM_M {
            let pieces = from_m * (last + 1) as f64 / (all[last + 1].s_m - all[0].s_m);
            at = at.saturating_add_signed(pieces as isize).min(last);
            from_m = past_m(at);
        }
        let mut to_m = past_m(at + 1);
        while at < last && to_m > 0.0 {
            at += 1;
            (from_m, to_m) = (to_m, past_m(at + 1));
        }
        while at > 0 && from_m < 0.0 {
            at -= 1;
            (from_m, to_m) = (past_m(at), from_m);
        }
        *piece = at;
        let station = all[at].towards(&all[at + 1], from_m / (from_m - to_m).max(1e-9));
        (
            station,
            (point - station.position).xz().dot(station.outward),
        )
    }

    /// Another line's stations, with more between them if ours stand closer. A gap that is taken only
    /// at those of a straight rail would miss the curve of ours.
    pub(super) fn as_close<'a>(&self, theirs: &'a [Station]) -> Cow<'a, [Station]> {
        let step_m =
            |all: &[Station]| (all[all.len() - 1].s_m - all[0].s_m) / (all.len() - 1) as f64;
        let parts = (step_m(theirs) / step_m(self.0) + 0.7).min(8.0) as u32;
        if parts < 2 {
            return theirs.into();
        }
        let between = theirs.windows(2).flat_map(|pair| {
            (0..parts)
                .map(move |part| pair[0].towards(&pair[1], f64::from(part) / f64::from(parts)))
        });
        between.chain(theirs.last().copied()).collect()
    }

    /// A piece that starts near a point, from which to search.
    pub(super) fn nearest_piece(&self, point: DVec3) -> usize {
        let [middle, end] = [self.0.len() / 2, self.0.len() - 1].map(|at| self.0[at].forward);
        if self.0[0].forward.dot(middle).min(middle.dot(end)) > 0.95 {
            // On a line that hardly turns, any will do.
            return 0;
        }
        let gap = |&piece: &usize| self.0[piece].position.distance_squared(point);
        let pieces = (0..self.0.len() - 1).step_by(4);
        pieces.min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or(0)
    }
}

struct Sampling<'a> {
    path: &'a TrackPath,
    all_m: Vec<f64>,
}

impl Kernel for Sampling<'_> {
    type Output = GaugeLines;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> GaugeLines {
        let Self { path, all_m } = self;
        let mut lines = [(); 2].map(|()| Vec::with_capacity(all_m.len()));
        for s_m in all_m {
            let frame = path.line.frame(s_m);
            let (sin, cos) = match frame.cant_rad {
                0.0 => (0.0, 1.0),
                cant_rad => libm::sincos(cant_rad),
            };
            let half_m = half_gauge_m(path, s_m);
            let moved = match &path.displacement {
                Some(displacement) => displacement.rails_in_plan(simd, s_m, &frame, half_m * cos),
                None => [DVec3::ZERO; 2],
            };
            let across = (frame.right * cos - DVec3::Y * sin) * half_m;
            for (side, sign) in [(0, 1.0), (1, -1.0)] {
                lines[side].push(Station {
                    s_m,
                    position: frame.position + across * sign + moved[side],
                    forward: forward(&frame),
                    outward: frame.right.xz() * sign,
                });
            }
        }
        GaugeLines(lines)
    }
}

/// The order of [`GaugeLines`].
pub(super) const SIDES: [Hand; 2] = [Hand::Right, Hand::Left];

pub(super) fn forward(frame: &Frame) -> DVec2 {
    DVec2::new(frame.right.z, -frame.right.x)
}

/// The place on a path's design line that is abreast of a point in plan, found from a guess. The
/// frame is taken up to `within_m` before or after that.
pub(super) fn abreast(path: &TrackPath, point: DVec3, mut s_m: f64, within_m: f64) -> (f64, Frame) {
    let mut frame = path.line.frame(s_m);
    for _ in 0..8 {
        let step_m = (point - frame.position).xz().dot(forward(&frame));
        if step_m.abs() < within_m {
            return (s_m + step_m, frame);
        }
        s_m = (s_m + step_m).clamp(-1e5, 1e5);
        frame = path.line.frame(s_m);
    }
    (s_m, frame)
}

fn hull(path: &TrackPath) -> impl Iterator<Item = DVec3> {
    path.line.curve.control_polygons().flatten()
}

/// Whether two paths share a joint, and neither turns back. Most near paths
/// are such neighbours.
pub(super) fn only_continues(own: &TrackPath, other: &TrackPath) -> bool {
    const SLACK_M: f64 = 0.2;
    let joint = |path: &TrackPath, side: Side| path.line.seats[side as usize].shared;
    Side::BOTH.into_iter().any(|side| {
        // In a slip, the end of a crossing track is a few centimetres away, but in another joint.
        let Some((centre, right)) = joint(own, side) else {
            return false;
        };
        let shares_it = |side| {
            joint(other, side)
                .is_some_and(|joint| joint.0 == centre && joint.1.cross(right).length() < 1e-9)
        };
        let beyond_m = |point: DVec3| -side.inwards() * (point - centre).dot(DVec3::Y.cross(right));
        Side::BOTH.into_iter().any(shares_it)
            && hull(other).all(|point| beyond_m(point) > -SLACK_M)
            && hull(own).all(|point| beyond_m(point) < SLACK_M)
    })
}
