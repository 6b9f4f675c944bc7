//! A block of up to eight places along a path, with a lane for each.

use glam::DVec3;

use super::ahead::Ahead;
use crate::network::TrackPath;
use crate::simd::{LANES, Vec3x8, f32x8, prelude::*};

type Lanes = [f32; LANES];

/// What the path says of each place. Lanes past the last place hold zeros.
pub(super) struct Rings {
    /// The first place, from which the field is evaluated.
    pub(super) anchor: DVec3,
    pub(super) s_m: Lanes,
    /// The centre from the mesh's origin, and what that lost in rounding. Adding the first last
    /// rounds each vertex only once, so two tracks that share a joint round alike.
    pub(super) centre: [Lanes; 3],
    pub(super) centre_rest: [Lanes; 3],
    /// x and z of the centre from the anchor.
    pub(super) from_anchor: [Lanes; 2],
    /// x and z of the unit vector to the right.
    pub(super) right: [Lanes; 2],
    heading: [Lanes; 3],
    drift: [Lanes; 3],
    pub(super) gauge_m: Lanes,
    pub(super) cant_rad: Lanes,
    /// Up, side, cross and dip, and their slopes along the path.
    pub(super) strength: [Lanes; 4],
    pub(super) strength_slope: [Lanes; 4],
}

#[inline(always)]
fn set<const N: usize>(rows: &mut [Lanes; N], lane: usize, values: [f64; N]) {
    for row in 0..N {
        rows[row][lane] = values[row] as f32;
    }
}

impl Rings {
    #[inline(always)]
    pub(super) fn new(path: &TrackPath, origin: DVec3, distances_m: &[f64], ahead: &Ahead) -> Self {
        let zero = [0.0; LANES];
        let mut rings = Self {
            anchor: DVec3::ZERO,
            s_m: zero,
            centre: [zero; 3],
            centre_rest: [zero; 3],
            from_anchor: [zero; 2],
            right: [zero; 2],
            heading: [zero; 3],
            drift: [zero; 3],
            gauge_m: [1.0; LANES],
            cant_rad: zero,
            strength: [zero; 4],
            strength_slope: [zero; 4],
        };
        for (lane, &s_m) in distances_m.iter().enumerate().take(LANES) {
            ahead.fetch::<10>();
            let frame = path.line.frame(s_m);
            let centre = frame.position - origin;
            rings.s_m[lane] = s_m as f32;
            set(&mut rings.centre, lane, centre.to_array());
            set(
                &mut rings.centre_rest,
                lane,
                (centre - centre.as_vec3().as_dvec3()).to_array(),
            );
            set(&mut rings.right, lane, [frame.right.x, frame.right.z]);
            set(&mut rings.heading, lane, frame.heading.to_array());
            set(&mut rings.drift, lane, frame.drift.to_array());
            rings.cant_rad[lane] = frame.cant_rad as f32;

            let Some(course) = &path.course else { continue };
            if lane == 0 {
                rings.anchor = frame.position;
            }
            let local = frame.position - rings.anchor;
            let (strength, slope) = course.at(s_m);
            set(&mut rings.from_anchor, lane, [local.x, local.z]);
            rings.gauge_m[lane] = frame.gauge_m as f32;
            set(&mut rings.strength, lane, strength.to_array());
            set(&mut rings.strength_slope, lane, slope.to_array());
        }
        rings
    }

    /// How the design position changes for each metre along the path.
    #[inline(always)]
    pub(super) fn forward<S: Simd>(&self, simd: S) -> Vec3x8<S> {
        Vec3x8::load(simd, &self.heading).normalize() + Vec3x8::load(simd, &self.drift)
    }

    #[inline(always)]
    pub(super) fn right<S: Simd>(&self, simd: S) -> Vec3x8<S> {
        Vec3x8::new(
            self.right[0].simd_into(simd),
            f32x8::splat(simd, 0.0),
            self.right[1].simd_into(simd),
        )
    }
}
