//! The displaced track around a block of rings.
//!
//! The waves are over 5 m long and a rail is 15 cm wide, so one sample of the field and its slope
//! carries a whole rail. A ring takes five samples, where its vertices would take 58.

use std::mem::MaybeUninit;

use super::ahead::Ahead;
use super::rings::Rings;
use crate::simd::{Vec3x8, apart, f32x8, prelude::*};
use crate::uneven::lanes::Anchored;
use crate::uneven::waves::{TILT_X, TILT_Z, X, Y, Z};

/// Places a section's points and directions in each ring.
#[derive(Clone, Copy)]
pub(super) struct Surface<S: Simd> {
    /// Where x = 0 goes, from the ring's rounded centre.
    pub(super) base: Vec3x8<S>,
    /// What each metre of x adds.
    pub(super) across: Vec3x8<S>,
    /// How far each metre of x is lowered, out to the rails.
    pub(super) cross_slope: f32x8<S>,
    /// Unit vectors at right angles to each other and to the way the surface runs.
    pub(super) right: Vec3x8<S>,
    pub(super) up: Vec3x8<S>,
}

impl<S: Simd> Surface<S> {
    #[inline(always)]
    fn new(
        base: Vec3x8<S>,
        across: Vec3x8<S>,
        cross_slope: f32x8<S>,
        [sideways, forward]: [Vec3x8<S>; 2],
    ) -> Self {
        let up = sideways.cross(forward).normalize();
        Self {
            base,
            across,
            cross_slope,
            right: forward.cross(up).normalize(),
            up,
        }
    }

    /// The track as designed.
    #[inline(always)]
    pub(super) fn design(simd: S, rings: &Rings) -> Self {
        let (right, zero) = (rings.right(simd), f32x8::splat(simd, 0.0));
        Self::new(
            Vec3x8::load(simd, &rings.centre_rest),
            right,
            zero,
            [right, rings.forward(simd)],
        )
    }
}

/// A displacement, and how it changes for each metre along the path and to the right.
pub(super) struct Sample<S: Simd> {
    pub(super) value: Vec3x8<S>,
    pub(super) along: Vec3x8<S>,
    across: Vec3x8<S>,
}

/// The unevenness around a block of rings.
pub(super) struct Unevenness<'a, S: Simd> {
    rings: &'a Rings,
    ahead: &'a Ahead,
    /// The waves along x, up and along z.
    waves: (Anchored<S, X>, Anchored<S, Y>, Anchored<S, Z>),
    pub(super) forward: Vec3x8<S>,
    pub(super) right: Vec3x8<S>,
    /// How much lower the right rail lies than the left, and how that changes along the path.
    cross_level: f32x8<S>,
    cross_level_along: f32x8<S>,
}

impl<'a, S: Simd> Unevenness<'a, S> {
    #[inline(always)]
    pub(super) fn new(simd: S, rings: &'a Rings, ahead: &'a Ahead) -> Self {
        let (forward, right) = (rings.forward(simd), rings.right(simd));
        let (x, z) = (
            rings.from_anchor[0].simd_into(simd),
            rings.from_anchor[1].simd_into(simd),
        );
        let tilt_x = Anchored::<S, TILT_X>::new(simd, rings.anchor).sample::<true>(x, z);
        let tilt_z = Anchored::<S, TILT_Z>::new(simd, rings.anchor).sample::<true>(x, z);
        let tilt = right.x * tilt_x.value + right.z * tilt_z.value;
        let tilt_along = right.x * tilt_x.slope(forward.x, forward.z)
            + right.z * tilt_z.slope(forward.x, forward.z);
        let cross = f32x8::simd_from(simd, rings.strength[2]);
        Self {
            rings,
            ahead,
            waves: (
                Anchored::<S, X>::new(simd, rings.anchor),
                Anchored::<S, Y>::new(simd, rings.anchor),
                Anchored::<S, Z>::new(simd, rings.anchor),
            ),
            forward,
            right,
            cross_level: cross * tilt,
            cross_level_along: cross * tilt_along
                + f32x8::simd_from(simd, rings.strength_slope[2]) * tilt,
        }
    }

    /// The plan position, from the anchor, that lies `x` to the right of each centre.
    #[inline(always)]
    fn place(&self, x: f32x8<S>) -> (f32x8<S>, f32x8<S>) {
        let [from_x, from_z] = self.rings.from_anchor;
        (
            self.right.x * x + f32x8::simd_from(x.simd, from_x),
            self.right.z * x + f32x8::simd_from(x.simd, from_z),
        )
    }

    /// The waves and the dips, `x` to the right of each centre. Without `SIDE_SLOPES`, only the
    /// vertical part has slopes.
    #[inline(always)]
    pub(super) fn sample<const SIDE_SLOPES: bool>(&self, x: f32x8<S>) -> Sample<S> {
        let (simd, (place_x, place_z)) = (x.simd, self.place(x));
        self.ahead.fetch::<8>();
        let waves_x = self.waves.0.sample::<SIDE_SLOPES>(place_x, place_z);
        self.ahead.fetch::<8>();
        let waves_y = self.waves.1.sample::<true>(place_x, place_z);
        self.ahead.fetch::<8>();
        let waves_z = self.waves.2.sample::<SIDE_SLOPES>(place_x, place_z);
        let unit = Vec3x8::new(waves_x.value, waves_y.value, waves_z.value);
        let slopes_x = Vec3x8::new(waves_x.slope_x, waves_y.slope_x, waves_z.slope_x);
        let slopes_z = Vec3x8::new(waves_x.slope_z, waves_y.slope_z, waves_z.slope_z);

        let ([up, side, _, dip], [up_slope, side_slope, _, dip_slope]) =
            (self.rings.strength, self.rings.strength_slope);
        let strength = Vec3x8::load(simd, &[side, up, side]);
        let mut value = unit * strength;
        let mut along = (slopes_x * self.forward.x + slopes_z * self.forward.z) * strength
            + unit * Vec3x8::load(simd, &[side_slope, up_slope, side_slope]);
        value.y -= f32x8::simd_from(simd, dip);
        along.y -= f32x8::simd_from(simd, dip_slope);
        Sample {
            value,
            along,
            across: (slopes_x * self.right.x + slopes_z * self.right.z) * strength,
        }
    }

    /// The surface at `x`, and if it is `shared`, for the points near there too. A point of the
    /// ballast, which faces up, does not feel how the sideways waves slope. It is made in `place`,
    /// since a returned one would be copied.
    #[inline(always)]
    pub(super) fn surface<'p>(
        &self,
        x: f32x8<S>,
        shared: bool,
        place: &'p mut MaybeUninit<Surface<S>>,
    ) -> &'p Surface<S> {
        if shared {
            apart(
                x.simd,
                #[inline(always)]
                || place.write(self.surface_from(self.sample::<true>(x), x)),
            )
        } else {
            apart(
                x.simd,
                #[inline(always)]
                || place.write(self.surface_from(self.sample::<false>(x), x)),
            )
        }
    }

    #[inline(always)]
    fn surface_from(&self, sample: Sample<S>, x: f32x8<S>) -> Surface<S> {
        let simd = x.simd;
        let per_gauge = 1.0 / f32x8::simd_from(simd, self.rings.gauge_m);
        let (cross_slope, share) = (self.cross_level * per_gauge, x * per_gauge);
        let base = Vec3x8::load(simd, &self.rings.centre_rest) + (sample.value - sample.across * x);
        let across = self.right + sample.across;

        // Cross level tilts what lies between the rails, and carries the rest with the nearer one.
        let (mut sideways, mut forward) = (across, self.forward + sample.along);
        sideways.y = share
            .abs()
            .simd_lt(0.5)
            .select(sideways.y - cross_slope, sideways.y);
        forward.y -= self.cross_level_along * share.max(-0.5).min(0.5);
        Surface::new(base, across, cross_slope, [sideways, forward])
    }

    /// What unevenness adds to the roll of an axle, in radians.
    #[inline(always)]
    pub(super) fn roll(&self) -> f32x8<S> {
        let simd = self.cross_level.simd;
        let gauge = f32x8::simd_from(simd, self.rings.gauge_m);
        let (left, right) = (self.place(gauge * -0.5), self.place(gauge * 0.5));
        let fall = self.waves.1.sample::<false>(left.0, left.1).value
            - self.waves.1.sample::<false>(right.0, right.1).value;
        (fall * f32x8::simd_from(simd, self.rings.strength[0]) + self.cross_level) / gauge
    }
}
