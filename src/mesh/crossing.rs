//! The surface of a road crossing: a fan from its middle to the edges of its verges.

use glam::{DVec3, Vec2, Vec3, Vec3Swizzles};

use super::lofts::end_sections;
use super::parts::Subject;
use super::slots::{Sink, Slots, Spread};
use super::writer::{Any, Vertices, Writer};
use crate::network::Track;
use crate::path::Side;
use crate::simd::{Kernel, Vec3x8, f32x8, prelude::*};

/// The paths whose left edges, one after another, run round a crossing.
pub(super) fn rim_paths(track: &Track) -> &'static [usize] {
    if track.paths().len() == 3 {
        &[2, 1, 0]
    } else {
        &[2, 3, 4, 5]
    }
}

pub(super) fn fan_vertices(subject: Subject) -> usize {
    let rings = rim_paths(subject.track)
        .iter()
        .map(|&path| subject.stations(path).pieces() + 1);
    2 + rings.sum::<usize>()
}

/// The middle, then the rim's first point, then the whole rim backwards.
fn fan_points(subject: Subject) -> impl Iterator<Item = DVec3> {
    let [start, end] = end_sections(subject.track, 0).map(|section| section.road_edge(-1.0));
    let rim = rim_paths(subject.track).iter().flat_map(move |&index| {
        let (path, stations) = (&subject.track.paths()[index], subject.stations(index));
        (0..=stations.pieces()).map(move |ring| {
            let edge = start + (end - start) * (ring as f32 / stations.pieces() as f32);
            let frame = path.line.frame(stations.s_m(ring));
            frame.position + frame.right * f64::from(edge.x) + DVec3::Y * f64::from(edge.y)
        })
    });
    std::iter::once(middle(subject.track))
        .chain(rim.clone().take(1))
        .chain(rim.rev())
}

fn middle(track: &Track) -> DVec3 {
    track.paths()[0].line.curve.halfway()
}

/// The texture lies flat, centred on the middle, with u to the left of the first arm.
struct Mapping {
    middle: DVec3,
    u_axis: Vec2,
    length_m: f32,
}

impl Mapping {
    fn of(track: &Track) -> Self {
        let right = track.paths()[0]
            .line
            .curve
            .end_right(Side::Start)
            .unwrap_or(DVec3::NEG_X);
        let desc = track.desc();
        Self {
            middle: middle(track),
            u_axis: -right.xz().as_vec2(),
            length_m: desc.v_length_m(desc.materials[0]),
        }
    }

    fn uv(&self, point: DVec3) -> Vec2 {
        let plan = (point - self.middle).xz().as_vec2() / self.length_m;
        Vec2::new(self.u_axis.dot(plan), self.u_axis.perp_dot(plan)) + 0.5
    }
}

/// The largest u and v of the fan, without their signs.
pub(super) fn uv_reach(subject: Subject) -> Vec2 {
    let mapping = Mapping::of(subject.track);
    fan_points(subject)
        .map(|point| mapping.uv(point).abs())
        .fold(Vec2::ZERO, Vec2::max)
}

pub(super) struct Fan<'a> {
    pub(super) subject: Subject<'a>,
    pub(super) writer: Any,
    pub(super) buffer: &'a mut [u8],
}

impl Kernel for Fan<'_> {
    type Output = ();

    /// Crossings are few and small, so each vertex takes a block of its own.
    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let mapping = Mapping::of(self.subject.track);
        let (mut sink, first_lane) = (
            Sink::new(),
            Spread {
                lanes: 0..1,
                start: 0,
                step: 0,
            },
        );
        let mut slots = Slots::new(
            self.buffer,
            &mut sink,
            [first_lane],
            self.writer.stride(),
            fan_vertices(self.subject),
        );
        for point in fan_points(self.subject) {
            let uv = mapping.uv(point);
            let vertices = Vertices {
                position: Vec3x8::splat(
                    simd,
                    (point - self.subject.request.origin).as_vec3().to_array(),
                ),
                normal: Vec3x8::splat(simd, Vec3::Y.to_array()),
                tangent: Vec3x8::splat(simd, [mapping.u_axis.x, 0.0, mapping.u_axis.y]),
                handedness: f32x8::splat(simd, -1.0),
                u: f32x8::splat(simd, uv.x),
                v: [f32x8::splat(simd, uv.y)],
            };
            self.writer.write(slots.column(), vertices);
            slots.advance();
        }
    }
}
