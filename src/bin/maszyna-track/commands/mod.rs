//! Arguments, messages and the commands, each in a file of its own.

mod check;
mod dump;
mod export;
mod grade;
pub(crate) mod input;
mod measure;
mod report;
mod route;
pub(crate) mod values;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::support::failure::{Failure, Outcome};

const EXAMPLES: &str = "\
Examples:
  maszyna-track check --demo
  maszyna-track grade scenery/line.scn --out graded
  maszyna-track help grade

Exit status: 0 on success, 1 on a failure or on errors found, 2 on wrong use.";

/// Grades, measures and checks the track of MaSzyna sceneries.
#[derive(Parser)]
#[command(name = "maszyna-track", version, after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Grade(Box<grade::GradeArgs>),
    Measure(measure::MeasureArgs),
    Check(check::CheckArgs),
    Report(report::ReportArgs),
    Export(export::ExportArgs),
    Dump(dump::Dump),
}

impl Command {
    fn run(self) -> Outcome {
        match self {
            Self::Grade(args) => args.run(),
            Self::Measure(args) => args.run(),
            Self::Check(args) => args.run(),
            Self::Report(args) => args.run(),
            Self::Export(args) => args.run(),
            Self::Dump(command) => command.run(),
        }
    }
}

/// Runs the command on the process's command line.
pub(crate) fn run() -> ExitCode {
    let outcome = Cli::parse().command.run();
    outcome.unwrap_or_else(Failure::report)
}
