//! The other paths that a path shares its timbers with.

use glam::DVec2;

use super::band::Band;
use super::beam::{END_GAP_M, FURTHEST_M, LEVEL_M, REACH_M};
use super::laid::Other;
use super::way::{Meeting, Member, Spot, Way, joined};
use crate::turnouts::trace::{BULGE_M, Span};

/// A path runs on into its neighbour at a smaller sine than this.
const IN_LINE: f64 = 0.25;
/// A timber carries a path up to this far beyond its end.
const PAST_END_M: f64 = 0.3;
/// Above this sine, the beams of one path may miss the rails of another.
const STEEP: f64 = 0.5;
/// The cosine of 74°. Beams do not turn towards a path that crosses more squarely.
const SQUARE: f64 = 0.275;

/// A span of another path, and the stretch of this one that it lies beside.
struct Fellow<'a> {
    way: Way<'a>,
    span: &'a Span,
    stretch_m: [f64; 2],
    /// Whether its turn is still to come.
    is_later: bool,
}

pub(super) struct Company<'a> {
    half_m: f64,
    fellows: Vec<Fellow<'a>>,
    /// The largest of the sines below.
    steepness: f64,
    /// The stretches where plain sleepers would touch another path's, each with the sine between them.
    pub(super) shared: Vec<([f64; 2], f64)>,
}

impl<'a> Company<'a> {
    pub(super) fn of(way: Way<'a>, own: Member<'a>, near: &[Other<'a>]) -> Self {
        let half_m = way.pattern.half_m;
        let ways_within = |reach_m: f64| {
            let others = near
                .iter()
                .filter(move |other| other.apart_m <= reach_m + other.member.pattern.half_m);
            let twin = Way::all(own).filter(move |twin| twin.index() != way.index());
            let ways_of = |other: &Other<'a>| {
                let is_later = other.laid.is_none();
                Way::all(other.member).map(move |way| (way, is_later))
            };
            twin.map(move |twin| (twin, twin.index() > way.index()))
                .chain(others.flat_map(ways_of))
        };
        let (mut shared, mut fellows) = (Vec::new(), Vec::new());
        let beyond_m = |sine| if sine < IN_LINE { -0.1 } else { 2.0 * half_m };
        ways_within(half_m + END_GAP_M).for_each(|(other, _)| {
            let aside_m = half_m + other.pattern.half_m + END_GAP_M;
            for span in other.spans {
                way.beside(span, aside_m, beyond_m)
                    .for_each(|stretch| shared.push(stretch));
            }
        });
        if !shared.is_empty() {
            fellows.reserve(32);
            ways_within(REACH_M).for_each(|(other, is_later)| {
                for span in other.spans {
                    let stretches = way.beside(span, REACH_M + other.pattern.half_m, |_| REACH_M);
                    let around = |[a, b]: [f64; 2], [c, d]: [f64; 2]| [a.min(c), b.max(d)];
                    let stretch = stretches.map(|(stretch_m, _)| stretch_m).reduce(around);
                    fellows.extend(stretch.map(|[from_m, to_m]| Fellow {
                        way: other,
                        span,
                        stretch_m: [from_m, to_m],
                        is_later,
                    }));
                }
            });
        }
        Self {
            half_m,
            fellows,
            steepness: shared.iter().map(|stretch| stretch.1).fold(0.0, f64::max),
            shared,
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.shared.is_empty()
    }

    /// The stretches, in order, in which beams may lie at odd angles: none unless another path lies
    /// steeply to this one. Its beams reach far along this path.
    pub(super) fn steep_stretches_m(&self) -> Vec<[f64; 2]> {
        if self.steepness <= STEEP {
            return Vec::new();
        }
        let around = |&([from_m, to_m], sine): &([f64; 2], f64)| {
            let margin_m = if sine > STEEP {
                FURTHEST_M
            } else {
                self.half_m
            };
            [from_m - margin_m, to_m + margin_m]
        };
        joined(self.shared.iter().map(around).collect())
    }

    /// The spans near a spot of the paths whose turn is still to come.
    pub(super) fn later(&self, spot: &Spot) -> impl Iterator<Item = (&Way<'a>, &Span)> {
        let near = self.fellows_at(spot.s_m, self.steepness);
        near.filter(|fellow| fellow.is_later)
            .map(|fellow| (&fellow.way, fellow.span))
    }

    /// The fellows within reach of a line that moves so far along the path for each metre of itself.
    fn fellows_at(&self, s_m: f64, ahead: f64) -> impl Iterator<Item = &Fellow<'a>> {
        let margin_m = 1.0 + REACH_M * ahead.abs();
        let (from_m, to_m) = (s_m - margin_m, s_m + margin_m);
        let fellows = self.fellows.iter();
        fellows.filter(move |fellow| fellow.stretch_m[0] <= to_m && from_m <= fellow.stretch_m[1])
    }

    /// The skew that is square to the mean of the outermost paths here; `None` if there is no other.
    pub(super) fn skew(&self, spot: &Spot) -> Option<f64> {
        let mut outermost = None;
        for Fellow { way, span, .. } in self.fellows_at(spot.s_m, self.steepness) {
            let (seen, touch_m) = (
                span.local(spot.point),
                self.half_m + way.pattern.half_m + END_GAP_M,
            );
            // Along a diagonal, a timber meets a steep path far from its nearest point.
            let slack_m = PAST_END_M + touch_m * span.ahead.perp_dot(spot.ahead).abs();
            if seen.y.abs() > touch_m + BULGE_M
                || seen.x < -slack_m
                || seen.x > span.chord_m + slack_m
            {
                continue;
            }
            let there = Spot::from(span.at(span.s_m(seen.x)));
            if there.ahead.perp_dot(spot.point - there.point).abs() > touch_m
                || (there.height_m - spot.height_m).abs() > LEVEL_M
            {
                continue;
            }
            let (sin, cos) = (
                spot.ahead.perp_dot(there.ahead),
                spot.ahead.dot(there.ahead),
            );
            if cos.abs() < SQUARE {
                continue;
            }
            let half_angle = -cos.signum() * sin / (1.0 + cos.abs());
            let [least, most]: [f64; 2] = outermost.unwrap_or_default();
            outermost = Some([least.min(half_angle), most.max(half_angle)]);
        }
        outermost.map(|[least, most]| (least + most) / (1.0 - least * most))
    }

    /// Lists the paths that the line with a skew crosses at a spot of `way`, that one first. Gives the
    /// line's direction.
    pub(super) fn bands<'b>(
        &'b self,
        (way, spot): (&'b Way<'b>, Spot),
        skew: f64,
        bands: &mut Vec<Band<'b>>,
    ) -> DVec2 {
        let right = (1.0 + skew * skew).sqrt().recip();
        let axis = (spot.ahead.perp() + spot.ahead * skew) * right;
        let own = Meeting {
            s_m: spot.s_m,
            along_m: 0.0,
            right,
            ahead: skew * right,
        };
        bands.clear();
        bands.push(Band::new(way, own));
        let others = self.met_by(spot, axis);
        others.for_each(|(way, meeting)| bands.push(Band::new(way, meeting)));
        axis
    }

    /// The other paths that a line through a spot crosses. One may come twice.
    fn met_by(&self, spot: Spot, axis: DVec2) -> impl Iterator<Item = (&Way<'a>, Meeting)> {
        self.fellows_at(spot.s_m, axis.dot(spot.ahead)).filter_map(
            move |Fellow { way, span, .. }| {
                let x_m = (spot.point - span.start).perp_dot(axis) / span.ahead.perp_dot(axis);
                if !(-1.0..span.chord_m + 1.0).contains(&x_m) {
                    return None;
                }
                let there = Spot::from(span.at(span.s_m(x_m)));
                let meeting = there.meet(spot.point, axis)?;
                let [start_m, end_m] = span.knots.map(|knot| knot.s_m);
                let is_met = (start_m - PAST_END_M..end_m + PAST_END_M).contains(&meeting.s_m)
                    && (there.height_m - spot.height_m).abs() <= LEVEL_M;
                is_met.then_some((way, meeting))
            },
        )
    }
}
