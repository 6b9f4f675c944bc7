//! The wave field, evaluated in full precision.

use glam::{DVec2, DVec3};

use super::table::{BUILT_IN, CROSS_SHARE, METRES_PER_MM};

/// The built-in wave field at one place of the map. It depends on the place alone.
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
        BUILT_IN.displacement(self.place)
    }

    /// The unit cross level: how much lower the rail lies on the side that `right` points to.
    /// `right` is a level unit vector.
    pub fn cross_level(self, right: DVec3) -> f64 {
        CROSS_SHARE
            * (right.x * BUILT_IN.tilt_x.at(self.place) + right.z * BUILT_IN.tilt_z.at(self.place))
    }

    /// The unit roll of an axle, from the vertical waves under its wheels and the cross level.
    pub fn roll(self, right: DVec3, gauge_m: f64) -> f64 {
        let half = DVec2::new(right.x, right.z) * (gauge_m / 2.0);
        let height = |place| BUILT_IN.y.at(place);
        (height(self.place - half) - height(self.place + half) + self.cross_level(right)) / gauge_m
    }
}
