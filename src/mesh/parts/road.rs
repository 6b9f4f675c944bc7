//! The parts of roads, rivers and road crossings, in the simulator's order.

use glam::{DVec3, Vec2, Vec3Swizzles};

use super::part::{Draft, Shape, Sweep};
use super::section::Section;
use super::stations::Stations;
use crate::mesh::chunk::Role;
use crate::network::Track;
use crate::path::Side;
use crate::track::{Hand, Material, TrackKind};

pub(super) fn road(draft: &mut Draft, track: &Track) {
    let whole = |shape| [Sweep::whole(track, 0, shape)];
    draft.add(
        Role::Surface,
        track.desc().materials[0],
        &whole(Shape::Surface),
    );
    for (role, side) in [
        (Role::RightVerge, Hand::Right),
        (Role::LeftVerge, Hand::Left),
    ] {
        draft.add(
            role,
            verge_material(track, side),
            &whole(Shape::Verge(side)),
        );
    }
}

/// The verges of a crossing. Its surface is a [`Fan`].
pub(super) fn crossing(draft: &mut Draft, track: &Track) {
    for &path in rim_paths(track) {
        let verge = Sweep::whole(track, path, Shape::Verge(Hand::Left));
        draft.add(Role::LeftVerge, verge_material(track, Hand::Left), &[verge]);
    }
}

/// A road leaves out a kerb of no width.
fn verge_material(track: &Track, side: Hand) -> Option<Material> {
    let (desc, has_kerbs) = (track.desc(), track.own_height_m() < 0.0);
    let width_m = match side {
        Hand::Right => desc.ballast.slope_m,
        Hand::Left => desc.ballast.shoulder_m,
    };
    desc.materials[1].filter(|_| !has_kerbs || width_m != 0.0 || desc.kind == TrackKind::River)
}

/// The paths whose left edges, one after another, run round a crossing.
fn rim_paths(track: &Track) -> &'static [usize] {
    if track.paths().len() == 3 {
        &[2, 1, 0]
    } else {
        &[2, 3, 4, 5]
    }
}

/// The surface of a road crossing: a fan from its middle to the edges of its verges. Its texture
/// lies flat and centred on the middle.
pub(crate) struct Fan<'a> {
    track: &'a Track,
    middle: DVec3,
    /// In plan, to the left of the first arm.
    pub(crate) u_axis: Vec2,
    texture_length_m: f32,
}

impl<'a> Fan<'a> {
    pub(crate) fn of(track: &'a Track) -> Self {
        let (desc, curve) = (track.desc(), &track.paths()[0].line.curve);
        let right = curve.end_right(Side::Start).unwrap_or(DVec3::NEG_X);
        Self {
            track,
            middle: curve.halfway(),
            u_axis: -right.xz().as_vec2(),
            texture_length_m: desc.v_length_m(desc.materials[0]),
        }
    }

    pub(crate) fn vertex_count(&self) -> usize {
        let rings = |&path: &usize| self.track.paths()[path].pieces() as usize + 1;
        2 + rim_paths(self.track).iter().map(rings).sum::<usize>()
    }

    /// The position and the uv of the middle, then of the rim's first point, then of the whole rim
    /// backwards.
    pub(crate) fn vertices(&self) -> impl Iterator<Item = (DVec3, Vec2)> {
        let [start, end] = Section::ends(self.track, 0).map(|section| section.road_edge(-1.0));
        let rim = rim_paths(self.track).iter().flat_map(move |&index| {
            let path = &self.track.paths()[index];
            let stations = Stations::even(path, 1);
            (0..=stations.pieces()).map(move |ring| {
                let edge = start + (end - start) * (ring as f32 / stations.pieces() as f32);
                let frame = path.line.frame(stations.s_m(ring));
                frame.position + frame.right * f64::from(edge.x) + DVec3::Y * f64::from(edge.y)
            })
        });
        let points = std::iter::once(self.middle)
            .chain(rim.clone().take(1))
            .chain(rim.rev());
        points.map(|point| {
            let plan = (point - self.middle).xz().as_vec2() / self.texture_length_m;
            let uv = Vec2::new(self.u_axis.dot(plan), self.u_axis.perp_dot(plan));
            (point, uv + 0.5)
        })
    }
}
