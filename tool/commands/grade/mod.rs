//! `maszyna-track grade`.

mod explain;
mod phrases;
mod report;
mod table;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;

use super::args::{
    AcceptedArgs, Destination, MethodArgs, SaveArgs, SceneryArgs, Setup, SheetFormat, SpeedArgs,
    WriteArgs,
};
use super::{report as page, warnings};
use crate::files::Texts;
use crate::files::output::OutputFile;
use crate::grade::edits::Edits;
use crate::grade::{Options, grade, wear};
use crate::messages::{Message, message};
use crate::railway::places::Finder;
use crate::railway::world::World;
use crate::support::console;
use crate::support::failure::{Failure, Outcome};

const EXAMPLES: &str = "\
Examples:
  maszyna-track grade --demo
  maszyna-track grade scenery/line.scn --write
  maszyna-track grade scenery/line.scn --write --refresh --speed -107,2300 -4120,2491 120
  maszyna-track grade scenery/line.scn --report graded.html
  maszyna-track grade scenery/line.scn --explain line.scn:120
  maszyna-track grade scenery/line.scn --strip --out even";

/// Give every track a value of `uneven` that fits its looks and is safe for pantographs
///
/// Tracks are judged by textures, grass, curves, speed and level crossings. Without --write or
/// --out there is only the report. Values given with --uneven and --uneven-switch are written as
/// they stand.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct GradeArgs {
    #[command(flatten)]
    writing: WriteArgs,

    /// Write the page of `maszyna-track report` for the graded scenery
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,

    /// Remove all values
    #[arg(long, conflicts_with_all = ["MethodArgs", "SpeedArgs", "report", "table", "explain", "uneven", "uneven_switch"])]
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
        let mut setup = Setup::new(&self.scenery)?;
        if self.method.compat {
            setup.keep_to_script();
        }
        let scenery = setup.read_with_surroundings()?;
        let world = setup.world(&scenery)?;
        let inputs = setup.inputs(&scenery, &[self.method.input(), self.speed.input()]);
        let destination = self.save.destination(&scenery, &inputs)?;
        let page = self
            .report
            .as_ref()
            .map(|path| OutputFile::new(&scenery, &inputs, path));
        let page = page.transpose()?;
        let write = self.writing.writer("grade", &self.scenery, &scenery)?;
        // The files are written before anything is printed, as a closed pipe ends the program.
        if self.strip {
            let edits = Edits::stripping(&scenery);
            let written = write(&edits.texts()?)?;
            let removed = message!("grade-to-remove", count = edits.removed);
            destination.text(&format!("{removed}\n{written}\n"))?;
            let staying = edits
                .staying
                .iter()
                .map(|place| message!("grade-stays", place));
            console::warning_group(staying, message!("more-alike"));
        } else {
            let default_kmh = self.speed.default_kmh(&setup);
            let options = self.method.options(&setup, &world, given, default_kmh)?;
            self.grade(&setup, &world, &options, write, page, &destination)?;
        }
        warnings::show(&world);
        Ok(ExitCode::SUCCESS)
    }

    fn grade(
        &self,
        setup: &Setup,
        world: &World,
        options: &Options,
        write: impl Fn(&Texts) -> Outcome<Message>,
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
        let speeds = self.speed.of(setup, world)?;
        let accepted = page.as_ref().map(|_| AcceptedArgs::default().read(setup));
        let page = page.zip(accepted.transpose()?);
        let spinner = console::spinner(message!("busy-grading"));
        let graded = self
            .scenery
            .with_threads(|| grade(world, &speeds, options))??;
        drop(spinner);
        let mut written = write(&Edits::writing(&graded.grading).texts()?)?.to_string();
        if let Some((file, accepted)) = page {
            let (world, _) = world.with_descs(graded.grading.descs())?;
            let sentence =
                page::write(&file, &world, &speeds, &accepted, &self.scenery, ", graded")?;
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
        let writes = self.writing.is_asked() || self.report.is_some();
        if writes && (self.table || self.explain.is_some()) {
            written.lines().for_each(console::note);
        }
        report::show_warnings(&graded);
        Ok(())
    }
}
