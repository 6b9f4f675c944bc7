//! Buckles: their shape, where they come to lie, and all that takes them.

use maszyna_track::*;
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::*;

fn with(mut desc: TrackDesc, attributes: &str) -> TrackDesc {
    assert_eq!(desc.parse_attributes(attributes, DVec3::ZERO), [""; 0]);
    desc
}

fn straight(length_m: f64, attributes: &str) -> World {
    World::new([with(plain(at(0.0, 0.0), at(0.0, length_m), ""), attributes)])
}

/// 100 m of a curve, to the right if the radius is positive.
fn curve(radius_m: f64, attributes: &str) -> World {
    let path = arc(at(0.0, 0.0), 0.0, 100.0, 100.0 / radius_m);
    World::new([with(track(TrackKind::Plain, &[path], ""), attributes)])
}

#[test]
fn the_shape_is_three_lobes_that_end_without_a_kink() {
    let buckle = straight(200.0, "buckle 400;14;100;1")
        .path(0)
        .buckle()
        .unwrap();
    let shifts = [
        (0.0, 0.4),
        (3.0, 0.297_247_462),
        (7.0, 0.0),
        (10.0, -0.134_016_651),
        (14.0, -0.1),
        (18.0, -0.012_348_980),
        (21.0, 0.0),
        (30.0, 0.0),
    ];
    for (u_m, shift_m) in shifts {
        assert_near(buckle.shift_m(100.0 + u_m), shift_m, 1e-9);
        assert_near(buckle.shift_m(100.0 - u_m), shift_m, 1e-9);
    }
    assert_near(buckle.curvature_per_m(100.0, 2.5), -0.023_981_7, 1e-7);
    assert_near(buckle.curvature_per_m(120.999_99, 0.0), 0.0, 1e-6);
    assert_eq!(buckle.curvature_per_m(121.5, 2.5), 0.0);
}

#[test]
fn the_least_radius_is_at_the_centre() {
    for (value, radius_m, share) in [
        ("400;14", 41.0, 0.02),
        ("200;11", 49.6, 0.02),
        ("300;20", 110.5, 0.01),
    ] {
        let buckle = straight(200.0, &format!("buckle {value};100"))
            .path(0)
            .buckle()
            .unwrap();
        let curvatures =
            (0..2000).map(|step| buckle.curvature_per_m(0.1 * f64::from(step), 0.0).abs());
        assert_near(
            1.0 / curvatures.fold(0.0, f64::max),
            radius_m,
            radius_m * share,
        );
    }
}

#[test]
fn a_buckle_keeps_two_metres_from_the_ends_or_is_left_out() {
    let centre_m = |length_m, value| {
        let world = straight(length_m, &format!("buckle {value}"));
        world
            .path(0)
            .buckle()
            .map(|buckle| (buckle.centre_m * 1e6).round() / 1e6)
    };
    assert_eq!(centre_m(200.0, "400;18;5"), Some(29.0));
    assert_eq!(centre_m(200.0, "400;18;195"), Some(171.0));
    assert_eq!(centre_m(58.0, "400;18;60"), Some(29.0));

    let mut short = plain(at(0.0, 0.0), at(0.0, 57.9), "");
    short.parse_attributes("buckle 400;18;60", DVec3::ZERO);
    let warning = "`buckle` is not used: it needs 58.0 m of track, and this has 57.9 m";
    assert_eq!(short.warnings(), [warning]);
    assert_eq!(World::new([short]).path(0).buckle(), None);
}

#[test]
fn the_name_draws_the_place_and_the_side_and_an_unnamed_track_draws_by_its_own_place() {
    let mut desc = with(plain(at(0.0, 0.0), at(0.0, 200.0), ""), "buckle 400");
    let unnamed = World::new([desc.clone()]);
    desc.name_key = name_key("tor_1234");
    let named = World::new([desc.clone()]);
    assert_near(named.track(0).draw(0, 3, 0), 0.211_361_434_908, 1e-12);
    assert_near(named.track(0).draw(0, 4, 0), 0.088_881_883_080, 1e-12);
    assert_near(named.track(0).draw(7, 1, 3), 0.425_218_135_587, 1e-12);
    let buckle = named.path(0).buckle().unwrap();
    assert_eq!((buckle.amplitude_m, buckle.lobe_m), (-0.4, 14.0));
    assert_near(buckle.centre_m, 23.0 + 154.0 * 0.211_361_434_908, 1e-6);

    let seeded = |seed| {
        named
            .track(0)
            .place_buckle(Buckle::new(400.0), seed)
            .unwrap()
    };
    assert!(seeded(0) == Some(buckle) && seeded(1) != Some(buckle));

    desc.name_key = name_key("0.0;0.4;100.0");
    assert_eq!(
        World::new([desc]).path(0).buckle(),
        unnamed.path(0).buckle()
    );
}

#[test]
fn a_curve_buckles_outwards_in_short_lobes_and_tightening_it_counts_as_positive() {
    for (radius_m, amplitude_m, lobe_m) in [
        (500.0, -0.2, 11.0),
        (-500.0, 0.2, 11.0),
        (3000.0, -0.2, 14.0),
    ] {
        let buckle = curve(radius_m, "buckle 200").path(0).buckle().unwrap();
        assert_eq!((buckle.amplitude_m, buckle.lobe_m), (amplitude_m, lobe_m));
        assert!(buckle.curvature_per_m(buckle.centre_m, 2.5) > 0.0);
    }
}

#[test]
fn heat_limits_fall_with_bad_ballast_sharp_curves_and_rough_track() {
    let limits = |world: World| {
        let limits = world.track(0).heat_limits().unwrap();
        let natural = limits
            .natural
            .map(|buckle| (buckle.amplitude_mm, buckle.lobe_m.unwrap()));
        (limits.low_c, limits.high_c, natural)
    };
    assert_eq!(
        limits(straight(100.0, "")),
        (58.0, 71.0, Some((400.0, 14.0)))
    );
    assert_eq!(limits(straight(40.0, "cwr 20;0")), (60.0, 75.0, None));
    assert_eq!(limits(straight(100.0, "cwr 20;0;1")).0, 42.0);
    assert_eq!(limits(straight(100.0, "uneven 20")).1, 26.0 + 42.0);
    assert_eq!(
        limits(curve(500.0, "")),
        (26.0 + 29.0, 68.0, Some((200.0, 11.0)))
    );
    assert_eq!(limits(curve(250.0, "")).0, 26.0 + 26.0);
    assert_eq!(limits(curve(150.0, "")).2, None);
    assert!(
        World::new([switch(at(0.0, 0.0), "")])
            .track(0)
            .heat_limits()
            .is_err()
    );
}

#[test]
fn setting_and_clearing_a_buckle_changes_that_one_track() {
    let line = (0..5).map(|i| {
        plain(
            at(0.0, 100.0 * f64::from(i)),
            at(0.0, 100.0 * f64::from(i + 1)),
            "18",
        )
    });
    let mut world = World::new(line);
    let (original, even) = (world.snapshot.clone(), world.track(2).desc().clone());
    for (desc, wanted) in [
        (
            with(even.clone(), "buckle 300"),
            vec![(world.ids[2], ChangeKind::Meshes)],
        ),
        (even, vec![]),
    ] {
        world.update(2, desc);
        world.commit();
        let changes = world
            .snapshot
            .changes_since(&original, MeshOptions::default())
            .unwrap();
        let changed: Vec<_> = changes
            .iter()
            .map(|change| (change.track, change.kind))
            .collect();
        assert_eq!(changed, wanted);
    }
}

proptest! {
    #![proptest_config(cases(16))]

    #[test]
    fn axles_sleepers_rails_and_the_ballast_s_top_take_the_shape_on_top_of_the_waves(
        (yaw, turn) in (0.0..6.0, -0.3..0.3_f64),
        uneven in select(vec!["", "18", "35"]),
        value in select(vec!["400;14", "200;11;;1", "600;8;30;-1", "1000;20", "50;4"]),
    ) {
        let mut desc = track(TrackKind::Plain, &[arc(at(2000.0, 500.0), yaw, 70.0, turn)], uneven);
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

        let drawn = meshes(&after.snapshot, MeshRequest::new(after.track(0)), indexed(None));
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
        crate::levels::assert_within(&after, MeshRequest::new(after.track(0)), 1500.0);
    }
}
