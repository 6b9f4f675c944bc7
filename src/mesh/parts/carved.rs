//! Rails that a turnout has laid in strands, ring by ring.
//!
//! Every ring has all the profile's points, and planing only moves them. That also makes a cap: the
//! last ring comes again with its normals along the track, and once more flattened to a line. Between
//! two strands, the rings shrink to a point, so the faces that join them have no area.

use std::ops::Range;

use super::stations::Stations;
use crate::mesh::chunk::Role;
use crate::mesh::options::MeshRequest;
use crate::network::Track;
use crate::track::{Hand, ProfilePoint, TrackKind};
use crate::turnouts::rails::{Duty, Mark, Rail, Strand, half_gauge_m};

/// From this error on, a level of detail draws a turnout as the simulator does.
pub(super) const PLAIN_FROM_M: f64 = 0.25;
/// What that leaves out is no further than this from a rail that stays.
pub(super) const PLAIN_ERROR_M: f64 = 0.16;
/// A ring of the path is left out if it is this near to a mark.
const SLIVER_M: f64 = 0.02;

/// How one ring of a rail differs from the profile. x is to the right of the rail's gauge line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Carve {
    /// Points are moved into this range of x, and down to this height.
    pub(crate) x_m: [f32; 2],
    pub(crate) top_m: f32,
    /// Where the gauge line then stands, to the right of the centre line.
    pub(crate) line_m: f32,
    /// 1 or -1 in a cap that faces along the path or against it; otherwise 0.
    pub(crate) facing: f32,
}

/// The rings of all the carved rails in a plan.
#[derive(Debug, Default)]
pub(super) struct Carvings {
    pub(super) distances_m: Vec<f64>,
    pub(super) rings: Vec<Carve>,
}

impl Rail {
    pub(super) fn role(&self, track: &Track) -> Role {
        match (self.duty, track.desc().kind, self.side) {
            (Duty::Blade, ..) => Role::Blade,
            (Duty::MovableNose, ..) => Role::MovableNose,
            (Duty::Check | Duty::Lip | Duty::Floor, ..) => Role::CheckRail,
            (Duty::Running, TrackKind::Switch, side)
                if side == track.bare.blade_side(self.path) =>
            {
                Role::ClosureRail
            }
            (Duty::Running, TrackKind::Switch, _) => Role::StockRail,
            (Duty::Running, _, Hand::Right) => Role::RightRail,
            (Duty::Running, _, Hand::Left) => Role::LeftRail,
        }
    }
}

impl Carvings {
    /// Adds the rings of a rail: its marks, and between them the rings of its path.
    pub(super) fn add(
        &mut self,
        (track, request): (&Track, &MeshRequest),
        rail: &Rail,
        stations: Stations,
        outline: &[ProfilePoint],
    ) -> Range<usize> {
        let (path, first) = (&track.paths()[rail.path], self.rings.len());
        let heights_m = || outline.iter().map(|point| point.y_m);
        let (top_m, bottom_m) = (
            heights_m().fold(f32::MIN, f32::max),
            heights_m().fold(f32::MAX, f32::min),
        );
        let web_m = outline[0].x_m.midpoint(outline[outline.len() - 1].x_m);
        let (sign, swung) = (rail.side.sign() as f32, request.swung(rail.path, rail.duty));
        let carve = |mark: Mark| {
            let [a_m, b_m] = mark.kept_m.map(|x_m| sign * x_m as f32);
            let outwards_m = half_gauge_m(path, mark.s_m) + mark.shift_m - swung * mark.swing_m;
            Carve {
                x_m: [a_m.min(b_m), a_m.max(b_m)],
                top_m: top_m - mark.drop_m as f32,
                line_m: sign * outwards_m as f32,
                facing: 0.0,
            }
        };
        // From the full ring outwards: the same as a cap, a line, and a point.
        let closing = |mark: Mark, facing: f32| {
            let cap = Carve {
                facing,
                ..carve(mark)
            };
            let x_m = [(sign * web_m).max(cap.x_m[0]).min(cap.x_m[1]); 2];
            let line = Carve { x_m, ..cap };
            [
                cap,
                line,
                Carve {
                    top_m: bottom_m,
                    ..line
                },
            ]
            .map(|ring| (mark.s_m, ring))
        };
        for (index, strand) in rail.strands.iter().enumerate() {
            let has_neighbour = [index > 0, index + 1 < rail.strands.len()];
            let [before, after] = [0, 1].map(|end| match has_neighbour[end] {
                true => 3,
                false => 2 * usize::from(strand.caps[end]),
            });
            let (start, end) = (strand.marks[0], strand.marks[strand.marks.len() - 1]);
            closing(start, -1.0)
                .into_iter()
                .take(before)
                .rev()
                .for_each(|ring| self.push(ring));
            for_each_ring(strand, stations, |mark| self.push((mark.s_m, carve(mark))));
            closing(end, 1.0)
                .into_iter()
                .take(after)
                .for_each(|ring| self.push(ring));
        }
        first..self.rings.len()
    }

    /// Those of a rail's rings that draw a stretch of it. Two stretches that meet share a ring.
    pub(super) fn clip(&self, rings: Range<usize>, [from_m, to_m]: [f64; 2]) -> Range<usize> {
        let distances_m = &self.distances_m[rings.clone()];
        let up_to = |s_m: f64| distances_m.partition_point(|&at_m| at_m <= s_m + SLIVER_M);
        let first = if from_m > 0.0 { up_to(from_m) } else { 0 };
        rings.start + first.saturating_sub(1)..rings.start + up_to(to_m)
    }

    fn push(&mut self, (s_m, ring): (f64, Carve)) {
        self.distances_m.push(s_m);
        self.rings.push(ring);
    }
}

fn for_each_ring(strand: &Strand, stations: Stations, mut visit: impl FnMut(Mark)) {
    let (Ok(mut ring) | Err(mut ring)) = stations.find(strand.marks[0].s_m);
    visit(strand.marks[0]);
    for pair in strand.marks.windows(2) {
        while ring <= stations.pieces() && stations.s_m(ring) < pair[1].s_m - SLIVER_M {
            if stations.s_m(ring) > pair[0].s_m + SLIVER_M {
                visit(pair[0].towards(pair[1], stations.s_m(ring)));
            }
            ring += 1;
        }
        visit(pair[1]);
    }
}
