//! `maszyna-track measure`.

mod records;
mod table;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, ValueEnum};

use super::args::{self, SaveArgs, SceneryArgs, Setup, SpeedArgs};
use super::warnings;
use crate::files::output::OutputFile;
use crate::measure::Car;
use crate::messages::message;
use crate::railway::line::Line;
use crate::railway::route::route;
use crate::support::console;
use crate::support::failure::Outcome;
use crate::support::sheet::Dialect;
use records::By;

const EXAMPLES: &str = "\
Examples:
  maszyna-track measure --demo
  maszyna-track measure --demo --route start siding_end --by track
  maszyna-track measure scenery/line.scn --route -10,0 0,450 --samples ride.csv
  maszyna-track measure scenery/line.scn --uneven 18 --no-dips --format json";

/// Run a recording car over the track, and report the parameters of Id-14
///
/// It gives the vertical and horizontal offsets on a 10 m chord, twist on 5 m, gauge, cross level,
/// the gauge's gradient and the index J, and holds each against its limit for the track's speed.
/// The design's curves, gradients and cant are not faults.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct MeasureArgs {
    /// Measure only the way between two places, each X,Z or a track as NAME or FILE:LINE
    #[arg(long, num_args = 2, value_names = ["FROM", "TO"], action = clap::ArgAction::Set, allow_hyphen_values = true, value_parser = args::parse_place)]
    route: Vec<String>,

    /// Leave out the dips at rail joints
    #[arg(long)]
    no_dips: bool,

    /// What gets a row in a table or CSV; JSON has both
    #[arg(long, value_enum, default_value_t = By::Line)]
    by: By,

    /// How to print the figures
    #[arg(long, value_enum, default_value_t = Format::Table)]
    format: Format,

    /// Write what the car records every 0.5 m to this CSV file; `-` prints it in place of the figures
    #[arg(long, value_name = "FILE")]
    samples: Option<PathBuf>,

    #[command(flatten)]
    save: SaveArgs,

    #[command(flatten)]
    scenery: SceneryArgs,

    #[command(flatten)]
    speed: SpeedArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    #[value(alias = "text")]
    Table,
    Json,
    Csv,
    /// CSV that Excel opens by a double click under Polish settings; also for --samples
    Excel,
}

impl MeasureArgs {
    pub(crate) fn run(self) -> Outcome {
        let setup = Setup::new(&self.scenery)?;
        let scenery = setup.read()?;
        let inputs = setup.inputs(&scenery, &[self.speed.input()]);
        let destination = self.save.destination(&scenery, &inputs)?;
        let samples_go_out = self.samples.as_deref() == Some(Path::new("-"));
        let samples_file = self.samples.as_deref().filter(|_| !samples_go_out);
        let samples_file = samples_file.map(|path| OutputFile::new(&scenery, &inputs, path));
        let samples_file = samples_file.transpose()?;
        let spinner = console::spinner(message!("busy-measuring"));
        let world = setup.world(&scenery)?;
        let (car, speeds) = (
            Car::new(&world, !self.no_dips)?,
            self.speed.of(&setup, &world)?,
        );
        let stretches = args::stops(&world, &self.route)?.map(|stops| route(&world, stops));
        let stretches = stretches.transpose().map_err(args::route_refusal)?;
        let turns = stretches
            .as_ref()
            .map_or(0, |stretches| stretches.len() - 1);
        let lines = match stretches {
            Some(stretches) => stretches
                .iter()
                .map(|stretch| Line::new(&world, &speeds, stretch))
                .collect(),
            None => Line::all(&world, &speeds),
        };
        let runs = self.scenery.with_threads(|| car.measure(lines))?;
        let dialect = match self.format {
            Format::Excel => Dialect::Excel,
            _ => Dialect::Csv,
        };
        let samples =
            |out: &mut dyn Write| records::write_samples(out, dialect, &scenery, &car, &runs);
        // The file is written before anything is printed, as a closed pipe ends the program.
        if let Some(file) = samples_file {
            file.write(samples)?;
        }
        drop(spinner);

        match self.format {
            _ if samples_go_out => destination.data(samples),
            Format::Table => destination.text(&table::text(&scenery, &runs, self.by)),
            Format::Json => {
                destination.json(&records::Document::new(&scenery, &runs, !self.no_dips))
            }
            Format::Csv | Format::Excel => destination
                .data(|out| records::write_figures(out, dialect, &scenery, &runs, self.by)),
        }?;
        if turns > 0 {
            console::note(message!("measure-turns-back"));
        }
        warnings::show(&world);
        Ok(ExitCode::SUCCESS)
    }
}
