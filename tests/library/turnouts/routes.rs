//! Where a wheel has to be tried: on every switch, and on plain track where its rails meet others.
//! This goes by the paths' design lines alone.

use glam::{DVec3, FloatExt, Vec3Swizzles};
use maszyna_track::*;
use rustc_hash::FxHashMap;

use super::gauge_line::gauge_point;
use super::grid::Grid;
use super::triangles::{Triangle, rails};

/// The length of the chords that stand for a path.
const CHORD_M: f64 = 2.0;
/// Rails that meet at less than this lie along each other, as those of duplicates do.
const LEAST_ANGLE_RAD: f64 = 0.03;
/// Rails that are further apart in height pass over each other.
const BRIDGE_M: f64 = 0.5;
/// A crossing lasts until the two gauge lines are this far apart: two treads and a flangeway.
const APART_M: f64 = 0.25;

/// A path of a track. On a switch, that is also how the switch is set.
#[derive(Clone, Copy, Debug)]
pub(super) struct Route<'a> {
    pub(super) track: &'a Track,
    pub(super) path: usize,
}

impl<'a> Route<'a> {
    /// The paths that have rails.
    pub(super) fn all(track: &'a Track) -> impl Iterator<Item = Self> {
        let desc = track.desc();
        let is_drawn = move |&path: &usize| {
            let has_length = track.paths()[path].length_m() > 1e-3;
            desc.kind.is_rail() && desc.visible && desc.materials[path].is_some() && has_length
        };
        let paths = 0..desc.kind.entered_paths();
        paths.filter(is_drawn).map(move |path| Self { track, path })
    }

    pub(super) fn line(self) -> &'a TrackPath {
        &self.track.paths()[self.path]
    }

    pub(super) fn whole(self) -> Stretch<'a> {
        Stretch {
            route: self,
            span_m: [0.0, self.line().length_m()],
        }
    }

    fn key(self) -> (TrackId, usize) {
        (self.track.id(), self.path)
    }

    /// The route of plain track that goes on from its start or its end, and by which of its ends.
    fn next(self, snapshot: &'a Snapshot, side: usize) -> Option<(Self, usize)> {
        let to = self.track.link(self.line().ends()[side].end)?.to;
        let next = Self::all(snapshot.track(to.track).ok()?).next()?;
        let is_plain = next.track.desc().kind == TrackKind::Plain;
        is_plain.then_some((next, usize::from(to.end != End::P1)))
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Stretch<'a> {
    pub(super) route: Route<'a>,
    pub(super) span_m: [f64; 2],
}

impl Stretch<'_> {
    /// Evenly spread distances from its start to its end, no further apart than a step.
    pub(super) fn distances_m(self, step_m: f64) -> impl Iterator<Item = f64> {
        let [from_m, to_m] = self.span_m;
        let steps = ((to_m - from_m) / step_m) as u32 + 1;
        (0..=steps).map(move |step| from_m + (to_m - from_m) * f64::from(step) / f64::from(steps))
    }
}

/// A place where a gauge line of a route meets one of another.
#[derive(Clone, Copy, Debug)]
pub(super) struct Meeting<'a> {
    pub(super) other: &'a Track,
    pub(super) s_m: f64,
    pub(super) side: Hand,
    /// The acute angle between the two.
    pub(super) angle_rad: f64,
    /// How far unevenness puts the other rail above this one.
    pub(super) step_m: f64,
}

pub(super) const SIDES: [Hand; 2] = [Hand::Right, Hand::Left];

struct Chord<'a> {
    stretch: Stretch<'a>,
    /// Those of its gauge lines, in the order of `SIDES`.
    rails: [[DVec3; 2]; 2],
}

/// All the routes of a snapshot, and where they meet.
pub(super) struct Routes<'a> {
    pub(super) snapshot: &'a Snapshot,
    chords: Vec<Chord<'a>>,
    grid: Grid,
    meetings: FxHashMap<(TrackId, usize), Vec<Meeting<'a>>>,
}

impl<'a> Routes<'a> {
    pub(super) fn new(snapshot: &'a Snapshot) -> Self {
        let chords: Vec<_> = snapshot
            .tracks()
            .flat_map(Route::all)
            .flat_map(chords)
            .collect();
        let reach = |chord: &Chord| {
            (
                chord.rails[0],
                chord.rails[0][0].distance(chord.rails[1][0]) + 0.1,
            )
        };
        let grid = Grid::new(4.0, chords.iter().map(reach));
        let mut meetings = FxHashMap::<_, Vec<_>>::default();
        let route = |chord: usize| chords[chord].stretch.route;
        let is_fixed = |chord| route(chord).track.desc().kind != TrackKind::Turntable;
        for pair in grid.pairs((|_| 0.0, 0.0), |a, b| {
            route(a).key() != route(b).key() && is_fixed(a) && is_fixed(b)
        }) {
            for sides in [[0, 0], [0, 1], [1, 0], [1, 1]] {
                let found = meet(pair.map(|chord| &chords[chord]), sides);
                for (chord, meeting) in pair.into_iter().zip(found.into_iter().flatten()) {
                    meetings
                        .entry(route(chord).key())
                        .or_default()
                        .push(meeting);
                }
            }
        }
        Self {
            snapshot,
            chords,
            grid,
            meetings,
        }
    }

    pub(super) fn meetings(&self, route: Route) -> &[Meeting<'a>] {
        self.meetings.get(&route.key()).map_or(&[], Vec::as_slice)
    }

    /// What a wheel must run through for a track to pass: all of a switch, and each of its
    /// crossings, also where that reaches past a joint. Empty for track that has neither.
    pub(super) fn stretches(&self, track: &'a Track) -> Vec<Stretch<'a>> {
        let mut all = Vec::new();
        for route in Route::all(track) {
            if track.desc().kind == TrackKind::Switch {
                all.push(route.whole());
            }
            for meeting in self.meetings(route) {
                let reach_m = APART_M / meeting.angle_rad.sin();
                for side in [0, 1] {
                    self.follow(route, meeting.s_m, side, reach_m, &mut all);
                }
            }
        }
        merged(all)
    }

    /// Adds the way from a place towards the start or the end of its route, and on from there.
    fn follow(
        &self,
        route: Route<'a>,
        s_m: f64,
        side: usize,
        way_m: f64,
        all: &mut Vec<Stretch<'a>>,
    ) {
        let mut span_m = [s_m; 2];
        let to_m = s_m + [-way_m, way_m][side];
        span_m[side] = to_m.clamp(0.0, route.line().length_m());
        all.push(Stretch { route, span_m });
        let rest_m = (to_m - span_m[side]).abs();
        if let Some((next, by)) = route.next(self.snapshot, side).filter(|_| rest_m > 0.0) {
            self.follow(next, next.whole().span_m[by], 1 - by, rest_m, all);
        }
    }

    /// The rails of all the tracks that come within a distance of some points.
    pub(super) fn rails_near(
        &self,
        points: impl Iterator<Item = DVec3>,
        radius_m: f64,
        topology: Topology,
    ) -> Vec<Triangle> {
        let mut chords: Vec<_> = points
            .flat_map(|point| self.grid.near([point; 2], radius_m))
            .collect();
        chords.sort_unstable();
        let mut tracks: Vec<_> = chords
            .iter()
            .map(|&chord| self.chords[chord].stretch.route.track)
            .collect();
        tracks.dedup_by_key(|track| track.id());
        tracks
            .iter()
            .flat_map(|track| rails(self.snapshot, track, topology))
            .collect()
    }
}

fn chords(route: Route) -> Vec<Chord> {
    let (line, half_gauge_m) = (
        route.line(),
        f64::from(route.track.desc().width_m.abs()) / 2.0,
    );
    let ring = |s_m| {
        let right = line.direction(s_m).cross(DVec3::Y).normalize_or_zero() * half_gauge_m;
        let centre = line.point(s_m);
        (s_m, [centre + right, centre - right])
    };
    let rings: Vec<_> = route.whole().distances_m(CHORD_M).map(ring).collect();
    let chord = |pair: &[(f64, [DVec3; 2])]| Chord {
        stretch: Stretch {
            route,
            span_m: [pair[0].0, pair[1].0],
        },
        rails: [0, 1].map(|side| [pair[0].1[side], pair[1].1[side]]),
    };
    rings.windows(2).map(chord).collect()
}

/// Where a rail of one chord meets a rail of another, as each of the two sees it.
fn meet<'a>(chords: [&Chord<'a>; 2], sides: [usize; 2]) -> Option<[Meeting<'a>; 2]> {
    let rails = [0, 1].map(|one| chords[one].rails[sides[one]]);
    let [a, b] = rails.map(|[start, end]| (end - start).xz());
    let between = (rails[1][0] - rails[0][0]).xz();
    let shares = [b, a].map(|other| between.perp_dot(other) / a.perp_dot(b));
    if !shares.iter().all(|share| (0.0..1.0).contains(share)) {
        return None;
    }
    let angle_rad = a.perp_dot(b).abs().atan2(a.dot(b).abs());
    let heights_m = [0, 1].map(|one| rails[one][0].lerp(rails[one][1], shares[one]).y);
    let places = [0, 1].map(|one| {
        let Stretch { route, span_m } = chords[one].stretch;
        let s_m = span_m[0].lerp(span_m[1], shares[one]);
        (s_m, gauge_point(route.line(), SIDES[sides[one]], s_m).0.y)
    });
    let meetings = [0, 1].map(|one| Meeting {
        other: chords[1 - one].stretch.route.track,
        s_m: places[one].0,
        step_m: places[1 - one].1 - places[one].1,
        side: SIDES[sides[one]],
        angle_rad,
    });
    // At a joint with a kink, the inner rails overlap a little.
    let ends = [0, 1].map(|one| {
        let Stretch { route, span_m } = chords[one].stretch.route.whole();
        let end_m = span_m
            .into_iter()
            .find(|end_m| (end_m - meetings[one].s_m).abs() < 0.5);
        end_m.map(|end_m| route.line().point(end_m))
    });
    let is_joint = matches!(ends, [Some(a), Some(b)] if a.distance(b) < 0.3);
    let is_bridge = (heights_m[0] - heights_m[1]).abs() > BRIDGE_M;
    (angle_rad >= LEAST_ANGLE_RAD && !is_joint && !is_bridge).then_some(meetings)
}

fn merged(mut all: Vec<Stretch>) -> Vec<Stretch> {
    all.sort_by(|a, b| {
        a.route
            .key()
            .cmp(&b.route.key())
            .then(a.span_m[0].total_cmp(&b.span_m[0]))
    });
    all.dedup_by(|later, kept| {
        let joins = later.route.key() == kept.route.key() && later.span_m[0] <= kept.span_m[1];
        if joins {
            kept.span_m[1] = kept.span_m[1].max(later.span_m[1]);
        }
        joins
    });
    all.retain(|stretch| stretch.span_m[1] - stretch.span_m[0] > 1e-3);
    all
}
