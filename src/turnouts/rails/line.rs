//! Gauge lines as they really lie, and where two paths come near enough for their rails to meet.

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
        .clamp(0.2, longest_m)
}

/// Half the gauge that a path's rails are drawn with.
pub(crate) fn half_gauge_m(path: &TrackPath, s_m: f64) -> f64 {
    let [start_m, end_m] = path.sizes.map(|sizes| sizes.width_m / 2.0);
    start_m + (end_m - start_m) * (s_m / path.length_m())
}

/// A point of a gauge line.
#[derive(Clone, Copy)]
pub(super) struct Station {
    pub(super) s_m: f64,
    /// With cant, and in plan with unevenness.
    pub(super) position: DVec3,
    /// In plan and by the design: unit vectors along the path, and away from its centre line.
    pub(super) forward: DVec2,
    pub(super) outward: DVec2,
}

/// A stretch of one rail's gauge line, as a polyline.
#[derive(Default)]
pub(super) struct GaugeLine(pub(super) Vec<Station>);

impl GaugeLine {
    /// The right line and the left over a span of a path, with stations at most `piece_m` apart.
    pub(super) fn pair(path: &TrackPath, [from_m, to_m]: [f64; 2], piece_m: f64) -> [Self; 2] {
        // Where two lines meet at a small angle, a millimetre across is a centimetre along.
        let pieces = ((to_m - from_m) / piece_m.min(1.0)).ceil().max(1.0);
        let even = (0..=pieces as u32).map(|i| from_m + (to_m - from_m) * f64::from(i) / pieces);
        let corners = path.line.curve.corners().map(|(s_m, _)| s_m);
        let mut all_m: Vec<_> = even
            .chain(corners.filter(|s_m| (from_m..to_m).contains(s_m)))
            .collect();
        all_m.sort_by(f64::total_cmp);
        all_m.dedup_by(|later, earlier| *later - *earlier < 1e-6);

        path.vectors.run(Sampling { path, all_m })
    }

    /// The place on the line that is abreast of a point, searching from the piece `piece`, and how far
    /// outwards of it the point lies. Beyond its ends, the line runs straight on.
    #[inline]
    pub(super) fn abreast(&self, point: DVec3, piece: &mut usize) -> (Station, f64) {
        let past_m = |station: &Station| (point - station.position).xz().dot(station.forward);
        while *piece + 2 < self.0.len() && past_m(&self.0[*piece + 1]) > 0.0 {
            *piece += 1;
        }
        while *piece > 0 && past_m(&self.0[*piece]) < 0.0 {
            *piece -= 1;
        }
        let (from, to) = (&self.0[*piece], &self.0[*piece + 1]);
        let share = past_m(from) / (past_m(from) - past_m(to)).max(1e-9);
        // A piece turns so little that these keep their length.
        let turn = |a: DVec2, b: DVec2| a + (b - a) * share.clamp(0.0, 1.0);
        let station = Station {
            s_m: from.s_m + (to.s_m - from.s_m) * share,
            position: from.position + (to.position - from.position) * share,
            forward: turn(from.forward, to.forward),
            outward: turn(from.outward, to.outward),
        };
        (
            station,
            (point - station.position).xz().dot(station.outward),
        )
    }

    /// The piece that starts nearest to a point.
    pub(super) fn nearest_piece(&self, point: DVec3) -> usize {
        let gap = |&piece: &usize| self.0[piece].position.distance_squared(point);
        let pieces = 0..self.0.len() - 1;
        pieces.min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or(0)
    }
}

struct Sampling<'a> {
    path: &'a TrackPath,
    all_m: Vec<f64>,
}

impl Kernel for Sampling<'_> {
    type Output = [GaugeLine; 2];

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> [GaugeLine; 2] {
        let Self { path, all_m } = self;
        let mut lines = [(); 2].map(|()| GaugeLine(Vec::with_capacity(all_m.len())));
        for s_m in all_m {
            let frame = path.line.frame(s_m);
            let ((sin, cos), half_m) = (libm::sincos(frame.cant_rad), half_gauge_m(path, s_m));
            let moved = match &path.displacement {
                Some(displacement) => displacement.rails_in_plan(simd, s_m, &frame, half_m * cos),
                None => [DVec3::ZERO; 2],
            };
            let across = (frame.right * cos - DVec3::Y * sin) * half_m;
            for (side, sign) in [(0, 1.0), (1, -1.0)] {
                lines[side].0.push(Station {
                    s_m,
                    position: frame.position + across * sign + moved[side],
                    forward: forward(&frame),
                    outward: frame.right.xz() * sign,
                });
            }
        }
        lines
    }
}

/// The order of a [`GaugeLine::pair`].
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

/// The spans of two paths in which their rails may come near each other, if there are any.
pub(super) fn near_spans(own: &TrackPath, other: &TrackPath) -> Option<[[f64; 2]; 2]> {
    const STEP_M: f64 = 3.0;
    if only_continues(own, other) {
        return None;
    }
    let reach_m = (own.sizes[0].width_m + other.sizes[0].width_m) / 2.0 + NEAR_M;
    let (low, high) = hull(own).fold((DVec3::MAX, DVec3::MIN), |(low, high), at| {
        (low.min(at), high.max(at))
    });
    let (start, chord) = (own.point(0.0), own.line.curve.chord());
    let steps = (other.length_m() / STEP_M).ceil().max(1.0);
    let mut spans = [[f64::MAX, f64::MIN]; 2];
    for other_m in (0..=steps as u32).map(|step| other.length_m() * f64::from(step) / steps) {
        let there = other.line.frame(other_m);
        if there.position.distance(there.position.clamp(low, high)) > reach_m + STEP_M {
            continue;
        }
        let share = (there.position - start).dot(chord) / chord.length_squared().max(1e-9);
        let (own_m, here) = abreast(
            own,
            there.position,
            own.length_m() * share.clamp(0.0, 1.0),
            0.3,
        );
        let (gap, sin) = (
            there.position - here.position,
            here.right.dot(there.heading.normalize()),
        );
        let is_near = gap.xz().length() < reach_m + STEP_M * sin.abs()
            && gap.y.abs() < STEP_M / 2.0
            && (-STEP_M..own.length_m() + STEP_M).contains(&own_m);
        if is_near {
            for (span, s_m) in spans.iter_mut().zip([own_m, other_m]) {
                *span = [span[0].min(s_m - STEP_M), span[1].max(s_m + STEP_M)];
            }
        }
    }
    let within = |[from_m, to_m]: [f64; 2], path: &TrackPath| {
        Some([from_m.max(0.0), to_m.min(path.length_m())]).filter(|span| span[1] - span[0] > 1e-4)
    };
    Some([within(spans[0], own)?, within(spans[1], other)?])
}

fn hull(path: &TrackPath) -> impl Iterator<Item = DVec3> {
    path.line.curve.control_polygons().flatten()
}

/// Whether two paths share a joint, and neither turns back. Most near paths
/// are such neighbours.
fn only_continues(own: &TrackPath, other: &TrackPath) -> bool {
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
