//! A beam in plan.

use glam::DVec2;

/// No beam reaches further from the centre line of the path that lays it.
pub(super) const REACH_M: f64 = 4.4;
/// Nor does one lie further beyond that path's ends.
pub(super) const OVERSHOOT_M: f64 = 0.6;
/// So no part of a beam lies further than this from that path.
pub(in crate::turnouts) const FURTHEST_M: f64 = REACH_M + OVERSHOOT_M + WIDTH_M / 2.0;
/// Tracks whose heights differ by more than this pass over one another.
pub(super) const LEVEL_M: f64 = 0.5;
pub(super) const WIDTH_M: f64 = 0.26;
/// Between the ends of two beams: enough for unevenness to move them both.
pub(super) const END_GAP_M: f64 = 0.08;
/// The least room beside a beam.
pub(super) const CLEAR_M: f64 = 0.02;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Beam {
    pub(super) centre: DVec2,
    /// Of unit length, towards the right of the path that laid it.
    pub(super) axis: DVec2,
    pub(super) half_m: f64,
    /// Only a prop is narrower than [`WIDTH_M`].
    pub(super) width_m: f64,
    /// That of the path.
    pub(super) height_m: f64,
}

impl Beam {
    /// A point as seen from its centre: along it, and across.
    pub(super) fn local(&self, point: DVec2) -> DVec2 {
        let offset = point - self.centre;
        DVec2::new(self.axis.dot(offset), self.axis.perp_dot(offset))
    }

    /// Its corner, seen in the same way.
    pub(super) fn corner(&self) -> DVec2 {
        DVec2::new(self.half_m, self.width_m / 2.0)
    }

    /// The part of a line on which another beam would come within `clear_m` of this one.
    pub(super) fn blocks(&self, point: DVec2, axis: DVec2, clear_m: f64) -> Option<[f64; 2]> {
        let local = |way: DVec2| DVec2::new(axis.dot(way), axis.perp_dot(way));
        let (centre, own) = (local(self.centre - point), local(self.axis));
        let ends = [centre - own * self.half_m, centre + own * self.half_m];
        let [from_m, to_m] = within_strip(ends, WIDTH_M / 2.0 * (1.0 + own.x.abs()) + clear_m)?;
        let margin_m = WIDTH_M / 2.0 * own.y.abs() + END_GAP_M;
        Some([from_m - margin_m, to_m + margin_m])
    }
}

/// The least and the largest x of the part of a segment whose y lies within `half_m` of zero.
pub(super) fn within_strip([a, b]: [DVec2; 2], half_m: f64) -> Option<[f64; 2]> {
    if a.y > half_m && b.y > half_m || a.y < -half_m && b.y < -half_m {
        return None;
    }
    let clipped = |end: DVec2| match end.y.abs() - half_m {
        out_m if out_m > 0.0 => end.x - out_m.copysign(end.y) * (b.x - a.x) / (b.y - a.y),
        _ => end.x,
    };
    let (a, b) = (clipped(a), clipped(b));
    Some(if a < b { [a, b] } else { [b, a] })
}

/// What is left of a piece around a rail, if anything is.
pub(super) fn shortened(
    [from_m, to_m]: [f64; 2],
    blocked_m: [f64; 2],
    rail_m: f64,
) -> Option<[f64; 2]> {
    if blocked_m[1] < rail_m {
        Some([from_m.max(blocked_m[1]), to_m])
    } else {
        (blocked_m[0] > rail_m).then_some([from_m, to_m.min(blocked_m[0])])
    }
}
