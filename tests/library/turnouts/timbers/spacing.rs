//! Where beams lie, and which way they point.

use glam::DVec3;
use maszyna_track::*;
use proptest::prelude::*;

use super::check::{Beam, beams};
use super::{built, sound};
use crate::support::*;
use crate::turnouts::layouts::{Layout, Shape, Switch};

/// Straight tracks one after another along +z, each with a `sleepermodel`, and some laid backwards.
fn line(lengths_m: &[(f64, bool)], step_m: f32) -> Vec<TrackDesc> {
    let mut z_m = 10.0;
    let next = |&(length_m, backwards): &(f64, bool)| {
        let mut desc = plain(at(10.0, z_m), at(10.0, z_m + length_m), "");
        (desc.sleepers, z_m) = (Some(Sleepers::new(step_m)), z_m + length_m);
        if backwards { reversed(desc) } else { desc }
    };
    lengths_m.iter().map(next).collect()
}

fn along_z(world: &World) -> Vec<Beam> {
    let mut all = beams(&world.snapshot);
    all.sort_by(|a, b| a.centre.z.total_cmp(&b.centre.z));
    all
}

/// The least and the largest distance from one beam to the next.
fn steps_m(world: &World) -> [f64; 2] {
    let all = along_z(world);
    let steps_m = all
        .windows(2)
        .map(|pair| pair[1].centre.z - pair[0].centre.z);
    steps_m.fold([f64::MAX, 0.0], |[least, most], step_m| {
        [least.min(step_m), most.max(step_m)]
    })
}

#[test]
fn sleepers_bunch_at_a_joint_only_without_turnouts() {
    let descs = line(&[(10.52, false), (10.78, false)], 0.6);
    assert_near(steps_m(&World::new(descs.clone()))[0], 0.32, 1e-4);
    let world = built(descs);
    steps_m(&world)
        .into_iter()
        .for_each(|step_m| assert_near(step_m, 0.6, 0.02));
    assert!(
        along_z(&world)
            .iter()
            .all(|beam| beam.role == Role::Sleepers)
    );
}

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn sleepers_keep_their_model_s_step_across_joints(
        lengths_m in prop::collection::vec((6.0..60.0, any::<bool>()), 2..6),
        step_m in 0.55..0.7_f32,
    ) {
        for found_m in steps_m(&built(line(&lengths_m, step_m))) {
            assert_near(found_m / f64::from(step_m), 1.0, 0.08);
        }
    }

    #[test]
    fn tracks_however_short_leave_no_gap_and_no_bunch(
        lengths_m in prop::collection::vec((prop_oneof![0.05..0.7, 0.7..3.0], any::<bool>()), 4..14),
    ) {
        let world = built(line(&[&[(5.0, false)], &lengths_m[..], &[(5.0, false)]].concat(), 0.6));
        let [least_m, most_m] = steps_m(&world);
        prop_assert!(least_m > 0.32 && most_m < 0.81, "{least_m} to {most_m}");
    }
}

/// How far a beam's forward axis is turned to the right of +z.
fn yaw_rad(beam: &Beam) -> f64 {
    (-beam.forward.x).atan2(beam.forward.z)
}

#[test]
fn a_switch_s_timbers_grow_and_turn_until_they_are_square_to_the_frog() {
    const FROG_M: f64 = 29.343;
    const FROG_RAD: f64 = 0.097_731;
    let world = built(Layout::of(Shape::Switch(Switch::USUAL)).descs());
    let mut timbers = along_z(&world);
    timbers.retain(|beam| beam.track == world.ids[0]);
    assert_eq!(timbers.len(), 55, "one for each 0.6 m, for both paths");
    assert_near(timbers[0].left.length(), 2.6, 0.001);
    assert_near(yaw_rad(&timbers[0]), 0.0, 0.001);
    for pair in timbers.windows(2) {
        assert!(pair[1].left.length() > pair[0].left.length() - 1e-5);
        assert!((-1e-6..1_f64.to_radians()).contains(&(yaw_rad(&pair[1]) - yaw_rad(&pair[0]))));
    }
    let at_frog = timbers
        .iter()
        .find(|beam| beam.centre.z > FROG_M - 0.3)
        .unwrap();
    assert_near(yaw_rad(at_frog), FROG_RAD / 2.0, 0.001);
    assert_near(at_frog.left.length(), 2.6 + 1.435, 0.05);
}

#[test]
fn the_tracks_past_a_switch_share_timbers_until_they_have_parted() {
    let world = built(Layout::of(Shape::Switch(Switch::USUAL)).descs());
    let all = along_z(&world);
    let past = |z_m: f64| all.iter().filter(move |beam| beam.centre.z > z_m);
    // The switch ends at 33.2 m, and the centres are 2.2 m apart at 36.3 m.
    assert!(past(33.3).take(4).all(|beam| beam.left.length() > 4.4));
    assert!(past(44.0).count() > 10);
    past(44.0).for_each(|beam| assert_near(beam.left.length(), 2.6, 1e-5));
}

#[test]
fn a_diamond_s_timbers_are_square_to_the_mean_of_its_tracks() {
    for angle_deg in [6.3, 30.0, 70.0] {
        let shape = Shape::Diamond {
            angle_deg,
            joints: [None; 2],
            curvature_per_m: 0.0,
        };
        let all = beams(&built(Layout::of(shape).descs()).snapshot);
        let middle = all
            .iter()
            .find(|beam| beam.centre.z.abs() < 0.35 && beam.centre.x.abs() < 0.35);
        assert_near(yaw_rad(middle.unwrap()).to_degrees(), angle_deg / 2.0, 0.01);
    }
}

#[test]
fn a_square_crossing_s_timbers_are_square_to_one_track_and_lie_along_the_other_s_rails() {
    let world = built([
        plain(at(0.0, -21.0), at(0.0, 21.0), ""),
        plain(at(-20.0, 0.0), at(20.0, 0.0), ""),
    ]);
    let all = sound(&world, 0.18).beams;
    for beam in &all {
        let is_first = beam.track == world.ids[0];
        assert_near(beam.forward.z.abs(), f64::from(is_first), 1e-6);
        assert_near(beam.left.length(), 2.6, 1e-5);
    }
    for z_m in [-0.7535, 0.7535] {
        let is_under = |beam: &Beam| beam.centre.with_y(0.0).distance(DVec3::Z * z_m) < 0.01;
        assert!(all.iter().any(is_under));
    }
}

#[test]
fn tracks_that_cross_in_one_place_at_60_or_45_degrees_lie_on_timbers() {
    for (count, turn_deg) in [(3, 60.0), (3, 45.0), (4, 45.0)] {
        let line = |index| (index < count).then_some((turn_deg * index as f64, 0.0));
        let shape = Shape::Knot(std::array::from_fn(line));
        sound(&built(Layout::of(shape).descs()), 0.18);
    }
}

#[test]
fn a_bridge_shares_no_timber_with_the_track_below() {
    let [start, end] = [at(-20.0, 5.0), at(20.0, 35.0)].map(|end| end + DVec3::Y * 6.0);
    let world = built([
        plain(at(0.0, 0.0), at(0.0, 42.0), ""),
        plain(start, end, ""),
    ]);
    let all = sound(&world, 0.18).beams;
    assert_eq!(all.len(), 70 + 83);
    all.iter()
        .for_each(|beam| assert_near(beam.left.length(), 2.6, 1e-5));
}

#[test]
fn duplicates_lie_on_one_set_of_sleepers() {
    let desc = plain(at(0.0, 0.0), at(0.0, 42.0), "18");
    let world = built([desc.clone(), reversed(desc.clone()), desc]);
    assert_eq!(sound(&world, 0.18).beams.len(), 70);
}

#[test]
fn beams_follow_a_buckle_through_a_crossing() {
    let mut buckled = plain(at(0.0, 0.0), at(0.0, 80.0), "");
    buckled.parse_attributes("buckle 600;12;40;1", DVec3::ZERO);
    let world = built([buckled, plain(at(-6.0, 10.0), at(6.0, 70.0), "")]);
    assert_near(world.path(0).pose(40.0).position().x, -0.6, 1e-3);
    let survey = sound(&world, 0.18);
    assert_near(survey.seated_within_m(1.0), 0.0, 0.001);
    let middle = survey
        .beams
        .iter()
        .find(|beam| (beam.centre.z - 40.0).abs() < 0.35);
    assert_near(middle.unwrap().centre.x, -0.3, 0.06);
}
