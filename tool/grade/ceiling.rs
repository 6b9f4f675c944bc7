//! The pantograph's ceiling: one product of speed and vertical value for the whole scenery.
//!
//! It rests on the script's trial run: each track alone, one way, under a parallel wire.

use std::f64::consts::PI;

use glam::{DVec2, Vec3Swizzles};

use super::layout::Shape;
use crate::railway::pantograph::{Collector, RISE_M_S, Step};

/// Trains run this much over the speed limit.
pub(super) const OVERSPEED: f64 = 1.1;
/// The gap that grading allows.
pub(crate) const AIM_M: f64 = 0.006;
/// No vertical value is higher.
pub(super) const MOST_UP_MM: f64 = 60.0;

const FRAMES_A_SECOND: f64 = 60.0;
/// At a crawl the pantograph follows any rail, and the frames would be countless.
const CRAWL_FRAME_M: f64 = 0.019;
const DIP_DEPTH_M: f64 = 0.0004;
const DIP_LENGTH_M: f64 = 6.0;

/// The height of the waves at a point of the map, for a vertical value of 1 mm.
pub(super) type Heights<'a> = &'a (dyn Fn(DVec2) -> f64 + Sync);

/// The rail's height in each frame of a run over one plain track, for a vertical value of 1 mm.
pub(super) struct TrialRun {
    heights_m: Vec<f64>,
}

impl TrialRun {
    pub(super) fn new(shape: &Shape, speed_kmh: f64, waves: Heights) -> Self {
        let frame_m = OVERSPEED * speed_kmh / (3.6 * FRAMES_A_SECOND);
        let spacing_m = f64::from(shape.source.desc.joint_spacing_m);
        let mut heights_m = Vec::new();
        if frame_m <= CRAWL_FRAME_M {
            return Self { heights_m };
        }
        let mut travelled_m = 0.0;
        for [start, end] in shape.polylines[0].chords() {
            let chord_m = start.distance(end);
            let frames = ((chord_m / frame_m) as usize).max(1);
            let step = (end - start).xz() / frames as f64;
            heights_m.extend((0..frames).map(|frame| {
                let at_m = travelled_m + chord_m * frame as f64 / frames as f64;
                waves(start.xz() + step * frame as f64) - dip_m(at_m, spacing_m)
            }));
            travelled_m += chord_m;
        }
        Self { heights_m }
    }

    pub(super) fn gap_m(&self, up_mm: f64) -> f64 {
        self.widest(up_mm).gap_m
    }

    /// The largest vertical value that keeps the gap within the aim.
    pub(super) fn most_up_mm(&self) -> f64 {
        // The worst stretch names the value at which it just passes; few stretches take turns.
        let mut up_mm = MOST_UP_MM;
        loop {
            let Collector { gap_m, open_s, .. } = self.widest(up_mm);
            if gap_m <= AIM_M + 1e-12 {
                return up_mm;
            }
            up_mm *= (AIM_M + RISE_M_S * open_s) / (gap_m + RISE_M_S * open_s);
        }
    }

    fn widest(&self, up_mm: f64) -> Collector {
        let frames = self.heights_m.windows(2).map(|two| Step {
            length_m: 0.0,
            time_s: 1.0 / FRAMES_A_SECOND,
            wire_m: Some(0.0),
            sink_m: up_mm * (two[0] - two[1]),
        });
        Collector::ON_WIRE.at_widest(frames, 0)
    }
}

fn dip_m(travelled_m: f64, spacing_m: f64) -> f64 {
    let joint = (travelled_m / spacing_m + 0.5) as u32;
    let from_joint_m = (travelled_m - f64::from(joint) * spacing_m).abs();
    if spacing_m > DIP_LENGTH_M && from_joint_m < DIP_LENGTH_M / 2.0 {
        DIP_DEPTH_M * libm::cos(PI * from_joint_m / DIP_LENGTH_M).powi(2)
    } else {
        0.0
    }
}

/// What a plain track asks of the ceiling.
pub(super) struct Demand {
    pub(super) speed_kmh: f64,
    pub(super) state: f64,
    pub(super) wanted_up_mm: f64,
    pub(super) most_up_mm: f64,
    pub(super) has_ceiling: bool,
}

impl Demand {
    /// The vertical value that a product leaves the track. One in a better state gets less.
    pub(super) fn cap_mm(&self, product: f64) -> f64 {
        let product = if self.has_ceiling {
            product
        } else {
            f64::INFINITY
        };
        product / self.speed_kmh * (0.7 + 0.3 * ((self.state - 0.5) / 0.7).clamp(0.0, 1.0))
    }
}

pub(crate) struct Ceiling {
    /// Millimetres times km/h.
    pub(crate) product: f64,
    pub(crate) basis: CeilingBasis,
}

#[derive(Clone, Copy)]
pub(crate) enum CeilingBasis {
    Given,
    /// The scenery's graded values were chosen under it.
    Kept,
    /// This shape would be the first to fail under a higher one.
    SetBy(usize),
    Highest,
}

impl Ceiling {
    /// Bisects as coarsely as the script, to arrive at the same product.
    pub(super) fn find(demands: &[Option<Demand>]) -> Self {
        let failing = demands.iter().enumerate().filter_map(|(shape, demand)| {
            let demand = demand
                .as_ref()
                .filter(|demand| demand.wanted_up_mm > demand.most_up_mm)?;
            Some((demand.most_up_mm / demand.cap_mm(1.0), shape))
        });
        let tightest = failing.min_by(|a, b| a.0.total_cmp(&b.0));
        let (mut low, mut high) = (100, 4000);
        while high - low > 25 {
            let middle = u32::midpoint(low, high);
            if tightest.is_none_or(|(most, _)| f64::from(middle) <= most) {
                low = middle;
            } else {
                high = middle;
            }
        }
        Self {
            product: low.into(),
            basis: tightest
                .filter(|&(most, _)| most < f64::from(high))
                .map_or(CeilingBasis::Highest, |(_, shape)| {
                    CeilingBasis::SetBy(shape)
                }),
        }
    }
}
