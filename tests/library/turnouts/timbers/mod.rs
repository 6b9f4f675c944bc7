//! Timbers and sleepers: none overlaps another, and every rail is carried.

mod asking;
mod check;
mod spacing;

use std::path::Path;

use maszyna_track::*;
use proptest::prelude::*;

use self::check::Survey;
use super::layouts::{Layout, Rails, strategies};
use super::{built, settings};
use crate::support::*;

/// A line for each flaw.
fn complaints(world: &World, survey: &Survey) -> Vec<String> {
    let name = super::numbered(world);
    let describe = |flaw: &check::Flaw| {
        format!(
            "{} at {:.2}: {} {:.3} m",
            name(flaw.track),
            flaw.place,
            flaw.what,
            flaw.size_m
        )
    };
    survey.flaws.iter().map(describe).collect()
}

#[track_caller]
fn sound(world: &World, rail_height_m: f64) -> Survey {
    let survey = Survey::of(&world.snapshot, rail_height_m);
    super::assert_none(&complaints(world, &survey));
    survey
}

fn assert_sound_and_seated(layout: Layout) {
    let rail_height_m = if layout.rails == Rails::Light {
        LIGHT_RAIL_M
    } else {
        0.18
    };
    let survey = sound(&built(layout.descs()), rail_height_m);
    // Two paths of one switch differ in their unevenness, and a timber is straight.
    let limit_m = if layout.uneven { 0.03 } else { 0.005 };
    assert_near(survey.seated_within_m(1.0), 0.0, limit_m);
}

const LIGHT_RAIL_M: f64 = 0.149;

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 24, ..cases(200) })]

    #[test]
    fn in_any_turnout_or_crossing_no_beams_overlap_and_every_rail_lies_on_them(layout in strategies::any_kind()) {
        assert_sound_and_seated(layout);
    }

    #[test]
    fn nor_do_any_where_three_or_four_tracks_cross(layout in strategies::knots()) {
        assert_sound_and_seated(layout);
    }
}

fn read(file: &Path) -> World {
    let mut options = ReadOptions::default();
    options.settings = settings(Turnouts::All);
    options.uneven = Some(Uneven::new(18.0));
    options.uneven_switch = Some(Uneven::parse("18;35", UnevenLayout::Switch).0);
    World::of(&Scenery::read(file, &options).unwrap())
}

#[test]
fn the_demos_are_sound() {
    for name in ["demo", "turnouts", "tramway"] {
        sound(&read(&data(&format!("../../demo/{name}.scn"))), 0.18);
    }
}

#[test]
#[ignore = "needs the real sceneries"]
fn real_sceneries_are_sound() {
    let mut all = Vec::new();
    for name in super::sceneries::REAL {
        let world = read(&super::sceneries::shared(&format!("sceneries/{name}")));
        let survey = Survey::of(&world.snapshot, 0.18);
        let seats_mm = [0.5, 0.99, 0.999, 1.0].map(|share| survey.seated_within_m(share) * 1000.0);
        println!(
            "{name}: {} beams, {} flaws, seated within {seats_mm:.1?} mm",
            survey.beams.len(),
            survey.flaws.len()
        );
        all.extend(complaints(&world, &survey));
    }
    super::assert_none(&all);
}
