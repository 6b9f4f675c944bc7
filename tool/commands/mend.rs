//! `maszyna-track mend`.

use std::process::ExitCode;

use clap::Args;

use super::args::{Setup, Sources, WriteArgs};
use super::mend_text::{diff, summary};
use crate::mend::mend;
use crate::messages::message;
use crate::support::console;
use crate::support::failure::Outcome;

const EXAMPLES: &str = "\
Examples:
  maszyna-track mend --demo
  maszyna-track mend scenery/line.scn
  maszyna-track mend scenery/line.scn --write";

/// Make the fixes that have one safe answer
///
/// It snaps ends together, drops duplicates and tracks of no length, turns a wrong sign of cant or
/// of a control vector, restores flattened curves and closes entries. A fix that would bring a new
/// finding is not made. Without --write or --out, the changes are only shown.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct MendArgs {
    #[command(flatten)]
    writing: WriteArgs,

    #[command(flatten)]
    sources: Sources,
}

impl MendArgs {
    pub(super) fn run(self) -> Outcome {
        let setup = Setup::new(&self.sources.scenery)?;
        let accepted = self.sources.accepted.read(&setup)?;
        let scenery = setup.read_with_surroundings()?;
        let write = self.writing.writer("mend", setup.args, &scenery)?;
        let spinner = console::spinner(message!("busy-mending"));
        let world = setup.world(&scenery)?;
        let speeds = self.sources.speed.despite_faults(&setup, &world)?;
        let mended = mend(&world, &speeds, &accepted, |texts| setup.read_again(texts))?;
        drop(spinner);

        let written = write(&mended.texts)?;
        let diff = match self.writing.is_asked() {
            true => String::new(),
            false => diff(&scenery, &mended.texts),
        };
        console::print(&format!("{diff}{}{written}\n", summary(&mended)))?;
        Ok(ExitCode::SUCCESS)
    }
}
