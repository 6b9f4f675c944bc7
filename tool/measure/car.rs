//! The recording car. It reads what unevenness does to each rail, so that the design's curves,
//! gradients and cant leave no trace.

use std::collections::VecDeque;
use std::ops::Range;

use glam::DVec3;
use maszyna_track::{Snapshot, TrackId};
use rayon::prelude::*;

use super::comfort::Shaking;
use super::measured::{Measured, shares};
use super::sample::{STEP_M, Sample, sample_count, samples_of};
use crate::railway::line::Line;
use crate::railway::way::Way;
use crate::railway::world::World;
use crate::support::failure::Outcome;

/// Half of the 10 m chord, in steps.
const HALF_CHORD: usize = 10;
/// Half of the 5 m base of twist, in steps.
const HALF_BASE: usize = 5;
const HALF_CHORD_M: f64 = HALF_CHORD as f64 * STEP_M;
/// Bounds the look past a line's end, where a ring of tracks may have no length.
const MOST_LEAD_WAYS: usize = 64;

/// A measured line.
pub(crate) struct Run<'a> {
    pub(crate) line: Line<'a>,
    pub(crate) measured: Measured,
    /// The same for each of its legs.
    pub(crate) legs: Vec<Measured>,
}

pub(crate) struct Excess {
    pub(crate) leg: usize,
    /// Along the line.
    pub(crate) at_m: f64,
    /// The figure there over its limit.
    pub(crate) share: f64,
}

/// How far the left and the right rail are moved.
#[derive(Clone, Copy, Default)]
struct Rails {
    up_mm: [f32; 2],
    right_mm: [f32; 2],
}

impl Rails {
    fn gauge_mm(self) -> f32 {
        self.right_mm[1] - self.right_mm[0]
    }

    fn cross_level_mm(self) -> f32 {
        self.up_mm[0] - self.up_mm[1]
    }
}

pub(crate) struct Car<'a> {
    snapshot: &'a Snapshot,
    counts_dips: bool,
}

impl<'a> Car<'a> {
    pub(crate) fn new(world: &'a World, counts_dips: bool) -> Outcome<Self> {
        world.check_length()?;
        Ok(Self {
            snapshot: &world.snapshot,
            counts_dips,
        })
    }

    pub(crate) fn measure(&self, lines: Vec<Line<'a>>) -> Vec<Run<'a>> {
        let run = |line: Line<'a>| {
            let samples = self.samples(&line);
            let shaking = self.shaking(&line);
            let of_leg = |index: usize| {
                let leg = &line.legs[index];
                let comfort_m_s2 = shaking.rms_m_s2(leg.start_m, leg.start_m + leg.length_m);
                Measured::of(
                    &samples[samples_of(&line, index)],
                    |_| leg.speed.kmh,
                    comfort_m_s2,
                )
            };
            let kmh = |sample: &Sample| line.legs[sample.leg as usize].speed.kmh;
            Run {
                measured: Measured::of(&samples, kmh, shaking.rms_m_s2(0.0, line.length_m)),
                legs: (0..line.legs.len()).map(of_leg).collect(),
                line,
            }
        };
        lines.into_par_iter().map(run).collect()
    }

    /// The worst place on each of a line's legs that is rougher than grading allows. Only those
    /// legs are measured whose chords reach a track that `is_new`.
    pub(crate) fn excesses(
        &self,
        line: &Line<'a>,
        is_new: impl Fn(TrackId) -> bool + Sync,
    ) -> Vec<Excess> {
        let ways = self.ways_under(line);
        let worst = (0..line.legs.len()).into_par_iter().filter_map(|leg| {
            let range = samples_of(line, leg);
            let [first, last] = [(range.start, -1.0), (range.end, 1.0)]
                .map(|(at, side)| way_at(&ways, at as f64 * STEP_M + side * HALF_CHORD_M));
            ways[first..=last].iter().find(|way| is_new(way.1.track))?;
            let share = shares(line.legs[leg].speed.kmh);
            let samples = self.some_samples(line, &ways, range.clone());
            let (share, at) = samples
                .iter()
                .map(share)
                .zip(range)
                .max_by(|a, b| a.0.total_cmp(&b.0))?;
            (share > 1.0).then_some(Excess {
                leg,
                at_m: at as f64 * STEP_M,
                share: share.into(),
            })
        });
        worst.collect()
    }

    fn shaking(&self, line: &Line<'a>) -> Shaking {
        let ways = self.ways_under(line);
        Shaking::along(line, |line_m| {
            let (start_m, way) = ways[way_at(&ways, line_m)];
            way.pose_with_bend(self.snapshot, line_m - start_m)
        })
    }

    /// Sample `i` lies `i` steps along the line. Near its ends, the chord reaches onto the
    /// tracks beyond.
    pub(crate) fn samples(&self, line: &Line<'a>) -> Vec<Sample> {
        self.some_samples(line, &self.ways_under(line), 0..sample_count(line))
    }

    fn some_samples(
        &self,
        line: &Line<'a>,
        ways: &[(f64, Way)],
        range: Range<usize>,
    ) -> Vec<Sample> {
        let mut samples = Vec::with_capacity(range.len());
        let mut chord = VecDeque::with_capacity(2 * HALF_CHORD + 1);
        let start_m = range.start as f64 * STEP_M;
        let (mut way, mut leg) = (way_at(ways, start_m - HALF_CHORD_M), line.leg_at(start_m));
        for step in range.start..range.end + 2 * HALF_CHORD {
            let front_m = step as f64 * STEP_M - HALF_CHORD_M;
            while ways.get(way + 1).is_some_and(|next| next.0 <= front_m) {
                way += 1;
            }
            chord.push_back(self.rails(ways[way].1, front_m - ways[way].0));
            if chord.len() > 2 * HALF_CHORD {
                let middle_m = front_m - HALF_CHORD_M;
                while line
                    .legs
                    .get(leg + 1)
                    .is_some_and(|next| next.start_m <= middle_m)
                {
                    leg += 1;
                }
                samples.push(read(&chord, leg));
                chord.pop_front();
            }
        }
        samples
    }

    /// The line's ways and those that a chord reaches beyond it, each with its start.
    fn ways_under(&self, line: &Line<'a>) -> Vec<(f64, Way)> {
        let legs = line.legs.iter();
        let mut ways: VecDeque<_> = legs
            .map(|leg| (leg.start_m - leg.skipped_m, leg.way))
            .collect();
        for _ in 0..MOST_LEAD_WAYS {
            let ((first_m, first), (last_m, last)) = (ways[0], ways[ways.len() - 1]);
            let end_m = last_m + last.length_m(self.snapshot);
            let before = first.reversed().straight_on(self.snapshot);
            let before = before.filter(|_| first_m > -HALF_CHORD_M);
            let after = last.straight_on(self.snapshot);
            let after = after.filter(|_| end_m < line.length_m + HALF_CHORD_M);
            if before.is_none() && after.is_none() {
                break;
            }
            if let Some(way) = before {
                ways.push_front((first_m - way.length_m(self.snapshot), way.reversed()));
            }
            ways.extend(after.map(|way| (end_m, way)));
        }
        ways.into()
    }

    fn rails(&self, way: Way, along_m: f64) -> Rails {
        let path = way.geometry(self.snapshot);
        if !path.is_uneven() {
            return Rails::default();
        }
        let s_m = way.on_path_m(self.snapshot, along_m);
        let sign = if way.forward { 1.0 } else { -1.0 };
        let right = path.direction(s_m).cross(DVec3::Y).normalize_or_zero() * sign;
        let half_gauge_m = f64::from(way.track_in(self.snapshot).desc().width_m.abs()) / 2.0 * sign;
        let moved = [-half_gauge_m, half_gauge_m].map(|x_m| path.displacement_beside(s_m, x_m));
        let filled_m = if self.counts_dips {
            0.0
        } else {
            path.dip_at_m(s_m)
        };
        Rails {
            up_mm: moved.map(|moved| (1000.0 * (moved.y + filled_m)) as f32),
            right_mm: moved.map(|moved| (1000.0 * moved.dot(right)) as f32),
        }
    }
}

/// The index of the way that holds a distance along its line.
fn way_at(ways: &[(f64, Way)], line_m: f64) -> usize {
    ways.partition_point(|way| way.0 <= line_m)
        .saturating_sub(1)
}

/// The sample at the middle of a chord.
fn read(chord: &VecDeque<Rails>, leg: usize) -> Sample {
    let [back, middle, front] = [0, 1, 2].map(|half| chord[half * HALF_CHORD]);
    let offset = |of: fn(Rails) -> [f32; 2]| {
        [0, 1].map(|rail| of(middle)[rail] - of(back)[rail].midpoint(of(front)[rail]))
    };
    Sample {
        leg: leg as u32,
        vertical_mm: offset(|rails| rails.up_mm),
        horizontal_mm: offset(|rails| rails.right_mm),
        twist_mm: chord[HALF_CHORD + HALF_BASE].cross_level_mm()
            - chord[HALF_CHORD - HALF_BASE].cross_level_mm(),
        gauge_mm: middle.gauge_mm(),
        gauge_gradient_mm: chord[HALF_CHORD + 1].gauge_mm() - chord[HALF_CHORD - 1].gauge_mm(),
        cross_level_mm: middle.cross_level_mm(),
    }
}
