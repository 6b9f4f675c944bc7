//! A block of up to eight places along a path, with a lane for each.

use glam::DVec3;

use crate::simd::{LANES, Vec3x8, f32x8, prelude::*};
use crate::track::TrackPath;
use crate::uneven::{self, Places};

type Lanes = [f32; LANES];

/// What the path says of each place. Lanes that were not set hold zeros.
#[derive(Default)]
pub(super) struct Rings {
    pub(super) s_m: Lanes,
    /// The centre from the mesh's origin, and what that lost in rounding. Adding the first last
    /// rounds each vertex only once, so two tracks that share a joint round alike.
    pub(super) centre: [Lanes; 3],
    pub(super) centre_rest: [Lanes; 3],
    /// x and z of the unit vector to the right.
    right: [Lanes; 2],
    heading: [Lanes; 3],
    drift: [Lanes; 3],
    pub(super) cant_rad: Lanes,
    pub(super) places: Places,
}

#[inline(always)]
fn set<const N: usize>(rows: &mut [Lanes; N], lane: usize, values: [f64; N]) {
    for row in 0..N {
        rows[row][lane] = values[row] as f32;
    }
}

impl Rings {
    /// Puts a ring at a distance along a path. Lane 0 comes first.
    #[inline(always)]
    pub(super) fn set(&mut self, lane: usize, path: &TrackPath, origin: DVec3, s_m: f64) {
        let frame = path.line.frame(s_m);
        let centre = frame.position - origin;
        let rest = centre - centre.as_vec3().as_dvec3();
        self.s_m[lane] = s_m as f32;
        set(&mut self.centre, lane, centre.to_array());
        set(&mut self.centre_rest, lane, rest.to_array());
        set(&mut self.right, lane, [frame.right.x, frame.right.z]);
        set(&mut self.heading, lane, frame.heading.to_array());
        set(&mut self.drift, lane, frame.drift.to_array());
        self.cant_rad[lane] = frame.cant_rad as f32;
        if let Some(displacement) = &path.displacement {
            self.places.set(lane, displacement, s_m, &frame);
        }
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

    /// The displacement around them, if their path has any.
    #[inline(always)]
    pub(super) fn displaced<'a, S: Simd>(
        &'a self,
        simd: S,
        path: &'a TrackPath,
    ) -> Option<uneven::Block<'a, S>> {
        let (displacement, places) = (path.displacement.as_ref()?, &self.places);
        Some(uneven::Block::new(
            displacement,
            places,
            self.right(simd),
            self.forward(simd),
        ))
    }
}
