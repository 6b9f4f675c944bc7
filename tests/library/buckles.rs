//! Buckles in curves, and all that takes them. Their shape and place are tested through the C ABI.

use maszyna_track::*;
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::*;

fn with(mut desc: TrackDesc, attributes: &str) -> TrackDesc {
    assert_eq!(desc.parse_attributes(attributes, DVec3::ZERO), [""; 0]);
    desc
}

#[test]
fn a_curve_buckles_outwards_in_short_lobes_and_tightening_it_counts_as_positive() {
    for (radius_m, amplitude_m, lobe_m) in [
        (500.0, -0.2, 11.0),
        (-500.0, 0.2, 11.0),
        (3000.0, -0.2, 14.0),
    ] {
        let curve = laid(arc(at(0.0, 0.0), 0.0, 100.0, 100.0 / radius_m), "");
        let world = World::new([with(curve, "buckle 200")]);
        let buckle = world.path(0).buckle().unwrap();
        assert_eq!((buckle.amplitude_m, buckle.lobe_m), (amplitude_m, lobe_m));
        assert!(buckle.curvature_per_m(buckle.centre_m, 2.5) > 0.0);
    }
}

#[test]
fn setting_and_clearing_a_buckle_changes_that_one_track() {
    let mut world = World::line(5, 100.0, "18");
    let (original, even) = (world.snapshot.clone(), world.track(2).desc().clone());
    world.update(2, with(even.clone(), "buckle 300"));
    assert_eq!(world.commit_changes(), [(2, ChangeKind::Meshes)]);
    world.update(2, even);
    world.commit();
    assert_eq!(world.changes_since(&original), []);
}

proptest! {
    #![proptest_config(cases(16))]

    #[test]
    fn axles_sleepers_rails_and_the_ballast_s_top_take_the_shape_on_top_of_the_waves(
        (yaw, turn) in (0.0..6.0, -0.3..0.3_f64),
        uneven in select(vec!["", "18", "35"]),
        value in select(vec!["400;14", "200;11;;1", "600;8;30;-1", "1000;20", "50;4"]),
    ) {
        let mut desc = laid(arc(at(2000.0, 500.0), yaw, 70.0, turn), uneven);
        desc.sleepers = Some(Sleepers::new(0.6));
        let (before, after) = (World::new([desc.clone()]), World::new([with(desc, &format!("buckle {value}"))]));
        let (path, buckle) = (after.path(0), after.path(0).buckle().unwrap());
        let right = |s_m| path.direction(s_m).cross(DVec3::Y).normalize();
        let shift = |s_m| right(s_m) * buckle.shift_m(s_m);

        let sleepers = after.mesh(0, Role::Sleepers).matrices();
        for (sleeper, index) in sleepers.iter().zip(0..) {
            let s_m = 0.3 + f64::from(0.6_f32) * f64::from(index);
            let (old, new) = (before.path(0).pose_with_bend(s_m), path.pose_with_bend(s_m));
            prop_assert!(new.position().distance(old.position() + shift(s_m)) < 1e-9);
            prop_assert!(sleeper[3].distance(new.position()) < 5e-5);
            let design = |pose: Pose| (pose.design_position, pose.yaw_rad, pose.cant_rad, pose.curvature_per_m);
            prop_assert_eq!(design(old), design(new));
            let bend = (buckle.shift_m(s_m - 1.5) - 2.0 * buckle.shift_m(s_m) + buckle.shift_m(s_m + 1.5)) / 2.25;
            prop_assert!((new.bend_per_m - old.bend_per_m).distance(right(s_m) * bend) < 1e-9);
            let way = (path.pose(s_m + 0.01).position() - path.pose(s_m - 0.01).position()).normalize();
            prop_assert!(sleeper[2].distance(way) < 2e-3);
        }

        let drawn = after.meshes(0, indexed(None));
        let line = |chunk: usize, points: usize, point: usize| -> Vec<_> {
            drawn[chunk].vertices().chunks(points).map(|ring| ring[point].position).collect()
        };
        let (foot, crown, rail) = (line(0, 5, 0), line(0, 5, 2), line(1, 12, 6));
        for step in -100..100 {
            let s_m = buckle.centre_m + buckle.lobe_m * 0.015 * f64::from(step);
            let beside = |x_m: f64, y_m: f64| path.point(s_m) + right(s_m) * x_m + DVec3::Y * y_m;
            let moved = |x_m, y_m| beside(x_m, y_m) + before.path(0).displacement_beside(s_m, x_m) + shift(s_m);
            prop_assert!(distance_to_line(moved(0.7375, 0.0), &rail) <= 0.002);
            prop_assert!(distance_to_line(moved(0.0, -0.17), &crown) <= 0.002);
            prop_assert!(distance_to_line(beside(2.3175, -0.38), &foot) <= 0.002);
        }
        prop_assert!(crate::forms::errors_mm(&after, 0, Some(10.0)).0 <= 10.0);
        crate::levels::assert_within(&after, after.request(0), 1500.0);
    }
}
