//! `maszyna-track mend`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use clap::builder::PossibleValuesParser;

use super::args::Sources;
use super::mend_text::{diff, summary};
use crate::check::codes;
use crate::files::copies::Copies;
use crate::mend::mend;
use crate::messages::message;
use crate::support::console;
use crate::support::failure::Outcome;
use crate::support::text::plain;

const EXAMPLES: &str = "\
Examples:
  maszyna-track mend --demo
  maszyna-track mend scenery/line.scn
  maszyna-track mend scenery/line.scn --out mended
  maszyna-track check scenery/line.scn --overlay mended";

/// Make the fixes that have one safe answer
///
/// It snaps ends together, drops duplicates and tracks of no length, turns a wrong sign of cant or
/// of a control vector, restores flattened curves and closes entries. A fix that would bring a new
/// finding is not made. The originals are never changed: copies go to --out, and without it the
/// changes are shown.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct MendArgs {
    /// Write copies of the files to this folder, outside the scenery root
    #[arg(short, long, value_name = "FOLDER")]
    out: Option<PathBuf>,

    /// Leave these kinds of finding alone, with commas between them
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = PossibleValuesParser::new(codes()), hide_possible_values = true)]
    ignore: Vec<String>,

    #[command(flatten)]
    sources: Sources,
}

impl MendArgs {
    pub(super) fn run(self) -> Outcome {
        let mut accepted = self.sources.accepted.read()?;
        accepted.ignore(&self.ignore);
        let scenery = self.sources.scenery.read_with_surroundings()?;
        // A wrong --out is refused before the work.
        if let Some(out) = &self.out {
            Copies::new(&scenery, &[], out)?;
        }
        let spinner = console::spinner(message!("busy-mending"));
        let world = self.sources.scenery.world(&scenery)?;
        let read = |texts: &_| self.sources.scenery.read_again(texts);
        let mended = mend(&world, &self.sources.speed.of(&world)?, &accepted, read)?;
        drop(spinner);

        let files = scenery.files();
        let new = |index: usize| mended.texts.get(files[index].original_path()).cloned();
        let changed: Vec<usize> = (0..files.len()).filter(|&at| new(at).is_some()).collect();
        let (diff, written) = match &self.out {
            Some(out) => {
                let bytes = |index| new(index).map_or_else(|| files[index].edited([]), Ok);
                let files = Copies::new(&scenery, &changed, out)?.write(bytes)?;
                let folder = plain(&out.to_string_lossy()).into_owned();
                (String::new(), message!("wrote-files", files, folder))
            }
            None => (diff(&scenery, &mended.texts), message!("wrote-nothing")),
        };
        console::print(&format!("{diff}{}{written}\n", summary(&mended)))?;
        Ok(ExitCode::SUCCESS)
    }
}
