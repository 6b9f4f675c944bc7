//! `maszyna-track grade`.

mod explain;
mod phrases;
mod report;
mod table;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use maszyna_track::Uneven;

use super::args::{self, Destination, SaveArgs, SceneryArgs, SheetFormat, SpeedArgs, number_in};
use super::{report as page, warnings};
use crate::check::Accepted;
use crate::files::copies::Copies;
use crate::files::output::OutputFile;
use crate::files::user_file::TomlFile;
use crate::grade::edits::Edits;
use crate::grade::wear::{self, WearTable};
use crate::grade::{Options, grade, route_points};
use crate::messages::{Message, message};
use crate::railway::places::Finder;
use crate::railway::route::route;
use crate::railway::world::World;
use crate::support::console;
use crate::support::failure::{Failure, Outcome};
use crate::support::text::plain;

const EXAMPLES: &str = "\
Examples:
  maszyna-track grade --demo
  maszyna-track grade scenery/line.scn --out graded
  maszyna-track grade scenery/line.scn --out graded --route -107,2300 -4120,2491
  maszyna-track grade scenery/line.scn --out graded --speed -107,2300 -4120,2491 120
  maszyna-track grade scenery/line.scn --report graded.html
  maszyna-track grade scenery/line.scn --explain line.scn:120
  maszyna-track grade graded/line.scn --strip --out even";

const METHOD: &str = "Method";

/// Give every track a value of `uneven` that fits its looks and is safe for pantographs
///
/// Tracks are judged by textures, grass, curves, speed and level crossings. The originals are
/// never changed: copies go to --out, and without it there is only the report. Values given with
/// --uneven and --uneven-switch are written as they stand.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct GradeArgs {
    /// Write copies of the files with tracks to this folder, outside the scenery root
    #[arg(short, long, value_name = "FOLDER")]
    out: Option<PathBuf>,

    /// Write the page of `maszyna-track report` for the graded scenery
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,

    /// Grade anew the values that `grade` wrote, and keep those that were set or changed by hand
    #[arg(long, conflicts_with = "compat")]
    refresh: bool,

    /// Replace all values, also those that were set by hand
    #[arg(long)]
    regrade: bool,

    /// Remove all values
    #[arg(long, conflicts_with_all = ["MethodArgs", "SpeedArgs", "refresh", "regrade", "report", "table", "explain", "uneven", "uneven_switch"])]
    strip: bool,

    /// Print a row for each track in place of the report
    #[arg(long)]
    table: bool,

    /// The form of that table
    #[arg(long, value_enum, default_value_t = SheetFormat::Tsv, requires = "table")]
    format: SheetFormat,

    #[command(flatten)]
    save: SaveArgs,

    /// Tell why a track got its value, in place of the report
    #[arg(long, value_name = "NAME|FILE:LINE", conflicts_with = "table")]
    explain: Option<String>,

    /// Print the built-in table of texture wear, to start your own from
    #[arg(long, exclusive = true)]
    print_wear: bool,

    #[command(flatten)]
    method: MethodArgs,

    #[command(flatten)]
    scenery: SceneryArgs,

    #[command(flatten)]
    speed: SpeedArgs,
}

#[derive(Args)]
struct MethodArgs {
    /// Let the track worsen along the way between two places, each X,Z or a track as NAME or FILE:LINE
    #[arg(long, num_args = 2, value_names = ["FROM", "TO"], action = clap::ArgAction::Set, allow_hyphen_values = true, value_parser = args::parse_place, help_heading = METHOD)]
    route: Vec<String>,

    /// Multiply the values of every track, from 0 to 10
    #[arg(long, value_name = "FACTOR", default_value_t = 1.0, value_parser = number_in(0.0..=10.0), allow_negative_numbers = true, help_heading = METHOD)]
    gain: f64,

    /// The share, from 0 to 1, of tracks on timber or at changes of curvature that go closer to the Id-14 limit
    #[arg(long, value_name = "SHARE", default_value_t = 0.6, value_parser = number_in(0.0..=1.0), allow_negative_numbers = true, help_heading = METHOD)]
    near: f64,

    /// Plain tracks to leave even, with commas between them
    #[arg(long, value_name = "NAME|FILE:LINE", value_delimiter = ',', help_heading = METHOD)]
    straight: Vec<String>,

    /// Pin the product of vertical value and speed that caps all tracks, so that a change in one place stays there
    #[arg(long, value_name = "P", value_parser = number_in(1.0..=100_000.0), allow_negative_numbers = true, help_heading = METHOD)]
    ceiling: Option<f64>,

    /// Read texture wear from this TOML file in place of the built-in table
    #[arg(long, value_name = "FILE", help_heading = METHOD)]
    wear: Option<PathBuf>,

    /// Give the values of the simulator's track_uneven_grade.py, which some pantographs cannot follow
    #[arg(long, conflicts_with_all = ["speed", "speeds", "waves"], help_heading = METHOD)]
    compat: bool,
}

impl GradeArgs {
    pub(crate) fn run(mut self) -> Outcome {
        if self.print_wear {
            console::print(wear::BUILT_IN)?;
            return Ok(ExitCode::SUCCESS);
        }
        // The values are ours to write, so the reader must not fill them in.
        let given = [
            self.scenery.uneven.take(),
            self.scenery.uneven_switch.take(),
        ];
        let scenery = self.scenery.read_with_surroundings()?;
        let world = self.scenery.world(&scenery)?;
        let options = self.options(&world, given)?;
        let inputs = self
            .scenery
            .inputs(&[self.method.wear.as_deref(), self.speed.input()]);
        let destination = self.save.destination(&scenery, &inputs)?;
        let page = self
            .report
            .as_ref()
            .map(|path| OutputFile::new(&scenery, &inputs, path));
        let page = page.transpose()?;
        let copies = self.out.as_ref().map(|out| Copies::new(&scenery, &[], out));
        let copies = copies.transpose()?;
        // The copies are written before anything is printed, as a closed pipe ends the program.
        if self.strip {
            let edits = Edits::stripping(&scenery);
            let written = self.write(copies, &edits)?;
            let removed = message!("grade-to-remove", count = edits.removed);
            destination.text(&format!("{removed}\n{written}\n"))?;
            let staying = edits
                .staying
                .iter()
                .map(|place| message!("grade-stays", place));
            console::warning_group(staying, message!("more-alike"));
        } else {
            self.grade(&world, &options, copies, page, &destination)?;
        }
        warnings::show(&world);
        Ok(ExitCode::SUCCESS)
    }

    fn grade(
        &self,
        world: &World,
        options: &Options,
        copies: Option<Copies>,
        page: Option<OutputFile>,
        destination: &Destination,
    ) -> Outcome<()> {
        let explained = self
            .explain
            .as_ref()
            .map(|wanted| Finder::new(world, false).find(wanted));
        let explained = explained
            .transpose()
            .map_err(|cause| Failure::misusing("--explain", cause))?;
        let speeds = self.speed.of(world)?;
        let spinner = console::spinner(message!("busy-grading"));
        let graded = self
            .scenery
            .with_threads(|| grade(world, &speeds, options))??;
        drop(spinner);
        let mut written = self
            .write(copies, &Edits::writing(&graded.grading))?
            .to_string();
        if let Some(file) = page {
            let (world, _) = world.with_descs(graded.grading.descs())?;
            let sentence = page::write(
                &file,
                &world,
                &speeds,
                &Accepted::default(),
                &self.scenery,
                ", graded",
            )?;
            written = format!("{written}\n{sentence}");
        }
        if let Some(indices) = explained {
            let tracks = indices
                .into_iter()
                .filter_map(|index| graded.grading.track_of(index));
            destination.text(
                &tracks
                    .map(|track| explain::text(&graded, track))
                    .collect::<String>(),
            )?;
        } else if self.table {
            destination.data(|out| table::write(out, self.format.into(), &graded))?;
        } else {
            destination.text(&format!("{}\n{written}\n", report::text(&graded, &speeds)))?;
        }
        let writes = self.out.is_some() || self.report.is_some();
        if writes && (self.table || self.explain.is_some()) {
            written.lines().for_each(console::note);
        }
        report::show_warnings(&graded);
        Ok(())
    }

    /// Returns a sentence on what was written.
    fn write(&self, copies: Option<Copies>, edits: &Edits) -> Outcome<Message> {
        let Some((copies, out)) = copies.zip(self.out.as_ref()) else {
            return Ok(message!("wrote-nothing"));
        };
        let files = copies.write(|file| edits.applied_to(file))?;
        let folder = plain(&out.to_string_lossy()).into_owned();
        Ok(message!("wrote-files", files, folder))
    }

    fn options(&self, world: &World, given: [Option<Uneven>; 2]) -> Outcome<Options> {
        let method = &self.method;
        // With a value to give, the route says where it goes.
        let stops = args::stops(world, &method.route)?;
        let only = stops
            .filter(|_| given != [None; 2])
            .map(|stops| route(world, stops));
        let only = only
            .transpose()
            .map_err(args::route_refusal)?
            .map(|stretches| {
                let parts = stretches
                    .iter()
                    .flat_map(|stretch| stretch.parts(&world.snapshot));
                let tracks = parts
                    .filter(|part| part.2 > 0.1)
                    .map(|part| world.index(part.0.track));
                Vec::from_iter(std::collections::BTreeSet::from_iter(tracks))
            });
        let route = stops
            .filter(|_| only.is_none())
            .map(|stops| route_points(world.scenery, stops).map_err(args::route_refusal))
            .transpose()?;
        Ok(Options {
            compat: method.compat,
            regrade: self.regrade,
            refresh: self.refresh,
            is_straight_stored: false,
            conditions: Vec::new(),
            only,
            gain: method.gain,
            near_share: method.near,
            route,
            straight: method.straight.clone(),
            default_speed_kmh: self.speed.default_speed,
            ceiling: method.ceiling,
            wear: match &method.wear {
                Some(path) => TomlFile::read(path)?.parse()?,
                None => WearTable::built_in(),
            },
            given,
        })
    }
}
