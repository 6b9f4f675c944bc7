//! `maszyna-track measure`.

mod records;
mod summary;
mod table;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Args, ValueEnum};

use super::input::SceneryArgs;
use super::values::{SpeedArgs, parse_point};
use crate::grade::Finder;
use crate::program::console;
use crate::program::failure::{Failure, Outcome};
use crate::program::output::OutputFile;
use crate::program::world::World;
use crate::survey::{self, Car, Speeds, Stop};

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
    #[arg(long, num_args = 2, value_names = ["FROM", "TO"], action = clap::ArgAction::Set, allow_hyphen_values = true)]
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
        let samples_go_out = self.samples.as_deref() == Some(Path::new("-"));
        let samples_file = self.samples.as_deref().filter(|_| !samples_go_out);
        let samples_file = samples_file
            .map(|path| OutputFile::plan(&scenery, path))
            .transpose()?;
        let spinner = console::spinner("Measuring");
        let world = World::new(&scenery)?;
        let speeds = Speeds::new(&scenery, self.speed.default_speed)?;
        let car = Car::new(&world, &speeds, !self.no_dips)?;
        let route = self.route.first_chunk().map(|[from, to]| {
            survey::route(&world, &speeds, &[stop(&world, from)?, stop(&world, to)?])
        });
        let route = route
            .transpose()
            .map_err(|cause| Failure::Usage(format!("--route: {cause}")))?;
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

fn stop(world: &World, text: &str) -> Result<Stop, String> {
    let entries = world.scenery.tracks();
    let is_measured = |&index: &usize| entries[index].desc.kind.uneven_layout().is_some();
    let indices: Vec<usize> = (0..entries.len()).filter(is_measured).collect();
    let tracks = indices.iter().map(|&index| &entries[index]).collect();
    let found = match (
        parse_point(text),
        Finder::new(world.scenery, tracks, false).find(text),
    ) {
        (Ok(point), _) => return Ok(Stop::Point(point)),
        (Err(cause), Err(_)) if text.contains(',') => return Err(format!("`{text}`: {cause}")),
        (_, found) => found?,
    };
    let locate = |found: usize| world.scenery.locate(entries[indices[found]].place);
    match found[..] {
        [only] => Ok(Stop::Track(indices[only])),
        _ => Err(format!(
            "`{text}` means {} tracks, the first at {} and the next at {}; give one as FILE:LINE, or a point as X,Z",
            found.len(),
            locate(found[0]),
            locate(found[1])
        )),
    }
}
