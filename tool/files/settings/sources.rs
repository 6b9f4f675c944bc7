//! All that is read to check a scenery.

use std::path::PathBuf;

use clap::Args;
use maszyna_track::Scenery;

use super::accepted::AcceptedArgs;
use super::scenery::SceneryArgs;
use super::setup::Setup;
use super::speeds::SpeedArgs;
use super::stored::Stored;

#[derive(Args)]
pub(crate) struct Sources {
    #[command(flatten)]
    pub(crate) accepted: AcceptedArgs,

    #[command(flatten)]
    pub(crate) scenery: SceneryArgs,

    #[command(flatten)]
    pub(crate) speed: SpeedArgs,
}

impl Sources {
    /// The file of settings and all files that it, the flags or the scenery now name, whether they
    /// exist or not. Settings that cannot be read name none.
    pub(crate) fn inputs(&self, scenery: &Scenery) -> Vec<PathBuf> {
        let without_settings = |_| Setup::with(&self.scenery, Stored::default());
        let setup = Setup::again(&self.scenery).unwrap_or_else(without_settings);
        setup.inputs(scenery, &[self.accepted.input(), self.speed.input()])
    }
}
