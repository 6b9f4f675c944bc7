//! `maszyna-track check`.

mod json;
mod text;

use std::io::Write;
use std::process::ExitCode;

use clap::builder::PossibleValuesParser;
use clap::{Args, ValueEnum};

use super::input::SceneryArgs;
use super::values::SpeedArgs;
use crate::railway::world::World;
use crate::support::console;
use crate::support::failure::{Failure, Outcome};
use crate::survey::{self, Group, Severity, Speeds};

const EXAMPLES: &str = "\
Examples:
  maszyna-track check --demo
  maszyna-track check --demo --uneven 40
  maszyna-track check scenery/line.scn --all --ignore missing-include
  maszyna-track check scenery/line.scn --format json

Exit status: 0 without errors, 1 with errors, 2 on wrong use. Warnings leave it at 0.";

/// List what will go wrong in the simulator, with the place and how to mend it
///
/// It looks for ends that the simulator will not link, kinks and steps in cant, faulty and
/// duplicate tracks, text that the simulator misreads, values of `uneven` that are too high or
/// switch others off, and places where a pantograph loses the wire.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct CheckArgs {
    /// List every finding, not only the worst few of each group
    #[arg(long)]
    all: bool,

    /// Leave out these kinds of finding, with commas between them
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = PossibleValuesParser::new(survey::codes()), hide_possible_values = true)]
    ignore: Vec<String>,

    /// How to print the findings; JSON always has them all
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,

    #[command(flatten)]
    scenery: SceneryArgs,

    #[command(flatten)]
    speed: SpeedArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    #[value(alias = "table")]
    Text,
    Json,
}

impl CheckArgs {
    pub(crate) fn run(self) -> Outcome {
        let scenery = self.scenery.read_with_surroundings()?;
        let spinner = console::spinner("Checking");
        let world = World::new(&scenery)?;
        let mut groups = self.scenery.with_threads(|| -> Outcome<_> {
            let speeds = Speeds::new(&scenery, self.speed.default_speed)?;
            Ok(survey::check(
                &world,
                &speeds,
                &survey::ride(&world, &speeds)?,
            ))
        })??;
        drop(spinner);
        groups.retain(|group| !self.ignore.iter().any(|code| code == group.kind.code()));

        let printed = match self.format {
            Format::Text => {
                let mut out = console::styled_stdout();
                text::write(&mut out, &scenery, &groups, self.all).and_then(|()| out.flush())
            }
            Format::Json => console::print_json(&json::Document::new(&scenery, &groups)),
        };
        match printed.map_err(Failure::from) {
            // The status is the verdict, also for one who reads only the first lines.
            Ok(()) | Err(Failure::ClosedPipe) => Ok(ExitCode::from(u8::from(
                tally(&groups, Severity::Error) > 0,
            ))),
            Err(failure) => Err(failure),
        }
    }
}

fn tally(groups: &[Group], severity: Severity) -> usize {
    let groups = groups.iter().filter(|group| group.severity == severity);
    groups.map(|group| group.findings.len()).sum()
}
