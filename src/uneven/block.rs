//! The displacement around a block of up to eight rings.
//!
//! The waves are over 5 m long and a rail is 15 cm wide, so one sample of the field and its slope
//! carries a whole rail. A ring takes five samples, where its vertices would take 58.

use glam::DVec3;

use super::displacement::{Displacement, Strength};
use super::lanes::{Anchored, Points};
use super::surface::Surface;
use crate::path::Frame;
use crate::simd::{LANES, Vec3x8, f32x8, prelude::*};

type Lanes = [f32; LANES];

/// A [`Strength`] in each lane.
#[derive(Clone, Copy, Default)]
struct Strengths {
    up: Lanes,
    side: Lanes,
    cross: Lanes,
    down: Lanes,
    right: Lanes,
}

impl Strengths {
    #[inline(always)]
    fn set(&mut self, lane: usize, strength: Strength) {
        self.up[lane] = strength.up as f32;
        self.side[lane] = strength.side as f32;
        self.cross[lane] = strength.cross as f32;
        self.down[lane] = strength.local.down as f32;
        self.right[lane] = strength.local.right as f32;
    }

    /// What the unit field is multiplied by, on each axis.
    #[inline(always)]
    fn of_waves<S: Simd>(&self, simd: S) -> Vec3x8<S> {
        Vec3x8::load(simd, &[self.side, self.up, self.side])
    }
}

/// Where the rings stand in the field, and how strong it is there.
pub(crate) struct Places {
    /// The first ring's centre, from which the field is evaluated.
    anchor: DVec3,
    /// x and z of each centre from the anchor.
    from_anchor: [Lanes; 2],
    gauge_m: Lanes,
    strengths: Strengths,
    slopes: Strengths,
}

impl Default for Places {
    #[inline(always)]
    fn default() -> Self {
        Self {
            anchor: DVec3::ZERO,
            from_anchor: Default::default(),
            gauge_m: [1.0; LANES],
            strengths: Strengths::default(),
            slopes: Strengths::default(),
        }
    }
}

impl Places {
    /// Puts a ring at `s_m` along a displaced path, whose frame there is `frame`. Lane 0 comes first.
    #[inline(always)]
    pub(crate) fn set(
        &mut self,
        lane: usize,
        displacement: &Displacement,
        s_m: f64,
        frame: &Frame,
    ) {
        if lane == 0 {
            self.anchor = frame.position;
        }
        let (local, [strength, slope]) = (frame.position - self.anchor, displacement.strength(s_m));
        (self.from_anchor[0][lane], self.from_anchor[1][lane]) = (local.x as f32, local.z as f32);
        self.gauge_m[lane] = frame.gauge_m as f32;
        self.strengths.set(lane, strength);
        self.slopes.set(lane, slope);
    }

    #[inline(always)]
    pub(crate) fn gauge_m<S: Simd>(&self, simd: S) -> f32x8<S> {
        self.gauge_m.simd_into(simd)
    }
}

/// A displacement, and how it changes for each metre along the path and to the right.
struct Sample<S: Simd> {
    value: Vec3x8<S>,
    along: Vec3x8<S>,
    across: Vec3x8<S>,
}

/// What the displacement does to an axle at each ring.
pub(crate) struct Axles<S: Simd> {
    /// Across and up, and how that changes for each metre along the path.
    pub(crate) offset: Vec3x8<S>,
    pub(crate) slope: Vec3x8<S>,
    pub(crate) roll_rad: f32x8<S>,
}

/// The displacement around some [`Places`].
pub(crate) struct Block<'a, S: Simd> {
    places: &'a Places,
    /// The waves along x, up and along z.
    waves: [Anchored<'a, S>; 3],
    /// The design's directions.
    forward: Vec3x8<S>,
    right: Vec3x8<S>,
    /// How much lower the right rail lies than the left, and how that changes along the path.
    cross_level: f32x8<S>,
    cross_level_along: f32x8<S>,
    /// Whether a feature moves any of the rings sideways.
    shifted: bool,
}

impl<'a, S: Simd> Block<'a, S> {
    #[inline(always)]
    pub(crate) fn new(
        displacement: &'a Displacement,
        places: &'a Places,
        right: Vec3x8<S>,
        forward: Vec3x8<S>,
    ) -> Self {
        let (simd, table) = (right.x.simd, displacement.waves.table());
        let load = |lanes: Lanes| f32x8::simd_from(simd, lanes);
        let anchor = Points::splat(simd, places.anchor);
        let (x, z) = (load(places.from_anchor[0]), load(places.from_anchor[1]));
        let tilt_x = Anchored::new(&table.tilt_x, anchor).sample_few(x, z);
        let tilt_z = Anchored::new(&table.tilt_z, anchor).sample_few(x, z);
        let tilt = right.x * tilt_x.value + right.z * tilt_z.value;
        let tilt_along = right.x * tilt_x.slope(forward.x, forward.z)
            + right.z * tilt_z.slope(forward.x, forward.z);
        let cross = load(places.strengths.cross);
        let shift = load(places.strengths.right).abs() + load(places.slopes.right).abs();
        Self {
            places,
            waves: [
                Anchored::new(&table.x, anchor),
                Anchored::new(&table.y, anchor),
                Anchored::new(&table.z, anchor),
            ],
            forward,
            right,
            cross_level: cross * tilt,
            cross_level_along: cross * tilt_along + load(places.slopes.cross) * tilt,
            shifted: shift.simd_gt(0.0).any_true(),
        }
    }

    /// The plan position, from the anchor, that lies `x` to the right of each centre.
    #[inline(always)]
    fn place(&self, x: f32x8<S>) -> (f32x8<S>, f32x8<S>) {
        let [from_x, from_z] = self.places.from_anchor;
        (
            self.right.x * x + f32x8::simd_from(x.simd, from_x),
            self.right.z * x + f32x8::simd_from(x.simd, from_z),
        )
    }

    /// The waves and the features, `x` to the right of each centre. Without `SIDE_SLOPES`, only the
    /// vertical waves have slopes.
    #[inline(always)]
    fn sample<const SIDE_SLOPES: bool>(&self, x: f32x8<S>, meanwhile: impl Fn()) -> Sample<S> {
        let (simd, (place_x, place_z)) = (x.simd, self.place(x));
        meanwhile();
        let waves_x = self.waves[0].sample::<SIDE_SLOPES>(place_x, place_z);
        meanwhile();
        let waves_y = self.waves[1].sample::<true>(place_x, place_z);
        meanwhile();
        let waves_z = self.waves[2].sample::<SIDE_SLOPES>(place_x, place_z);
        let unit = Vec3x8::new(waves_x.value, waves_y.value, waves_z.value);
        let slopes_x = Vec3x8::new(waves_x.slope_x, waves_y.slope_x, waves_z.slope_x);
        let slopes_z = Vec3x8::new(waves_x.slope_z, waves_y.slope_z, waves_z.slope_z);

        let (strengths, slopes) = (&self.places.strengths, &self.places.slopes);
        let strength = strengths.of_waves(simd);
        let mut value = unit * strength;
        let mut along = (slopes_x * self.forward.x + slopes_z * self.forward.z) * strength
            + unit * slopes.of_waves(simd);
        value.y -= f32x8::simd_from(simd, strengths.down);
        along.y -= f32x8::simd_from(simd, slopes.down);
        if self.shifted {
            value = value + self.right * f32x8::simd_from(simd, strengths.right);
            along = along + self.right * f32x8::simd_from(simd, slopes.right);
        }
        Sample {
            value,
            along,
            across: (slopes_x * self.right.x + slopes_z * self.right.z) * strength,
        }
    }

    /// The surface at `x`, with the design's centre at `base`. If it is `WIDE`, it also holds for
    /// the points of a rail around there. `meanwhile` is called at even steps of the work.
    #[inline(always)]
    pub(crate) fn surface<const WIDE: bool>(
        &self,
        base: Vec3x8<S>,
        x: f32x8<S>,
        meanwhile: impl Fn(),
    ) -> Surface<S> {
        let sample = self.sample::<WIDE>(x, meanwhile);
        let per_gauge = 1.0 / self.places.gauge_m(x.simd);
        let (cross_slope, share) = (self.cross_level * per_gauge, x * per_gauge);
        let base = base + (sample.value - sample.across * x);
        let across = self.right + sample.across;

        // Cross level tilts what lies between the rails, and carries the rest with the nearer one.
        let (mut sideways, mut forward) = (across, self.forward + sample.along);
        let between = share.abs().simd_lt(0.5);
        sideways.y = between.select(sideways.y - cross_slope, sideways.y);
        forward.y -= self.cross_level_along * share.max(-0.5).min(0.5);
        Surface::new(base, across, cross_slope, [sideways, forward])
    }

    #[inline(always)]
    pub(crate) fn axles(&self) -> Axles<S> {
        let simd = self.cross_level.simd;
        let centre = self.sample::<true>(f32x8::splat(simd, 0.0), || ());
        let gauge = self.places.gauge_m(simd);
        let (left, right) = (self.place(gauge * -0.5), self.place(gauge * 0.5));
        let fall = self.waves[1].sample::<false>(left.0, left.1).value
            - self.waves[1].sample::<false>(right.0, right.1).value;
        let fall_m = fall * f32x8::simd_from(simd, self.places.strengths.up);
        Axles {
            offset: self.across_and_up(centre.value),
            slope: self.across_and_up(centre.along),
            roll_rad: (fall_m + self.cross_level) / gauge,
        }
    }

    /// A displacement without its part along the track.
    #[inline(always)]
    fn across_and_up(&self, displacement: Vec3x8<S>) -> Vec3x8<S> {
        let across = displacement.x * self.right.x + displacement.z * self.right.z;
        Vec3x8::new(self.right.x * across, displacement.y, self.right.z * across)
    }
}
