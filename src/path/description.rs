//! A path as a scenery enters it.

use glam::DVec3;

use super::bezier::Bezier;

use crate::error::{Result, check_magnitude};
use crate::limits::{MAX_COORDINATE_M, MAX_PATH_LENGTH_M};
use crate::phrase::Term;

/// How near the first control must be to a third of the chord for a path to count as straight.
const STRAIGHT_WITHIN_M: f64 = 0.02;
/// The roll fix raises an end by this, times the sine of its roll.
const ROLL_FIX_ARM_M: f64 = 0.75;
/// The numbers of one path in a scenery.
pub(crate) const PATH_NUMBERS: usize = 15;

/// A path as a scenery enters it: a cubic Bézier curve in scenery coordinates, y up.
///
/// The points lie at the foot of the rails; the library adds the rails' height itself.
///
/// ```
/// use maszyna_track::{DVec3, PathDesc};
///
/// // It sets out along +z, and bends to the left.
/// let mut path = PathDesc::straight(DVec3::ZERO, DVec3::new(4.0, 0.0, 50.0));
/// path.start_control = DVec3::new(0.0, 0.0, 16.7);
/// path.end_control = DVec3::new(-2.7, 0.0, -16.5);
/// assert!(!path.counts_as_straight());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
// Laid out as `mzt_path_desc`, so that the C ABI can lend out a list of them.
#[repr(C)]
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
    /// Zeros where the C struct has padding.
    padding: [u8; align_of::<f64>() - size_of::<f32>()],
}

impl PathDesc {
    /// The point of the curve as it is entered, for `t` from 0 to 1. The simulator may lay it
    /// otherwise: it straightens some curves, and lifts canted ends.
    pub fn point_at(&self, t: f64) -> DVec3 {
        let inner = [self.start + self.start_control, self.end + self.end_control];
        Bezier::new([self.start, inner[0], inner[1], self.end]).point(t)
    }

    /// A straight path without cant.
    pub fn straight(start: DVec3, end: DVec3) -> Self {
        Self {
            start,
            end,
            ..Self::default()
        }
    }

    /// Whether both control vectors are zero.
    pub(crate) fn has_no_controls(&self) -> bool {
        self.start_control == DVec3::ZERO && self.end_control == DVec3::ZERO
    }

    /// Whether the simulator draws this path straight: both control vectors are zero, or the
    /// first is within 2 cm of a third of the chord, whatever the second is. A crossing heeds
    /// only the first rule.
    pub fn counts_as_straight(&self) -> bool {
        let third = (self.end - self.start) / 3.0;
        self.has_no_controls() || self.start_control.distance(third) < STRAIGHT_WITHIN_M
    }

    /// The same ends, joined by a straight line that is run at an even pace.
    pub(crate) fn straightened(self) -> Self {
        let third = (self.end - self.start) / 3.0;
        Self {
            start_control: third,
            end_control: -third,
            ..self
        }
    }

    /// How far the roll fix raises the start and the end.
    pub(crate) fn lifts_m(&self, roll_fix: bool) -> [f64; 2] {
        let arm_m = if roll_fix { ROLL_FIX_ARM_M } else { 0.0 };
        [self.start_roll_deg, self.end_roll_deg]
            .map(|deg| arm_m * libm::sin(f64::from(deg).to_radians()).abs())
    }

    /// From the numbers in a scenery's order, with `origin` added to the two points.
    #[inline]
    pub(crate) fn from_numbers(numbers: [f64; PATH_NUMBERS], origin: DVec3) -> Self {
        let vector = |first: usize| DVec3::from_slice(&numbers[first..]);
        Self {
            start_roll_deg: numbers[3] as f32,
            start_control: vector(4),
            end_control: vector(7),
            end_roll_deg: numbers[13] as f32,
            radius_m: numbers[14] as f32,
            ..Self::straight(vector(0) + origin, vector(10) + origin)
        }
    }

    /// Its numbers in a scenery's order, each in the width that it is held in.
    fn numbers_as<T>(self, wide: fn(f64) -> T, narrow: fn(f32) -> T) -> impl Iterator<Item = T> {
        let Self {
            start,
            start_control,
            end_control,
            end,
            start_roll_deg,
            end_roll_deg,
            radius_m,
            padding: _,
        } = self;
        let vector = move |vector: DVec3| vector.to_array().map(wide);
        let after_roll = [start_control, end_control, end]
            .into_iter()
            .flat_map(vector);
        let numbers = vector(start).into_iter().chain([narrow(start_roll_deg)]);
        numbers
            .chain(after_roll)
            .chain([end_roll_deg, radius_m].map(narrow))
    }

    pub(crate) fn to_numbers(self) -> impl Iterator<Item = f64> {
        self.numbers_as(f64::from, f64::from)
    }

    /// The shortest texts that read back as its numbers.
    pub(crate) fn to_tokens(self) -> impl Iterator<Item = String> {
        self.numbers_as(|wide| wide.to_string(), |narrow| narrow.to_string())
    }

    pub(crate) fn validate(&self) -> Result<()> {
        for axis in 0..3 {
            for point in [self.start, self.end] {
                check_magnitude(
                    Term("coordinate", "a coordinate"),
                    point[axis],
                    MAX_COORDINATE_M,
                )?;
            }
            for control in [self.start_control, self.end_control] {
                check_magnitude(
                    Term("control-vector", "a control vector"),
                    control[axis],
                    MAX_PATH_LENGTH_M,
                )?;
            }
        }
        for roll_deg in [self.start_roll_deg, self.end_roll_deg] {
            check_magnitude(Term("roll", "a roll"), roll_deg, 360.0)?;
        }
        check_magnitude(Term("radius", "the radius"), self.radius_m, f64::MAX)?;
        let chord_m = self.start.distance(self.end);
        check_magnitude(
            Term("path-length", "the length of a path"),
            chord_m,
            MAX_PATH_LENGTH_M,
        )
    }
}
