//! `maszyna-track dump`: the geometry as tab-separated tables.

mod meshes;
mod paths;
mod table;

use std::process::ExitCode;

use clap::{Args, ValueEnum};

use super::input::SceneryArgs;
use crate::railway::world::World;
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

    /// The distance between poses; a path's end always gets one
    #[arg(long, value_name = "METRES", default_value_t = 1.25, value_parser = parse_step, allow_negative_numbers = true)]
    step: f64,
}

#[derive(Clone, Copy, ValueEnum)]
enum Table {
    /// Each path's length, links, amounts and ends
    Paths,
    /// Axle poses along each path
    Poses,
    /// The vertices of every strip, with a switch's blades in both positions
    Vertices,
    /// Each sleeper's position and axes
    Sleepers,
}

fn parse_step(text: &str) -> Result<f64, String> {
    let step_m = text
        .parse()
        .ok()
        .filter(|step_m| (0.001..f64::INFINITY).contains(step_m));
    step_m.ok_or_else(|| "expected a number of metres, 0.001 or more".into())
}

impl Dump {
    pub(super) fn run(self) -> Outcome {
        let scenery = self.scenery.read()?;
        let world = World::new(&scenery)?;
        world.warn();
        match self.table {
            Table::Paths => paths::print_paths(&world)?,
            Table::Poses => paths::print_poses(&world, self.step)?,
            Table::Vertices => meshes::print_vertices(&world, &self.scenery.context()?)?,
            Table::Sleepers => meshes::print_sleepers(&world, &self.scenery.context()?)?,
        }
        Ok(ExitCode::SUCCESS)
    }
}
