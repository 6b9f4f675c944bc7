//! The ways that a train can take, and how they follow one another.

use glam::{DVec2, DVec3, Vec3Swizzles};
use maszyna_track::{End, Pose, Snapshot, Track, TrackId, TrackKind, TrackPath};
use rustc_hash::FxHashSet;

/// Steeper track is the ramp of a buffer stop: authors tilt the last metre to halt vehicles.
pub(crate) const RAMP_SLOPE: f64 = 0.12;

/// Plain tracks and switches: the kinds that trains run over, and that take `uneven`.
pub(crate) fn is_railway(kind: TrackKind) -> bool {
    matches!(kind, TrackKind::Plain | TrackKind::Switch)
}

/// One path of a plain track or a switch, in one direction. It stays valid while the track is
/// edited, so its methods take the snapshot to look in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Way {
    pub(crate) track: TrackId,
    pub(crate) path: usize,
    /// Whether it runs from the path's start to its end.
    pub(crate) forward: bool,
}

impl Way {
    /// Every path, forwards and in reading order.
    pub(crate) fn all(snapshot: &Snapshot) -> impl Iterator<Item = Self> {
        snapshot.tracks().flat_map(Self::across)
    }

    /// The paths of a plain track or a switch, forwards. Other kinds have none.
    pub(crate) fn across(track: &Track) -> impl Iterator<Item = Self> + use<> {
        let (kind, track) = (track.desc().kind, track.id());
        let paths = (0..kind.entered_paths()).filter(move |_| is_railway(kind));
        paths.map(move |path| Self {
            track,
            path,
            forward: true,
        })
    }

    /// The one of some ways that comes nearest to a point of the map: how near, the way, and where
    /// along its path.
    pub(crate) fn nearest(
        snapshot: &Snapshot,
        ways: impl Iterator<Item = Self>,
        point: DVec2,
    ) -> Option<(f64, Self, f64)> {
        let places = ways.map(|way| {
            let path = way.geometry(snapshot);
            // The point has no height, so it takes that of the track near it.
            let closer = |s_m| path.nearest_s_m(DVec3::new(point.x, path.point(s_m).y, point.y));
            let s_m = closer(closer(0.0));
            (path.point(s_m).xz().distance(point), way, s_m)
        });
        places.min_by(|a, b| a.0.total_cmp(&b.0))
    }

    pub(crate) fn and_back(self) -> [Self; 2] {
        [self, self.reversed()]
    }

    pub(crate) fn reversed(self) -> Self {
        let forward = !self.forward;
        Self { forward, ..self }
    }

    pub(crate) fn track_in(self, snapshot: &Snapshot) -> &Track {
        let track = snapshot.track(self.track);
        track.expect("the program removes no track from a network")
    }

    pub(crate) fn geometry(self, snapshot: &Snapshot) -> &TrackPath {
        &self.track_in(snapshot).paths()[self.path]
    }

    pub(crate) fn length_m(self, snapshot: &Snapshot) -> f64 {
        self.geometry(snapshot).length_m()
    }

    /// Turns a distance along the way into one along its path, and back.
    pub(crate) fn on_path_m(self, snapshot: &Snapshot, along_m: f64) -> f64 {
        match self.forward {
            true => along_m,
            false => self.length_m(snapshot) - along_m,
        }
    }

    /// The axle at a distance along the way, facing as it runs.
    pub(crate) fn pose_with_bend(self, snapshot: &Snapshot, along_m: f64) -> Pose {
        let pose = self
            .geometry(snapshot)
            .pose_with_bend(self.on_path_m(snapshot, along_m));
        if self.forward { pose } else { pose.reversed() }
    }

    /// The entered point at which it begins.
    fn entrance(self) -> End {
        End::ALL[2 * self.path + usize::from(!self.forward)]
    }

    /// The ways that a train can take next: two where it meets a switch's toe.
    pub(crate) fn onward(self, snapshot: &Snapshot) -> impl Iterator<Item = Self> {
        let link = self.track_in(snapshot).link(self.entrance().opposite());
        let next = link.and_then(|link| Some((snapshot.track(link.to.track).ok()?, link)));
        next.into_iter().flat_map(move |(track, link)| {
            Self::across(track)
                .flat_map(Self::and_back)
                .filter(move |way| track.link(way.entrance()) == track.link(link.to.end))
        })
    }

    /// The other ways that start where this one does: those of its neighbour, and at a toe its
    /// switch's other path.
    pub(crate) fn meeting(self, snapshot: &Snapshot) -> impl Iterator<Item = Self> {
        let behind = move || self.reversed().onward(snapshot);
        let beside = (behind().take(1)).flat_map(|behind| behind.reversed().onward(snapshot));
        behind().chain(beside.filter(move |&way| way != self))
    }

    /// The next way along the line: at a toe, the one that does not diverge.
    pub(crate) fn straight_on(self, snapshot: &Snapshot) -> Option<Self> {
        let ways = self.onward(snapshot);
        ways.min_by_key(|way| way.diverges(snapshot))
    }

    /// Whether it is the path of a switch that turns more; on a tie, the second.
    pub(crate) fn diverges(self, snapshot: &Snapshot) -> bool {
        let turn = |path: &TrackPath| {
            path.direction(0.0)
                .distance(path.direction(path.length_m()))
        };
        match self.track_in(snapshot).paths() {
            [first, second] => self.path == usize::from(turn(second) >= turn(first)),
            _ => false,
        }
    }
}

/// Ways that a train can run through without turning back.
pub(crate) struct Stretch {
    /// At least one.
    pub(crate) ways: Vec<Way>,
    /// How much of the first way and of the last is left off.
    pub(crate) cut_m: [f64; 2],
}

impl Stretch {
    /// Stretches that hold every path once. Each runs straight on through switches, and another
    /// one starts with the diverging path.
    pub(crate) fn all(snapshot: &Snapshot) -> Vec<Self> {
        let mut taken = FxHashSet::default();
        let mut stretches = Vec::new();
        for seed in Way::all(snapshot) {
            if !taken.insert((seed.track, seed.path)) {
                continue;
            }
            let mut follow = |from: Way| {
                let next = |way: &Way| {
                    let next = way.straight_on(snapshot)?;
                    let back = next.reversed().straight_on(snapshot)?;
                    let is_mutual = (back.track, back.path) == (way.track, way.path);
                    (is_mutual && taken.insert((next.track, next.path))).then_some(next)
                };
                std::iter::successors(Some(from), next).collect::<Vec<_>>()
            };
            let (ahead, behind) = (follow(seed), follow(seed.reversed()));
            let behind = behind[1..].iter().rev().map(|way| way.reversed());
            stretches.push(Self {
                ways: behind.chain(ahead).collect(),
                cut_m: [0.0; 2],
            });
        }
        stretches
    }

    /// Each way, with how much of it lies before the stretch and how much within it.
    pub(crate) fn parts(&self, snapshot: &Snapshot) -> impl Iterator<Item = (Way, f64, f64)> {
        let last = self.ways.len() - 1;
        self.ways.iter().enumerate().map(move |(index, &way)| {
            let skipped_m = if index == 0 { self.cut_m[0] } else { 0.0 };
            let left_m = if index == last { self.cut_m[1] } else { 0.0 };
            let length_m = (way.length_m(snapshot) - skipped_m - left_m).max(0.0);
            (way, skipped_m, length_m)
        })
    }
}
