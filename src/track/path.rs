//! One way across a settled track.

use glam::DVec3;

use super::id::End;
use crate::path::{Centreline, Curve};
use crate::simd::Vectors;
use crate::uneven::{Amounts, BuckleShape, Displacement};

/// What is known of a path before any link exists.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PathOutline {
    /// The control points of the design curve. On a railway it is the centre line at rail-top
    /// height. A path of pieces gives those of one curve with the same ends and end directions.
    pub controls: [DVec3; 4],
    /// The mean of the two ends and the curve's middle, by which the simulator files a track.
    pub middle: DVec3,
    /// Length of the curve.
    pub length_m: f64,
}

impl PathOutline {
    pub(crate) fn of(curve: &Curve) -> Self {
        Self {
            controls: curve.outline(),
            middle: curve.middle(),
            length_m: curve.length_m(),
        }
    }
}

/// The sizes of a cross-section. On a road, they are those of its surface and verges.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SectionSizes {
    /// The gauge.
    pub width_m: f64,
    /// Height of the ballast, with what the roll fix adds.
    pub height_m: f64,
    /// Width of the shoulder.
    pub shoulder_m: f64,
    /// Width of the slope.
    pub slope_m: f64,
    /// Height of the shoulders above the path: minus the rail's height, plus the sleepers' shift.
    pub top_m: f64,
}

/// What holds at an end of a path, seen along the path.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PathEnd {
    /// The entered point that this is.
    pub end: End,
    /// Whether it shares its position, right vector and cant with a neighbour.
    pub shared: bool,
    /// The design position.
    pub position: DVec3,
    /// The level unit vector to the right.
    pub right: DVec3,
    /// The design roll.
    pub cant_rad: f64,
    /// The amounts of unevenness.
    pub amounts: Amounts,
    /// The depth that a dip would have here.
    pub dip_mm: f32,
    /// The cross-section.
    pub sizes: SectionSizes,
}

/// One way across a settled track. Distances along it run from 0 to its length; beyond an end it
/// goes straight on.
///
/// ```
/// use maszyna_track::{DVec3, Network, PathDesc, TrackDesc, TrackKind};
///
/// let mut desc = TrackDesc::new(TrackKind::Plain);
/// desc.paths[0] = PathDesc::straight(DVec3::ZERO, DVec3::new(0.0, 0.0, 100.0));
/// let mut network = Network::default();
/// let id = network.add(desc)?;
/// let snapshot = network.commit();
///
/// // The place that is nearest to a signal. A railway's path runs at the top of the rails.
/// let path = snapshot.track(id)?.path(0)?;
/// let s_m = path.nearest_s_m(DVec3::new(3.0, 0.0, 40.0));
/// assert!(path.point(s_m).distance(DVec3::new(0.0, 0.18, 40.0)) < 1e-6);
/// # Ok::<(), maszyna_track::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct TrackPath {
    pub(crate) line: Centreline,
    /// `None` on even track.
    pub(crate) displacement: Option<Displacement>,
    pub(crate) vectors: Vectors,
    pub(crate) sizes: [SectionSizes; 2],
    pub(crate) ends: [End; 2],
    pub(crate) pieces: u32,
    pub(crate) joint_spacing_m: f32,
}

impl TrackPath {
    /// Its length.
    #[inline]
    pub fn length_m(&self) -> f64 {
        self.line.length_m()
    }

    /// Its design curve, before it is eased into its joints.
    pub fn outline(&self) -> PathOutline {
        PathOutline::of(&self.line.curve)
    }

    /// How many pieces its meshes have, unless they are built to a tolerance or a level of detail.
    /// Those that reach into a buckle are divided further.
    pub fn pieces(&self) -> u32 {
        self.pieces
    }

    /// Whether it has a buckle, or unevenness, even if its neighbours hold that at zero.
    pub fn is_uneven(&self) -> bool {
        self.displacement.is_some()
    }

    /// Its own amounts, which it reaches 20 m from its ends. On a switch, those of the group.
    #[inline]
    pub fn amounts(&self) -> Amounts {
        let displacement = self.displacement.as_ref();
        displacement.map_or(Amounts::ZERO, |all| all.fade.own_amounts())
    }

    /// The faded amounts at a distance along it.
    pub fn amounts_at(&self, s_m: f64) -> Amounts {
        let displacement = self.displacement.as_ref();
        displacement.map_or(Amounts::ZERO, |all| all.fade.amounts(s_m))
    }

    /// How deep the dip is at a distance along it.
    pub fn dip_at_m(&self, s_m: f64) -> f64 {
        self.displacement.as_ref().map_or(0.0, |all| all.dip_m(s_m))
    }

    /// Its buckle, if one is declared and fits.
    pub fn buckle(&self) -> Option<BuckleShape> {
        self.displacement.as_ref()?.buckle()
    }

    /// The distance between its rail joints; negative if it has none.
    pub fn joint_spacing_m(&self) -> f32 {
        self.joint_spacing_m
    }

    /// The distance since the last dipped joint, counted the way of the run; `None` on a path
    /// without dips.
    #[inline]
    pub fn joint_phase_m(&self, s_m: f64) -> Option<f64> {
        Some(self.displacement.as_ref()?.joints()?.phase_m(s_m))
    }

    /// The distance along its run of dipped joints at its start, and 1 or -1 for whether that
    /// grows along the path; `None` on a path without dips.
    pub fn run(&self) -> Option<(f64, f64)> {
        let joints = self.displacement.as_ref()?.joints()?;
        Some((joints.origin_m, joints.sign))
    }

    /// The parameter of its [design curve](Self::outline) at a distance along it. On a path of
    /// pieces, it is the share of the length.
    pub fn parameter(&self, s_m: f64) -> f64 {
        self.line.curve.parameter(s_m)
    }

    /// Its start and its end.
    pub fn ends(&self) -> [PathEnd; 2] {
        [0, 1].map(|side| {
            let frame = self.line.frame(side as f64 * self.length_m());
            let seat = self.line.seats[side];
            let values = self.displacement.as_ref().map(|all| all.fade.ends()[side]);
            let (amounts, dip_mm) = values.unwrap_or_default();
            PathEnd {
                end: self.ends[side],
                shared: seat.shared.is_some(),
                position: frame.position,
                right: frame.right,
                cant_rad: seat.roll_rad,
                amounts,
                dip_mm,
                sizes: self.sizes[side],
            }
        })
    }

    /// The design position at a distance along it.
    pub fn point(&self, s_m: f64) -> DVec3 {
        self.line.position(s_m)
    }

    /// The design direction at a distance along it, as a unit vector.
    pub fn direction(&self, s_m: f64) -> DVec3 {
        self.line.frame(s_m).heading.normalize()
    }

    /// The distance along it at which its design line comes nearest to a point.
    pub fn nearest_s_m(&self, point: DVec3) -> f64 {
        self.line.nearest_s_m(point)
    }

    /// Design points from end to end, about as few as keep the chords between them within the
    /// tolerance of the line. A tolerance under 1 mm counts as 1 mm.
    pub fn polyline(&self, tolerance_m: f64) -> impl ExactSizeIterator<Item = DVec3> {
        let distances_m = self.line.polyline_s_m(tolerance_m);
        distances_m.map(|s_m| self.point(s_m))
    }
}
