//! What the caller asks to have built, and in which form.

use glam::DVec3;

use super::layout::VertexLayout;
use crate::error::{Result, check_magnitude, refusal};
use crate::limits::MAX_COORDINATE_M;
use crate::network::Track;
use crate::track::TrackId;
use crate::turnouts::rails::Duty;

/// How vertices make triangles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Topology {
    /// The simulator's strips, which hold every inner ring twice.
    Strips,
    /// Triangle lists, which hold every ring once. The plan gives the indices.
    Indexed,
}

/// The form of a plan's meshes.
///
/// ```
/// # use maszyna_track::*;
/// // Indexed, and good enough for track that is 100 m away on a screen of 1080 lines.
/// let mut options = MeshOptions::default();
/// options.topology = Topology::Indexed;
/// options.error_mm = Some(75.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MeshOptions {
    /// The caller's vertex.
    pub layout: VertexLayout,
    /// Strips or indexed triangles.
    pub topology: Topology,
    /// Places the rings so that the drawn rails stay this near the true ones; 0.1 or more. `None`
    /// places them as the simulator does.
    pub tolerance_mm: Option<f64>,
    /// Asks for a level of detail: a mesh with fewer rings and simpler rails, none of whose faces is
    /// further than this from the full mesh. `None` gives the full mesh.
    ///
    /// Every level has the same chunks, and keeps some of the full mesh's vertices, the end rings'
    /// among them. But from 250 mm on, a turnout is drawn as if [`Turnouts`](crate::Turnouts) were
    /// off. Sleepers are the same at every level.
    pub error_mm: Option<f64>,
}

impl Default for MeshOptions {
    fn default() -> Self {
        Self {
            layout: VertexLayout::FLOAT_48,
            topology: Topology::Strips,
            tolerance_mm: None,
            error_mm: None,
        }
    }
}

impl MeshOptions {
    pub(super) fn validate(&self) -> Result<()> {
        if let Some(mm) = self.error_mm.filter(|mm| !(*mm > 0.0 && mm.is_finite())) {
            return Err(refusal!(
                Invalid,
                "the accepted error is {mm} mm; it must be finite, and over 0"
            ));
        }
        match self.tolerance_mm {
            Some(mm) if !(0.1..f64::INFINITY).contains(&mm) => Err(refusal!(
                Invalid,
                "the tolerance is {mm} mm; it must be finite, and 0.1 or more"
            )),
            _ => self.layout.validate(),
        }
    }
}

/// Which chunks of a track to build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Parts {
    /// Its meshes, sleepers and timbers.
    All,
    /// Its meshes.
    Meshes,
    /// A switch's two blades and any movable nose, which have the same vertex count at any opening.
    Blades,
    /// Its sleepers and timbers.
    Sleepers,
}

/// One track of a plan.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MeshRequest {
    /// The track.
    pub track: TrackId,
    /// The point of the scenery from which its positions are given.
    pub origin: DVec3,
    /// Where a switch's drive stands: from [`DRIVE_MAIN_M`](Self::DRIVE_MAIN_M) to
    /// [`DRIVE_BRANCH_M`](Self::DRIVE_BRANCH_M), and at most 1 m from zero.
    pub drive_m: f64,
    /// Which of its chunks to build.
    pub parts: Parts,
}

impl MeshRequest {
    /// The drive of a switch that is set to path 0.
    pub const DRIVE_MAIN_M: f64 = -0.05;
    /// The drive of a switch that is set to path 1.
    pub const DRIVE_BRANCH_M: f64 = 0.15;
    /// The drive's position at which the second blade closes; the first closes at zero.
    const THROW_M: f64 = 0.1;

    /// All of a track, from the centre of its cell, and set to path 0 if it is a switch.
    pub fn new(track: &Track) -> Self {
        Self {
            track: track.id(),
            origin: track.cell_centre(),
            drive_m: Self::DRIVE_MAIN_M,
            parts: Parts::All,
        }
    }

    /// How far the tip of a path's blade stands from its stock rail.
    pub(super) fn opening_m(&self, path: usize) -> f64 {
        let opening_m = if path == 0 {
            self.drive_m
        } else {
            Self::THROW_M - self.drive_m
        };
        opening_m.max(0.0)
    }

    /// How far a moving rail of a path has swung away from it, from 0 to 1.
    pub(super) fn swung(&self, path: usize, duty: Duty) -> f64 {
        // A nose is home as soon as the other path's blade is, and a blade goes on to its rest.
        let travel_m = match duty {
            Duty::MovableNose => Self::THROW_M,
            _ => Self::DRIVE_BRANCH_M,
        };
        (self.opening_m(path) / travel_m).min(1.0)
    }

    pub(super) fn validate(&self) -> Result<()> {
        for coordinate in self.origin.to_array() {
            check_magnitude(
                "a coordinate of the origin",
                coordinate,
                2.0 * MAX_COORDINATE_M,
            )?;
        }
        check_magnitude("the drive's position", self.drive_m, 1.0)
    }
}
