//! The cross-section of a rail.

use crate::error::{Error, Result, check_magnitude};
use crate::limits::{MAX_PROFILE_POINTS, MAX_SECTION_SIZE_M};
use crate::phrase::{Term, phrase};

/// A point of a rail's outline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ProfilePoint {
    /// Outwards from the gauge line.
    pub x_m: f32,
    /// Up from the top of the rail.
    pub y_m: f32,
    /// The normal, outwards and up.
    pub normal: [f32; 2],
    /// The texture coordinate across the rail.
    pub u: f32,
}

/// The outline of the right rail, from its outer foot to its inner one, and that of a switch
/// blade's tip.
#[derive(Clone, Debug, PartialEq)]
pub struct RailProfile {
    pub(crate) points: Box<[ProfilePoint]>,
}

impl RailProfile {
    /// A profile from the rail's points followed by as many of the blade's tip.
    pub fn new(points: &[ProfilePoint]) -> Result<Self> {
        Self::check_count(points.len())?;
        for point in points {
            for number in [
                point.x_m,
                point.y_m,
                point.normal[0],
                point.normal[1],
                point.u,
            ] {
                check_magnitude(
                    Term("profile-number", "a number of the rail profile"),
                    number,
                    MAX_SECTION_SIZE_M,
                )?;
            }
        }
        Ok(Self {
            points: points.into(),
        })
    }

    pub(crate) fn check_count(count: usize) -> Result<()> {
        if count > 2 * MAX_PROFILE_POINTS {
            return Err(Error::Limit(phrase!(
                "profile-too-large",
                "the rail profile has {count} points, past the limit of {limit} for each half",
                count,
                limit = MAX_PROFILE_POINTS
            )));
        }
        if count < 4 || !count.is_multiple_of(2) {
            return Err(Error::Invalid(phrase!(
                "profile-too-small",
                "the rail profile has {count} points; it needs two or more for the rail, and as many for the blade's tip",
                count
            )));
        }
        Ok(())
    }
}

/// The outlines of a track's rail and blade tip.
#[derive(Clone, Copy)]
pub(crate) struct Outlines<'a> {
    pub(crate) rail: &'a [ProfilePoint],
    pub(crate) tip: &'a [ProfilePoint],
}

impl<'a> Outlines<'a> {
    pub(crate) fn of(profile: Option<&'a RailProfile>) -> Self {
        let points = profile.map_or(&BUILT_IN[..], |profile| &profile.points);
        let (rail, tip) = points.split_at(points.len() / 2);
        Self { rail, tip }
    }

    pub(crate) fn rail_height_m(self) -> f32 {
        self.rail[0].y_m.abs()
    }
}

const fn point(x_m: f32, y_m: f32, normal: [f32; 2], u: f32) -> ProfilePoint {
    ProfilePoint {
        x_m,
        y_m,
        normal,
        u,
    }
}

const K: f32 = 0.707;

/// What the simulator draws when it has no profile file.
static BUILT_IN: [ProfilePoint; 24] = [
    point(0.111, -0.180, [1.0, 0.0], 0.0),
    point(0.046, -0.150, [K, K], 0.15),
    point(0.044, -0.050, [K, -K], 0.25),
    point(0.073, -0.038, [K, -K], 0.35),
    point(0.072, -0.010, [K, K], 0.40),
    point(0.052, 0.0, [0.0, 1.0], 0.45),
    point(0.020, 0.0, [0.0, 1.0], 0.55),
    point(0.0, -0.010, [-K, K], 0.60),
    point(-0.001, -0.038, [-K, -K], 0.65),
    point(0.028, -0.050, [-K, -K], 0.75),
    point(0.026, -0.150, [-K, K], 0.85),
    point(-0.039, -0.180, [-1.0, 0.0], 1.0),
    // The blade's tip.
    point(0.010, -0.180, [1.0, 0.0], 0.0),
    point(0.010, -0.155, [1.0, 0.0], 0.15),
    point(0.010, -0.070, [1.0, 0.0], 0.25),
    point(0.010, -0.040, [1.0, 0.0], 0.35),
    point(0.010, -0.010, [1.0, 0.0], 0.40),
    point(0.010, 0.0, [K, K], 0.45),
    point(0.0, 0.0, [K, K], 0.55),
    point(0.0, -0.010, [-1.0, 0.0], 0.60),
    point(0.0, -0.040, [-1.0, 0.0], 0.65),
    point(0.0, -0.070, [-1.0, 0.0], 0.75),
    point(0.0, -0.155, [-K, K], 0.85),
    point(-0.040, -0.180, [-1.0, 0.0], 1.0),
];
