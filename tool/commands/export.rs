//! `maszyna-track export`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use glam::{DVec2, DVec3};
use maszyna_track::Track;
use maszyna_track::limits::MAX_COORDINATE_M;
use serde_json::json;

use super::args::{SceneryArgs, Setup, TurnoutArgs, number_in};
use super::warnings;
use crate::export::glb::{self, Glb};
use crate::export::model::Model;
use crate::files::output::OutputFile;
use crate::messages::message;
use crate::railway::places::parse_point;
use crate::railway::world::World;
use crate::support::console;
use crate::support::failure::{Failure, Outcome};
use crate::support::text::plain;

const EXAMPLES: &str = "\
Examples:
  maszyna-track export --demo -o demo.glb --turnouts
  maszyna-track export scenery/line.scn -o track.glb --uneven 18 --exaggerate 10
  maszyna-track export scenery/line.scn -o station.glb --origin -4120,2491 --radius 500";

/// Write rails, ballast and sleepers as glTF, for Blender
///
/// Each visible railway track becomes one object, with the meshes that the simulator draws. A
/// track with `sleepermodel` gets plain blocks where the simulator lays its model.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct ExportArgs {
    /// The binary glTF file to write
    #[arg(short, long, value_name = "FILE.glb")]
    out: PathBuf,

    /// Draw the unevenness this many times as large, up to 1000
    #[arg(long, value_name = "N", default_value_t = 1.0, value_parser = number_in(0.0..=1000.0), allow_negative_numbers = true)]
    exaggerate: f64,

    /// Put this point of the scenery at the model's origin
    #[arg(long, value_name = "X,Z", allow_hyphen_values = true, value_parser = parse_point)]
    origin: Option<DVec2>,

    /// Take only the tracks that come within this many metres of --origin
    #[arg(long, value_name = "M", requires = "origin", value_parser = number_in(1.0..=MAX_COORDINATE_M), allow_negative_numbers = true)]
    radius: Option<f64>,

    #[command(flatten)]
    scenery: SceneryArgs,

    #[command(flatten)]
    turnouts: TurnoutArgs,
}

impl ExportArgs {
    pub(crate) fn run(self) -> Outcome {
        let mut setup = Setup::new(&self.scenery)?;
        setup.heed_turnouts(self.turnouts.turnouts);
        let scenery = setup.read()?;
        let inputs = setup.inputs(&scenery, &[]);
        let file = OutputFile::new(&scenery, &inputs, &self.out)?.of_format("glb")?;
        let world = setup.world(&scenery)?;
        warnings::show(&world);
        let tracks = self.write(&world, &file)?;

        let wrote = message!(
            "wrote-model",
            tracks,
            path = plain(&self.out.to_string_lossy())
        );
        console::print(&format!("{wrote}\n"))?;
        Ok(ExitCode::SUCCESS)
    }

    /// Returns how many tracks had anything to draw.
    fn write(&self, world: &World, file: &OutputFile) -> Outcome<usize> {
        let origin = self.origin.unwrap_or_default();
        let origin = DVec3::new(origin.x, 0.0, origin.y);
        // Each track is planned twice, as all plans together would take much memory.
        let (mut tracks, mut vertex_bytes) = (Vec::new(), 0);
        for track in world.snapshot.tracks() {
            if track.desc().kind.is_rail()
                && self.reaches(track, origin)
                && let bytes @ 1.. = Model::new(world, track, origin)?.vertex_bytes()
            {
                tracks.push(track);
                vertex_bytes += bytes;
            }
        }
        if tracks.is_empty() {
            return Err(Failure::Failed(match self.radius {
                Some(radius) => message!("nothing-in-radius", radius),
                None => message!("nothing-to-export"),
            }));
        }
        let failed = |error| Failure::writing(file.path(), error);
        glb::checked_size(vertex_bytes).map_err(failed)?;

        let context = self.scenery.context()?;
        let mut glb = Glb::new(file.scratch()?);
        let progress = console::progress(message!("busy-exporting"), tracks.len());
        for track in &tracks {
            for object in Model::new(world, track, origin)?.build(&context, self.exaggerate)? {
                glb.add(&object).map_err(failed)?;
            }
            progress.inc(1);
        }
        let extras = json!({ "origin": origin.to_array(), "exaggerate": self.exaggerate });
        file.write(|out| glb.finish(&extras, out))?;
        Ok(tracks.len())
    }

    fn reaches(&self, track: &Track, origin: DVec3) -> bool {
        self.radius.is_none_or(|radius_m| {
            track.paths().iter().any(|path| {
                let level = origin.with_y(path.point(path.length_m() / 2.0).y);
                let offset = path.point(path.nearest_s_m(level)) - origin;
                offset.with_y(0.0).length() <= radius_m
            })
        })
    }
}
