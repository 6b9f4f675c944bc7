//! The displacement of axles, and of single points beside the track.
//!
//! One axle takes a lane for each wave, and a batch takes a lane for each axle. Both work out the
//! same terms and add them up in the same order, so they give the same bits.

use glam::DVec3;

use super::displacement::{Displacement, Strength};
use super::features::Offset;
use super::lanes::{Pick, Points};
use super::waves::Table;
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
    /// The second derivative of the displacement along the track, if it was asked for.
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

/// What one axle of a batch keeps until its waves are added up.
#[derive(Clone, Copy, Default)]
struct Rest {
    right: [f64; 2],
    gauge_m: f64,
    local: Offset,
    /// The second difference of `local`, if the bend is wanted.
    local_bend: Option<Offset>,
}

/// One axle, or up to eight that have the same waves.
pub(crate) struct AxleBatch<'a, const N: usize> {
    table: Option<&'a Table>,
    any_bend: bool,
    here: Spots<N>,
    /// Before and after, for the bend.
    around: [Spots<N>; 2],
    cross: [f32; N],
    right: [[f32; N]; 2],
    half_gauge_m: [f32; N],
    rest: [Option<Rest>; N],
}

impl<'a, const N: usize> AxleBatch<'a, N> {
    /// So far, all of them stand on even track.
    #[inline(always)]
    pub(crate) fn new() -> Self {
        const { assert!(N == 1 || N == LANES) };
        Self {
            table: None,
            any_bend: false,
            here: Spots::NONE,
            around: [Spots::NONE; 2],
            cross: [0.0; N],
            right: [[0.0; N]; 2],
            half_gauge_m: [0.0; N],
            rest: [None; N],
        }
    }

    /// Puts one of them at `s_m` along a displaced line, whose frame there is `frame`.
    #[inline(always)]
    pub(crate) fn set(
        &mut self,
        lane: usize,
        (displacement, line): (&'a Displacement, &Centreline),
        (s_m, frame): (f64, &Frame),
        with_bend: bool,
    ) {
        let [strength, _] = displacement.strength(s_m);
        self.table = Some(displacement.waves.table());
        self.here.set(lane, frame.position, strength);
        self.cross[lane] = strength.cross as f32;
        (self.right[0][lane], self.right[1][lane]) = (frame.right.x as f32, frame.right.z as f32);
        self.half_gauge_m[lane] = 0.5 * frame.gauge_m as f32;

        let mut local_bend = None;
        if with_bend {
            let mut sum = Offset::default();
            for (spots, s_m) in self
                .around
                .iter_mut()
                .zip([s_m - BEND_BASE_M, s_m + BEND_BASE_M])
            {
                let [there, _] = displacement.strength(s_m);
                spots.set(lane, line.position(s_m), there);
                sum.down += there.local.down - strength.local.down;
                sum.right += there.local.right - strength.local.right;
            }
            (self.any_bend, local_bend) = (true, Some(sum));
        }
        self.rest[lane] = Some(Rest {
            right: [frame.right.x, frame.right.z],
            gauge_m: frame.gauge_m,
            local: strength.local,
            local_bend,
        });
    }

    /// Each wave's share of the move across, up, and of how much lower the right wheel stands; then,
    /// if `any_bend`, of the second difference on each axis.
    #[inline(always)]
    fn terms<S: Simd>(&self, simd: S, table: &Table, pick: Pick) -> [f32x8<S>; 6] {
        let load = |values| lanes::<S, f32x8<S>, N>(simd, values);
        let (at, right) = (
            self.here.points(simd),
            [load(&self.right[0]), load(&self.right[1])],
        );
        let here = self.here.terms(simd, table, pick);
        let half_gauge_m = load(&self.half_gauge_m);
        let right_rises = (pick.phased(&table.y, at))
            .terms_across(right[0] * half_gauge_m, right[1] * half_gauge_m);
        let right_sinks = cross_level_terms(table, pick, at, right) * load(&self.cross);
        let bend = if self.any_bend {
            (self.around[0].terms(simd, table, pick) - here)
                + (self.around[1].terms(simd, table, pick) - here)
        } else {
            here
        };
        [
            here.x * right[0] + here.z * right[1],
            here.y,
            right_sinks - right_rises * load(&self.here.up),
            bend.x,
            bend.y,
            bend.z,
        ]
    }

    /// Those terms, added up for each axle.
    #[inline(always)]
    fn sums<S: Simd>(&self, simd: S, table: &Table) -> [[f32; N]; 6] {
        let (mut sums, used) = ([[0.0; N]; 6], if self.any_bend { 6 } else { 3 });
        if N == 1 {
            let terms = self.terms(simd, table, Pick::All);
            for (sum, terms) in sums.iter_mut().zip(terms).take(used) {
                sum[0] = terms.reduce_sum();
            }
            return sums;
        }
        let mut waves = [[f32x8::splat(simd, 0.0); 6]; LANES];
        for (wave, terms) in waves.iter_mut().enumerate() {
            *terms = self.terms(simd, table, Pick::One(wave));
        }
        for (i, sum) in sums.iter_mut().enumerate().take(used) {
            // The order of `reduce_sum`.
            let halves = (waves[0][i] + waves[4][i]) + (waves[1][i] + waves[5][i]);
            (halves + ((waves[2][i] + waves[6][i]) + (waves[3][i] + waves[7][i]))).store_slice(sum);
        }
        sums
    }

    /// Calls `moved` with the lane and the move of each axle that was set.
    #[inline(always)]
    pub(crate) fn for_each<S: Simd>(&self, simd: S, mut moved: impl FnMut(usize, AxleMove)) {
        let Some(table) = self.table else { return };
        let [across, up, right_low, bend_x, bend_y, bend_z] = &self.sums(simd, table);
        for (lane, rest) in self.rest.iter().enumerate() {
            let Some(rest) = rest else { continue };
            let right = DVec3::new(rest.right[0], 0.0, rest.right[1]);
            let across = right * f64::from(across[lane]);
            let bend = |local| {
                let waves = [bend_x[lane], bend_y[lane], bend_z[lane]].map(f64::from);
                with_local(waves.into(), local, right) * (1.0 / (BEND_BASE_M * BEND_BASE_M))
            };
            let axle = AxleMove {
                offset: with_local(across.with_y(up[lane].into()), rest.local, right),
                roll_rad: f64::from(right_low[lane]) * (1.0 / rest.gauge_m),
                bend_per_m: rest.local_bend.map_or(DVec3::ZERO, bend),
            };
            moved(lane, axle);
        }
    }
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
