//! Turnouts and crossings are right if a wheel can run through them.
//!
//! The checks here know the paths and the triangles, and nothing of how the rails are built.

mod asking;
mod controls;
mod example;
mod faces;
mod gauge_line;
mod grid;
mod layouts;
mod picture;
mod random;
mod routes;
mod sceneries;
mod sites;
mod timbers;
mod triangles;
mod wheel;

use glam::dvec2;
use maszyna_track::*;
use rayon::prelude::*;

use self::faces::Blemish;
use self::picture::View;
use self::routes::{Route, Routes};
use self::triangles::Triangle;
use self::wheel::{Cause, Failure};
use crate::support::World;

fn settings(turnouts: Turnouts) -> Settings {
    let mut settings = Settings::default();
    settings.turnouts = turnouts;
    settings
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

fn save_failure(routes: &Routes, failure: &Failure, name: &str) {
    let route = failure.stretch.route;
    let set_to = match failure.cause {
        Cause::Blocked { by, .. } => by.set_to,
        Cause::Gap { .. } => None,
    };
    let view = View {
        route,
        set_to: set_to.unwrap_or(route.path),
        centre: failure.place(),
        size_m: dvec2(10.0, 2.25),
    };
    view.save(routes, name);
}

fn save_blemish(routes: &Routes, blemish: Blemish, name: &str) {
    let (Blemish::Flicker(centre, [part, _]) | Blemish::OpenEnd(centre, part)) = blemish;
    let route = Route {
        track: routes.snapshot.track(part.track).unwrap(),
        path: part.path,
    };
    View {
        route,
        set_to: part.set_to.unwrap_or(0),
        centre,
        size_m: dvec2(3.2, 0.9),
    }
    .save(routes, name);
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

/// A line for each place where a wheel fails, and a picture of the first.
fn wheel_complaints(world: &World, topology: Topology, picture: &str) -> Vec<String> {
    let routes = Routes::new(&world.snapshot);
    let verdicts = verdicts(&routes, topology);
    assert!(!verdicts.is_empty(), "there is nothing to run through");
    let failures: Vec<_> = verdicts.iter().flat_map(|verdict| &verdict.1).collect();
    if let Some(first) = failures.first() {
        save_failure(&routes, first, picture);
    }
    failures
        .iter()
        .map(|failure| failure.describe(&numbered(world)))
        .collect()
}

/// A line for each blemish, and a picture of the first.
fn eye_complaints(world: &World, topology: Topology, picture: &str) -> Vec<String> {
    let blemishes = faces::blemishes(&all_rails(&world.snapshot, topology));
    if let Some(&first) = blemishes.first() {
        save_blemish(&Routes::new(&world.snapshot), first, picture);
    }
    blemishes
        .iter()
        .map(|blemish| blemish.describe(&numbered(world)))
        .collect()
}

#[track_caller]
fn assert_none(complaints: &[String]) {
    assert!(complaints.is_empty(), "\n{}", complaints.join("\n"));
}
