//! The spans of contact wire, how they are joined, and which of them a pantograph is under.

use std::ops::RangeInclusive;

use glam::{DVec3, Vec3Swizzles};
use maszyna_track::limits::MAX_CROWDED_WIRES;
use maszyna_track::{Pose, Scenery};
use rstar::primitives::{GeomWithData, Line};
use rstar::{AABB, RTree};
use rustc_hash::{FxHashMap, FxHashSet};

use super::collector::BREAKING_M;
use crate::messages::message;
use crate::support::failure::{Failure, Outcome};

/// Half the width of the collector.
pub(super) const HALF_WIDTH_M: f64 = 0.635;
/// Beyond the collector, its horns slope down by so much over this width.
const HORN_WIDTH_M: f64 = 0.381;
const HORN_DROP_M: f64 = 0.15;
/// Heights over the rail that a collector can be at. Other wires belong to other levels.
const REACH_M: RangeInclusive<f64> = 3.0..=7.5;
/// No pantograph follows a wire higher, so there the ride goes on under the lowest.
const HIGHEST_FOLLOWED_M: f64 = 6.5;
/// A span still counts this share of its length past its ends, as in the simulator.
const OVERHANG: f64 = 0.001;
/// The cosine of the widest angle at which a span runs along the track, and not across it.
const ALONG_COSINE: f64 = 0.9;
/// A collector that loses or finds a wire this near to its end does so because it ends.
const AT_END_M: f64 = 1.0;
/// The simulator joins the ends of spans that are this near on each axis.
const JOINED_M: f64 = 0.025;
/// It gives up following a wire after so many spans.
const MOST_FOLLOWED: usize = 30;

/// Where a vehicle stands by the design, and how cant leans it.
#[derive(Clone, Copy)]
pub(super) struct Stance {
    pub(super) position: DVec3,
    ahead: DVec3,
    right: DVec3,
    up: DVec3,
}

impl Stance {
    pub(super) fn new(pose: &Pose) -> Self {
        let (yaw_sin, yaw_cos) = libm::sincos(pose.yaw_rad);
        let (cant_sin, cant_cos) = libm::sincos(pose.cant_rad);
        let level_right = DVec3::new(-yaw_cos, 0.0, -yaw_sin);
        Self {
            position: pose.design_position,
            ahead: DVec3::new(-yaw_sin, 0.0, yaw_cos),
            right: level_right * cant_cos - DVec3::Y * cant_sin,
            up: level_right * cant_sin + DVec3::Y * cant_cos,
        }
    }
}

/// One end of a span.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SpanEnd {
    /// The index of the span among the scenery's wires.
    pub(crate) span: usize,
    /// 0 for its first point, 1 for its second.
    pub(crate) side: usize,
}

impl SpanEnd {
    pub(crate) fn opposite(self) -> Self {
        let side = 1 - self.side;
        Self { side, ..self }
    }
}

/// Where the line of a span passes a vehicle.
#[derive(Clone, Copy)]
pub(super) struct Passage {
    pub(super) span: usize,
    /// From 0 at the span's first point to 1 at its second.
    share: f64,
    /// How far it is from the middle of the collector, to either side.
    pub(super) aside_m: f64,
    pub(super) height_m: f64,
}

impl Passage {
    fn is_within_span(self) -> bool {
        (-OVERHANG..=1.0 + OVERHANG).contains(&self.share)
    }

    /// How much higher the collector must be to touch the wire with a horn.
    pub(super) fn on_horn_m(self) -> f64 {
        (self.aside_m - HALF_WIDTH_M).clamp(0.0, HORN_WIDTH_M) * HORN_DROP_M / HORN_WIDTH_M
    }

    /// How far it is above or below the heights that a collector can be at.
    pub(super) fn out_of_reach_m(self) -> f64 {
        (self.height_m - self.height_m.clamp(*REACH_M.start(), *REACH_M.end())).abs()
    }

    /// How high the collector is when it meets the wire.
    pub(super) fn met_m(self) -> f64 {
        self.height_m + self.on_horn_m()
    }

    /// The end that it is close to; in the middle of the span, where neither is, always the first.
    pub(super) fn support(self) -> SpanEnd {
        SpanEnd {
            span: self.span,
            side: usize::from(self.share > 0.8),
        }
    }

    pub(super) fn nearer_end(self) -> SpanEnd {
        SpanEnd {
            span: self.span,
            side: usize::from(self.share > 0.5),
        }
    }
}

pub(crate) struct Wires {
    spans: Vec<[DVec3; 2]>,
    /// For each end of each span, the end that it is joined to.
    joints: Vec<[Option<SpanEnd>; 2]>,
    /// The spans that `parallel` marks or names.
    parallel: FxHashSet<usize>,
    map: RTree<GeomWithData<Line<[f64; 2]>, usize>>,
}

impl Wires {
    /// The wires of a scenery that was read with its surroundings.
    pub(crate) fn of(scenery: &Scenery) -> Self {
        let mut wires = Self::new(scenery.wires().iter().map(|wire| wire.ends).collect());
        let spans = || scenery.wire_names().iter().zip(0..);
        let named: FxHashMap<&str, usize> = spans().map(|(names, at)| (&*names.name, at)).collect();
        for (other, span) in spans().filter_map(|(names, at)| Some((names.parallel.as_ref()?, at)))
        {
            match (&*other.name, named.get(&*other.name)) {
                ("" | "none" | "*", _) => wires.parallel.extend([span]),
                (_, Some(&other)) => wires.parallel.extend([span, other]),
                (_, None) => {}
            }
        }
        wires
    }

    pub(super) fn new(spans: Vec<[DVec3; 2]>) -> Self {
        let lines = spans.iter().enumerate().filter_map(|(span, ends)| {
            let [start, end] = ends.map(Vec3Swizzles::xz);
            let line = Line::new(start.into(), end.into());
            (start.distance(end) > f64::EPSILON).then(|| GeomWithData::new(line, span))
        });
        Self {
            map: RTree::bulk_load(lines.collect()),
            joints: join(&spans),
            parallel: FxHashSet::default(),
            spans,
        }
    }

    pub(crate) fn point(&self, end: SpanEnd) -> DVec3 {
        self.spans[end.span][end.side]
    }

    pub(super) fn point_at(&self, passage: Passage) -> DVec3 {
        let [start, end] = self.spans[passage.span];
        start.lerp(end, passage.share)
    }

    pub(crate) fn joined_to(&self, end: SpanEnd) -> Option<SpanEnd> {
        self.joints[end.span][end.side]
    }

    /// Whether a wire passes just where it ends.
    pub(super) fn ends_at(&self, passage: Passage) -> bool {
        let end = passage.nearer_end();
        self.joined_to(end).is_none() && self.point(end).distance(self.point_at(passage)) < AT_END_M
    }

    /// The span that a pantograph meets when it is raised over an axle.
    pub(super) fn lowest(&self, axle: &Pose) -> Outcome<Option<usize>> {
        let (near, stance) = (self.near(axle.design_position, 0.0)?, Stance::new(axle));
        Ok(self.taken(&near, &stance, None).map(|wire| wire.span))
    }

    /// The lowest span of another wire that hangs over the collector where it meets this end: its
    /// index, and the share of its length at which it passes.
    pub(crate) fn beside(&self, end: SpanEnd, pose: &Pose) -> Option<(usize, f64)> {
        let stance = Stance::new(pose);
        let mut near = self.near(stance.position, 0.0).ok()?;
        let before = self.joined_to(end).map(|other| other.span);
        near.retain(|&span| span != end.span && Some(span) != before);
        let other = self.taken(&near, &stance, None)?;
        Some((other.span, other.share))
    }

    /// The spans that can be overhead within `distance_m` of a place on the track.
    pub(super) fn near(&self, place: DVec3, distance_m: f64) -> Outcome<Vec<usize>> {
        // Cant takes the collector sideways, though never by half its height.
        let radius_m = distance_m + HALF_WIDTH_M + REACH_M.end() / 2.0;
        let found = self
            .map
            .locate_within_distance(place.xz().into(), radius_m * radius_m);
        let found = found.map(|line| line.data).take(MAX_CROWDED_WIRES + 1);
        let mut near: Vec<usize> = found.collect();
        near.sort_unstable();
        if near.len() > MAX_CROWDED_WIRES {
            let [x, z] = [place.x, place.z].map(f64::round);
            let limit = MAX_CROWDED_WIRES;
            return Err(Failure::Failed(message!("crowded-wires", x, z, limit)));
        }
        Ok(near)
    }

    /// Where a span's line passes, even if that is past its end or out of reach.
    pub(super) fn passage(&self, span: usize, stance: &Stance) -> Option<Passage> {
        let [start, end] = *self.spans.get(span)?;
        let (chord, start) = (end - start, start - stance.position);
        let share = -start.dot(stance.ahead) / chord.dot(stance.ahead);
        let point = start + share * chord;
        share.is_finite().then(|| Passage {
            span,
            share,
            aside_m: point.dot(stance.right).abs(),
            height_m: point.dot(stance.up),
        })
    }

    /// Where the wire that has this span passes, however far aside; `None` if it has ended.
    pub(super) fn follow(&self, mut span: usize, stance: &Stance) -> Option<Passage> {
        for _ in 0..MOST_FOLLOWED {
            let passage = self.passage(span, stance)?;
            if passage.is_within_span() {
                return Some(passage);
            }
            span = self.joined_to(passage.nearer_end())?.span;
        }
        None
    }

    /// The wire that a collector takes after the one `before`, as in the simulator. It stays on
    /// that until it ends or leaves it, and only then takes the lowest of the spans `near` it. A
    /// horn takes no wire that is low enough to break the pantograph. A wire across the track,
    /// such as a feeder, counts only if the collector runs into it.
    pub(super) fn taken(
        &self,
        near: &[usize],
        stance: &Stance,
        before: Option<Passage>,
    ) -> Option<Passage> {
        let same = before.and_then(|before| self.follow(before.span, stance));
        let top_m = before.map_or(0.0, Passage::met_m);
        let is_met = |wire: &Passage| {
            let on_horn =
                wire.aside_m <= HALF_WIDTH_M + HORN_WIDTH_M && wire.height_m >= top_m - BREAKING_M;
            let [start, end] = self.spans[wire.span];
            let runs_along =
                || (end - start).dot(stance.ahead).abs() >= ALONG_COSINE * start.distance(end);
            (wire.aside_m <= HALF_WIDTH_M || on_horn)
                && wire.is_within_span()
                && REACH_M.contains(&wire.height_m)
                && (wire.met_m() < top_m || runs_along())
        };
        same.filter(|same| same.aside_m <= HALF_WIDTH_M && same.height_m <= HIGHEST_FOLLOWED_M)
            .filter(|same| !self.is_shared(same.span))
            .or_else(|| {
                let passages = near.iter().filter_map(|&span| self.passage(span, stance));
                (passages.filter(is_met)).min_by(|a, b| a.met_m().total_cmp(&b.met_m()))
            })
    }

    /// Whether this is one of the last two spans of a wire, or has a parallel one. Only under
    /// those does the simulator look for a lower wire than the one that the collector is on.
    fn is_shared(&self, span: usize) -> bool {
        let ends_soon = |joint: &Option<SpanEnd>| {
            joint.is_none_or(|next| self.joined_to(next.opposite()).is_none())
        };
        self.joints[span].iter().any(ends_soon) || self.parallel.contains(&span)
    }
}

fn join(spans: &[[DVec3; 2]]) -> Vec<[Option<SpanEnd>; 2]> {
    let ends = || (0..spans.len()).flat_map(|span| [0, 1].map(|side| SpanEnd { span, side }));
    let point = |end: SpanEnd| spans[end.span][end.side];
    let points = ends().map(|end| GeomWithData::new(point(end).to_array(), end));
    let tree = RTree::bulk_load(points.collect());
    let mut joints = vec![[None; 2]; spans.len()];
    for end in ends() {
        let is_free = |end: SpanEnd| joints[end.span][end.side].is_none();
        let [low, high] = [-JOINED_M, JOINED_M].map(|m| (point(end) + m).to_array());
        let around = tree.locate_in_envelope(&AABB::from_corners(low, high));
        let others = around.take(MAX_CROWDED_WIRES).map(|found| found.data);
        let other = others.filter(|&other| other.span != end.span && is_free(other));
        if let Some(other) = other.min().filter(|_| is_free(end)) {
            joints[end.span][end.side] = Some(other);
            joints[other.span][other.side] = Some(end);
        }
    }
    joints
}
