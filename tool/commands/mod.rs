//! Arguments, messages and the commands, each in a file of its own.

mod args;
mod check;
mod dropped;
mod dump;
mod export;
mod grade;
mod measure;
mod mend;
mod mend_text;
mod report;
mod undo;
mod view;
mod warnings;

use std::env;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use maszyna_track::Waves;

use crate::messages::LanguageArgs;
use crate::support::console;
use crate::support::failure::Outcome;

const EXAMPLES: &str = "\
Examples:
  maszyna-track view --demo
  maszyna-track check scenery/line.scn
  maszyna-track mend scenery/line.scn --write
  maszyna-track grade scenery/line.scn --write
  maszyna-track undo scenery/line.scn
  maszyna-track help grade

Every command reads the settings of NAME.scn from NAME.track.toml beside it; flags override them.

Exit status: 0 on success, 1 on a failure or on errors found, 2 on wrong use.";

/// Checks, mends, grades and measures the track of MaSzyna sceneries.
#[derive(Parser)]
#[command(name = "maszyna-track", version, after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    #[command(flatten)]
    language: LanguageArgs,
}

#[derive(Subcommand)]
enum Command {
    Check(check::CheckArgs),
    Mend(mend::MendArgs),
    Grade(Box<grade::GradeArgs>),
    Undo(undo::UndoArgs),
    Measure(measure::MeasureArgs),
    View(view::ViewArgs),
    Report(report::ReportArgs),
    Export(export::ExportArgs),
    Dump(dump::Dump),
    /// Print the built-in table of waves, to start your own for --waves from
    Waves,
}

impl Command {
    fn run(self) -> Outcome {
        match self {
            Self::Grade(args) => args.run(),
            Self::Measure(args) => args.run(),
            Self::Check(args) => args.run(),
            Self::Mend(args) => args.run(),
            Self::Undo(args) => args.run(),
            Self::View(args) => args.run(),
            Self::Report(args) => args.run(),
            Self::Export(args) => args.run(),
            Self::Dump(command) => command.run(),
            Self::Waves => {
                console::print(&Waves::default().to_string())?;
                Ok(ExitCode::SUCCESS)
            }
        }
    }
}

/// Runs the command on the process's command line.
pub(crate) fn run() -> ExitCode {
    let mut args: Vec<_> = env::args_os().collect();
    let is_drop = args.get(1..).is_some_and(dropped::are_dropped_files);
    if is_drop {
        args.insert(1, "view".into());
    }
    let outcome = Cli::parse_from(args).command.run();
    outcome.unwrap_or_else(|failure| {
        let status = failure.report();
        if is_drop {
            dropped::keep_window_open();
        }
        status
    })
}
