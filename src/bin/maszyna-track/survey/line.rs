//! Tracks joined into lines.

use std::ops::Range;

use glam::DVec3;
use maszyna_track::{End, Track, TrackPath};
use rustc_hash::FxHashSet;

use super::STEP_M;
use super::speeds::{Speed, Speeds};
use crate::railway::world::World;

/// One path of a plain track or a switch, in one direction.
#[derive(Clone, Copy)]
pub(crate) struct Way<'a> {
    pub(crate) track: &'a Track,
    /// The index of its entry among the scenery's tracks.
    pub(crate) index: usize,
    pub(crate) path: usize,
    /// Whether it runs from the path's start to its end.
    pub(crate) forward: bool,
}

impl<'a> Way<'a> {
    /// Every path of the plain tracks and switches, forwards and in reading order.
    pub(super) fn all(world: &'a World) -> impl Iterator<Item = Self> {
        let tracks = world.snapshot.tracks();
        tracks.flat_map(|track| Self::across(world, track))
    }

    /// The paths of a plain track or a switch, forwards. Other kinds have none.
    pub(super) fn across(world: &World, track: &'a Track) -> impl Iterator<Item = Self> + use<'a> {
        let kind = track.desc().kind;
        let paths = kind.uneven_layout().map_or(0, |_| kind.entered_paths());
        let index = world.index(track.id());
        (0..paths).map(move |path| Self {
            track,
            index,
            path,
            forward: true,
        })
    }

    pub(crate) fn geometry(self) -> &'a TrackPath {
        &self.track.paths()[self.path]
    }

    pub(super) fn length_m(self) -> f64 {
        self.geometry().length_m()
    }

    pub(super) fn reversed(self) -> Self {
        let forward = !self.forward;
        Self { forward, ..self }
    }

    /// Turns a distance along the way into one along its path, and back.
    pub(super) fn on_path_m(self, along_m: f64) -> f64 {
        match self.forward {
            true => along_m,
            false => self.length_m() - along_m,
        }
    }

    /// The entered point at which it begins.
    pub(super) fn entrance(self) -> End {
        End::ALL[2 * self.path + usize::from(!self.forward)]
    }

    /// The ways that a train can take next: two where it meets a switch's toe.
    pub(super) fn onward(self, world: &'a World) -> impl Iterator<Item = Self> {
        let link = self.track.link(self.entrance().opposite());
        let next = link.and_then(|link| Some((world.snapshot.track(link.to.track).ok()?, link)));
        next.into_iter().flat_map(move |(track, link)| {
            Self::across(world, track)
                .flat_map(|way| [way, way.reversed()])
                .filter(move |way| track.link(way.entrance()) == track.link(link.to.end))
        })
    }

    /// The next way along the line: at a toe, the one that turns less.
    pub(super) fn straight_on(self, world: &'a World) -> Option<Self> {
        let ways = self.onward(world);
        ways.min_by(|a, b| a.turn().total_cmp(&b.turn()))
    }

    fn turn(self) -> f64 {
        let path = self.geometry();
        path.direction(0.0)
            .distance(path.direction(path.length_m()))
    }
}

/// The part of a line that lies on one path.
pub(crate) struct Leg<'a> {
    pub(crate) way: Way<'a>,
    /// Where it starts along the line.
    pub(crate) start_m: f64,
    pub(crate) length_m: f64,
    /// How much of the way lies before the line's start.
    pub(super) skipped_m: f64,
    pub(crate) speed: Speed,
}

/// Paths that a train can run through without turning back. It has at least one leg.
pub(crate) struct Line<'a> {
    pub(crate) legs: Vec<Leg<'a>>,
    pub(crate) length_m: f64,
}

impl<'a> Line<'a> {
    /// A line over these ways, less so many metres of the first and of the last.
    pub(super) fn new(ways: &[Way<'a>], cut_m: [f64; 2], speeds: &Speeds) -> Self {
        let mut end_m = 0.0;
        let legs = ways.iter().enumerate().map(|(place, &way)| {
            let skipped_m = if place == 0 { cut_m[0] } else { 0.0 };
            let left_m = if place + 1 == ways.len() {
                cut_m[1]
            } else {
                0.0
            };
            let (start_m, length_m) = (end_m, (way.length_m() - skipped_m - left_m).max(0.0));
            end_m += length_m;
            Leg {
                way,
                start_m,
                length_m,
                skipped_m,
                speed: speeds.of(way.index, way.path),
            }
        });
        Self {
            legs: legs.collect(),
            length_m: end_m,
        }
    }

    /// Lines that hold every path once, the longest first. A line runs straight on through a
    /// switch, and another one starts with the diverging path.
    pub(super) fn all(world: &'a World, speeds: &Speeds) -> Vec<Self> {
        let mut taken = FxHashSet::default();
        let mut lines = Vec::new();
        for seed in Way::all(world) {
            if !taken.insert((seed.index, seed.path)) {
                continue;
            }
            let mut follow = |from: Way<'a>| {
                let next = |way: &Way<'a>| {
                    let next = way.straight_on(world)?;
                    let back = next.reversed().straight_on(world)?;
                    let is_mutual = (back.index, back.path) == (way.index, way.path);
                    (is_mutual && taken.insert((next.index, next.path))).then_some(next)
                };
                std::iter::successors(Some(from), next).collect::<Vec<_>>()
            };
            let (ahead, behind) = (follow(seed), follow(seed.reversed()));
            let behind = behind[1..].iter().rev().map(|way| way.reversed());
            let ways: Vec<Way> = behind.chain(ahead).collect();
            lines.push(Self::new(&ways, [0.0; 2], speeds));
        }
        // Whole centimetres keep lines of one length in reading order.
        lines.sort_by_key(|line| std::cmp::Reverse((line.length_m * 100.0).round() as u64));
        lines
    }

    /// Its first leg and its last.
    pub(crate) fn ends(&self) -> [&Leg<'a>; 2] {
        [&self.legs[0], &self.legs[self.legs.len() - 1]]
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
        self.legs.iter().any(|leg| leg.speed.is_guess)
    }

    pub(super) fn sample_count(&self) -> usize {
        (self.length_m / STEP_M + 1e-6) as usize + 1
    }

    /// The indices of the samples on a leg, with those at its ends. A leg between two samples
    /// has the one before it.
    pub(crate) fn samples_of(&self, leg: usize) -> Range<usize> {
        let Leg {
            start_m, length_m, ..
        } = self.legs[leg];
        let last = (((start_m + length_m) / STEP_M + 1e-6) as usize).min(self.sample_count() - 1);
        ((start_m / STEP_M - 1e-6).ceil() as usize).min(last)..last + 1
    }
}

impl Leg<'_> {
    /// The design position at a distance along the line.
    pub(crate) fn point(&self, line_m: f64) -> DVec3 {
        let along_m = line_m - self.start_m + self.skipped_m;
        self.way.geometry().point(self.way.on_path_m(along_m))
    }
}
