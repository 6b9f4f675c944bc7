//! The ways that a ride takes, and how they go on through the switches.

use std::collections::VecDeque;

use maszyna_track::Pose;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::railway::line::{self, Line};
use crate::railway::speeds::Speeds;
use crate::railway::way::{Stretch, Way};
use crate::railway::world::World;
use crate::server::reply::malformed;
use crate::support::failure::Outcome;

/// Bounds one look ahead or back, since a ring of tracks may have no length.
const MOST_ADDED_WAYS: usize = 2000;

/// The path to which each switch is set, by its index. Any other is set to its first.
pub(super) type Switches = FxHashMap<usize, usize>;

pub(super) fn is_set(world: &World, switches: &Switches, way: Way) -> bool {
    way.path == *switches.get(&world.index(way.track)).unwrap_or(&0)
}

/// One way of a course, as the page knows it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Leg {
    pub(super) track: usize,
    pub(super) path: usize,
    pub(super) forward: bool,
    /// Where it starts and ends along the ride.
    pub(super) start_m: f64,
    pub(super) end_m: f64,
}

/// Ways that follow one another. Distances count from where the ride began.
pub(super) struct Course<'a> {
    world: &'a World<'a>,
    /// At least one.
    ways: VecDeque<Way>,
    pub(super) start_m: f64,
    pub(super) end_m: f64,
}

impl<'a> Course<'a> {
    pub(super) fn new(world: &'a World<'a>, ways: Vec<Way>, start_m: f64) -> Self {
        let length_m: f64 = ways.iter().map(|way| way.length_m(&world.snapshot)).sum();
        Self {
            world,
            ways: ways.into(),
            start_m,
            end_m: start_m + length_m,
        }
    }

    pub(super) fn of_legs(world: &'a World<'a>, legs: &[Leg]) -> Outcome<Self> {
        let mut ways: Vec<Way> = Vec::new();
        for leg in legs {
            let (track, path, forward) = (leg.track, leg.path, leg.forward);
            let way = ways_of(world, track)
                .nth(path)
                .ok_or_else(|| malformed(format!("track {track} has no path {path} to ride on")))?;
            let way = Way { forward, ..way };
            if let Some(last) = ways.last()
                && !last.onward(&world.snapshot).any(|next| next == way)
            {
                return Err(malformed(format!(
                    "path {path} of track {track} does not follow the leg before it"
                )));
            }
            ways.push(way);
        }
        match legs.first() {
            Some(first) => Ok(Self::new(world, ways, first.start_m)),
            None => Err(malformed("a ride needs a leg to start on")),
        }
    }

    /// Goes on at both ends as the switches are set, until it holds both distances or the track
    /// ends. A switch that it runs through stays set for it.
    pub(super) fn reach(&mut self, [from_m, to_m]: [f64; 2], switches: &Switches) {
        let (world, snapshot) = (self.world, &self.world.snapshot);
        let setting = |way: &Way| (world.index(way.track), way.path);
        let mut switches = switches.clone();
        switches.extend(self.ways.iter().map(setting));
        let mut after = |way: Way| {
            let is_against = |way: &Way| !is_set(world, &switches, *way);
            let next = way.onward(snapshot).min_by_key(is_against)?;
            switches.extend([setting(&next)]);
            Some(next)
        };
        for _ in 0..MOST_ADDED_WAYS {
            let first = (self.start_m > from_m).then_some(self.ways[0]);
            let Some(way) = first.and_then(|first| after(first.reversed())) else {
                break;
            };
            self.start_m -= way.length_m(snapshot);
            self.ways.push_front(way.reversed());
        }
        for _ in 0..MOST_ADDED_WAYS {
            let last = self.ways.back().filter(|_| self.end_m < to_m);
            let Some(way) = last.and_then(|&last| after(last)) else {
                break;
            };
            self.end_m += way.length_m(snapshot);
            self.ways.push_back(way);
        }
    }

    /// Its legs, with distances that count from `zero_m`.
    pub(super) fn legs(&self, zero_m: f64) -> Vec<Leg> {
        let mut end_m = self.start_m - zero_m;
        let leg = |way: &Way| {
            let start_m = end_m;
            end_m += way.length_m(&self.world.snapshot);
            Leg {
                track: self.world.index(way.track),
                path: way.path,
                forward: way.forward,
                start_m,
                end_m,
            }
        };
        self.ways.iter().map(leg).collect()
    }

    pub(super) fn rails(&self, speeds: &Speeds) -> Rails<'a> {
        let stretch = Stretch {
            ways: self.ways.clone().into(),
            cut_m: [0.0; 2],
        };
        Rails {
            line: Line::new(self.world, speeds, &stretch),
            start_m: self.start_m,
        }
    }
}

/// A course, ready to say what lies at a distance. Beyond its ends it goes straight on.
pub(super) struct Rails<'a> {
    line: Line<'a>,
    start_m: f64,
}

impl<'a> Rails<'a> {
    /// The leg at a distance along the ride, and the distance along its path.
    pub(super) fn under(&self, at_m: f64) -> (&line::Leg<'a>, f64) {
        let line_m = at_m - self.start_m;
        let leg = &self.line.legs[self.line.leg_at(line_m)];
        (leg, leg.on_path_m(line_m))
    }

    /// The legs between two distances along the ride, and those distances along their line.
    pub(super) fn between(&self, at_m: [f64; 2]) -> (&[line::Leg<'a>], [f64; 2]) {
        let line_m = at_m.map(|m| m - self.start_m);
        let [first, last] = line_m.map(|m| self.line.leg_at(m));
        (&self.line.legs[first.min(last)..=last], line_m)
    }

    /// The axle there, facing the way of the ride.
    pub(super) fn pose(&self, at_m: f64) -> Pose {
        let (leg, s_m) = self.under(at_m);
        let pose = leg.path().pose_with_bend(s_m);
        if leg.way.forward {
            pose
        } else {
            pose.reversed()
        }
    }
}

/// The ways across the scenery's entry with this index; none if there is no such railway track.
pub(super) fn ways_of(world: &World, index: usize) -> impl Iterator<Item = Way> + use<> {
    let track = (index < world.ids.len()).then(|| world.track(index));
    track.flatten().map(Way::across).into_iter().flatten()
}
