//! A track's centre lines as a few short spans, which are quick to compare and to walk along.

use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::track::{BareTrack, TrackPath};

/// How far a span may lie from its chord, in plan.
pub(super) const BULGE_M: f64 = 0.25;
/// How far the middle of a span may lie from the line that it stands for.
const MISS_M: f64 = 0.01;
const SHORTEST_SPAN_M: f64 = 1.0;
const LONGEST_SPAN_M: f64 = 128.0;
/// A buckle is too short for the middle of a long span to find it.
const LONGEST_BUCKLED_SPAN_M: f64 = 4.0;

/// A box in plan.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds(pub(super) [DVec2; 2]);

impl Bounds {
    pub(super) const EMPTY: Self = Self([DVec2::INFINITY, DVec2::NEG_INFINITY]);

    pub(super) fn with(self, Self([low, high]): Self) -> Self {
        Self([self.0[0].min(low), self.0[1].max(high)])
    }

    pub(super) fn is_within(self, reach_m: f64, Self([low, high]): Self) -> bool {
        let (before, after) = (low - self.0[1], self.0[0] - high);
        before.x <= reach_m && before.y <= reach_m && after.x <= reach_m && after.y <= reach_m
    }
}

/// A place on a line.
#[derive(Clone, Copy, Debug)]
pub(super) struct Knot {
    pub(super) s_m: f64,
    pub(super) point: DVec3,
    /// How the point moves with the distance.
    pub(super) way: DVec3,
}

impl Knot {
    /// On the design line, which unevenness hardly leaves. A buckle does, and is followed.
    fn on(path: &TrackPath, s_m: f64, is_buckled: bool) -> Self {
        let (point, way) = if is_buckled {
            let [before, point, after] = [-0.05, 0.0, 0.05].map(|m| path.pose(s_m + m).position());
            (point, after - before)
        } else {
            let frame = path.line.frame(s_m);
            (frame.position, frame.heading)
        };
        let way = way.normalize_or(DVec3::Z);
        Self { s_m, point, way }
    }
}

/// The cubic between two knots.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub(super) path: usize,
    pub(super) knots: [Knot; 2],
    /// Its chord in plan: the start, the unit direction and the length.
    pub(super) start: DVec2,
    pub(super) ahead: DVec2,
    pub(super) chord_m: f64,
    /// Its length over the chord's.
    stretch: f64,
    /// About the furthest that it lies from its chord.
    bulge_m: f64,
    pub(super) bounds: Bounds,
}

impl Span {
    fn new(path: usize, knots: [Knot; 2]) -> Self {
        let [start, end] = knots.map(|knot| knot.point.xz());
        let chord_m = start.distance(end);
        let (ahead, length_m) = (
            (end - start).normalize_or(DVec2::Y),
            knots[1].s_m - knots[0].s_m,
        );
        let [first, last] = knots.map(|knot| ahead.perp_dot(knot.way.xz()).abs());
        Self {
            path,
            knots,
            start,
            ahead,
            bulge_m: first.max(last) * length_m / 3.6,
            chord_m,
            stretch: length_m / chord_m.max(1e-6),
            bounds: Bounds([start.min(end), start.max(end)]),
        }
    }

    /// The knot at a distance along the path. Beyond the span, it goes straight on.
    pub(super) fn at(&self, s_m: f64) -> Knot {
        let [from, to] = &self.knots;
        let length_m = to.s_m - from.s_m;
        let t = (s_m - from.s_m) / length_m;
        let (point, way) = if (0.0..=1.0).contains(&t) {
            let mean = (to.point - from.point) / length_m;
            let cubic = from.way + to.way - 2.0 * mean;
            let square = mean - from.way - cubic;
            (
                from.point + (from.way + (square + cubic * t) * t) * (s_m - from.s_m),
                from.way + (2.0 * square + cubic * (3.0 * t)) * t,
            )
        } else {
            let end = if t < 0.0 { from } else { to };
            (end.point + end.way * (s_m - end.s_m), end.way)
        };
        Knot { s_m, point, way }
    }

    /// A point as seen from the chord: along it from its start, and to its right.
    pub(super) fn local(&self, point: DVec2) -> DVec2 {
        let offset = point - self.start;
        DVec2::new(self.ahead.dot(offset), self.ahead.perp_dot(offset))
    }

    /// From the nearest point of the chord to a point that is seen from it.
    pub(super) fn off_chord(&self, seen: DVec2) -> DVec2 {
        seen.with_x(seen.x.min(0.0).max(seen.x - self.chord_m))
    }

    /// About the distance along the path that lies beside a distance along the chord.
    pub(super) fn s_m(&self, along_chord_m: f64) -> f64 {
        self.knots[0].s_m + along_chord_m * self.stretch
    }

    /// Whether another's chord stays over a distance from its own, by a quick look that may miss it.
    fn is_clear_of(&self, other: &Self, apart_m: f64) -> bool {
        let [a_m, b_m] = other
            .knots
            .each_ref()
            .map(|knot| self.ahead.perp_dot(knot.point.xz() - self.start));
        a_m > apart_m && b_m > apart_m || a_m < -apart_m && b_m < -apart_m
    }

    /// The distances along its path between which its chord lies within `aside_m` of another, which
    /// counts as longer by `beyond_m` at each end.
    fn beside(&self, other: &Self, aside_m: f64, beyond_m: f64) -> Option<[f64; 2]> {
        let [from, to] = self.knots.map(|knot| other.local(knot.point.xz()));
        let (low, high) = ([-beyond_m, -aside_m], [other.chord_m + beyond_m, aside_m]);
        let mut shares = [0.0_f64, 1.0];
        for axis in 0..2 {
            let run_m = to[axis] - from[axis];
            let run_m = if run_m.abs() < 1e-9 { 1e-9 } else { run_m };
            let [a, b] = [low, high].map(|edge| (edge[axis] - from[axis]) / run_m);
            shares = [shares[0].max(a.min(b)), shares[1].min(a.max(b))];
        }
        let [start_m, end_m] = self.knots.map(|knot| knot.s_m);
        (shares[0] < shares[1]).then(|| shares.map(|share| start_m + (end_m - start_m) * share))
    }

    /// The square of the distance between two chords.
    fn apart_m2(&self, other: &Self) -> f64 {
        let seen = |from: &Self, of: &Self| {
            let [a, b] = of.knots.map(|knot| from.local(knot.point.xz()));
            let least_m2 = from
                .off_chord(a)
                .length_squared()
                .min(from.off_chord(b).length_squared());
            (least_m2, a.y * b.y < 0.0)
        };
        match (seen(self, other), seen(other, self)) {
            ((_, true), (_, true)) => 0.0,
            ((a, _), (b, _)) => a.min(b),
        }
    }
}

/// The spans of all the paths of a track, in order.
#[derive(Clone, Debug)]
pub(super) struct Trace {
    pub(super) spans: Vec<Span>,
    pub(super) is_buckled: bool,
    pub(super) bounds: Bounds,
}

/// How two tracks lie to one another in plan.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Approach {
    /// No more than the least distance between their centre lines.
    pub(super) apart_m: f64,
    /// The sine of the largest angle at which they touch.
    pub(super) steepness: f64,
}

impl Trace {
    pub(super) fn of(track: &BareTrack) -> Self {
        let is_buckled = track.paths[0].buckle().is_some();
        let mut spans = Vec::new();
        for (index, path) in track.paths.iter().enumerate() {
            if path.line.curve.has_length() {
                let ends = [0.0, path.length_m()].map(|s_m| Knot::on(path, s_m, is_buckled));
                divide(Span::new(index, ends), path, is_buckled, &mut spans);
            }
        }
        let bounds = spans.iter().map(|span| span.bounds);
        Self {
            bounds: bounds.fold(Bounds::EMPTY, Bounds::with),
            spans,
            is_buckled,
        }
    }

    /// The spans of each of its paths that has a length.
    pub(super) fn paths(&self) -> impl Iterator<Item = &[Span]> {
        self.spans.chunk_by(|a, b| a.path == b.path)
    }

    /// `None` if they stay further apart than `reach_m`. They touch within `touch_m`.
    pub(super) fn approach(&self, other: &Self, reach_m: f64, touch_m: f64) -> Option<Approach> {
        let [reach_m, touch_m] = [reach_m, touch_m].map(|m| m + 2.0 * BULGE_M);
        let (mut least_m2, mut steepness) = (f64::INFINITY, 0.0_f64);
        for span in &self.spans {
            if !span.bounds.is_within(reach_m, other.bounds) {
                continue;
            }
            for theirs in &other.spans {
                if span.bounds.is_within(reach_m, theirs.bounds)
                    && !span.is_clear_of(theirs, reach_m)
                {
                    let apart_m2 = span.apart_m2(theirs);
                    least_m2 = least_m2.min(apart_m2);
                    if apart_m2 <= touch_m * touch_m {
                        steepness = steepness.max(span.ahead.perp_dot(theirs.ahead).abs());
                    }
                }
            }
        }
        (least_m2 <= reach_m * reach_m).then(|| Approach {
            apart_m: least_m2.sqrt() - 2.0 * BULGE_M,
            steepness,
        })
    }
}

/// At least the stretch of each of two paths that lies within `aside_m` of the other, which counts as
/// longer by `beyond_m` at each end.
pub(super) fn beside(
    [own, other]: [&[Span]; 2],
    aside_m: f64,
    beyond_m: f64,
) -> Option<[[f64; 2]; 2]> {
    let mut found = None;
    for ours in own {
        for theirs in other {
            let aside_m = aside_m + ours.bulge_m + theirs.bulge_m + 2.0 * MISS_M;
            if !ours.is_clear_of(theirs, aside_m)
                && ours.bounds.is_within(aside_m + beyond_m, theirs.bounds)
                && let Some(own_m) = ours.beside(theirs, aside_m, beyond_m)
                && let Some(other_m) = theirs.beside(ours, aside_m, beyond_m)
            {
                let all: &mut [[f64; 2]; 2] = found.get_or_insert([own_m, other_m]);
                for (span_m, [from_m, to_m]) in all.iter_mut().zip([own_m, other_m]) {
                    *span_m = [span_m[0].min(from_m), span_m[1].max(to_m)];
                }
            }
        }
    }
    found
}

/// Halves a span until its parts fit the path.
fn divide(span: Span, path: &TrackPath, is_buckled: bool, spans: &mut Vec<Span>) {
    let [from, to] = span.knots;
    let length_m = to.s_m - from.s_m;
    if length_m < 2.0 * SHORTEST_SPAN_M {
        return spans.push(span);
    }
    let middle = Knot::on(path, from.s_m.midpoint(to.s_m), is_buckled);
    let longest_m = match is_buckled {
        true => LONGEST_BUCKLED_SPAN_M,
        false => LONGEST_SPAN_M,
    };
    if length_m <= longest_m
        && span.bulge_m <= BULGE_M
        && span.at(middle.s_m).point.distance_squared(middle.point) <= MISS_M * MISS_M
    {
        return spans.push(span);
    }
    for half in [[from, middle], [middle, to]] {
        divide(Span::new(span.path, half), path, is_buckled, spans);
    }
}
