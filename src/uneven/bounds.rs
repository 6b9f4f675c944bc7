//! How far a straight piece of mesh can be from the displaced track.
//!
//! Each wave and each feature gives a [`Bump`]. Adding these up takes no sample of the field, so it
//! costs far less than the mesh does.

use std::f64::consts::TAU;

use arrayvec::ArrayVec;
use glam::{DVec2, DVec3, Vec3Swizzles};

use super::displacement::Displacement;
pub(crate) use super::features::Bump;
use super::features::Feature;
use super::table::WaveSet;
use crate::path::Centreline;
use crate::simd::LANES;

/// Bounds on the waves along one path.
#[derive(Default)]
pub(crate) struct WaveBounds {
    /// Along x, up and along z.
    axes: [ArrayVec<Bump, { 3 * LANES }>; 3],
    /// The jump in slope where the fades of a short path meet.
    pub(crate) kink: f64,
    /// An axle follows the field at the centre line, and each rail the field at its own place. This
    /// is the most by which the two differ.
    pub(crate) axle_off_m: f64,
}

impl WaveBounds {
    /// See [`Bump::error_m`].
    pub(crate) fn error_m(&self, piece_m: f64, sheared: bool) -> f64 {
        let axis = |axis: usize| -> f64 {
            let waves = self.axes[axis].iter();
            waves.map(|wave| wave.error_m(piece_m, sheared)).sum()
        };
        DVec3::new(axis(0), axis(1), axis(2)).length()
    }
}

/// A path's directions in plan: none is further than `spread` from the unit vector `mean`.
#[derive(Clone, Copy)]
struct Headings {
    mean: DVec2,
    spread: f64,
}

impl Headings {
    fn of(line: &Centreline) -> Self {
        let mean = line.curve.chord().xz().normalize_or(DVec2::X);
        let polygons = line.curve.control_polygons();
        let legs = polygons.flat_map(|[a, b, c, d]| [b - a, c - b, d - c]);
        let legs = legs.filter_map(|leg| leg.xz().try_normalize());
        Self {
            mean,
            spread: legs.map(|leg| leg.distance(mean)).fold(0.0, f64::max),
        }
    }

    /// The most radians for each metre that a wave has along the path, and across it.
    fn wave_numbers(self, set: &WaveSet, wave: usize) -> [f64; 2] {
        let k = DVec2::new(set.turns_x[wave], set.turns_z[wave]) * TAU;
        let bound = |part: f64| (part.abs() + k.length() * self.spread).min(k.length());
        [k.dot(self.mean), k.perp_dot(self.mean)].map(bound)
    }
}

impl Displacement {
    /// The furthest that the waves can move any point of the path.
    pub(crate) fn wave_reach_m(&self) -> f64 {
        let (table, [up, side, cross, _]) = (self.waves.table(), self.fade.peaks().to_array());
        let tilt = (table.tilt_x.reach() + table.tilt_z.reach()) / 2.0;
        let vertical = up * table.y.reach() + cross * tilt;
        DVec3::new(side * table.x.reach(), vertical, side * table.z.reach()).length()
    }

    /// Bounds on the waves along a line that is taken to have this length, curvature and gauge.
    pub(crate) fn wave_bounds(
        &self,
        line: &Centreline,
        length_m: f64,
        curvature_per_m: f64,
        half_gauge_m: f64,
    ) -> WaveBounds {
        let (table, [up, side, cross, _]) = (self.waves.table(), self.fade.envelopes(length_m));
        let headings = Headings::of(line);
        let (mut bounds, mut axle_off_m) = (WaveBounds::default(), DVec3::ZERO);
        let sets = [
            (0, &table.x, side, 1.0),
            (1, &table.y, up, 1.0),
            (2, &table.z, side, 1.0),
            (1, &table.tilt_x, cross, 0.5),
            (1, &table.tilt_z, cross, 0.5),
        ];
        for (axis, set, faded, share) in sets {
            for wave in 0..set.count {
                let weight = set.weight[wave] * share;
                let [along, across] = headings.wave_numbers(set, wave);
                let own_bend = along * along + across * curvature_per_m;
                bounds.axes[axis].push(Bump {
                    slope: weight * (faded.peak * along + faded.slope),
                    bend_per_m: weight
                        * (faded.peak * own_bend + 2.0 * faded.slope * along + faded.bend),
                    height_m: 2.0 * weight * faded.peak,
                });
                let turn = across * half_gauge_m;
                axle_off_m[axis] += weight * faded.peak * turn * turn / 2.0;
                bounds.kink += weight * faded.kink;
            }
        }
        bounds.axle_off_m = axle_off_m.length();
        bounds
    }

    /// Each feature with its bounds, on a path that is taken to have this length.
    pub(crate) fn feature_bumps(&self, length_m: f64) -> impl Iterator<Item = (&Feature, Bump)> {
        let bump = move |feature: &Feature| feature.bump(self.fade.envelopes(length_m)[3]);
        self.features
            .iter()
            .map(move |feature| (feature, bump(feature)))
    }
}
