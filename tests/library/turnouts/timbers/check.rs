//! What is wrong with the timbers of a world, told from their matrices and the axles' poses alone.

use glam::{DVec2, DVec3, Vec3Swizzles};
use maszyna_track::*;

use crate::support::meshes;
use crate::turnouts::grid::Grid;

pub(super) const WIDTH_M: f64 = 0.26;
const LONGEST_SPAN_M: f64 = 0.81;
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
                let (offset, way, left) =
                    ((beam.centre - from).xz(), (to - from).xz(), beam.left.xz());
                let (share, along) = (
                    offset.perp_dot(left) / way.perp_dot(left),
                    offset.perp_dot(way) / way.perp_dot(left),
                );
                let seat_m = (from.lerp(to, share) - beam.centre).dot(beam.up);
                if (-1e-9..1.0).contains(&share)
                    && along.abs() <= 0.5
                    && seat_m.abs() < LEVEL_M + 0.1
                {
                    let at_m = s_m(step + share);
                    supports_m.push(at_m);
                    self.seats_m
                        .extend((0.0..length_m).contains(&at_m).then_some(seat_m));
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
        supports_m.extend([-before_m, length_m + after_m]);
        supports_m.sort_by(f64::total_cmp);
        for pair in supports_m
            .windows(2)
            .filter(|pair| pair[1] > 0.0 && pair[0] < length_m)
        {
            let size_m = rail(pair[0]).distance(rail(pair[1]));
            self.flaws.extend((size_m > LONGEST_SPAN_M).then(|| Flaw {
                track,
                place: rail(pair[0].midpoint(pair[1])),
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
