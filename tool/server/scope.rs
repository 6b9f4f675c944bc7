//! The tracks that a value is tried on, named so that they are found again after a save.

use glam::{DVec2, Vec3Swizzles};
use maszyna_track::{Track, UnevenLayout};
use serde::{Deserialize, Serialize};

use super::reply::json;
use super::stage::Stage;
use super::trial::Override;
use crate::messages::Message;
use crate::railway::places::Stop;
use crate::railway::route::route;
use crate::railway::way::is_railway;
use crate::railway::world::World;
use crate::support::failure::{Failure, Outcome};

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum Scope {
    All,
    /// Every track that the way between two points runs on.
    Route([[f64; 2]; 2]),
    /// By its index, which holds for one revision only.
    Index(usize),
    /// The track of this name that is nearest to this point. One without a name must lie on it.
    Track {
        name: String,
        middle: [f64; 2],
    },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Request {
    scope: Scope,
    uneven: String,
}

#[derive(Serialize)]
struct Answer {
    /// The same in a form that outlasts a save.
    scope: Scope,
    #[serde(rename = "override")]
    tried: Override,
    /// How many tracks take the value.
    count: usize,
    /// What to write in plain track and in switches; `None` if there is no such track among them.
    plain: Option<String>,
    switch: Option<String>,
}

/// Checks a value, and finds the tracks of its scope.
pub(super) fn resolve(stage: &Stage, Request { scope, uneven }: Request) -> Outcome<Vec<u8>> {
    let (world, scenery) = (stage.surveyed_world(), stage.scenery());
    let tracks = scope.tracks(world).map_err(Failure::Usage)?;
    let tried = Override { tracks, uneven };
    let (tracks, value) = tried.read(scenery)?;
    let attribute = |layout| {
        let has_it =
            |&index: &usize| scenery.tracks()[index].desc.kind.uneven_layout() == Some(layout);
        let token = Some(value.to_token(layout)).filter(|token| !token.is_empty());
        (tracks.iter().any(has_it)).then(|| format!("uneven {}", token.as_deref().unwrap_or("0")))
    };
    json(&Answer {
        scope: scope.lasting(world),
        count: tracks.len(),
        plain: attribute(UnevenLayout::Plain),
        switch: attribute(UnevenLayout::Switch),
        tried,
    })
}

impl Scope {
    /// `None` for all. The list is empty if the track is gone.
    fn tracks(&self, world: &World) -> Result<Option<Vec<usize>>, Message> {
        Ok(Some(match self {
            Self::All => return Ok(None),
            Self::Index(index) => vec![*index],
            Self::Route(ends) => {
                let stretches = route(world, ends.map(|end| Stop::Point(end.into())))?;
                let parts = (stretches.iter()).flat_map(|stretch| stretch.parts(&world.snapshot));
                // A route that starts at a joint has no part in the track behind it.
                let parts = parts.filter(|&(_, _, length_m)| length_m > 0.1);
                let mut tracks: Vec<_> = parts.map(|(way, ..)| world.index(way.track)).collect();
                tracks.sort_unstable();
                tracks.dedup();
                tracks
            }
            Self::Track { name, middle } => {
                let away_m = |track: &Track| middle_of(track).distance(DVec2::from(*middle));
                let alike = world.tracks().filter(|(entry, track)| {
                    is_railway(entry.desc.kind)
                        && *entry.name == **name
                        && (!name.is_empty() || away_m(track) < 1.0)
                });
                let nearest = alike.min_by(|(_, a), (_, b)| away_m(a).total_cmp(&away_m(b)));
                Vec::from_iter(nearest.map(|(_, track)| world.index(track.id())))
            }
        }))
    }

    fn lasting(self, world: &World) -> Self {
        match self {
            Self::Index(index) => world.track(index).map_or(self, |track| Self::Track {
                name: world.entry(track.id()).name.to_string(),
                middle: middle_of(track).into(),
            }),
            _ => self,
        }
    }
}

fn middle_of(track: &Track) -> DVec2 {
    let path = &track.paths()[0];
    path.point(path.length_m() / 2.0).xz()
}
