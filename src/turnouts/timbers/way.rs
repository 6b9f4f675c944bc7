//! One path, as the beams see it.

use std::sync::Arc;

use glam::{DVec2, Vec3Swizzles};

use super::beam::within_strip;
use super::pattern::Pattern;
use crate::track::{BareTrack, TrackPath};
use crate::turnouts::trace::{BULGE_M, Knot, Span, Trace};

/// A track that has sleepers.
#[derive(Clone, Copy)]
pub(in crate::turnouts) struct Member<'a> {
    pub(in crate::turnouts) track: &'a BareTrack,
    pub(in crate::turnouts) trace: &'a Trace,
    pub(in crate::turnouts) pattern: Pattern,
}

/// A place on a path, in plan.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub(super) s_m: f64,
    pub(super) point: DVec2,
    /// Of unit length. Its `perp` points to the right.
    pub(super) ahead: DVec2,
    pub(super) height_m: f64,
}

impl From<Knot> for Spot {
    fn from(Knot { s_m, point, way }: Knot) -> Self {
        Self {
            s_m,
            point: point.xz(),
            ahead: way.xz().normalize_or(DVec2::Y),
            height_m: point.y,
        }
    }
}

/// Where a straight line crosses a path.
#[derive(Clone, Copy)]
pub(super) struct Meeting {
    pub(super) s_m: f64,
    /// Along the line, from the point that it was given by.
    pub(super) along_m: f64,
    /// How far the line moves to the path's right, and ahead, for each metre along itself.
    pub(super) right: f64,
    pub(super) ahead: f64,
}

impl Spot {
    /// Where a line crosses the tangent here, unless it is too skew to lie under the rails.
    pub(super) fn meet(&self, point: DVec2, axis: DVec2) -> Option<Meeting> {
        /// The cosine of 57°.
        const SQUARE_ENOUGH: f64 = 0.55;
        let (right, offset) = (self.ahead.perp_dot(axis), point - self.point);
        (right.abs() >= SQUARE_ENOUGH).then(|| Meeting {
            s_m: self.s_m + offset.perp_dot(axis) / right,
            along_m: offset.perp_dot(self.ahead) / right,
            right,
            ahead: self.ahead.dot(axis),
        })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Way<'a> {
    /// All those of its track.
    pub(super) paths: &'a Arc<[TrackPath]>,
    pub(super) spans: &'a [Span],
    pub(super) pattern: Pattern,
    /// Whether its spans follow where the rails really lie, rather than the design.
    pub(super) is_buckled: bool,
}

impl<'a> Way<'a> {
    /// Those of a track's paths that have a length.
    pub(super) fn all(member: Member<'a>) -> impl Iterator<Item = Self> {
        member.trace.paths().map(move |spans| Self {
            paths: &member.track.paths,
            spans,
            pattern: member.pattern,
            is_buckled: member.trace.is_buckled,
        })
    }

    pub(super) fn index(&self) -> usize {
        self.spans[0].path
    }

    pub(super) fn length_m(&self) -> f64 {
        self.spans[self.spans.len() - 1].knots[1].s_m
    }

    /// Whether a distance lies on it, or within a margin of its ends.
    pub(super) fn holds(&self, s_m: f64, margin_m: f64) -> bool {
        (-margin_m..=self.length_m() + margin_m).contains(&s_m)
    }

    pub(super) fn at(&self, s_m: f64) -> Spot {
        let index = self.spans[1..].partition_point(|span| span.knots[0].s_m <= s_m);
        self.spans[index].at(s_m).into()
    }

    /// The stretches of it that have another span within `aside_m`, each with the sine of the angle
    /// between the two. It counts as longer at each end by what `beyond_m` makes of that sine.
    pub(super) fn beside(
        &self,
        other: &Span,
        aside_m: f64,
        beyond_m: impl Fn(f64) -> f64,
    ) -> impl Iterator<Item = ([f64; 2], f64)> {
        /// Outside a curve, the strips beside two chords leave a wedge between them.
        const WEDGE_M: f64 = 1.0;
        let (aside_m, length_m) = (aside_m + 2.0 * BULGE_M, self.length_m());
        self.spans.iter().filter_map(move |span| {
            let ends = other.knots.map(|knot| span.local(knot.point.xz()));
            let [from_m, to_m] = within_strip(ends, aside_m)?.map(|x_m| span.s_m(x_m));
            let sine = span.ahead.perp_dot(other.ahead).abs();
            let [start_m, end_m] = span.knots.map(|knot| knot.s_m);
            let least_m = if start_m > 0.0 {
                start_m - WEDGE_M
            } else {
                -beyond_m(sine)
            };
            let most_m = end_m
                + if end_m < length_m {
                    WEDGE_M
                } else {
                    beyond_m(sine)
                };
            (from_m <= most_m && to_m >= least_m)
                .then(|| ([from_m.max(least_m), to_m.min(most_m)], sine))
        })
    }
}

/// Stretches in order, with those that overlap made one.
pub(super) fn joined(mut stretches_m: Vec<[f64; 2]>) -> Vec<[f64; 2]> {
    stretches_m.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]));
    stretches_m.dedup_by(|later, kept| {
        let overlaps = later[0] <= kept[1];
        if overlaps {
            kept[1] = kept[1].max(later[1]);
        }
        overlaps
    });
    stretches_m
}
