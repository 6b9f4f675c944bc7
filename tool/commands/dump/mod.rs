//! `maszyna-track dump`: the geometry as tab-separated tables.

mod meshes;
mod paths;

use std::process::ExitCode;

use clap::{Args, ValueEnum};

use super::args::{SaveArgs, SceneryArgs, Setup, SheetFormat, TurnoutArgs};
use super::warnings;
use crate::messages::{Message, message};
use crate::support::failure::Outcome;

const EXAMPLES: &str = "\
Examples:
  maszyna-track dump paths --demo
  maszyna-track dump poses scenery/line.scn --step 0.5 --uneven 18 > poses.tsv

Positions are in scenery coordinates. A cell that does not apply holds `-`.";

/// Print the track's geometry as a tab-separated table
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Dump {
    /// The table to print
    table: Table,

    #[command(flatten)]
    scenery: SceneryArgs,

    #[command(flatten)]
    turnouts: TurnoutArgs,

    /// The form of the table
    #[arg(long, value_enum, default_value_t = SheetFormat::Tsv)]
    format: SheetFormat,

    #[command(flatten)]
    save: SaveArgs,

    /// The distance between poses; a path's end always gets one
    #[arg(long, value_name = "METRES", default_value_t = 1.25, value_parser = parse_step, allow_negative_numbers = true)]
    step: f64,
}

#[derive(Clone, Copy, ValueEnum)]
enum Table {
    /// Each path's length, links, amounts, ends, buckle and attributes
    Paths,
    /// Axle poses along each path
    Poses,
    /// The vertices of every strip, with a switch's blades in both positions
    Vertices,
    /// Each sleeper's position and axes; a timber's x axis is as long as the timber
    Sleepers,
}

fn parse_step(text: &str) -> Result<f64, Message> {
    let step_m = text
        .parse()
        .ok()
        .filter(|step_m| (0.001..f64::INFINITY).contains(step_m));
    step_m.ok_or_else(|| message!("expected-step"))
}

impl Dump {
    pub(super) fn run(self) -> Outcome {
        let mut setup = Setup::new(&self.scenery)?;
        setup.heed_turnouts(self.turnouts.turnouts);
        let scenery = setup.read()?;
        let destination = self
            .save
            .destination(&scenery, &setup.inputs(&scenery, &[]))?;
        let world = setup.world(&scenery)?;
        warnings::show(&world);
        let (dialect, context) = (self.format.into(), self.scenery.context()?);
        destination.data(|out| match self.table {
            Table::Paths => paths::write_paths(out, dialect, &world),
            Table::Poses => paths::write_poses(out, dialect, &world, self.step),
            Table::Vertices => meshes::write_vertices(out, dialect, &world, &context),
            Table::Sleepers => meshes::write_sleepers(out, dialect, &world, &context),
        })?;
        Ok(ExitCode::SUCCESS)
    }
}
