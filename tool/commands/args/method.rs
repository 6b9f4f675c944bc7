//! How `grade` chooses values: by its flags, or else by the scenery's settings.

use std::path::{Path, PathBuf};

use clap::Args;
use maszyna_track::{TrackKind, Uneven};

use crate::files::settings::{Setup, parse_place, route_refusal, stops, values};
use crate::files::toml_file::TomlFile;
use crate::grade::wear::WearTable;
use crate::grade::{Condition, Options, route_points};
use crate::railway::places::{Finder, Stop};
use crate::railway::route::tracks_between;
use crate::railway::world::World;
use crate::support::failure::Outcome;

const METHOD: &str = "Method";

#[derive(Args)]
pub(crate) struct MethodArgs {
    /// Grade anew the values that `grade` wrote, and keep those that were set or changed by hand
    #[arg(long, conflicts_with = "compat")]
    refresh: bool,

    /// Replace all values, also those that were set by hand
    #[arg(long)]
    regrade: bool,

    /// Let the track worsen along the way between two places, each X,Z or a track as NAME or FILE:LINE; with --uneven, give that value to this way alone
    #[arg(long, num_args = 2, value_names = ["FROM", "TO"], action = clap::ArgAction::Set, allow_hyphen_values = true, value_parser = parse_place, help_heading = METHOD)]
    route: Vec<String>,

    /// Multiply the values of every track, from 0 to 10 [default: 1]
    #[arg(long, value_name = "FACTOR", value_parser = values::gain, allow_negative_numbers = true, help_heading = METHOD)]
    gain: Option<f64>,

    /// The share, from 0 to 1, of tracks on timber or at changes of curvature that go closer to the Id-14 limit [default: 0.6]
    #[arg(long, value_name = "SHARE", value_parser = values::near, allow_negative_numbers = true, help_heading = METHOD)]
    near: Option<f64>,

    /// Plain tracks to leave even, with commas between them
    #[arg(long, value_name = "NAME|FILE:LINE", value_delimiter = ',', help_heading = METHOD)]
    straight: Vec<String>,

    /// Pin the product of vertical value and speed that caps all tracks, so that a change in one place stays there
    #[arg(long, value_name = "P", value_parser = values::ceiling, allow_negative_numbers = true, help_heading = METHOD)]
    ceiling: Option<f64>,

    /// Read texture wear from this TOML file in place of the built-in table
    #[arg(long, value_name = "FILE", help_heading = METHOD)]
    wear: Option<PathBuf>,

    /// Give the values of the simulator's track_uneven_grade.py, which some pantographs cannot follow
    #[arg(long, conflicts_with_all = ["speed", "speeds", "waves"], help_heading = METHOD)]
    pub(crate) compat: bool,
}

impl MethodArgs {
    pub(crate) fn input(&self) -> Option<&Path> {
        self.wear.as_deref()
    }

    /// `given` are the values of `--uneven` and `--uneven-switch`.
    pub(crate) fn options(
        &self,
        setup: &Setup,
        world: &World,
        given: [Option<Uneven>; 2],
        default_speed_kmh: f64,
    ) -> Outcome<Options> {
        let stored = &setup.stored;
        let finder = Finder::new(world, false);
        let worsening = |stops: &[Stop]| route_points(world.scenery, [stops[0], stops[1]]);
        let (route, only) = match (stops(world, &self.route)?, &stored.route) {
            // With a value to give, the route says where it goes.
            (Some(stops), _) if given != [None; 2] => {
                let mut tracks = tracks_between(world, &stops).map_err(route_refusal)?;
                tracks.sort_unstable();
                (None, Some(tracks))
            }
            (Some(stops), _) => (Some(worsening(&stops).map_err(route_refusal)?), None),
            (None, Some(places)) => (Some(places.lasting(&finder, worsening)?), None),
            (None, None) => (None, None),
        };
        let mut straight = Vec::from_iter(self.straight.iter().map(|track| (track.clone(), false)));
        for track in &stored.straight {
            (finder.lasting_tracks(&track.value)).map_err(|cause| track.refusal(cause))?;
            straight.push((track.value.clone(), true));
        }
        let wear = match (self.input(), &stored.wear) {
            (None, Some(path)) => Some(path.existing()?),
            (path, _) => path,
        };
        Ok(Options {
            compat: self.compat,
            regrade: self.regrade,
            refresh: self.refresh,
            gain: self.gain.or(stored.gain).unwrap_or(1.0),
            near_share: self.near.or(stored.near).unwrap_or(0.6),
            route,
            only,
            straight,
            conditions: conditions(setup, world, &finder)?,
            default_speed_kmh,
            ceiling: self.ceiling.or(stored.ceiling),
            wear: match wear {
                Some(path) => WearTable::read(&TomlFile::read(path)?)?,
                None => WearTable::built_in(),
            },
            given,
        })
    }
}

/// The settings' values for all plain tracks and all switches, and then their stretches.
fn conditions(setup: &Setup, world: &World, finder: &Finder) -> Outcome<Vec<Condition>> {
    let (stored, tracks) = (&setup.stored, world.scenery.tracks());
    let mut conditions = Vec::new();
    for (uneven, kind) in [
        (stored.uneven, TrackKind::Plain),
        (stored.uneven_switch, TrackKind::Switch),
    ] {
        conditions.extend(uneven.is_some().then(|| {
            Condition {
                entries: (0..tracks.len())
                    .filter(|&at| tracks[at].desc.kind == kind)
                    .collect(),
                gain: None,
                uneven,
            }
        }));
    }
    for row in &stored.stretches {
        conditions.push(Condition {
            entries: row
                .places
                .lasting(finder, |stops| tracks_between(world, stops))?,
            gain: row.gain,
            uneven: row.uneven,
        });
    }
    Ok(conditions)
}
