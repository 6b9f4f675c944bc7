//! `maszyna-track check`.

mod records;
mod text;

use std::process::ExitCode;

use clap::{Args, ValueEnum};

use super::args::{SaveArgs, Setup, Sources, TurnoutArgs};
use crate::check::{OF_TURNOUTS, Severity, Sifted, check, tally};
use crate::messages::message;
use crate::support::console;
use crate::support::failure::{Failure, Outcome};
use crate::support::sheet::Dialect;

const EXAMPLES: &str = "\
Examples:
  maszyna-track check --demo
  maszyna-track check --demo --uneven 40
  maszyna-track check scenery/line.scn --all --ignore missing-include
  maszyna-track check scenery/line.scn --accepted accepted.txt
  maszyna-track check scenery/line.scn --format json

Exit status: 0 without errors, 1 with errors, 2 on wrong use. Warnings leave it at 0.";

/// List what will go wrong in the simulator, with the place and how to mend it
///
/// It looks for text that the simulator misreads, ends that it will not link, faulty shapes, cant
/// and speeds, places where a pantograph loses the wire, values of `uneven` that are too high, and
/// names that name nothing. An error stops a train.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct CheckArgs {
    /// List every finding, not only the worst few of each group
    #[arg(long)]
    all: bool,

    /// How to print the findings; all formats but text have them all
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,

    #[command(flatten)]
    save: SaveArgs,

    #[command(flatten)]
    sources: Sources,

    #[command(flatten)]
    turnouts: TurnoutArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    #[value(alias = "table")]
    Text,
    Json,
    Csv,
    /// CSV that Excel opens by a double click under Polish settings
    Excel,
    /// A line for each finding, for the file of --accepted
    Keys,
}

impl CheckArgs {
    pub(crate) fn run(self) -> Outcome {
        let sources = &self.sources;
        let mut setup = Setup::new(&sources.scenery)?;
        let mut accepted = sources.accepted.read(&setup)?;
        if !setup.heed_turnouts(self.turnouts.turnouts) {
            accepted.forget(OF_TURNOUTS);
        }
        let scenery = setup.read_with_surroundings()?;
        let inputs = sources.inputs(&scenery);
        let destination = self.save.destination(&scenery, &inputs)?;
        let spinner = console::spinner(message!("busy-checking"));
        let world = setup.world(&scenery)?;
        let mut groups = check(&world, &sources.speed.despite_faults(&setup, &world)?)?;
        drop(spinner);
        let Sifted {
            accepted,
            idle_lines,
            shared_lines,
        } = accepted.sift(&mut groups);

        let sheet =
            |dialect| destination.data(|out| records::write_sheet(out, dialect, &scenery, &groups));
        let printed = match self.format {
            Format::Text => destination.text(&text::text(&scenery, &groups, accepted, self.all)),
            Format::Json => destination.json(&records::Document::new(&scenery, &groups, accepted)),
            Format::Csv => sheet(Dialect::Csv),
            Format::Excel => sheet(Dialect::Excel),
            Format::Keys => destination.list(|out| records::write_keys(out, &scenery, &groups)),
        };
        let place = |line| sources.accepted.locate(&setup, line);
        let idle = |line| message!("idle-key", place = place(line));
        console::warning_group(idle_lines.into_iter().map(idle), message!("more-idle-keys"));
        let shared = |(line, count)| message!("shared-key", place = place(line), count);
        console::warning_group(
            shared_lines.into_iter().map(shared),
            message!("more-idle-keys"),
        );
        match printed {
            // The status is the verdict, also for one who reads only the first lines.
            Ok(()) | Err(Failure::ClosedPipe) => Ok(ExitCode::from(u8::from(
                tally(&groups, Severity::Error) > 0,
            ))),
            Err(failure) => Err(failure),
        }
    }
}
