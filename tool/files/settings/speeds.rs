//! What the author says of speeds.

use std::cell::LazyCell;
use std::path::{Path, PathBuf};

use clap::Args;

use super::rows::{Places, SpeedRow};
use super::setup::Setup;
use super::stored::Listed;
use super::values::{self, parse_place};
use crate::files::toml_file::TomlFile;
use crate::messages::{Message, message};
use crate::railway::flaws::has_all_names;
use crate::railway::places::Finder;
use crate::railway::route::{route, route_through};
use crate::railway::speeds::{DEFAULT_KMH, Speeds, Statement};
use crate::railway::way::Stretch;
use crate::railway::world::World;
use crate::support::console;
use crate::support::failure::{Failure, Outcome};

#[derive(Args)]
pub(crate) struct SpeedArgs {
    /// The speed of tracks that no `velocity` reaches [default: 40]
    #[arg(long, value_name = "KM/H", value_parser = values::kmh, allow_negative_numbers = true, help_heading = "Speed")]
    default_speed: Option<f64>,

    /// The speed of the stretch between two places, each X,Z or a track as NAME or FILE:LINE; may be repeated
    #[arg(long, num_args = 3, value_names = ["FROM", "TO", "KM/H"], allow_hyphen_values = true, value_parser = parse_place, help_heading = "Speed")]
    speed: Vec<String>,

    /// Read such stretches from a TOML file: speeds = [{ from = "a", to = "-107,2300", kmh = 120 }]
    #[arg(long, value_name = "FILE", help_heading = "Speed")]
    speeds: Option<PathBuf>,
}

impl SpeedArgs {
    pub(crate) fn input(&self) -> Option<&Path> {
        self.speeds.as_deref()
    }

    pub(crate) fn default_kmh(&self, setup: &Setup) -> f64 {
        (self.default_speed.or(setup.stored.default_speed)).unwrap_or(DEFAULT_KMH)
    }

    /// Refuses a row that cannot be laid on the track.
    pub(crate) fn of(&self, setup: &Setup, world: &World) -> Outcome<Speeds> {
        self.laid(setup, world, |places, cause| Err(places.refusal(cause)))
    }

    /// For the commands that show and mend a scenery's faults, and so must not be stopped by one.
    /// A row that such a fault may be in the way of is left out, with a warning.
    pub(crate) fn despite_faults(&self, setup: &Setup, world: &World) -> Outcome<Speeds> {
        self.laid(setup, world, |places, cause| {
            let is_fault = matches!(
                cause,
                Message::Phrase("no-route" | "place-is-ambiguous" | "several-tracks", _)
            );
            if !is_fault && has_all_names(world.scenery) {
                return Err(places.refusal(cause));
            }
            let place = places.place.clone();
            console::warning(message!("speed-is-passed-over", place, cause));
            Ok(Vec::new())
        })
    }

    /// `--speed` adds to the stored speeds, and has the last word.
    fn laid(
        &self,
        setup: &Setup,
        world: &World,
        instead: impl Fn(&Places, Message) -> Outcome<Vec<Stretch>>,
    ) -> Outcome<Speeds> {
        let finder = LazyCell::new(|| Finder::new(world, false));
        let mut statements = Vec::new();
        let mut state = |stretches: Vec<Stretch>, kmh| {
            statements.extend((stretches.into_iter()).map(|stretch| Statement { stretch, kmh }));
        };
        // A file of speeds takes any place that the command line takes.
        let way = |places: &[String]| -> Result<Vec<Stretch>, Message> {
            let legs = places.windows(2);
            let legs = legs.map(|leg| route(world, [finder.stop(&leg[0])?, finder.stop(&leg[1])?]));
            Ok(Result::<Vec<_>, _>::from_iter(legs)?
                .into_iter()
                .flatten()
                .collect())
        };
        let file = match (self.input(), &setup.stored.speeds) {
            (Some(path), _) => Some(path),
            (None, Listed::File(path)) => Some(path.existing()?),
            (None, Listed::Here(rows)) => {
                for SpeedRow { places, kmh } in rows {
                    let stops = places.lasting_stops(&finder);
                    let found = stops.and_then(|stops| route_through(world, &stops));
                    state(found.or_else(|cause| instead(places, cause))?, *kmh);
                }
                None
            }
        };
        if let Some(file) = file.map(TomlFile::read).transpose()? {
            let rows = file.table(&["speeds"])?.required("speeds")?;
            for SpeedRow { places, kmh } in rows.list(SpeedRow::read)? {
                state(
                    way(&places.value).or_else(|cause| instead(&places, cause))?,
                    kmh,
                );
            }
        }
        for words in self.speed.as_chunks::<3>().0 {
            let refusal = |cause| Failure::misusing(format!("--speed {}", words.join(" ")), cause);
            let kmh = values::kmh(&words[2]).map_err(refusal)?;
            state(way(&words[..2]).map_err(refusal)?, kmh);
        }
        Ok(Speeds::new(world, self.default_kmh(setup), &statements))
    }
}
