//! `--turnouts`.

use clap::Args;

#[derive(Args)]
pub(crate) struct TurnoutArgs {
    /// Build real turnouts on all track: blades, frogs, check rails, crossings and timbers
    #[arg(long, help_heading = "Scenery")]
    pub(crate) turnouts: bool,
}
