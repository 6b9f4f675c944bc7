//! A beam in plan.

use glam::DVec2;

use super::way::within_strip;

pub(super) const WIDTH_M: f64 = 0.26;
/// Between the ends of two beams: enough for unevenness to move them both.
pub(super) const END_GAP_M: f64 = 0.08;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Beam {
    pub(super) centre: DVec2,
    /// Of unit length, towards the right of the path that laid it.
    pub(super) axis: DVec2,
    pub(super) half_m: f64,
    /// That of the path.
    pub(super) height_m: f64,
}

impl Beam {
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
