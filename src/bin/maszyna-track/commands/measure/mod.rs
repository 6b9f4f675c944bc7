//! `maszyna-track measure`.

mod records;
mod summary;
mod table;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, ValueEnum};

use super::input::SceneryArgs;
use super::route;
use super::values::SpeedArgs;
use crate::railway::world::World;
use crate::support::console;
use crate::support::failure::Outcome;
use crate::support::output::OutputFile;
use crate::survey::{self, Car, Speeds};

const EXAMPLES: &str = "\
Examples:
  maszyna-track measure --demo
  maszyna-track measure --demo --route start siding_end --by track
  maszyna-track measure scenery/line.scn --route -107,2300 35,4100 --samples ride.csv
  maszyna-track measure scenery/line.scn --uneven 18 --no-dips --format json";

/// Run a recording car over the track, and report the parameters of Id-14
///
/// It gives the vertical and horizontal offsets on a 10 m chord, twist on 5 m, gauge, cross level
/// and the index J, with the class of the vertical value and the speed that it allows. The
/// design's curves, gradients and cant are not faults.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct MeasureArgs {
    /// Measure only the way between two places, each X,Z or a track as NAME or FILE:LINE
    #[arg(long, num_args = 2, value_names = ["FROM", "TO"], action = clap::ArgAction::Set, allow_hyphen_values = true, value_parser = route::parse_place)]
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
    scenery: SceneryArgs,

    #[command(flatten)]
    speed: SpeedArgs,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum By {
    Line,
    Track,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    #[value(alias = "text")]
    Table,
    Json,
    Csv,
}

impl MeasureArgs {
    pub(crate) fn run(self) -> Outcome {
        let scenery = self.scenery.read()?;
        let stops = route::stops(&scenery, &self.route)?;
        let samples_go_out = self.samples.as_deref() == Some(Path::new("-"));
        let samples_file = self.samples.as_deref().filter(|_| !samples_go_out);
        let samples_file = samples_file
            .map(|path| OutputFile::plan(&scenery, path))
            .transpose()?;
        let spinner = console::spinner("Measuring");
        let world = World::new(&scenery)?;
        let speeds = Speeds::new(&scenery, self.speed.default_speed)?;
        let car = Car::new(&world, &speeds, !self.no_dips)?;
        let route = stops.map(|stops| survey::route(&world, &speeds, stops));
        let route = route.transpose().map_err(route::refusal)?;
        let turns = route.as_ref().map_or(0, |lines| lines.len() - 1);
        let runs = self.scenery.with_threads(|| match route {
            Some(lines) => car.measure(lines),
            None => car.measure_all(),
        })?;
        // The file is written before anything is printed, as a closed pipe ends the program.
        if let Some(file) = samples_file {
            file.write(|out| records::write_samples(out, &scenery, &car, &runs))?;
        }
        drop(spinner);

        match self.format {
            _ if samples_go_out => {
                records::write_samples(console::stdout(), &scenery, &car, &runs)?
            }
            Format::Table => table::write(console::styled_stdout(), &scenery, &runs, self.by)?,
            Format::Csv => records::write_csv(console::stdout(), &scenery, &runs, self.by)?,
            Format::Json => {
                console::print_json(&records::Document::new(&scenery, &runs, !self.no_dips))?
            }
        }
        if turns > 0 {
            console::note("a train must turn back on this route; each turn starts a new line");
        }
        world.warn();
        Ok(ExitCode::SUCCESS)
    }
}
