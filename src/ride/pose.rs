//! Where an axle is.

use std::f64::consts::PI;

use glam::DVec3;

/// An axle on a path, facing along it.
///
/// The design values are the same bits with and without unevenness: physics takes those, and
/// drawing takes [`position`](Self::position) and [`roll_rad`](Self::roll_rad).
///
/// ```
/// # use maszyna_track::*;
/// let mut desc = TrackDesc::new(TrackKind::Plain);
/// desc.paths[0] = PathDesc::straight(DVec3::ZERO, DVec3::Z * 100.0);
/// desc.uneven = Uneven::new(18.0);
/// let mut network = Network::default();
/// let id = network.add(desc)?;
///
/// let pose = network.commit().track(id)?.path(0)?.pose(50.0);
/// assert_eq!((pose.design_position.x, pose.yaw_rad), (0.0, 0.0));
/// assert!(pose.position() != pose.design_position);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Pose {
    /// The middle of the axle at rail-top height, by the design.
    pub design_position: DVec3,
    /// The design heading: 0 along +z, growing to the right, from -π to π.
    pub yaw_rad: f64,
    /// The design gradient, positive uphill.
    pub pitch_rad: f64,
    /// The design roll, positive with the right rail low.
    pub cant_rad: f64,
    /// One over the design radius in plan, positive to the right.
    pub curvature_per_m: f64,
    /// What unevenness adds to the position: across and up, never along the track.
    pub displacement: DVec3,
    /// What unevenness adds to the roll.
    pub roll_offset_rad: f64,
    /// The second derivative of the unevenness along the track; times the speed squared, it is the
    /// axle's acceleration. Zero unless asked for.
    pub bend_per_m: DVec3,
}

impl Pose {
    /// Where the axle really is.
    pub fn position(&self) -> DVec3 {
        self.design_position + self.displacement
    }

    /// How the axle really leans.
    pub fn roll_rad(&self) -> f64 {
        self.cant_rad + self.roll_offset_rad
    }

    /// The same axle, facing against the path.
    #[must_use]
    pub fn reversed(self) -> Self {
        Self {
            yaw_rad: self.yaw_rad + if self.yaw_rad > 0.0 { -PI } else { PI },
            pitch_rad: -self.pitch_rad,
            cant_rad: -self.cant_rad,
            curvature_per_m: -self.curvature_per_m,
            roll_offset_rad: -self.roll_offset_rad,
            ..self
        }
    }
}
