//! Short beams for a rail that the lines have left in the air.
//!
//! Where beams of several directions meet, they leave wedges that no whole line fits into. A prop lies
//! in such a gap in whichever direction has room.

use glam::DVec2;

use super::beam::{Beam, CLEAR_M, SHORTEST_M, WIDTH_M, shortened};
use super::earlier::Earlier;
use super::seat::Seated;
use super::stations::WIDEST_STEP_M;
use super::way::{Way, joined};

/// A rail is carried this far to each side of a beam's axis, as its foot is wide.
const CARRIES_M: f64 = WIDTH_M / 2.0 + 0.025;
/// What the widest step leaves between two beams.
const MOST_AIR_M: f64 = WIDEST_STEP_M + 0.01 - 2.0 * CARRIES_M;
/// A beam reaches at least this far past the middle of a rail, which unevenness moves.
const GRIP_M: f64 = 0.03;
/// A rail counts as straight over this length.
const PIECE_M: f64 = 0.5;
/// A prop is tried at steps of this length, and reaches at most this far from its rail.
const TRY_STEP_M: f64 = 0.02;
const REACH_M: f64 = 0.55;

/// One rail of a path.
struct Rail<'a> {
    way: &'a Way<'a>,
    right_m: f64,
}

/// Props both rails of a stretch of a path.
pub(super) fn lay(way: &Way, [from_m, to_m]: [f64; 2], earlier: &mut Earlier, laid: &mut Seated) {
    let length_m = way.length_m();
    let span_m = [from_m.max(-PIECE_M), to_m.min(length_m + PIECE_M)];
    for right_m in [-way.pattern.rail_m, way.pattern.rail_m] {
        let rail = Rail { way, right_m };
        let mut carried_m = rail.carried_m(span_m, earlier);
        // The next track may not have its beams yet, and each answers for half of the air.
        let beyond_m = [-MOST_AIR_M / 2.0, length_m + MOST_AIR_M / 2.0];
        if from_m < 0.0 && carried_m.first().is_none_or(|first| first[0] > 0.0) {
            carried_m.insert(0, [beyond_m[0]; 2]);
        }
        if to_m > length_m && carried_m.last().is_none_or(|last| last[1] < length_m) {
            carried_m.push([beyond_m[1]; 2]);
        }
        let mut gaps_m = Vec::from_iter(carried_m.windows(2).map(|two| [two[0][1], two[1][0]]));
        while let Some([from_m, to_m]) = gaps_m.pop() {
            if to_m - from_m > MOST_AIR_M
                && let Some((s_m, beam)) = rail.prop([from_m, to_m], earlier)
            {
                earlier.insert(s_m, 2.0 * beam.half_m, beam);
                laid.push_prop(beam, way, way.at(s_m));
                gaps_m.extend([[from_m, s_m - CARRIES_M], [s_m + CARRIES_M, to_m]]);
            }
        }
    }
}

impl Rail<'_> {
    fn at(&self, s_m: f64) -> DVec2 {
        let spot = self.way.at(s_m);
        spot.point + spot.ahead.perp() * self.right_m
    }

    /// The stretches of a span, in order, in which it lies on a beam.
    fn carried_m(&self, [from_m, to_m]: [f64; 2], earlier: &Earlier) -> Vec<[f64; 2]> {
        let mut all_m = Vec::new();
        for piece in 0..((to_m - from_m) / PIECE_M).ceil() as u32 {
            let s_m = from_m + PIECE_M * f64::from(piece);
            let ends = [self.at(s_m), self.at(s_m + PIECE_M)];
            let beams = earlier.around(s_m, PIECE_M);
            let shares = beams.filter_map(|beam| carried_shares(beam, ends));
            all_m.extend(shares.map(|shares| shares.map(|share| s_m + PIECE_M * share)));
        }
        joined(all_m)
    }

    /// The prop that fits nearest to the middle of a gap, and where it lies.
    fn prop(&self, [from_m, to_m]: [f64; 2], earlier: &Earlier) -> Option<(f64, Beam)> {
        let middle_m = from_m.midpoint(to_m);
        let near = Vec::from_iter(earlier.around(middle_m, to_m - from_m + REACH_M));
        let bounding = [from_m, to_m].map(|s_m| {
            let point = self.at(s_m);
            let apart = |beam: &&&Beam| (beam.local(point).abs() - beam.corner()).max_element();
            let nearest = near.iter().min_by(|a, b| apart(a).total_cmp(&apart(b)));
            nearest.map(|beam| beam.axis)
        });
        let tries = (0..((to_m - from_m) / TRY_STEP_M) as i32)
            .map(|count| count / 2 * if count % 2 == 0 { 1 } else { -1 })
            .map(|steps| middle_m + TRY_STEP_M * f64::from(steps));
        tries
            .filter(|&s_m| self.way.holds(s_m, CARRIES_M))
            .find_map(|s_m| {
                let (spot, point) = (self.way.at(s_m), self.at(s_m));
                let axes = [Some(spot.ahead.perp())].into_iter().chain(bounding);
                let mut axes = axes.flatten().chain([spot.ahead]);
                let beam = axes.find_map(|axis| fitted(point, axis, spot.height_m, &near))?;
                Some((s_m, beam))
            })
    }
}

/// The longest prop through a point that keeps clear of some beams.
fn fitted(point: DVec2, axis: DVec2, height_m: f64, near: &[&Beam]) -> Option<Beam> {
    let mut blocks = (near.iter()).filter_map(|beam| beam.blocks(point, axis, CLEAR_M));
    let [from_m, to_m] = blocks.try_fold([-REACH_M, REACH_M], |piece_m, blocked_m| {
        shortened(piece_m, blocked_m, 0.0)
    })?;
    (to_m - from_m >= SHORTEST_M && to_m.min(-from_m) > GRIP_M).then(|| Beam {
        centre: point + axis * from_m.midpoint(to_m),
        axis,
        half_m: (to_m - from_m) / 2.0,
        height_m,
    })
}

/// From which share of a straight piece of rail to which it lies on a beam. One that lies well across
/// the rail counts as no wider than a square one.
fn carried_shares(beam: &Beam, ends: [DVec2; 2]) -> Option<[f64; 2]> {
    let [start, end] = ends.map(|end| beam.local(end));
    let (way, half_m) = (end - start, beam.half_m - GRIP_M);
    if way.y.abs() > way.x.abs() {
        let share = -start.y / way.y;
        let is_on = (-0.01..1.01).contains(&share) && (start.x + way.x * share).abs() < half_m;
        return is_on.then(|| [-CARRIES_M, CARRIES_M].map(|m| share + m / PIECE_M));
    }
    let corner = DVec2::new(half_m, CARRIES_M);
    let [a, b] = [-corner, corner].map(|corner| (corner - start) / way);
    let shares = [
        a.min(b).max_element().max(0.0),
        a.max(b).min_element().min(1.0),
    ];
    (shares[0] < shares[1]).then_some(shares)
}
