//! Which span of contact wire a pantograph is under.

use std::ops::RangeInclusive;

use glam::{DVec3, Vec3Swizzles};
use rstar::RTree;
use rstar::primitives::{GeomWithData, Line};

use maszyna_track::Pose;
use maszyna_track::limits::{MAX_COORDINATE_M, MAX_CROWDED_WIRES};
use maszyna_track::{Error, Result};

/// Half the width of the collector.
const HALF_WIDTH_M: f64 = 0.635;
/// Heights over the rail that a collector can be at. Other wires belong to other levels.
const REACH_M: RangeInclusive<f64> = 3.0..=7.5;
/// A span still counts this share of its length past its ends, as in the simulator.
const OVERHANG: f64 = 0.001;
/// The cosine of the widest angle at which a span runs along the track, and not across it.
const ALONG_COSINE: f64 = 0.9;

/// Where a vehicle stands by the design, and how cant leans it.
#[derive(Clone, Copy)]
pub(super) struct Stance {
    position: DVec3,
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

struct Span {
    start: DVec3,
    chord: DVec3,
    length_m: f64,
}

impl Span {
    /// The share of the span at which it passes abreast, and that point as seen from the rail.
    fn abreast(&self, stance: &Stance) -> (f64, DVec3) {
        let start = self.start - stance.position;
        let share = -start.dot(stance.ahead) / self.chord.dot(stance.ahead);
        (share, start + share * self.chord)
    }
}

pub(super) struct Wires {
    spans: Vec<Span>,
    plan: RTree<GeomWithData<Line<[f64; 2]>, usize>>,
    /// What the last search found.
    near: Vec<usize>,
}

impl Wires {
    pub(super) fn new(wires: impl IntoIterator<Item = [DVec3; 2]>) -> Result<Self> {
        let (mut spans, mut lines) = (Vec::new(), Vec::new());
        for [start, end] in wires {
            let is_in_range = |end: DVec3| end.abs().cmple(DVec3::splat(MAX_COORDINATE_M)).all();
            if !(is_in_range(start) && is_in_range(end)) {
                return Err(Error::Invalid(format!(
                    "a coordinate of a wire is past the limit of {MAX_COORDINATE_M}"
                )));
            }
            if start.xz().distance(end.xz()) > f64::EPSILON {
                lines.push(GeomWithData::new(
                    Line::new(start.xz().into(), end.xz().into()),
                    spans.len(),
                ));
            }
            spans.push(Span {
                start,
                chord: end - start,
                length_m: start.distance(end),
            });
        }
        Ok(Self {
            spans,
            plan: RTree::bulk_load(lines),
            near: Vec::new(),
        })
    }

    /// Finds the spans that can be overhead within `distance_m` of a place on the track.
    pub(super) fn search(&mut self, place: DVec3, distance_m: f64) -> Result<()> {
        // Cant takes the collector sideways, though never by half its height.
        let radius_m = distance_m + HALF_WIDTH_M + REACH_M.end() / 2.0;
        let found = self
            .plan
            .locate_within_distance(place.xz().into(), radius_m * radius_m);
        self.near.clear();
        self.near
            .extend(found.map(|line| line.data).take(MAX_CROWDED_WIRES + 1));
        self.near.sort_unstable();
        if self.near.len() > MAX_CROWDED_WIRES {
            return Err(Error::Limit(format!(
                "the spans of wire around {:.0},{:.0} are past the limit of {MAX_CROWDED_WIRES}",
                place.x, place.z
            )));
        }
        Ok(())
    }

    pub(super) fn has_found(&self) -> bool {
        !self.near.is_empty()
    }

    /// The lowest of the found spans that the collector is under.
    pub(super) fn lowest_over(&self, stance: &Stance) -> Option<usize> {
        let overhead = self.near.iter().filter_map(|&index| {
            let span = &self.spans[index];
            let (share, point) = span.abreast(stance);
            let is_overhead = point.dot(stance.right).abs() <= HALF_WIDTH_M
                && (-OVERHANG..=1.0 + OVERHANG).contains(&share)
                && span.chord.dot(stance.ahead).abs() >= ALONG_COSINE * span.length_m
                && REACH_M.contains(&point.dot(stance.up));
            is_overhead.then(|| (index, point.dot(stance.up)))
        });
        overhead
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(span, _)| span)
    }

    /// The height of a span's line, even where that is past its end or out of reach.
    pub(super) fn height_over(&self, span: usize, stance: &Stance) -> f64 {
        self.spans[span].abreast(stance).1.dot(stance.up)
    }
}
