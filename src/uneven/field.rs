//! The wave field, evaluated in full precision.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};

use super::waves::{BUILT_IN, CROSS_SHARE, METRES_PER_MM, WaveSet};

/// The wave field at one place of the map. It depends on the place alone.
///
/// This is the exact form, for editors and tests. Meshes and poses use a faster one that agrees
/// with it to a few micrometres of track.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Field {
    place: DVec2,
}

impl Field {
    /// Metres of displacement for one millimetre of the attribute and one unit of the field.
    pub const METRES_PER_MM: f64 = METRES_PER_MM;

    /// The field at a point of the plan, in scenery coordinates.
    pub fn at(x_m: f64, z_m: f64) -> Self {
        Self {
            place: DVec2::new(x_m, z_m),
        }
    }

    /// The unit displacement: x and z go by the side amount, y by the vertical one.
    pub fn displacement(self) -> DVec3 {
        DVec3::new(
            self.sum(&BUILT_IN.x),
            self.sum(&BUILT_IN.y),
            self.sum(&BUILT_IN.z),
        )
    }

    /// The unit cross level: how much lower the rail lies on the side that `right` points to.
    /// `right` is a level unit vector.
    pub fn cross_level(self, right: DVec3) -> f64 {
        CROSS_SHARE * (right.x * self.sum(&BUILT_IN.tilt_x) + right.z * self.sum(&BUILT_IN.tilt_z))
    }

    /// The unit roll of an axle, from the vertical waves under its wheels and the cross level.
    pub fn roll(self, right: DVec3, gauge_m: f64) -> f64 {
        let half = DVec2::new(right.x, right.z) * (gauge_m / 2.0);
        let height = |place| Self { place }.sum(&BUILT_IN.y);
        (height(self.place - half) - height(self.place + half) + self.cross_level(right)) / gauge_m
    }

    fn sum(self, set: &WaveSet) -> f64 {
        let wave = |i: usize| {
            let turns =
                set.turns_x[i] * self.place.x + set.turns_z[i] * self.place.y + set.phase[i];
            set.weight[i] * libm::sin(TAU * (turns - turns.round()))
        };
        (0..set.count).map(wave).sum()
    }
}
