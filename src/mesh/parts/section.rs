//! Cross-sections: rails, ballast, and the surface and verges of roads and rivers. Each lists its
//! points from right to left.

use glam::{FloatExt, Vec2};

use crate::network::Track;
use crate::track::{Hand, Material, ProfilePoint, SectionSizes, TrackDesc, TrackKind, TrackPath};

pub(super) const BALLAST_POINTS: usize = 5;
pub(super) const SURFACE_POINTS: usize = 2;
pub(super) const VERGE_POINTS: usize = 3;

/// How far the middle of the ballast stands above its shoulders.
const CROWN_M: f32 = 0.01;

/// A point of a section: x to the right of the centre line, y up from it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Point {
    pub(crate) at: Vec2,
    pub(crate) normal: Vec2,
    pub(crate) u: f32,
}

impl Point {
    fn new(at: Vec2, normal: Vec2, u: f32) -> Self {
        Self { at, normal, u }
    }

    pub(super) fn lerp(self, other: Self, share: f32) -> Self {
        Self {
            at: self.at + (other.at - self.at) * share,
            normal: self.normal + (other.normal - self.normal) * share,
            u: self.u + (other.u - self.u) * share,
        }
    }
}

/// The sizes and the roll at one end of a path.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Section {
    half_width: f32,
    height: f32,
    shoulder: f32,
    slope: f32,
    top: f32,
    /// Where the roll takes the unit vector to the right.
    roll: Vec2,
}

impl Section {
    /// Gives a rail's profile as it is, about its own gauge line.
    pub(super) const UPRIGHT: Self = Self {
        half_width: 0.0,
        height: 0.0,
        shoulder: 0.0,
        slope: 0.0,
        top: 0.0,
        roll: Vec2::X,
    };

    /// The two end sections of a path. A crossing has those of its first path all round.
    pub(super) fn ends(track: &Track, path: usize) -> [Self; 2] {
        let is_crossing = track.desc().kind == TrackKind::Crossing;
        let path = &track.paths()[if is_crossing { 0 } else { path }];
        [0, 1].map(|side| Self::new(path.sizes[side], path.line.seats[side].roll_rad))
    }

    /// The sections at two distances along a path whose cant does not run evenly.
    #[cold]
    pub(super) fn between(path: &TrackPath, span_m: [f64; 2]) -> [Self; 2] {
        span_m.map(|s_m| {
            let [start, end] = path
                .sizes
                .map(|sizes| Self::new(sizes, path.line.frame(s_m).cant_rad));
            let size =
                |of: fn(&Self) -> f32| of(&start).lerp(of(&end), (s_m / path.length_m()) as f32);
            Self {
                half_width: size(|section| section.half_width),
                height: size(|section| section.height),
                shoulder: size(|section| section.shoulder),
                slope: size(|section| section.slope),
                top: size(|section| section.top),
                roll: start.roll,
            }
        })
    }

    fn new(sizes: SectionSizes, roll_rad: f64) -> Self {
        let (sin, cos) = libm::sincos(roll_rad);
        Self {
            half_width: (sizes.width_m / 2.0) as f32,
            height: sizes.height_m as f32,
            shoulder: sizes.shoulder_m as f32,
            slope: sizes.slope_m as f32,
            top: sizes.top_m as f32,
            roll: Vec2::new(cos as f32, -sin as f32),
        }
    }

    /// Point `index` of a rail. The left rail is the right one's mirror image, in reverse order.
    #[inline]
    pub(super) fn rail(&self, outline: &[ProfilePoint], side: Hand, index: usize) -> Point {
        let (point, mirror) = match side {
            Hand::Right => (outline[index], 1.0),
            Hand::Left => (outline[outline.len() - 1 - index], -1.0),
        };
        let at = Vec2::new(mirror * (self.half_width + point.x_m), point.y_m);
        let normal = Vec2::new(mirror * point.normal[0], point.normal[1]);
        Point::new(self.roll.rotate(at), self.roll.rotate(normal), point.u)
    }

    /// Foot, shoulder, crown, shoulder and foot. The feet stay on the ground whatever the roll.
    pub(super) fn ballast(&self, texture_length_m: f32) -> [Point; BALLAST_POINTS] {
        let edge = self.half_width + self.shoulder;
        // A texture length of exactly 4 asks for the fixed mapping of old sceneries.
        let (normal, edge_u, foot_u) = if texture_length_m == 4.0 {
            const AT_75_DEGREES: Vec2 = Vec2::new(0.258_819_04, 0.965_925_8);
            (AT_75_DEGREES, 0.17, 0.5)
        } else {
            let face = Vec2::new(self.height, self.slope);
            let face_m = if face == Vec2::ZERO {
                1.0
            } else {
                face.length()
            };
            (
                face.normalize_or(Vec2::X),
                edge / texture_length_m,
                (edge + face_m) / texture_length_m,
            )
        };
        let top = Vec2::new(0.0, self.top);
        let [[right_foot, right], [left_foot, left]] = [1.0, -1.0].map(|mirror: f32| {
            let normal = normal.with_x(mirror * normal.x);
            let foot = Vec2::new(mirror * (edge + self.slope), self.top - self.height);
            [
                Point::new(foot, normal, 0.5 - mirror * foot_u),
                Point::new(
                    top + self.roll * (mirror * edge),
                    self.roll.rotate(normal),
                    0.5 - mirror * edge_u,
                ),
            ]
        });
        let crown = Point::new(top + Vec2::Y * CROWN_M, self.roll.perp(), 0.5);
        [right_foot, right, crown, left, left_foot]
    }

    /// The same for a bed that real sleepers lie on, which must not show painted ones too.
    ///
    /// Painted sleepers end near the shoulder, and a texture may fade out at the foot. Between the two
    /// it can only have stones. So the whole top takes that strip, there and back.
    pub(super) fn bare_ballast(&self, texture_length_m: f32) -> [Point; BALLAST_POINTS] {
        /// Where that strip begins and ends, from the shoulder to the foot.
        const STONES: [f32; 2] = [0.5, 0.85];
        // Textures are drawn for a bed of these sizes, whatever the track's own.
        let usual = Self {
            height: 0.2,
            shoulder: 0.5,
            slope: 1.1,
            ..*self
        };
        let [foot_u, shoulder_u, ..] = usual.ballast(texture_length_m).map(|at| at.u.max(0.0));
        let [inner_u, outer_u] = STONES.map(|share| shoulder_u.lerp(foot_u, share));
        let mut points = self.ballast(texture_length_m);
        let foot_u = points[0].u.max(0.0).min(outer_u);
        let all_u = [foot_u, inner_u, outer_u, inner_u, foot_u];
        for (point, u) in points.iter_mut().zip(all_u) {
            point.u = u;
        }
        points
    }

    /// The edge of a road's surface: `mirror` is 1 on the right and -1 on the left.
    pub(super) fn road_edge(&self, mirror: f32) -> Vec2 {
        self.roll * (mirror * self.half_width)
    }

    pub(super) fn surface(&self, texture_width_m: f32) -> [Point; SURFACE_POINTS] {
        [1.0, -1.0].map(|mirror| {
            let u = 0.5 - mirror * self.half_width / texture_width_m;
            Point::new(self.road_edge(mirror), self.roll.perp(), u)
        })
    }

    /// A verge, or a kerb and its pavement if the road's `start` section has a negative height.
    pub(super) fn verge(
        &self,
        side: Hand,
        start: &Self,
        texture_width_m: f32,
    ) -> [Point; VERGE_POINTS] {
        // The texture has the kerb down its middle: 1/64 of its width each way, at 2.56 m a width.
        const KERB_U: f32 = 1.0 / 64.0;
        const KERB_TEXTURE_M: f32 = 2.56;
        const KERB_RISE_PER_RUN: f32 = 3.75;

        let (mirror, pavement) = match side {
            Hand::Right => (1.0, self.slope),
            Hand::Left => (-1.0, self.shoulder),
        };
        let (edge, outwards) = (self.road_edge(mirror), Vec2::new(mirror, 0.0));
        let mut inwards = if start.height >= 0.0 {
            let foot = Vec2::new(
                mirror * (self.half_width + self.shoulder + self.slope),
                -self.height,
            );
            [
                Point::new(foot, outwards, 0.0),
                Point::new(edge + outwards * self.shoulder, Vec2::Y, 0.5),
                Point::new(edge, Vec2::Y, 1.0),
            ]
        } else {
            let run = -start.height / KERB_RISE_PER_RUN;
            let top = edge + Vec2::Y * if pavement > run { -self.height } else { 0.0 };
            let u = |past_kerb: f32| 0.5 + mirror * (KERB_U + past_kerb);
            [
                Point::new(
                    top + outwards * pavement,
                    Vec2::Y,
                    u(pavement / texture_width_m),
                ),
                Point::new(top + outwards * run, Vec2::Y, u(0.0)),
                Point::new(edge, -outwards, u(-run / KERB_TEXTURE_M)),
            ]
        };
        if side == Hand::Left {
            inwards.reverse();
        }
        inwards
    }
}

impl TrackDesc {
    /// The length of track over which v changes by one. Rivers heed only the entry's.
    pub(super) fn v_length_m(&self, material: Option<Material>) -> f32 {
        self.texture_length_with(material.filter(|_| self.kind != TrackKind::River))
    }

    /// The width of a road over which u changes by one. Only plain roads heed the aspect.
    pub(super) fn u_length_m(&self, material: Option<Material>) -> f32 {
        let aspect = material.map(|material| material.aspect);
        let aspect = aspect.filter(|&aspect| self.kind == TrackKind::Road && aspect >= 1e-3);
        self.texture_length_with(material) * aspect.unwrap_or(1.0)
    }
}
