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
    /// Which tracks get blades, frogs, check rails and timbers.
    pub turnouts: Turnouts,
    /// With [`Turnouts::All`], a track that names neither a `sleepermodel` nor a `timbermodel`
    /// keeps the sleepers painted on its ballast. Otherwise it gets timbers, and its ballast is
    /// lowered to show them.
    pub keep_painted_sleepers: bool,
}

/// Which tracks are built as real turnouts and crossings. Only visible plain track and switches
/// ever are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Turnouts {
    /// None: rails pass through one another, as in the simulator.
    #[default]
    Off,
    /// Switches with the `frogs` attribute, and the plain track that touches them.
    Marked,
    /// All of them.
    All,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            spline_fidelity: 1.0,
            roll_fix: true,
            switch_trackbeds: true,
            portable_vectors: false,
            turnouts: Turnouts::Off,
            keep_painted_sleepers: false,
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
