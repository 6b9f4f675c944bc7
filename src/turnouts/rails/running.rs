//! The one rule for running rails: no head lies in another rail's flangeway.
//!
//! A crossing parts our rail into two strands. The one on the other rail's *inside*, towards that
//! track's centre line, is planed clear of the flangeway; or, at a frog, bent clear of it as a wing.
//! The one on its *outside* shares the room with the other rail along their bisector, which makes the
//! nose of a frog, the knuckle of an obtuse crossing, and the mitre of a square one.

use std::f64::consts::FRAC_PI_4;

use super::encounter::Encounter;
use super::shape::{FLANGEWAY_M, Mark, RailSizes, Strand};
use crate::smooth::smoothstep;

/// Up to this angle a crossing has slender points, and a gap so long that wheels need a guide.
pub(super) const SLENDER_RAD: f64 = 0.35;
/// A point ends bluntly where this much of its head is left.
const POINT_M: f64 = 0.006;
/// Each half of a nose or a knuckle stops this short of the other, so that no faces flicker.
const PLAY_M: f64 = 0.0007;
/// A wing runs on until the gauge lines are this far apart, and then flares over a length.
const WING_GAP_M: f64 = 0.15;
const FLARE_LENGTH_M: f64 = 0.3;
const FLARE_M: f64 = 0.02;
/// A movable nose is fixed where the gauge lines have parted by this much since the throat.
const NOSE_GAP_M: f64 = 0.4;
/// A shorter strand is left out.
const SHORTEST_M: f64 = 0.02;

/// An encounter, seen from a strand that lies on one side of the other rail.
#[derive(Clone, Copy)]
struct Limit<'a> {
    encounter: &'a Encounter,
    outside: bool,
}

impl Limit<'_> {
    /// The strand keeps the points for which `factor · x <= room`. These are the factor, and the gap
    /// at which there is no room.
    fn rule(self) -> (f64, f64) {
        // A mitre of no length would divide by zero.
        let cos = self.encounter.cos;
        match self.outside {
            true => ((1.0 - cos).max(1e-3), PLAY_M * (2.0 - 2.0 * cos).sqrt()),
            false => (cos.abs().max(0.02).copysign(cos), -FLANGEWAY_M),
        }
    }

    /// 1 if there is more room where the gap is greater, else -1.
    fn sense(self) -> f64 {
        if self.outside { 1.0 } else { -1.0 }
    }

    /// The x at which the strand is cut off.
    fn x_m(self, s_m: f64) -> f64 {
        let (factor, no_room_m) = self.rule();
        self.sense() * (self.encounter.gap_m(s_m) - no_room_m) / factor
    }

    /// Where it is cut off at this x.
    fn s_m(self, x_m: f64) -> f64 {
        let (factor, no_room_m) = self.rule();
        self.encounter.s_m(no_room_m + self.sense() * factor * x_m)
    }

    /// Whether the cut takes the gauge side of the head, and not its back.
    fn is_inner(self) -> bool {
        self.rule().0 < 0.0
    }

    fn is_wing(self) -> bool {
        self.is_inner() && self.encounter.crosses && self.encounter.angle_rad <= FRAC_PI_4
    }

    /// Where the strand ends.
    fn end_m(self, sizes: RailSizes) -> f64 {
        // Only a slender point is blunted. A knuckle would show a notch, and a steep cut a wider gap.
        let is_knuckle = self.outside && self.encounter.cos > 0.0;
        let is_slender = self.encounter.angle_rad <= SLENDER_RAD && !is_knuckle;
        let left_m = if is_slender {
            POINT_M - PLAY_M
        } else {
            POINT_M / 10.0
        };
        match self.is_inner() {
            true if self.is_wing() => flare_m(self.encounter)[1],
            true => self.s_m(sizes.head_m - left_m),
            false => self.s_m(left_m),
        }
    }

    /// Where the strand's shape bends.
    fn bends_m(self, sizes: RailSizes) -> impl Iterator<Item = f64> {
        let edges_m = match self.is_inner() {
            true => [sizes.foot_m[0], 0.0, sizes.head_m / 2.0],
            false => [sizes.foot_m[1], sizes.head_m, sizes.head_m / 2.0],
        };
        let edges_m = edges_m
            .into_iter()
            .filter(move |&x_m| !self.is_wing() || x_m == 0.0);
        let curved = move |s_m: &f64| match self.is_inner() {
            true => self.x_m(*s_m) > sizes.foot_m[0],
            false => self.x_m(*s_m) < sizes.foot_m[1],
        };
        let span_m = self.encounter.span_m();
        (edges_m.map(move |x_m| self.s_m(x_m)))
            .chain(self.encounter.distances_m().filter(curved))
            .chain(self.is_wing().then(|| flare_m(self.encounter)[0]))
            .filter(move |s_m| (span_m[0]..=span_m[1]).contains(s_m))
    }
}

/// Where the wings of a frog start to flare, and where they end.
pub(super) fn flare_m(frog: &Encounter) -> [f64; 2] {
    let start_m = frog.s_m(0.0) + WING_GAP_M * frog.cos.abs() / frog.slope;
    [start_m, start_m + FLARE_LENGTH_M * frog.slope.signum()]
}

/// Shortens a span at each end where the head is planed away, as a wing's is by a third rail.
fn with_a_head(mut span_m: [f64; 2], head_m: impl Fn(f64) -> f64) -> Option<[f64; 2]> {
    const TRIES: u8 = 8;
    for end in 0..2 {
        if head_m(span_m[end]) > 0.0 {
            continue;
        }
        let (mut bare_m, step_m) = (
            span_m[end],
            (span_m[1 - end] - span_m[end]) / f64::from(TRIES),
        );
        let mut tried_m = (1..=TRIES).map(|step| bare_m + step_m * f64::from(step));
        span_m[end] = tried_m.find(|&s_m| head_m(s_m) >= POINT_M)?;
        while (span_m[end] - bare_m).abs() > 0.001 {
            let s_m = bare_m.midpoint(span_m[end]);
            *(if head_m(s_m) >= POINT_M {
                &mut span_m[end]
            } else {
                &mut bare_m
            }) = s_m;
        }
    }
    Some(span_m)
}

/// The shape at a distance of a strand that has these limits.
fn shape(limits: &[Limit], sizes: RailSizes, s_m: f64) -> Mark {
    let mut mark = sizes.whole(s_m);
    for wing in limits.iter().filter(|limit| limit.is_wing()) {
        let [start_m, end_m] = flare_m(wing.encounter);
        let flare_m = FLARE_M * ((s_m - start_m) / (end_m - start_m)).max(0.0);
        mark.shift_m = mark.shift_m.max(wing.x_m(s_m) + flare_m);
    }
    for limit in limits.iter().filter(|limit| !limit.is_wing()) {
        let ([from_m, to_m], [inner_m, outer_m]) = (limit.encounter.span_m(), &mut mark.kept_m);
        if (from_m..=to_m).contains(&s_m) {
            let x_m = limit.x_m(s_m) - mark.shift_m;
            match limit.is_inner() {
                true => *inner_m = x_m.max(*inner_m).min(*outer_m),
                false => *outer_m = x_m.min(*outer_m).max(*inner_m),
            }
        }
    }
    mark
}

/// The strands of a running rail over a span, whose two ends are to have these caps.
///
/// With `movable`, the nose at the switch's own frog swings. That part of it comes second.
pub(super) fn lay(
    encounters: &[Encounter],
    sizes: RailSizes,
    (span_m, caps): ([f64; 2], [bool; 2]),
    movable: bool,
) -> (Vec<Strand>, Option<Strand>) {
    let crossings = encounters.partition_point(|encounter| encounter.crosses);
    let (mut strands, mut nose) = (Vec::new(), None);
    // A strand lies after the crossings before its number, and before the others.
    for number in 0..=crossings {
        let limit = |(index, encounter): (usize, &'_ Encounter)| match encounter.crosses {
            true => (index < number) == (encounter.slope > 0.0),
            false => encounter.gap_m(encounter.span_m()[0]) > 0.0,
        };
        let sides = encounters.iter().enumerate().map(limit);
        let limits: Vec<_> = encounters
            .iter()
            .zip(sides)
            .map(|(encounter, outside)| Limit { encounter, outside })
            .collect();
        let end_m = |limit: &Limit| limit.end_m(sizes);
        let from_m = limits[..number].iter().map(end_m).fold(span_m[0], f64::max);
        let to_m = limits[number..crossings]
            .iter()
            .map(end_m)
            .fold(span_m[1], f64::min);
        let is_whole_path = [from_m, to_m] == span_m;
        if to_m - from_m < SHORTEST_M && !is_whole_path {
            continue;
        }
        let shape = |s_m| shape(&limits, sizes, s_m);
        let head_m = |s_m| {
            let [inner_m, outer_m] = shape(s_m).kept_m;
            outer_m.min(sizes.head_m) - inner_m.max(0.0)
        };
        let Some([mut from_m, to_m]) = with_a_head([from_m, to_m], head_m) else {
            continue;
        };
        // A wing that reaches an end of its track may or may not go on.
        let cap =
            |end: usize, s_m: f64| s_m != span_m[end] || caps[end] || shape(s_m).shift_m > 0.0;
        let mut caps = [cap(0, from_m), cap(1, to_m)];
        let frog = limits[..number].last().map(|limit| limit.encounter);
        if let Some(frog) = frog.filter(|frog| movable && frog.is_own && frog.slope > 0.0) {
            from_m = frog.s_m(NOSE_GAP_M - FLANGEWAY_M).min(to_m);
            (nose, caps[0]) = (Some(movable_nose(frog, sizes, from_m)), false);
        }
        if from_m < to_m {
            let bends_m = limits.iter().flat_map(|limit| limit.bends_m(sizes));
            strands.push(Strand::new([from_m, to_m], bends_m, caps, shape));
        }
    }
    (strands, nose)
}

/// One leg of a nose that reaches back to the throat. Both legs swing as one, so that the nose lies
/// against the wing of the path that is set.
fn movable_nose(frog: &Encounter, sizes: RailSizes, fixed_m: f64) -> Strand {
    const MARKS: u8 = 10;
    let (throat_m, tip_m) = (frog.s_m(-FLANGEWAY_M), frog.s_m(POINT_M - FLANGEWAY_M));
    let marks_m =
        (0..MARKS).map(|mark| tip_m + (fixed_m - tip_m) * f64::from(mark) / f64::from(MARKS));
    Strand::new([tip_m, fixed_m], marks_m, [true, false], |s_m| {
        let swing_m = FLANGEWAY_M * (1.0 - smoothstep((s_m - throat_m) / (fixed_m - throat_m)).0);
        let half_m = (frog.gap_m(s_m) + swing_m) / (1.0 - frog.cos) - PLAY_M;
        Mark {
            kept_m: [sizes.foot_m[0], half_m.max(0.001).min(sizes.foot_m[1])],
            swing_m,
            ..sizes.whole(s_m)
        }
    })
}

/// Where a running rail is last whole, coming to the first crossing after a distance.
pub(super) fn whole_until_m(encounters: &[Encounter], sizes: RailSizes, after_m: f64) -> f64 {
    let ahead = encounters
        .iter()
        .filter(|encounter| encounter.crosses && encounter.s_m(0.0) > after_m);
    let limits = ahead.map(|encounter| Limit {
        encounter,
        outside: encounter.slope < 0.0,
    });
    let first_cut_m = |limit: Limit| limit.s_m(if limit.is_inner() { 0.0 } else { sizes.head_m });
    limits.map(first_cut_m).fold(f64::MAX, f64::min)
}
