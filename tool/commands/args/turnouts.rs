//! `--turnouts`.

use clap::Args;
use maszyna_track::Turnouts;

use crate::files::settings::SceneryArgs;

#[derive(Args)]
pub(crate) struct TurnoutArgs {
    /// Build real turnouts on all track: blades, frogs, check rails, crossings and timbers
    #[arg(long, help_heading = "Scenery")]
    pub(crate) turnouts: bool,
}

impl TurnoutArgs {
    /// Has the scenery settled with turnouts, if they are asked for.
    pub(crate) fn apply_to(&self, scenery: &mut SceneryArgs) {
        if self.turnouts {
            scenery.settings.turnouts = Turnouts::All;
        }
    }
}
