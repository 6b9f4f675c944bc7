//! Seating a beam under rails as they really lie: with gradient, cant and unevenness. That is done
//! only when it is drawn, so the timbers of a track keep the paths that they carry.

use std::ops::Range;
use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::band::Band;
use super::beam::{Beam, WIDTH_M};
use super::way::{Meeting, Spot, Way};
use crate::track::TrackPath;

/// A line that is no more skew than this meets both rails of a path under one axle.
const ONE_AXLE: f64 = 0.15;
/// Rails nearer together than this give no slope.
const SHORTEST_BASE_M: f64 = 0.3;

/// A path that some timbers carry.
#[derive(Debug, PartialEq)]
struct Load {
    paths: Arc<[TrackPath]>,
    index: usize,
    rail_m: f64,
    seat_m: f64,
    is_buckled: bool,
}

/// Where a timber meets one of the loads. The distances are a [`Meeting`]'s, from the timber's centre.
#[derive(Debug, PartialEq)]
struct Bearing {
    s_m: f64,
    along_m: f32,
    right: f32,
    ahead: f32,
    load: u32,
}

#[derive(Debug, PartialEq)]
struct Timber {
    beam: Beam,
    /// That of its own path comes first.
    bearings: Range<u32>,
    lie: Lie,
}

#[derive(Debug, PartialEq)]
enum Lie {
    /// Both its ends are as long as its rails want them.
    Whole,
    Cut,
    /// A prop may lie along its rail. Its one bearing is the place of the path that is abreast of its
    /// centre, and `along_m` is how far to the right of that the centre lies.
    Prop,
}

/// The beams of a track that are no plain sleepers.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Seated {
    timbers: Vec<Timber>,
    bearings: Vec<Bearing>,
    loads: Vec<Load>,
}

/// The foot of a rail.
#[derive(Clone, Copy)]
struct Foot {
    along_m: f64,
    y_m: f64,
    /// How far unevenness and cant have moved it along the timber.
    moved_m: f64,
    gradient: f64,
}

impl Seated {
    pub(crate) fn len(&self) -> usize {
        self.timbers.len()
    }

    pub(super) fn beams(&self) -> impl Iterator<Item = &Beam> {
        self.timbers.iter().map(|timber| &timber.beam)
    }

    pub(super) fn reserve(&mut self, count: usize) {
        self.timbers.reserve(count);
        self.bearings.reserve(2 * count);
    }

    pub(super) fn shrink_to_fit(&mut self) {
        self.timbers.shrink_to_fit();
        self.bearings.shrink_to_fit();
    }

    /// Adds a beam whose centre lies `centre_m` along the line that crosses these bands.
    pub(super) fn push(&mut self, beam: Beam, centre_m: f64, is_whole: bool, bands: &[Band]) {
        let first = self.bearings.len() as u32;
        let carries = |rail_m: &f64| (rail_m - centre_m).abs() < beam.half_m;
        for band in bands.iter().filter(|band| band.rails_m.iter().any(carries)) {
            let Meeting {
                s_m,
                along_m,
                right,
                ahead,
            } = band.meeting;
            let load = self.load_of(band.way) as u32;
            let [along_m, right, ahead] = [along_m - centre_m, right, ahead].map(|it| it as f32);
            self.bearings.push(Bearing {
                s_m,
                along_m,
                right,
                ahead,
                load,
            });
        }
        let bearings = first..self.bearings.len() as u32;
        if !bearings.is_empty() {
            self.timbers.push(Timber {
                beam,
                bearings,
                lie: if is_whole { Lie::Whole } else { Lie::Cut },
            });
        }
    }

    /// Adds a beam of any direction that lies near a spot of a path.
    pub(super) fn push_prop(&mut self, beam: Beam, way: &Way, spot: Spot) {
        let (first, load) = (self.bearings.len() as u32, self.load_of(way) as u32);
        let offset = beam.centre - spot.point;
        self.bearings.push(Bearing {
            s_m: spot.s_m + spot.ahead.dot(offset),
            along_m: spot.ahead.perp_dot(offset) as f32,
            right: spot.ahead.perp_dot(beam.axis) as f32,
            ahead: spot.ahead.dot(beam.axis) as f32,
            load,
        });
        self.timbers.push(Timber {
            beam,
            bearings: first..first + 1,
            lie: Lie::Prop,
        });
    }

    fn load_of(&mut self, way: &Way) -> usize {
        let is_it = |load: &Load| Arc::ptr_eq(&load.paths, way.paths) && load.index == way.index();
        self.loads.iter().position(is_it).unwrap_or_else(|| {
            self.loads.push(Load {
                paths: way.paths.clone(),
                index: way.index(),
                rail_m: way.pattern.rail_m,
                seat_m: way.pattern.seat_m,
                is_buckled: way.is_buckled,
            });
            self.loads.len() - 1
        })
    }

    /// A timber's left axis times its length, its up and forward axes, and the middle of its top.
    ///
    /// It slopes as its outermost rails do. Those between may lie off that line, as paths differ in
    /// cant or unevenness, and it then splits the difference. A whole timber also moves along itself
    /// with its rails; one that was cut stays, to keep clear of the next.
    pub(crate) fn columns(&self, index: usize) -> [DVec3; 4] {
        let Timber {
            beam,
            bearings,
            lie,
        } = &self.timbers[index];
        let bearings = &self.bearings[bearings.start as usize..bearings.end as usize];
        if *lie == Lie::Prop {
            return self.loads[bearings[0].load as usize].prop(beam, &bearings[0]);
        }
        let feet_of =
            |bearing: &Bearing| self.loads[bearing.load as usize].feet(bearing, beam.axis);
        let own = feet_of(&bearings[0]);
        let all = own
            .into_iter()
            .chain(bearings[1..].iter().flat_map(feet_of));
        // Only a heap has more rails on one timber, and there it is no loss.
        let carried = all.filter(|foot| foot.along_m.abs() < beam.half_m + 1e-3);
        let feet: arrayvec::ArrayVec<Foot, 16> = carried.take(16).collect();

        let mut outermost = [own[1], own[0]];
        for &foot in &feet {
            if foot.along_m < outermost[0].along_m {
                outermost[0] = foot;
            }
            if foot.along_m > outermost[1].along_m {
                outermost[1] = foot;
            }
        }
        let has_base = outermost[1].along_m - outermost[0].along_m >= SHORTEST_BASE_M;
        let [left, right] = if has_base { outermost } else { own };
        let along = (right.y_m - left.y_m) / (right.along_m - left.along_m);
        let across =
            (own[0].gradient - along * f64::from(bearings[0].ahead)) / f64::from(bearings[0].right);
        let tops_m = feet.iter().map(|foot| foot.y_m - along * foot.along_m);
        let lowest_m = tops_m.clone().fold(f64::INFINITY, f64::min);
        let top_m = lowest_m.midpoint(tops_m.fold(f64::NEG_INFINITY, f64::max));
        let moved_m = if *lie == Lie::Whole {
            left.moved_m.midpoint(right.moved_m)
        } else {
            0.0
        };
        placed(beam, [along, across], moved_m, top_m)
    }
}

/// The columns of a beam that has these slopes along and across itself, and is moved along itself.
#[inline]
fn placed(beam: &Beam, [along, across]: [f64; 2], moved_m: f64, top_m: f64) -> [DVec3; 4] {
    let raised = |plan: DVec2, y| DVec3::new(plan.x, y, plan.y);
    let left = -raised(beam.axis, along);
    let up = raised(-beam.axis.perp(), across).cross(left).normalize();
    [
        left * (2.0 * beam.half_m),
        up,
        left.cross(up).normalize() * (beam.width_m / WIDTH_M),
        raised(beam.centre + beam.axis * moved_m, top_m),
    ]
}

impl Load {
    /// The columns of a prop, which lies in the plane of the two rails' feet.
    #[cold]
    fn prop(&self, beam: &Beam, bearing: &Bearing) -> [DVec3; 4] {
        let square = Bearing {
            along_m: 0.0,
            right: 1.0,
            ahead: 0.0,
            ..*bearing
        };
        let [left, right] = self.feet(&square, beam.axis);
        let plane = DVec2::new((right.y_m - left.y_m) / (2.0 * self.rail_m), left.gradient);
        let axis = DVec2::new(bearing.right.into(), bearing.ahead.into());
        let top_m = left.y_m.midpoint(right.y_m) + plane.x * f64::from(bearing.along_m);
        placed(beam, [axis.dot(plane), axis.perp_dot(plane)], 0.0, top_m)
    }

    /// The feet of its two rails on a timber, in their order along it.
    fn feet(&self, bearing: &Bearing, axis: DVec2) -> [Foot; 2] {
        let path = &self.paths[self.index];
        let [along_m, right, ahead] =
            [bearing.along_m, bearing.right, bearing.ahead].map(f64::from);
        let shared = (ahead.abs() <= ONE_AXLE).then(|| path.pose(bearing.s_m));
        [-1.0, 1.0].map(|side| {
            let off_m = side * self.rail_m / right.abs();
            let (pose, ahead_m) = match shared {
                Some(pose) => (pose, off_m * ahead),
                None => (path.pose(bearing.s_m + off_m * ahead), 0.0),
            };
            // Near enough to the sine, cosine and tangent for any track that a train could take.
            let (roll, gradient) = (pose.roll_rad().clamp(-0.5, 0.5), pose.pitch_rad);
            let (sin, cos) = (roll * (1.0 - roll * roll / 6.0), 1.0 - roll * roll / 2.0);
            let below_m = (off_m * right * sin + self.seat_m) / cos;
            let displaced_m = if self.is_buckled {
                0.0
            } else {
                pose.displacement.xz().dot(axis)
            };
            Foot {
                along_m: along_m + off_m,
                y_m: pose.position().y + ahead_m * gradient - below_m,
                moved_m: displaced_m - self.seat_m * sin * right,
                gradient,
            }
        })
    }
}
