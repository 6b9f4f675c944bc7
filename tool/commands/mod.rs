//! Arguments, messages and the commands, each in a file of its own.

mod args;
mod check;
mod dropped;
mod dump;
mod export;
mod grade;
mod help;
mod measure;
mod mend;
mod mend_text;
mod report;
mod undo;
mod view;
mod warnings;

use std::env;
use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use maszyna_track::Waves;

use crate::messages::{Language, LanguageArgs};
use crate::support::console;
use crate::support::failure::{Failure, Outcome};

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

/// Clap ends the program after `--help`, and after wrong use that it tells of itself.
fn parse(args: &[OsString]) -> Outcome<Command> {
    let error = match Cli::try_parse_from(args) {
        Ok(cli) => return Ok(cli.command),
        Err(error) if Language::current() == Language::English => error.exit(),
        Err(error) => error,
    };
    if let Some(text) = help::wrong_use(&error) {
        return Err(Failure::Usage(text.into()));
    }
    let mut english = Cli::command();
    english.build();
    let polish = help::in_polish(english).try_get_matches_from(args);
    polish.err().unwrap_or(error).exit()
}

/// Runs the command on the process's command line.
pub(crate) fn run() -> ExitCode {
    let mut args: Vec<_> = env::args_os().collect();
    let is_drop = args.get(1..).is_some_and(dropped::are_dropped_files);
    if is_drop {
        args.insert(1, "view".into());
    }
    let outcome = parse(&args).and_then(Command::run);
    outcome.unwrap_or_else(|failure| {
        let status = failure.report();
        if is_drop {
            dropped::keep_window_open();
        }
        status
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_and_argument_is_described_in_polish() {
        let mut english = Cli::command();
        english.build();
        let top = help::in_polish(english);
        let is_said = |text: Option<&clap::builder::StyledStr>| {
            text.unwrap().to_string().starts_with(char::is_uppercase)
        };
        for command in top.get_subcommands().chain([&top]) {
            assert!(is_said(command.get_about()), "{command}");
            for arg in command.get_arguments() {
                assert!(
                    is_said(arg.get_help()) && arg.get_help_heading() != Some(""),
                    "{command} {arg}"
                );
            }
        }
    }
}
