//! What the author says of speeds.

use std::cell::LazyCell;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::Args;
use serde::Deserialize;
use toml::Spanned;

use super::values::{number_in, parse_place};
use crate::files::user_file::TomlFile;
use crate::messages::Message;
use crate::railway::places::Finder;
use crate::railway::route::route;
use crate::railway::speeds::{DEFAULT_KMH, Speeds, Statement};
use crate::railway::world::World;
use crate::support::failure::{Failure, Outcome};

const SPEEDS_KMH: RangeInclusive<f64> = 1.0..=500.0;

#[derive(Args)]
pub(crate) struct SpeedArgs {
    /// The speed of tracks that no `velocity` reaches
    #[arg(long, value_name = "KM/H", default_value_t = DEFAULT_KMH, value_parser = number_in(SPEEDS_KMH), allow_negative_numbers = true, help_heading = "Speed")]
    pub(crate) default_speed: f64,

    /// The speed of the stretch between two places, each X,Z or a track as NAME or FILE:LINE; may be repeated
    #[arg(long, num_args = 3, value_names = ["FROM", "TO", "KM/H"], allow_hyphen_values = true, value_parser = parse_place, help_heading = "Speed")]
    speed: Vec<String>,

    /// Read such stretches from a TOML file: speeds = [{ from = "a", to = "-107,2300", kmh = 120 }]
    #[arg(long, value_name = "FILE", help_heading = "Speed")]
    speeds: Option<PathBuf>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SpeedFile {
    speeds: Vec<Spanned<Row>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Row {
    from: String,
    to: String,
    kmh: f64,
}

impl SpeedArgs {
    pub(crate) fn input(&self) -> Option<&Path> {
        self.speeds.as_deref()
    }

    /// The command line has the last word.
    pub(crate) fn of(&self, world: &World) -> Outcome<Speeds> {
        let finder = LazyCell::new(|| Finder::new(world, false));
        let mut statements = Vec::new();
        let mut state = |from: &str, to: &str, kmh: &str| -> Result<(), Message> {
            let kmh = number_in(SPEEDS_KMH)(kmh)?;
            let stretches = route(world, [finder.stop(from)?, finder.stop(to)?])?;
            statements.extend(
                stretches
                    .into_iter()
                    .map(|stretch| Statement { stretch, kmh }),
            );
            Ok(())
        };
        if let Some(file) = self.input().map(TomlFile::read).transpose()? {
            for row in file.parse::<SpeedFile>()?.speeds {
                let Row { from, to, kmh } = row.get_ref();
                state(from, to, &kmh.to_string())
                    .map_err(|cause| file.refusal(row.span().start, cause))?;
            }
        }
        for [from, to, kmh] in self.speed.as_chunks().0 {
            state(from, to, kmh)
                .map_err(|cause| Failure::misusing(format!("--speed {from} {to} {kmh}"), cause))?;
        }
        Ok(Speeds::new(world, self.default_speed, &statements))
    }
}
