//! Short beams for a rail that the lines have left in the air.
//!
//! Where beams of several directions meet, they leave wedges and slots that no whole line fits into. A
//! prop lies in such a gap in whichever direction has room, and is no wider than the gap allows.

use glam::DVec2;

use super::beam::{Beam, CLEAR_M, END_GAP_M, WIDTH_M, shortened, within_strip};
use super::earlier::Earlier;
use super::seat::Seated;
use super::stations::WIDEST_STEP_M;
use super::way::{Spot, Way, joined};

/// A rail's foot lies on a beam while its middle is this near the beam's side.
const FOOT_M: f64 = 0.025;
/// What the widest step leaves between two beams.
const MOST_AIR_M: f64 = WIDEST_STEP_M + 0.01 - WIDTH_M - 2.0 * FOOT_M;
/// A beam reaches at least this far past the middle of a rail, which unevenness moves.
const GRIP_M: f64 = 0.03;
/// A rail counts as straight over this length.
const PIECE_M: f64 = 0.5;
/// The least and the most that a prop reaches from its rail, and its least width.
const REACHES_M: [f64; 2] = [0.08, 0.55];
const NARROWEST_M: f64 = 0.04;
/// Where a prop is tried, from the middle of a gap.
const TRIES_M: [f64; 7] = [0.0, -0.06, 0.06, -0.12, 0.12, -0.2, 0.2];

/// One rail of a path.
struct Rail<'a> {
    way: &'a Way<'a>,
    right_m: f64,
}

/// Props both rails of a stretch of a path.
pub(super) fn lay(way: &Way, [from_m, to_m]: [f64; 2], earlier: &mut Earlier, laid: &mut Seated) {
    // The next track may not have its beams yet, so each answers for half of the air at a joint.
    let span_m = [
        from_m.max(-MOST_AIR_M / 2.0),
        to_m.min(way.length_m() + MOST_AIR_M / 2.0),
    ];
    for right_m in [-way.pattern.rail_m, way.pattern.rail_m] {
        let rail = Rail { way, right_m };
        let mut gaps_m = rail.gaps_m(span_m, earlier);
        // Plain sleepers lie beyond the stretch.
        gaps_m.retain(|gap_m| from_m < gap_m[0] && gap_m[1] < to_m);
        while let Some(gap_m) = gaps_m.pop() {
            if let Some((spot, beam)) = rail.prop(gap_m, earlier) {
                earlier.insert(spot.s_m, 2.0 * beam.half_m, beam);
                laid.push_prop(beam, way, spot);
                // This ends, as each prop covers the place at which it was tried.
                gaps_m.extend(rail.gaps_m(gap_m, earlier));
            }
        }
    }
}

impl Rail<'_> {
    fn at(&self, s_m: f64) -> DVec2 {
        let spot = self.way.at(s_m);
        spot.point + spot.ahead.perp() * self.right_m
    }

    /// The stretches of a span in which it spans too much air.
    fn gaps_m(&self, [from_m, to_m]: [f64; 2], earlier: &Earlier) -> Vec<[f64; 2]> {
        let mut carried_m = vec![[f64::MIN, from_m], [to_m, f64::MAX]];
        for piece in -1..=((to_m - from_m) / PIECE_M).ceil() as i32 {
            let s_m = from_m + PIECE_M * f64::from(piece);
            let ends = [self.at(s_m), self.at(s_m + PIECE_M)];
            let beams = earlier.around(s_m, PIECE_M);
            let shares = beams.filter_map(|beam| carried_shares(beam, ends));
            carried_m.extend(shares.map(|shares| shares.map(|share| s_m + PIECE_M * share)));
        }
        let carried_m = joined(carried_m);
        let gaps_m = carried_m.windows(2).map(|two| [two[0][1], two[1][0]]);
        Vec::from_iter(gaps_m.filter(|gap_m| gap_m[1] - gap_m[0] > MOST_AIR_M))
    }

    /// The widest prop that fits near the middle of a gap, and where it lies.
    fn prop(&self, [from_m, to_m]: [f64; 2], earlier: &Earlier) -> Option<(Spot, Beam)> {
        let middle_m = from_m.midpoint(to_m);
        let near = Vec::from_iter(earlier.around(middle_m, PIECE_M + REACHES_M[1]));
        // It may lie along the beams that bound the gap, or that pass its middle.
        let bounding = [from_m, middle_m, to_m].map(|s_m| {
            let point = self.at(s_m);
            let apart = |beam: &&&Beam| (beam.local(point).abs() - beam.corner()).max_element();
            let nearest = near.iter().min_by(|a, b| apart(a).total_cmp(&apart(b)));
            nearest.map(|beam| beam.axis)
        });
        let all = TRIES_M.iter().flat_map(|off_m| {
            let (spot, point) = (self.way.at(middle_m + off_m), self.at(middle_m + off_m));
            let axes = [Some(spot.ahead.perp())].into_iter().chain(bounding);
            let (axes, near) = (axes.flatten().chain([spot.ahead]), &near);
            let ends = [-PIECE_M / 2.0, PIECE_M / 2.0].map(|m| point + spot.ahead * m);
            let props = axes.filter_map(move |axis| fitted(point, axis, spot.height_m, near));
            let props = props.filter(move |prop| carried_shares(prop, ends).is_some());
            props.map(move |prop| (spot, prop))
        });
        all.min_by(|a, b| b.1.width_m.total_cmp(&a.1.width_m))
    }
}

/// The widest and then the longest prop under a point that keeps clear of some beams.
fn fitted(point: DVec2, axis: DVec2, height_m: f64, near: &[&Beam]) -> Option<Beam> {
    let free_m = |point, axis, half_m, reach_m: f64| {
        let mut shadows = (near.iter()).filter_map(|beam| shadow(beam, point, axis, half_m));
        shadows.try_fold([-reach_m, reach_m], |free_m, shadow_m| {
            shortened(free_m, shadow_m, 0.0)
        })
    };
    let [left_m, right_m] = free_m(point, axis.perp(), REACHES_M[0], WIDTH_M)?;
    let width_m = WIDTH_M.min(right_m - left_m);
    let aside_m = (left_m + width_m / 2.0)
        .max(0.0)
        .min(right_m - width_m / 2.0);
    let point = point + axis.perp() * aside_m;
    let [from_m, to_m] = free_m(point, axis, width_m / 2.0 - 1e-6, REACHES_M[1])?;
    (width_m >= NARROWEST_M).then(|| Beam {
        centre: point + axis * from_m.midpoint(to_m),
        axis,
        half_m: (to_m - from_m) / 2.0,
        width_m,
        height_m,
    })
}

/// The part of a line on which a strip along it meets a beam, or the room that the beam needs.
fn shadow(beam: &Beam, point: DVec2, axis: DVec2, half_m: f64) -> Option<[f64; 2]> {
    let local = |way: DVec2| DVec2::new(axis.dot(way), axis.perp_dot(way));
    let (centre, own) = (local(beam.centre - point), local(beam.axis));
    let room = beam.corner() + DVec2::new(END_GAP_M, CLEAR_M) / 2.0;
    let corners = [(1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0)]
        .map(|signs| centre + own.rotate(room * DVec2::from(signs)));
    let sides = (0..4).filter_map(|at| within_strip([corners[at], corners[(at + 1) % 4]], half_m));
    sides.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
}

/// From which share of a straight piece of rail to which it lies on a beam. One that lies well across
/// the rail counts as no wider than a square one.
fn carried_shares(beam: &Beam, ends: [DVec2; 2]) -> Option<[f64; 2]> {
    let [start, end] = ends.map(|end| beam.local(end));
    let (way, corner) = (end - start, beam.corner() + DVec2::new(-GRIP_M, FOOT_M));
    if way.y.abs() > way.x.abs() {
        let share = -start.y / way.y;
        let is_on = (-0.01..1.01).contains(&share) && (start.x + way.x * share).abs() < corner.x;
        return is_on.then(|| [-corner.y, corner.y].map(|m| share + m / PIECE_M));
    }
    let [a, b] = [-corner, corner].map(|corner| (corner - start) / way);
    let shares = [
        a.min(b).max_element().max(0.0),
        a.max(b).min_element().min(1.0),
    ];
    (shares[0] < shares[1]).then_some(shares)
}
