//! Sceneries for the tests of the geometry and the ride.

use maszyna_track::scenery::ReadOptions;
use maszyna_track::{Scenery, Turnouts, Waves};

use crate::railway::world::World;

pub(super) const DEMO: &str = include_str!("../../demo/demo.scn");
pub(super) const TURNOUTS: &str = include_str!("../../demo/turnouts.scn");

pub(super) fn scenery(text: &str) -> Scenery {
    let mut options = ReadOptions::default();
    options.surroundings = true;
    Scenery::parse("sample.scn", text, &options).unwrap()
}

/// As the viewer draws it.
pub(super) fn world(text: &str) -> World<'static> {
    let scenery = Box::leak(Box::new(scenery(text)));
    let mut settings = scenery.settings();
    settings.turnouts = Turnouts::All;
    let descs = scenery.tracks().iter().map(|entry| entry.desc.clone());
    (World::settle(scenery, settings, Waves::default(), descs).unwrap()).0
}

/// A track along z at x = 0.
pub(super) fn straight([from_m, to_m]: [f64; 2], attributes: &str) -> String {
    format!(
        "node -1 0 none track normal 100 1.435 0.15 25 20 0 flat vis rail 6 ballast 0.2 0.5 1.1
         0 0.2 {from_m} 0  0 0 0  0 0 0  0 0.2 {to_m} 0  0 {attributes} endtrack\n"
    )
}

pub(super) fn index_of(world: &World, name: &str) -> usize {
    let mut entries = world.scenery.tracks().iter();
    entries.position(|entry| *entry.name == *name).unwrap()
}
