//! A line: a stretch of track with its distances and speeds.

use glam::DVec3;
use maszyna_track::scenery::TrackEntry;
use maszyna_track::{BuckleShape, Track, TrackPath};

use super::speeds::{Speed, Speeds};
use super::way::{Stretch, Way};
use super::world::World;

/// The part of a line that lies on one path.
pub(crate) struct Leg<'a> {
    pub(crate) way: Way,
    pub(crate) track: &'a Track,
    pub(crate) entry: &'a TrackEntry,
    /// Where it starts along the line.
    pub(crate) start_m: f64,
    pub(crate) length_m: f64,
    /// How much of the way lies before the line's start.
    pub(crate) skipped_m: f64,
    pub(crate) speed: Speed,
}

impl<'a> Leg<'a> {
    pub(crate) fn path(&self) -> &'a TrackPath {
        &self.track.paths()[self.way.path]
    }

    /// 1 if the line runs the way of the path, else -1.
    pub(crate) fn sign(&self) -> f64 {
        if self.way.forward { 1.0 } else { -1.0 }
    }

    /// Turns a distance along the line into one along the path.
    pub(crate) fn on_path_m(&self, line_m: f64) -> f64 {
        let along_m = line_m - self.start_m + self.skipped_m;
        match self.way.forward {
            true => along_m,
            false => self.path().length_m() - along_m,
        }
    }

    /// The path's buckle with the distance of its centre along the line, if the leg reaches it.
    pub(crate) fn buckle(&self) -> Option<(BuckleShape, f64)> {
        let buckle = self.path().buckle()?;
        let along_m = self.sign() * (buckle.centre_m - self.on_path_m(self.start_m));
        let reach_m = 1.5 * buckle.lobe_m;
        (-reach_m..self.length_m + reach_m)
            .contains(&along_m)
            .then_some((buckle, self.start_m + along_m))
    }

    /// The design position at a distance along the line.
    pub(crate) fn point(&self, line_m: f64) -> DVec3 {
        self.path().point(self.on_path_m(line_m))
    }
}

/// It has at least one leg.
pub(crate) struct Line<'a> {
    pub(crate) legs: Vec<Leg<'a>>,
    pub(crate) length_m: f64,
}

impl<'a> Line<'a> {
    pub(crate) fn new(world: &'a World, speeds: &Speeds, stretch: &Stretch) -> Self {
        let mut end_m = 0.0;
        let parts = stretch.parts(&world.snapshot);
        let legs = parts.map(|(way, skipped_m, length_m)| {
            let start_m = end_m;
            end_m += length_m;
            Leg {
                way,
                track: way.track_in(&world.snapshot),
                entry: world.entry(way.track),
                start_m,
                length_m,
                skipped_m,
                speed: speeds.on(world, way),
            }
        });
        Self {
            legs: legs.collect(),
            length_m: end_m,
        }
    }

    /// Lines that hold every path once, the longest first.
    pub(crate) fn all(world: &'a World, speeds: &Speeds) -> Vec<Self> {
        let stretches = Stretch::all(&world.snapshot).into_iter();
        let mut lines: Vec<Self> = stretches
            .map(|stretch| Self::new(world, speeds, &stretch))
            .collect();
        // Whole centimetres keep lines of one length in reading order.
        lines.sort_by_key(|line| std::cmp::Reverse((line.length_m * 100.0).round() as u64));
        lines
    }

    /// Its first leg and its last.
    pub(crate) fn ends(&self) -> [&Leg<'a>; 2] {
        [&self.legs[0], &self.legs[self.legs.len() - 1]]
    }

    /// The index of the leg that holds a distance along it.
    pub(crate) fn leg_at(&self, line_m: f64) -> usize {
        let later = self.legs.partition_point(|leg| leg.start_m <= line_m);
        later.saturating_sub(1)
    }

    /// Its lowest speed and its highest.
    pub(crate) fn speeds_kmh(&self) -> [f64; 2] {
        let speeds_kmh = || self.legs.iter().map(|leg| leg.speed.kmh);
        [
            speeds_kmh().fold(f64::INFINITY, f64::min),
            speeds_kmh().fold(0.0, f64::max),
        ]
    }

    pub(crate) fn has_guessed_speed(&self) -> bool {
        self.legs.iter().any(|leg| leg.speed.is_guess())
    }
}
