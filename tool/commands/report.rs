//! `maszyna-track report`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;

use super::args::{SceneryArgs, Setup, Sources};
use crate::check::{Accepted, Severity};
use crate::files::output::OutputFile;
use crate::messages::{Message, message};
use crate::railway::speeds::Speeds;
use crate::railway::world::World;
use crate::report::data::Data;
use crate::report::document;
use crate::support::console;
use crate::support::failure::Outcome;
use crate::support::text::plain;

const EXAMPLES: &str = "\
Examples:
  maszyna-track report --demo -o demo.html
  maszyna-track report scenery/line.scn -o line.html
  maszyna-track report scenery/line.scn -o line.html --uneven 18 --default-speed 80";

/// Write a page with a map of the tracks, their measurements and what to mend
///
/// The page is one file, and works in a browser without a network. It shows what `measure` and
/// `check` find; the exit status is 0 whatever that is.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct ReportArgs {
    /// The page to write
    #[arg(short, long, value_name = "FILE.html")]
    out: PathBuf,

    #[command(flatten)]
    sources: Sources,
}

impl ReportArgs {
    pub(crate) fn run(self) -> Outcome {
        let setup = Setup::new(&self.sources.scenery)?;
        let accepted = self.sources.accepted.read(&setup)?;
        let scenery = setup.read_with_surroundings()?;
        let file = OutputFile::new(&scenery, &self.sources.inputs(&scenery), &self.out)?;
        let world = setup.world(&scenery)?;
        let speeds = self.sources.speed.despite_faults(&setup, &world)?;
        let wrote = write(&file, &world, &speeds, &accepted, &self.sources.scenery, "")?;
        console::print(&format!("{wrote}\n"))?;
        Ok(ExitCode::SUCCESS)
    }
}

/// Surveys a world and writes its page, with `title_end` after the scenery's name. Returns a
/// sentence on what was written.
pub(super) fn write(
    file: &OutputFile,
    world: &World,
    speeds: &Speeds,
    accepted: &Accepted,
    args: &SceneryArgs,
    title_end: &str,
) -> Outcome<Message> {
    let _spinner = console::spinner(message!("busy-measuring"));
    let survey = || Data::survey(world, speeds, accepted, title_end)?.with_charts(world, speeds);
    let data = args.with_threads(survey)??;
    file.write(|out| document::report(&data, out))?;
    let path = plain(&file.path().to_string_lossy()).into_owned();
    let [errors, warnings] = [Severity::Error, Severity::Warning].map(|of| data.tally(of));
    Ok(message!("wrote-page", path, errors, warnings))
}
