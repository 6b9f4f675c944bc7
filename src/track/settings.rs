//! The simulator's settings that bear on track geometry.

use crate::error::{Error, Result, outside};
use crate::phrase::Term;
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

/// The settings in which one track differs from its network; `None` stands for the network's.
///
/// The simulator reads these while it loads, so a `config` block can change them between tracks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TrackSettings {
    /// `splinefidelity` as it stood at the track's entry.
    pub spline_fidelity: Option<f32>,
    /// `rollfix` as it stood at the track's entry.
    pub roll_fix: Option<bool>,
    /// `createswitchtrackbeds` as it stood at `FirstInit`, where the ballast's material is passed
    /// on. Whether a switch is drawn with ballast is up to the network.
    pub inherits_ballast: Option<bool>,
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

    /// These, with a scenery's value for each setting of a `config` block that is at its default.
    pub(crate) fn filled_from(self, scenery: Self) -> Self {
        fn pick<T: PartialEq>([own, default, other]: [T; 3]) -> T {
            if own == default { other } else { own }
        }
        let all = [self, Self::default(), scenery];
        Self {
            spline_fidelity: pick(all.map(|settings| settings.spline_fidelity)),
            roll_fix: pick(all.map(|settings| settings.roll_fix)),
            switch_trackbeds: pick(all.map(|settings| settings.switch_trackbeds)),
            ..self
        }
    }

    pub(crate) fn validate(self) -> Result<()> {
        check_fidelity(self.spline_fidelity)
    }
}

impl TrackSettings {
    /// Those of a track that is read under these settings.
    pub(crate) fn of(settings: Settings) -> Self {
        Self {
            spline_fidelity: Some(settings.spline_fidelity),
            roll_fix: Some(settings.roll_fix),
            inherits_ballast: None,
        }
    }

    /// Only those that a network with these settings would not give anyway.
    pub(crate) fn unlike(self, network: Settings) -> Self {
        Self {
            spline_fidelity: self
                .spline_fidelity
                .filter(|&own| own != network.spline_fidelity),
            roll_fix: self.roll_fix.filter(|&own| own != network.roll_fix),
            inherits_ballast: self
                .inherits_ballast
                .filter(|&own| own != network.switch_trackbeds),
        }
    }

    /// These, with those of `other` where they have none.
    pub(crate) fn or(self, other: Self) -> Self {
        Self {
            spline_fidelity: self.spline_fidelity.or(other.spline_fidelity),
            roll_fix: self.roll_fix.or(other.roll_fix),
            inherits_ballast: self.inherits_ballast.or(other.inherits_ballast),
        }
    }

    /// The settings that shape the track in a network.
    pub(crate) fn over(self, network: Settings) -> Settings {
        Settings {
            spline_fidelity: self.spline_fidelity.unwrap_or(network.spline_fidelity),
            roll_fix: self.roll_fix.unwrap_or(network.roll_fix),
            ..network
        }
    }

    pub(crate) fn validate(self) -> Result<()> {
        self.spline_fidelity.map_or(Ok(()), check_fidelity)
    }
}

fn check_fidelity(fidelity: f32) -> Result<()> {
    if (1.0..=4.0).contains(&fidelity) {
        return Ok(());
    }
    Err(Error::Invalid(outside(
        Term("fidelity", "the spline fidelity"),
        fidelity,
        1.0,
        4.0,
    )))
}
