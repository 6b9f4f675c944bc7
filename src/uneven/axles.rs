//! The displacement of axles, and of single points beside the track.
//!
//! One axle takes a lane for each wave, and a batch takes a lane for each axle. Both work out the
//! same terms and add them up in the same order, so they give the same bits.

use std::hint::black_box;

use fearless_simd::f64x8;
use glam::DVec3;

use super::displacement::{Displacement, Strength};
use super::features::Offset;
use super::lanes::{Pick, Points};
use super::table::Table;
use crate::path::{Centreline, Frame};
use crate::simd::{LANES, Vec3x8, f32x8, prelude::*};

/// The bend is taken between places this far before and after the axle.
const BEND_BASE_M: f64 = 1.5;

/// What the displacement does to an axle.
#[derive(Clone, Copy, Default)]
pub(crate) struct AxleMove {
    /// Across and up, never along the track.
    pub(crate) offset: DVec3,
    pub(crate) roll_rad: f64,
    /// The second derivative of the displacement along the track; zero unless asked for.
    pub(crate) bend_per_m: DVec3,
}

/// Places on the map, and how strong the waves are there. `N` is one, or the number of lanes.
#[derive(Clone, Copy)]
struct Spots<const N: usize> {
    x: [f64; N],
    z: [f64; N],
    up: [f32; N],
    side: [f32; N],
}

#[inline(always)]
fn lanes<S: Simd, V: SimdBase<S>, const N: usize>(simd: S, values: &[V::Element; N]) -> V {
    if N == 1 {
        V::splat(simd, values[0])
    } else {
        V::from_slice(simd, values)
    }
}

impl<const N: usize> Spots<N> {
    const NONE: Self = Self {
        x: [0.0; N],
        z: [0.0; N],
        up: [0.0; N],
        side: [0.0; N],
    };

    #[inline(always)]
    fn set(&mut self, lane: usize, place: DVec3, strength: Strength) {
        (self.x[lane], self.z[lane]) = (place.x, place.z);
        (self.up[lane], self.side[lane]) = (strength.up as f32, strength.side as f32);
    }

    #[inline(always)]
    fn points<S: Simd>(&self, simd: S) -> Points<S> {
        Points {
            x: lanes(simd, &self.x),
            z: lanes(simd, &self.z),
        }
    }

    /// Each wave's share of the displacement.
    #[inline(always)]
    fn terms<S: Simd>(&self, simd: S, table: &Table, pick: Pick) -> Vec3x8<S> {
        let (at, side): (_, f32x8<S>) = (self.points(simd), lanes(simd, &self.side));
        Vec3x8::new(
            pick.phased(&table.x, at).terms() * side,
            pick.phased(&table.y, at).terms() * lanes::<S, f32x8<S>, N>(simd, &self.up),
            pick.phased(&table.z, at).terms() * side,
        )
    }
}

/// Each wave's share of how much lower the right rail lies, for a unit of strength.
#[inline(always)]
fn cross_level_terms<S: Simd>(
    table: &Table,
    pick: Pick,
    at: Points<S>,
    [right_x, right_z]: [f32x8<S>; 2],
) -> f32x8<S> {
    pick.few_terms(&table.tilt_x, at) * right_x + pick.few_terms(&table.tilt_z, at) * right_z
}

/// One axle, or up to eight that have the same waves. Their bends are worked out if `BEND`.
pub(crate) struct AxleBatch<'a, const N: usize, const BEND: bool> {
    /// `None` while all stand on even track.
    table: Option<&'a Table>,
    displaced: [bool; N],
    here: Spots<N>,
    cross: [f32; N],
    /// x and z of the unit vector to the right.
    right: [[f64; N]; 2],
    gauge_m: [f64; N],
    local: [Offset; N],
    /// The places before and after, and the second difference of `local` over them.
    around: [Spots<N>; 2],
    local_bend: [Offset; N],
}

/// The waves of a batch, added up for each axle: across, up, and how much lower the right wheel
/// stands; then the second difference on each axis.
pub(crate) struct Sums<const N: usize>([[f32; N]; 6]);

impl<'a, const N: usize, const BEND: bool> AxleBatch<'a, N, BEND> {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        const { assert!(N == 1 || N == LANES) };
        Self {
            table: None,
            displaced: [false; N],
            here: Spots::NONE,
            cross: [0.0; N],
            right: [[0.0; N]; 2],
            gauge_m: [1.0; N],
            local: [Offset::default(); N],
            around: [Spots::NONE; 2],
            local_bend: [Offset::default(); N],
        }
    }

    /// Puts one of them at `s_m` along a displaced line, whose frame there is `frame`.
    #[inline(always)]
    pub(crate) fn set(
        &mut self,
        lane: usize,
        (displacement, line): (&'a Displacement, &Centreline),
        (s_m, frame): (f64, &Frame),
    ) {
        let [strength, _] = displacement.strength(s_m);
        (self.table, self.displaced[lane]) = (Some(displacement.waves.table()), true);
        self.here.set(lane, frame.position, strength);
        self.cross[lane] = strength.cross as f32;
        (self.right[0][lane], self.right[1][lane]) = (frame.right.x, frame.right.z);
        (self.gauge_m[lane], self.local[lane]) = (frame.gauge_m, strength.local);
        if BEND {
            let mut sum = Offset::default();
            for (side, s_m) in [s_m - BEND_BASE_M, s_m + BEND_BASE_M]
                .into_iter()
                .enumerate()
            {
                let [there, _] = displacement.strength(s_m);
                self.around[side].set(lane, line.position(s_m), there);
                sum.down += there.local.down - strength.local.down;
                sum.right += there.local.right - strength.local.right;
            }
            self.local_bend[lane] = sum;
        }
    }

    /// Each wave's share of each of the [`Sums`].
    #[inline(always)]
    fn terms<S: Simd>(&self, simd: S, table: &Table, pick: Pick) -> [f32x8<S>; 6] {
        let right = [narrow(simd, &self.right[0]), narrow(simd, &self.right[1])];
        let (at, here) = (self.here.points(simd), self.here.terms(simd, table, pick));
        let half_gauge_m = narrow(simd, &self.gauge_m) * 0.5;
        let right_rises = (pick.phased(&table.y, at))
            .terms_across(right[0] * half_gauge_m, right[1] * half_gauge_m);
        let [up, cross]: [f32x8<S>; 2] = [lanes(simd, &self.here.up), lanes(simd, &self.cross)];
        let right_low = cross_level_terms(table, pick, at, right) * cross - right_rises * up;
        let mut bend = here;
        if BEND {
            // Reading the table again is cheaper than the spills by which the compiler would keep it.
            bend = (self.around[0].terms(simd, black_box(table), pick) - here)
                + (self.around[1].terms(simd, black_box(table), pick) - here);
        }
        let across = here.x * right[0] + here.z * right[1];
        [across, here.y, right_low, bend.x, bend.y, bend.z]
    }

    #[inline(always)]
    pub(crate) fn sums<S: Simd>(&self, simd: S) -> Sums<N> {
        let (mut sums, used) = ([[0.0; N]; 6], if BEND { 6 } else { 3 });
        let Some(table) = self.table else {
            return Sums(sums);
        };
        if N == 1 {
            let terms = self.terms(simd, table, Pick::All);
            for i in 0..used {
                sums[i][0] = terms[i].reduce_sum();
            }
            return Sums(sums);
        }
        // The order of `reduce_sum`: each wave with the fourth after it, and then pairwise.
        let mut pairs = [[f32x8::splat(simd, -0.0); LANES / 2]; 6];
        for wave in 0..LANES {
            let terms = self.terms(simd, table, Pick::One(wave));
            for i in 0..used {
                pairs[i][wave % (LANES / 2)] += terms[i];
            }
        }
        for (sum, [a, b, c, d]) in sums.iter_mut().zip(&pairs[..used]) {
            ((*a + *b) + (*c + *d)).store_slice(sum);
        }
        Sums(sums)
    }

    /// What the displacement does to one of them.
    #[inline(always)]
    pub(crate) fn moved(&self, Sums(sums): &Sums<N>, lane: usize) -> AxleMove {
        if !self.displaced[lane] {
            return AxleMove::default();
        }
        let sum = |i: usize| f64::from(sums[i][lane]);
        let right = DVec3::new(self.right[0][lane], 0.0, self.right[1][lane]);
        let mut bend = DVec3::ZERO;
        if BEND {
            bend = with_local(
                DVec3::new(sum(3), sum(4), sum(5)),
                self.local_bend[lane],
                right,
            );
        }
        AxleMove {
            offset: with_local((right * sum(0)).with_y(sum(1)), self.local[lane], right),
            roll_rad: sum(2) * (1.0 / self.gauge_m[lane]),
            bend_per_m: bend * (1.0 / (BEND_BASE_M * BEND_BASE_M)),
        }
    }
}

#[inline(always)]
fn narrow<S: Simd, const N: usize>(simd: S, values: &[f64; N]) -> f32x8<S> {
    if N == 1 {
        return f32x8::splat(simd, values[0] as f32);
    }
    let (low, high) = f64x8::from_slice(simd, values).split();
    low.narrow(high)
}

/// The waves' displacement with the features' on top.
#[inline(always)]
fn with_local(waves: DVec3, local: Offset, right: DVec3) -> DVec3 {
    let sunk = waves.with_y(waves.y - local.down);
    // Adding zero would not be neutral: it turns -0 into 0.
    if local.right == 0.0 {
        sunk
    } else {
        sunk + right * local.right
    }
}

impl Displacement {
    /// How far the right rail and the left move in plan, which costs far less than all of their move.
    #[inline(always)]
    pub(crate) fn rails_in_plan<S: Simd>(
        &self,
        simd: S,
        s_m: f64,
        frame: &Frame,
        half_gauge_m: f64,
    ) -> [DVec3; 2] {
        let (table, [strength, _]) = (self.waves.table(), self.strength(s_m));
        let (mut moved, mut spot) = ([DVec3::ZERO; 2], Spots::<1>::NONE);
        for (moved, offset_m) in moved.iter_mut().zip([half_gauge_m, -half_gauge_m]) {
            spot.set(0, frame.position + frame.right * offset_m, strength);
            let terms = spot.terms(simd, table, Pick::All);
            let waves = DVec3::new(
                terms.x.reduce_sum().into(),
                0.0,
                terms.z.reduce_sum().into(),
            );
            *moved = with_local(waves, strength.local, frame.right).with_y(0.0);
        }
        moved
    }

    /// How far the point `offset_m` to the right of the centre line moves. Cross level tilts what
    /// lies between the rails, and carries the rest with the nearer one.
    #[inline(always)]
    pub(crate) fn beside<S: Simd>(&self, simd: S, s_m: f64, frame: &Frame, offset_m: f64) -> DVec3 {
        let (table, [strength, _]) = (self.waves.table(), self.strength(s_m));
        let mut spot = Spots::<1>::NONE;
        spot.set(0, frame.position + frame.right * offset_m, strength);
        let terms = spot.terms(simd, table, Pick::All);
        let waves = [
            terms.x.reduce_sum(),
            terms.y.reduce_sum(),
            terms.z.reduce_sum(),
        ];

        let right = [frame.right.x as f32, frame.right.z as f32];
        let right = [right[0].simd_into(simd), right[1].simd_into(simd)];
        let tilt = cross_level_terms(table, Pick::All, Points::splat(simd, frame.position), right);
        let cross_level_m = strength.cross * f64::from(tilt.reduce_sum());
        with_local(waves.map(f64::from).into(), strength.local, frame.right)
            - DVec3::Y * (cross_level_m * (offset_m / frame.gauge_m).clamp(-0.5, 0.5))
    }
}
