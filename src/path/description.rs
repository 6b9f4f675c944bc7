//! A path as a scenery enters it.

use glam::DVec3;

use crate::error::{Result, check_magnitude};
use crate::limits::{MAX_COORDINATE_M, MAX_PATH_LENGTH_M};

/// A path as a scenery enters it: a cubic Bézier curve in scenery coordinates, y up.
///
/// The points lie at the foot of the rails; the library adds the rails' height itself.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PathDesc {
    /// The first point.
    pub start: DVec3,
    /// The first control point, relative to `start`. With both controls zero, the path is straight.
    pub start_control: DVec3,
    /// The second control point, relative to `end`.
    pub end_control: DVec3,
    /// The last point.
    pub end: DVec3,
    /// Cant at the start. A positive roll lowers the right rail.
    pub start_roll_deg: f32,
    /// Cant at the end.
    pub end_roll_deg: f32,
    /// The declared radius, or 0. It only chooses the length of the mesh's pieces.
    pub radius_m: f32,
}

impl PathDesc {
    /// A straight path without cant.
    pub fn straight(start: DVec3, end: DVec3) -> Self {
        Self {
            start,
            end,
            ..Self::default()
        }
    }

    pub(crate) fn validate(&self) -> Result<()> {
        for axis in 0..3 {
            for point in [self.start, self.end] {
                check_magnitude("a coordinate", point[axis], MAX_COORDINATE_M)?;
            }
            for control in [self.start_control, self.end_control] {
                check_magnitude("a control vector", control[axis], MAX_PATH_LENGTH_M)?;
            }
        }
        for roll_deg in [self.start_roll_deg, self.end_roll_deg] {
            check_magnitude("a roll", roll_deg, 360.0)?;
        }
        check_magnitude("the radius", self.radius_m, f64::MAX)?;
        let chord_m = self.start.distance(self.end);
        check_magnitude("the length of a path", chord_m, MAX_PATH_LENGTH_M)
    }
}
