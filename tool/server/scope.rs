//! The tracks that a value is tried on.

use maszyna_track::UnevenLayout;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::reply::json;
use super::stage::Stage;
use super::trial::{Override, token};
use crate::messages::Message;
use crate::railway::places::Stop;
use crate::railway::route::route;
use crate::railway::world::World;
use crate::support::failure::{Failure, Outcome};

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Scope {
    All,
    /// Every track that the way between two points runs on now. Later saves add none.
    Route([[f64; 2]; 2]),
    /// By its number.
    Track(usize),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Request {
    scope: Scope,
    uneven: String,
}

#[derive(Serialize)]
struct Answer {
    /// It holds for every later revision too.
    #[serde(rename = "override")]
    tried: Override,
    /// What to write in plain track, and in switches.
    plain: String,
    switch: String,
}

/// Checks a value, and finds the tracks of its scope.
///
/// Its fields are those of plain track, unless it is for switches alone. Switches among plain track
/// take the fields of the same meaning.
pub(super) fn resolve(stage: &Stage, Request { scope, uneven }: Request) -> Outcome<Vec<u8>> {
    let tracks = match scope {
        Scope::All => None,
        Scope::Track(number) => Some(vec![number]),
        Scope::Route(ends) => {
            let ends = ends.map(|end| Stop::Point(end.into()));
            let tracks = touched(stage.surveyed_world(), ends);
            let tracks = tracks.map_err(Failure::Usage)?.into_iter();
            Some(Vec::from_iter(
                tracks.map(|index| stage.numbers().of_entries[index]),
            ))
        }
    };
    let mut tried = Override {
        tracks,
        uneven,
        is_for_switches: false,
    };
    let layout = |&index: &usize| stage.scenery().tracks()[index].desc.kind.uneven_layout();
    let entries = tried.entries(stage)?;
    let is_switch = |index| layout(index) == Some(UnevenLayout::Switch);
    tried.is_for_switches = !entries.is_empty() && entries.iter().all(is_switch);
    let value = tried.value()?;
    let attribute = |layout| format!("uneven {}", token(value, layout));
    json(&Answer {
        plain: attribute(UnevenLayout::Plain),
        switch: attribute(UnevenLayout::Switch),
        tried,
    })
}

/// In the order of the route.
fn touched(world: &World, ends: [Stop; 2]) -> Result<Vec<usize>, Message> {
    let stretches = route(world, ends)?;
    let parts = (stretches.iter()).flat_map(|stretch| stretch.parts(&world.snapshot));
    // A route that starts at a joint has no part in the track behind it.
    let parts = parts.filter(|&(_, _, length_m)| length_m > 0.1);
    let mut tracks: Vec<_> = parts.map(|(way, ..)| world.index(way.track)).collect();
    let mut seen = FxHashSet::default();
    tracks.retain(|&index| seen.insert(index));
    Ok(tracks)
}
