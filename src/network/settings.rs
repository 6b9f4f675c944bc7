//! The simulator's settings that bear on track geometry.

use crate::error::{Error, Result};
use crate::simd::Vectors;

/// The simulator's settings that bear on track geometry. The defaults are the simulator's.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// `splinefidelity`, 1 to 4: how finely curves and switches are divided.
    pub spline_fidelity: f32,
    /// `rollfix`: canted track is raised, so that its low rail stays at the entered height.
    pub roll_fix: bool,
    /// `createswitchtrackbeds`: switches get ballast, and pass its material on.
    pub switch_trackbeds: bool,
    /// Use only the instructions that every processor has. The results are the same bits; this is
    /// for tests, and for ruling a processor out when hunting a fault.
    pub portable_vectors: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            spline_fidelity: 1.0,
            roll_fix: true,
            switch_trackbeds: true,
            portable_vectors: false,
        }
    }
}

impl Settings {
    pub(crate) fn vectors(self) -> Vectors {
        if self.portable_vectors {
            Vectors::Portable
        } else {
            Vectors::detect()
        }
    }

    pub(crate) fn validate(self) -> Result<()> {
        if (1.0..=4.0).contains(&self.spline_fidelity) {
            return Ok(());
        }
        Err(Error::Invalid(format!(
            "the spline fidelity is {}, outside 1 to 4",
            self.spline_fidelity
        )))
    }
}
