//! A tried value as lines of `stretches` in the scenery's settings.
//!
//! Each line is read back by the rule that the settings are read by, so it names exactly its tracks.

use maszyna_track::{TrackKind, Uneven, UnevenLayout};
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::reply::json;
use super::stage::Stage;
use super::trial::{Override, token};
use crate::railway::places::Finder;
use crate::railway::route::tracks_between;
use crate::railway::way::Way;
use crate::railway::world::World;
use crate::support::failure::Outcome;
use crate::support::text::rounded;

/// These bound the work. A route takes one line, and one more for each link that has broken since.
const MOST_TRIES: usize = 16;
const MOST_VIAS: usize = 16;

#[derive(Serialize)]
struct Answer {
    lines: Vec<String>,
    /// How many tracks no line gives the value to, such as the second of two duplicates.
    left: usize,
}

pub(super) fn answer(stage: &Stage, tried: Override) -> Outcome<Vec<u8>> {
    let (tracks, value) = (tried.entries(stage)?, tried.value()?);
    // A stretch has the fields of plain track, which say nothing of a switch's branch.
    let plain = token(value, UnevenLayout::Plain);
    let as_switch = |value| token(value, UnevenLayout::Switch);
    let is_whole = as_switch(Uneven::parse(&plain, UnevenLayout::Plain).0) == as_switch(value);
    json(&match is_whole {
        true => lines(stage.surveyed_world(), &tracks, &plain),
        false => Answer {
            lines: Vec::new(),
            left: tracks.len(),
        },
    })
}

/// `tracks` are in the order of their route. Each line takes as many of them as it can.
fn lines(world: &World, tracks: &[usize], uneven: &str) -> Answer {
    let finder = Finder::new(world, false);
    let (mut rest, mut lines, mut left) = (tracks, Vec::new(), tracks.len());
    for _ in 0..MOST_TRIES {
        let counts = Vec::from_iter(1..=rest.len());
        let of = |count: usize| places(world, &finder, &rest[..count]);
        let whole = counts.last().and_then(|&all| Some((all, of(all)?)));
        let longest = whole.or_else(|| {
            let count = counts.partition_point(|&count| of(count).is_some());
            Some((count, of(*counts[..count].last()?)?))
        });
        let count = longest.as_ref().map_or(1, |(count, _)| *count);
        if let Some((_, places)) = longest {
            lines.push(line(&places, uneven));
            left -= count;
        }
        rest = rest.get(count..).unwrap_or_default();
    }
    Answer { lines, left }
}

/// The places of a way over these tracks and no others, if there is one.
fn places(world: &World, finder: &Finder, tracks: &[usize]) -> Option<Vec<String>> {
    let wanted = FxHashSet::from_iter(tracks.iter().copied());
    let last = tracks.len() - 1;
    let from = end(world, finder, tracks[0], tracks.get(1), 0.3)?;
    let to = end(world, finder, tracks[last], tracks[..last].last(), 0.7)?;
    // By their order among the tracks.
    let mut vias: Vec<usize> = Vec::new();
    while vias.len() <= MOST_VIAS {
        let between = vias.iter().map(|&at| finder.lasting_place(tracks[at]));
        let places = [vec![from.clone()], between.collect(), vec![to.clone()]].concat();
        let stops = places.iter().map(|place| finder.lasting_stop(place).ok());
        let found = tracks_between(world, &Option::<Vec<_>>::from_iter(stops)?).ok()?;
        let found = FxHashSet::from_iter(found);
        if found == wanted {
            return Some(places);
        }
        // A switch does not tell by which of its paths the way goes.
        let is_switch =
            |at: &usize| world.scenery.tracks()[tracks[*at]].desc.kind == TrackKind::Switch;
        let missed = (1..last).filter(|at| !found.contains(&tracks[*at]) && !vias.contains(at));
        vias.push(missed.min_by_key(is_switch)?);
        vias.sort_unstable();
    }
    None
}

/// The name of a way's first or last track. Failing that, a point from which the way to its `next`
/// track covers most of it, or the one at `share` of its length if it is the only track.
fn end(
    world: &World,
    finder: &Finder,
    index: usize,
    next: Option<&usize>,
    share: f64,
) -> Option<String> {
    let (snapshot, track) = (&world.snapshot, world.track(index)?);
    let place = finder.lasting_place(index);
    if place == *world.entry(track.id()).name {
        return Some(place);
    }
    let ways = || Way::across(track).flat_map(Way::and_back);
    let leads_on =
        |way: &Way| (way.onward(snapshot)).any(|on| Some(&world.index(on.track)) == next);
    let (way, share) = match ways().find(leads_on) {
        Some(way) => (way, 0.3),
        None => (ways().next()?, share),
    };
    let s_m = way.on_path_m(snapshot, share * way.length_m(snapshot));
    let point = way.geometry(snapshot).point(s_m);
    Some(format!("{},{}", rounded(point.x, 2), rounded(point.z, 2)))
}

fn line(places: &[String], uneven: &str) -> String {
    // TOML has the escapes of JSON, and needs one more.
    let quoted = |text: &str| {
        serde_json::json!(text)
            .to_string()
            .replace('\u{7f}', "\\u007F")
    };
    let places = Vec::from_iter(places.iter().map(|place| quoted(place)));
    let (from, to) = (&places[0], &places[places.len() - 1]);
    let via = match &places[1..places.len() - 1] {
        [] => String::new(),
        vias => format!(" via = [{}],", vias.join(", ")),
    };
    format!(
        "{{ from = {from},{via} to = {to}, uneven = {} }},",
        quoted(uneven)
    )
}
