//! What is wrong with the timbers of a world, told from their matrices and the axles' poses alone.

use glam::{DVec2, DVec3, Vec3Swizzles};
use maszyna_track::*;

use crate::support::meshes;
use crate::turnouts::gauge_line::uncovered;
use crate::turnouts::grid::Grid;

pub(super) const WIDTH_M: f64 = 0.26;
/// Between the middles of two beams that lie across a rail.
const LONGEST_SPAN_M: f64 = 0.81;
/// A rail's foot lies on a beam while its middle is this near the beam's side, or its axis.
const FOOT_M: f64 = 0.04;
const CARRIES_M: f64 = WIDTH_M / 2.0 + FOOT_M;
/// A rail may jut out this far past its last beam at a free end.
const LONGEST_END_M: f64 = 0.6;
/// A beam whose top is further than this from a rail, or from another beam, is on another level.
const LEVEL_M: f64 = 0.5;

/// The top face of an instance.
#[derive(Clone, Copy, Debug)]
pub(super) struct Beam {
    pub(super) track: TrackId,
    pub(super) role: Role,
    pub(super) centre: DVec3,
    /// From its right end to its left.
    pub(super) left: DVec3,
    pub(super) up: DVec3,
    pub(super) forward: DVec3,
}

impl Beam {
    pub(super) fn ends(&self) -> [DVec3; 2] {
        [-0.5, 0.5].map(|share| self.centre + self.left * share)
    }

    /// From which share of a straight piece of rail to which it lies on the beam. Up to a skew of 40°,
    /// the beam counts as no wider than a square one.
    fn carries(&self, ends: [DVec3; 2]) -> Option<[f64; 2]> {
        let (axis, half_m) = (self.left.xz().normalize(), self.left.xz().length() / 2.0);
        let [start, end] = ends.map(|end| {
            let offset = (end - self.centre).xz();
            DVec2::new(axis.dot(offset), axis.perp_dot(offset))
        });
        let (way, aside_m) = (end - start, self.forward.length() * WIDTH_M / 2.0 + FOOT_M);
        let (share, half) = (-start.y / way.y, aside_m / way.length());
        let is_on = (-1e-9..1.0).contains(&share) && (start.x + way.x * share).abs() <= half_m;
        let square = is_on.then_some([share - half, share + half]);
        if way.x.abs() < way.y.abs() * 40_f64.to_radians().tan() {
            return square;
        }
        let corner = DVec2::new(half_m, aside_m);
        let [a, b] = [-corner, corner].map(|corner| (corner - start) / way);
        let (from, to) = (a.min(b).max_element(), a.max(b).min_element());
        let skew = Some([from.max(0.0), to.min(1.0)]).filter(|[from, to]| from < to);
        let both = square.into_iter().chain(skew);
        both.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
    }

    fn overlaps(&self, other: &Self) -> bool {
        let sides = [self, other].map(|beam| [beam.left.xz(), beam.forward.xz() * WIDTH_M]);
        let sides = sides.as_flattened();
        let parts = |axis: DVec2| {
            let reach: f64 = sides.iter().map(|side| side.dot(axis).abs() / 2.0).sum();
            (self.centre - other.centre).xz().dot(axis).abs() >= reach
        };
        (self.centre.y - other.centre.y).abs() < 0.3 && !sides.iter().any(|side| parts(side.perp()))
    }
}

/// A `sleepermodel` counts as 2.6 m long, with its top at the foot of the built-in rail.
pub(super) fn beams(snapshot: &Snapshot) -> Vec<Beam> {
    let mut all = Vec::new();
    for track in snapshot.tracks() {
        let mut request = MeshRequest::new(track);
        request.parts = Parts::Sleepers;
        for mesh in meshes(snapshot, request, MeshOptions::default()) {
            let role = mesh.chunk.role;
            let (stretch, depth_m) = match track.desc().sleepers {
                Some(model) if role == Role::Sleepers => (2.6, 0.18 + f64::from(model.offset_m[2])),
                _ => (1.0, 0.0),
            };
            all.extend(
                mesh.matrices()
                    .into_iter()
                    .map(|[left, up, forward, position]| Beam {
                        track: track.id(),
                        role,
                        centre: position - up * depth_m,
                        left: left * stretch,
                        up,
                        forward,
                    }),
            );
        }
    }
    all
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Flaw {
    pub(super) track: TrackId,
    pub(super) place: DVec3,
    pub(super) what: &'static str,
    pub(super) size_m: f64,
}

pub(super) struct Survey {
    pub(super) beams: Vec<Beam>,
    pub(super) flaws: Vec<Flaw>,
    /// For each place where a rail lies on a beam, how far its foot is above the beam's top.
    pub(super) seats_m: Vec<f64>,
    grid: Grid,
}

/// Whether it must be carried, when all track is asked for.
fn needs_beams(track: &Track) -> bool {
    let desc = track.desc();
    let has_both = track.ballast_material().is_some() && desc.materials[0].is_some();
    desc.visible
        && matches!(desc.kind, TrackKind::Plain | TrackKind::Switch)
        && (has_both || desc.sleepers.is_some())
        && track.turnout_fault() != Some(TurnoutFault::TooLong)
}

/// The middle of a rail's foot.
pub(super) fn foot(
    track: &Track,
    path: &TrackPath,
    side: f64,
    s_m: f64,
    rail_height_m: f64,
) -> DVec3 {
    let pose = path.pose(s_m);
    let right = DVec3::new(-pose.yaw_rad.cos(), 0.0, -pose.yaw_rad.sin());
    let (sin, cos) = pose.roll_rad().sin_cos();
    let aside_m = side * (f64::from(track.desc().width_m.abs()) / 2.0 + 0.036);
    pose.position() + (right * cos - DVec3::Y * sin) * aside_m
        - (DVec3::Y * cos + right * sin) * rail_height_m
}

impl Survey {
    pub(super) fn of(snapshot: &Snapshot, rail_height_m: f64) -> Self {
        let beams = beams(snapshot);
        let grid = Grid::new(2.0, beams.iter().map(|beam| (beam.ends(), WIDTH_M)));
        let overlap = |[a, b]: [usize; 2]| Flaw {
            track: beams[a].track,
            place: beams[a].centre,
            what: "two beams overlap, with their centres apart by",
            size_m: beams[a].centre.distance(beams[b].centre),
        };
        let pairs = grid.pairs((|_| 0.0, 0.0), |a, b| beams[a].overlaps(&beams[b]));
        let flaws = pairs.into_iter().map(overlap).collect();
        let mut survey = Self {
            beams,
            flaws,
            seats_m: Vec::new(),
            grid,
        };
        for track in snapshot.tracks().filter(|track| needs_beams(track)) {
            for path in track.paths().iter().filter(|path| path.length_m() > 1e-3) {
                let goes_on = path.ends().map(|end| {
                    let link = track.link(end.end).filter(|_| end.shared);
                    link.is_some_and(|link| needs_beams(snapshot.track(link.to.track).unwrap()))
                });
                for side in [-1.0, 1.0] {
                    let rail = |s_m| foot(track, path, side, s_m, rail_height_m);
                    survey.walk(track.id(), rail, path.length_m(), goes_on);
                }
            }
        }
        survey
    }

    /// Follows a rail from 1 m before its start to 1 m past its end.
    fn walk(
        &mut self,
        track: TrackId,
        rail: impl Fn(f64) -> DVec3,
        length_m: f64,
        goes_on: [bool; 2],
    ) {
        let steps = (2.0 * length_m) as u32 + 5;
        let s_m = |step: f64| (length_m + 2.0) * step / f64::from(steps) - 1.0;
        let (mut supports_m, mut from) = (Vec::new(), rail(-1.0));
        for step in (0..steps).map(f64::from) {
            let to = rail(s_m(step + 1.0));
            for beam in self
                .grid
                .near([from, to], 0.0)
                .into_iter()
                .map(|index| &self.beams[index])
            {
                let Some(shares) = beam.carries([from, to]) else {
                    continue;
                };
                let share = shares[0].midpoint(shares[1]);
                let seat_m = (from.lerp(to, share) - beam.centre).dot(beam.up);
                if seat_m.abs() < LEVEL_M + 0.1 {
                    supports_m.push(shares.map(|share| s_m(step + share)));
                    let is_on_path = (0.0..length_m).contains(&s_m(step + share));
                    self.seats_m.extend(is_on_path.then_some(seat_m));
                }
            }
            from = to;
        }
        let [before_m, after_m] = goes_on.map(|goes_on| {
            if goes_on {
                1.0
            } else {
                LONGEST_SPAN_M - LONGEST_END_M
            }
        });
        supports_m.extend([
            [f64::MIN, CARRIES_M - before_m],
            [length_m + after_m - CARRIES_M, f64::MAX],
        ]);
        let gaps_m = uncovered([-1.0, length_m + 1.0], supports_m).into_iter();
        for [from_m, to_m] in gaps_m.filter(|gap_m| gap_m[1] > 0.0 && gap_m[0] < length_m) {
            let size_m = rail(from_m - CARRIES_M).distance(rail(to_m + CARRIES_M));
            self.flaws.extend((size_m > LONGEST_SPAN_M).then(|| Flaw {
                track,
                place: rail(from_m.midpoint(to_m)),
                what: "a rail spans",
                size_m,
            }));
        }
    }

    /// The distance between a rail's foot and its beam that this share of the seats stay within.
    pub(super) fn seated_within_m(&self, share: f64) -> f64 {
        let mut gaps_m: Vec<_> = self.seats_m.iter().map(|seat_m| seat_m.abs()).collect();
        let place = ((gaps_m.len() - 1) as f64 * share) as usize;
        *gaps_m.select_nth_unstable_by(place, f64::total_cmp).1
    }
}
