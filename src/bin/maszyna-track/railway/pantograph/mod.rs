//! Whether a pantograph keeps the wire.

mod gap;
mod profile;
#[cfg(test)]
mod tests;
mod top_speed;
mod wires;

use glam::DVec3;
use rustc_hash::FxHashMap;

use gap::Passing;
pub(crate) use gap::{Gap, Spot};
use maszyna_track::limits::MAX_PANTOGRAPH_RIDE_M;
use maszyna_track::{End, Snapshot, Track, TrackId};
use maszyna_track::{Error, Result};
use profile::Profile;
pub(crate) use top_speed::TopSpeed;
use wires::Wires;

/// Bounds the work on a loop under a wire that only ever rises, where a gap would never settle.
const MOST_VISITS: u32 = 200;

/// One path in one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Way {
    track: TrackId,
    path: usize,
    forward: bool,
}

impl Way {
    fn all_of(track: &Track) -> impl Iterator<Item = Self> + use<> {
        let (track, paths) = (track.id(), track.paths().len());
        (0..paths).flat_map(move |path| {
            [true, false].map(|forward| Self {
                track,
                path,
                forward,
            })
        })
    }

    fn reversed(self) -> Self {
        let forward = !self.forward;
        Self { forward, ..self }
    }

    fn exit(self) -> End {
        End::ALL[2 * self.path + usize::from(self.forward)]
    }
}

#[derive(Debug)]
struct RiddenPath {
    profile: Profile,
    speed_kmh: f64,
    /// How the pantograph leaves it, backwards and forwards.
    leaving: [Passing; 2],
}

/// A pantograph's ride over every railway track of a snapshot, both ways and on through joints
/// and switches.
///
/// The pantograph stands over one axle, which moves more than any vehicle's body. It takes the
/// lowest wire within 0.635 m to either side, rises at [`RISE_M_S`](Self::RISE_M_S) and falls
/// freely. Where there is no wire, it rides under one that is parallel to the design rail.
/// Changing from one span to another opens no gap, nor does a ramp that no train could climb.
#[derive(Debug)]
pub(crate) struct Pantograph {
    snapshot: Snapshot,
    tracks: FxHashMap<TrackId, Vec<RiddenPath>>,
}

impl Pantograph {
    /// How fast the simulator's pantograph rises at the least working pressure.
    pub(crate) const RISE_M_S: f64 = 0.12285;
    /// A wider gap trips the main breaker.
    pub(crate) const TRIP_GAP_M: f64 = 0.01;

    /// Rides each path of each track at `speed_kmh(track, path)`, which must be above zero, under
    /// straight spans of contact wire.
    pub(crate) fn new(
        snapshot: &Snapshot,
        wires: impl IntoIterator<Item = [DVec3; 2]>,
        mut speed_kmh: impl FnMut(&Track, usize) -> f64,
    ) -> Result<Self> {
        let rails = || {
            snapshot
                .tracks()
                .filter(|track| track.desc().kind.is_rail())
        };
        let length_m: f64 = rails()
            .flat_map(Track::paths)
            .map(|path| path.length_m())
            .sum();
        if length_m > MAX_PANTOGRAPH_RIDE_M {
            return Err(Error::Limit(format!(
                "the metres of track for a pantograph to ride is {length_m:.0}, past the limit of {MAX_PANTOGRAPH_RIDE_M}"
            )));
        }
        let mut wires = Wires::new(wires)?;
        let mut ride = Self {
            snapshot: snapshot.clone(),
            tracks: FxHashMap::default(),
        };
        for track in rails() {
            let paths = track.paths().iter().enumerate().map(|(index, path)| {
                let speed_kmh = speed_kmh(track, index);
                if speed_kmh.is_nan() || speed_kmh <= 0.0 {
                    return Err(Error::Invalid(format!(
                        "a pantograph's speed is {speed_kmh} km/h; it must be above 0"
                    )));
                }
                Ok(RiddenPath {
                    profile: Profile::new(path, &mut wires)?,
                    speed_kmh,
                    leaving: Default::default(),
                })
            });
            ride.tracks
                .insert(track.id(), paths.collect::<Result<_>>()?);
        }
        ride.carry_on(rails().flat_map(Way::all_of).collect());
        Ok(ride)
    }

    /// Follows a later snapshot in which only unevenness has changed, at a cost that follows the
    /// change. Returns the tracks whose gaps may differ now.
    pub(crate) fn update(&mut self, snapshot: &Snapshot) -> Result<Vec<TrackId>> {
        let mut changed = Vec::new();
        for pair in snapshot.differences(&self.snapshot) {
            match pair {
                [Some(old), Some(new)] if old.desc().paths == new.desc().paths => {
                    changed.push(new.id())
                }
                _ => {
                    return Err(Error::Invalid(
                        "more than unevenness has changed since the pantograph's ride".into(),
                    ));
                }
            }
        }
        self.snapshot = snapshot.clone();
        let mut ways = Vec::new();
        for id in changed {
            if let (Some(ridden), Ok(track)) = (self.tracks.get_mut(&id), snapshot.track(id)) {
                for (ridden, path) in ridden.iter_mut().zip(track.paths()) {
                    ridden.profile.resample(path);
                }
                ways.extend(Way::all_of(track));
            }
        }
        Ok(self.carry_on(ways))
    }

    /// Whether a wire hangs over any part of a track.
    pub(crate) fn is_wired(&self, track: TrackId) -> bool {
        let paths = self.tracks.get(&track).into_iter().flatten();
        paths.into_iter().any(|path| path.profile.is_wired())
    }

    /// The gaps on a track that are wider than `over_m`, as it is or on even rail. A road or an
    /// unknown track has none.
    pub(crate) fn gaps(&self, track: TrackId, over_m: f64) -> Vec<Gap> {
        let mut gaps = Vec::new();
        for way in self.ways_of(track) {
            self.ride(way, over_m, |gap| gaps.push(gap));
        }
        gaps
    }

    fn ways_of(&self, track: TrackId) -> impl Iterator<Item = Way> {
        let track = self.snapshot.track(track).ok();
        track
            .filter(|track| track.desc().kind.is_rail())
            .into_iter()
            .flat_map(Way::all_of)
    }

    fn ridden(&self, way: Way) -> &RiddenPath {
        &self.tracks[&way.track][way.path]
    }

    fn leaving(&self, way: Way) -> Passing {
        self.ridden(way).leaving[usize::from(way.forward)]
    }

    /// The ways that a train can take after this one: two where it meets a switch's toe.
    fn after(&self, way: Way) -> impl Iterator<Item = Way> {
        let link = |track, end| Some(self.snapshot.track(track).ok()?.link(end)?.to);
        link(way.track, way.exit())
            .into_iter()
            .flat_map(move |entry| {
                let back = link(entry.track, entry.end);
                let starts_there =
                    move |next: &Way| link(next.track, next.reversed().exit()) == back;
                self.ways_of(entry.track).filter(starts_there)
            })
    }

    fn before(&self, way: Way) -> impl Iterator<Item = Way> {
        self.after(way.reversed()).map(Way::reversed)
    }

    /// Rides these ways, and those after them for as long as the gap they get differs.
    fn carry_on(&mut self, mut ways: Vec<Way>) -> Vec<TrackId> {
        let mut visits: FxHashMap<Way, u32> = FxHashMap::default();
        while let Some(way) = ways.pop() {
            let visit = visits.entry(way).or_default();
            *visit += 1;
            let leaving = self.ride(way, f64::INFINITY, drop);
            if leaving != self.leaving(way) && *visit <= MOST_VISITS {
                ways.extend(self.after(way));
                if let Some(paths) = self.tracks.get_mut(&way.track) {
                    paths[way.path].leaving[usize::from(way.forward)] = leaving;
                }
            }
        }
        let mut tracks: Vec<TrackId> = visits.keys().map(|way| way.track).collect();
        tracks.sort_unstable();
        tracks.dedup();
        tracks
    }
}
