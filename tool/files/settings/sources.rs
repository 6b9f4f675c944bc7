//! All that is read to check a scenery.

use std::path::Path;

use clap::Args;

use super::accepted::AcceptedArgs;
use super::scenery::SceneryArgs;
use super::speeds::SpeedArgs;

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
    /// The files of accepted findings, speeds and waves.
    pub(crate) fn inputs(&self) -> Vec<&Path> {
        (self.scenery).inputs(&[self.accepted.input(), self.speed.input()])
    }
}
