//! Turnouts and crossings are right if a wheel can run through them.
//!
//! The checks here know the paths and the triangles, and nothing of how the rails are built.

mod asking;
mod controls;
mod example;
mod faces;
mod gauge_line;
mod grid;
mod guards;
mod layouts;
mod lazy;
mod random;
mod routes;
mod sceneries;
mod sites;
mod timbers;
mod triangles;
mod wheel;

use maszyna_track::*;
use rayon::prelude::*;

use self::routes::{Route, Routes};
use self::triangles::Triangle;
use self::wheel::{Cause, Failure};
use crate::support::World;

fn settings(turnouts: Turnouts) -> Settings {
    let mut settings = Settings::default();
    settings.turnouts = turnouts;
    settings
}

fn built(descs: impl IntoIterator<Item = TrackDesc>) -> World {
    World::with(settings(Turnouts::All), descs)
}

/// Each switch and each plain track that crosses another, with where a wheel fails on it.
fn verdicts<'a>(routes: &Routes<'a>, topology: Topology) -> Vec<(&'a Track, Vec<Failure<'a>>)> {
    let tracks: Vec<_> = routes.snapshot.tracks().collect();
    let verdict = |track| {
        let stretches = routes.stretches(track);
        (!stretches.is_empty()).then(|| (track, wheel::run(routes, &stretches, topology)))
    };
    tracks.into_par_iter().filter_map(verdict).collect()
}

fn all_rails(snapshot: &Snapshot, topology: Topology) -> Vec<Triangle> {
    snapshot
        .tracks()
        .flat_map(|track| triangles::rails(snapshot, track, topology))
        .collect()
}

/// With the reason, if its turnout was not built.
fn named(track: &Track, label: &str) -> String {
    let fault = track
        .turnout_fault()
        .map(|fault| format!(" ({})", fault.code()));
    format!(
        "{} {label}{}",
        track.desc().kind.keyword(),
        fault.unwrap_or_default()
    )
}

/// Names a track by its place among those that the world was made of.
fn numbered(world: &World) -> impl Fn(TrackId) -> String {
    |id| {
        let index = world.ids.iter().position(|&other| other == id).unwrap();
        named(world.track(index), &index.to_string())
    }
}

/// A line for each place where a wheel fails.
fn wheel_complaints(world: &World, topology: Topology) -> Vec<String> {
    let routes = Routes::new(&world.snapshot);
    let verdicts = verdicts(&routes, topology);
    assert!(!verdicts.is_empty(), "there is nothing to run through");
    let failures: Vec<_> = verdicts.iter().flat_map(|verdict| &verdict.1).collect();
    failures
        .iter()
        .map(|failure| failure.describe(&numbered(world)))
        .collect()
}

/// A line for each blemish.
fn eye_complaints(world: &World, topology: Topology) -> Vec<String> {
    let blemishes = faces::blemishes(&all_rails(&world.snapshot, topology));
    blemishes
        .iter()
        .map(|blemish| blemish.describe(&numbered(world)))
        .collect()
}

#[track_caller]
fn assert_none(complaints: &[String]) {
    assert!(complaints.is_empty(), "\n{}", complaints.join("\n"));
}
