//! Axles, bodies, clatter, and points that follow the track.

use glam::dvec3;
use maszyna_track::*;
use proptest::prelude::*;

use crate::support::*;

fn curve(uneven: &str, turn_rad: f64) -> World {
    let mut path = arc(at(-5000.0, 300.0), 3.0, 100.0, turn_rad);
    (path.end.y, path.start_control.y, path.end_control.y) = (2.2, 2.0 / 3.0, -2.0 / 3.0);
    World::new([canted(laid(path, uneven), 3.0, 3.0)])
}

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn design_values_are_the_same_bits_with_and_without_unevenness(turn in -1.0..1.0, s_m in -5.0..105.0) {
        let mut pose = curve("50", turn).path(0).pose(s_m);
        (pose.displacement, pose.roll_offset_rad) = (DVec3::ZERO, 0.0);
        prop_assert_eq!(pose, curve("", turn).path(0).pose(s_m));
    }

    #[test]
    fn a_pose_follows_the_exact_field_to_three_micrometres(far in -8e5..8e5, yaw in 0.0..6.3, s_m in 20.0..80.0) {
        let world = World::new([laid(arc(at(far, far / 3.0), yaw, 100.0, 0.4), "100")]);
        let (path, strength) = (world.path(0), 100.0 * Field::METRES_PER_MM);
        let field = |s_m: f64| Field::at(path.point(s_m).x, path.point(s_m).z);
        let moved = |s_m: f64| field(s_m).displacement() * f64::from(path.amounts_at(s_m).up_mm) * Field::METRES_PER_MM - DVec3::Y * path.dip_at_m(s_m);
        let (pose, right) = (path.pose_with_bend(s_m), path.direction(s_m).cross(DVec3::Y));
        prop_assert!(pose.displacement.distance((right * moved(s_m).dot(right)).with_y(moved(s_m).y)) < 3e-6);
        assert_near(pose.roll_offset_rad, field(s_m).roll(right, 1.435) * strength, 3e-6);
        prop_assert!(pose.bend_per_m.distance((moved(s_m - 1.5) - moved(s_m) * 2.0 + moved(s_m + 1.5)) / 2.25) < 3e-6);
        prop_assert_eq!(path.pose(s_m).position(), pose.position());
    }
}

#[test]
fn pitch_is_the_angle_of_the_gradient() {
    let world = World::new([plain(at(0.0, 0.0), dvec3(60.0, 2.2, 80.0), "18")]);
    assert_near(world.path(0).pose(40.0).pitch_rad, 0.02_f64.atan(), 1e-12);
}

#[test]
fn a_reversed_pose_is_that_of_the_track_laid_the_other_way() {
    let world = curve("18;;;;0", 0.4);
    let other = World::new([reversed(world.track(0).desc().clone())]);
    let (got, want) = (
        world.path(0).pose(30.0).reversed(),
        other.path(0).pose(other.path(0).length_m() - 30.0),
    );
    assert!(got.position().distance(want.position()) < 1e-5);
    let angles = |pose: Pose| {
        [
            pose.yaw_rad,
            pose.pitch_rad,
            pose.cant_rad,
            pose.roll_offset_rad,
            pose.curvature_per_m,
        ]
    };
    angles(got)
        .into_iter()
        .zip(angles(want))
        .for_each(|(got, want)| assert_near(got, want, 1e-6));
}

#[test]
fn a_body_takes_its_radius_and_grade_from_the_design_and_its_place_from_the_rails() {
    // The yaw passes π on the way round the right-hand curve.
    for (turn_rad, radius_m) in [(0.25, 400.0), (-0.25, -400.0)] {
        let [even, uneven] = ["", "50"].map(|value| {
            let world = curve(value, turn_rad);
            assert_near(
                world.path(0).pose(50.0).curvature_per_m,
                1.0 / radius_m,
                1e-6,
            );
            Body::between(&world.path(0).pose(64.0), &world.path(0).pose(50.0))
        });
        assert_eq!((even.radius_m, even.grade), (uneven.radius_m, uneven.grade));
        assert_near(even.radius_m, radius_m, 0.5);
        assert_near(even.grade, 0.02, 1e-4);
        assert_near(even.left.y, 3_f64.to_radians().sin(), 1e-4);
        assert!(even.position.distance(uneven.position) > 1e-3 && even.forward != uneven.forward);
        assert_near(uneven.left.cross(uneven.up).dot(uneven.forward), 1.0, 1e-12);
    }
    let straight = World::new([plain(at(0.3, 0.7), at(61.0, 83.0), "50")]);
    let (front, rear) = (straight.path(0).pose(64.0), straight.path(0).pose(50.0));
    assert_eq!(Body::between(&front, &rear).radius_m, 0.0);
    let forward = Body::between(&front, &front).forward;
    assert_close(forward, straight.path(0).direction(64.0), 1e-9);
}

#[test]
fn the_cab_is_pushed_against_the_bend_by_the_square_of_the_speed() {
    let [mut front, mut rear] = [Pose::default(); 2];
    front.design_position = DVec3::Z * 10.0;
    (front.bend_per_m, rear.bend_per_m) = (dvec3(0.002, 0.004, 9.0), dvec3(0.0, 0.002, 9.0));
    let body = Body::between(&front, &rear);
    let input = body.cab_input(-20.0, 0.01);
    assert_near(input.sideways, -5.0 * 0.01 * 400.0 * 0.001, 1e-12);
    assert_near(input.vertical, -0.01 * 400.0 * 0.003, 1e-12);
    assert_eq!(body.cab_input(0.13, 0.01), CabInput::default());
}

/// Where along z a wheelset sounds, rolling over tracks that follow one another from z = 0.
fn knocks(world: &World, offset_m: f64) -> Vec<f64> {
    let (mut found, mut clatter) = (Vec::new(), Clatter::new(offset_m));
    for path in (0..world.ids.len()).map(|index| world.path(index)) {
        let against = path.direction(0.0).z < 0.0;
        for step in 0..(path.length_m() * 4.0).round() as u32 {
            let run_m = 0.125 + f64::from(step) / 4.0;
            let s_m = if against {
                path.length_m() - run_m
            } else {
                run_m
            };
            if clatter.step(path, s_m, 0.25) {
                found.push(path.point(s_m).z.round());
            }
        }
    }
    found
}

#[test]
fn wheels_knock_at_the_dips_on_through_tracks_laid_either_way() {
    let world = World::new([along(0.0, 37.0, "18"), reversed(along(37.0, 90.0, "18"))]);
    assert_eq!(knocks(&world, 7.0), [25.0, 50.0, 75.0]);
    assert!(world.path(1).dip_at_m(90.0 - 50.0) > 0.006);
}

#[test]
fn without_dips_wheels_knock_by_distance_and_a_change_of_spacing_is_silent() {
    assert_eq!(knocks(&World::line(1, 60.0, ""), 7.0), [18.0, 43.0]);
    let [mut short, mut welded] = [along(24.0, 44.0, "18"), along(44.0, 99.0, "18")];
    (short.joint_spacing_m, welded.joint_spacing_m) = (15.0, -1.0);
    assert_eq!(
        knocks(&World::new([along(0.0, 24.0, "18"), short, welded]), 0.0),
        [39.0]
    );
}

#[test]
fn a_point_near_a_track_moves_with_its_rail_and_eases_to_rest_away_from_it() {
    let world = World::new([
        along(0.0, 3000.0, "35"),
        plain(at(-4.0, 0.0), at(-4.0, 100.0), ""),
    ]);
    let reach = Reach::new(2.5, 6.0).unwrap();
    let moved = |point: DVec3| world.snapshot.displacement_near(point, reach);

    let head = world.mesh(0, Role::LeftRail).vertices()[24 * 25 + 10].position;
    let design = dvec3(1.435 / 2.0 + 0.02, 0.38, 50.0);
    assert!((design + moved(design)).distance(head) < 1e-4 && moved(design).length() > 5e-3);

    let share = |x: f64| {
        moved(dvec3(x, 0.38, 2000.0)).length()
            / world.path(0).displacement_beside(2000.0, -x).length()
    };
    [(2.5, 1.0), (4.25, 0.5), (6.0, 0.0), (500.0, 0.0)]
        .into_iter()
        .for_each(|(x, want)| assert_near(share(x), want, 1e-6));
    assert_eq!(
        moved(at(-2.1, 50.0)),
        DVec3::ZERO,
        "the even track is nearer"
    );
    assert_eq!(
        moved(dvec3(0.0, 7.0, 50.0)),
        DVec3::ZERO,
        "a bridge overhead"
    );
    assert!(
        Reach::new(3.0, 3.0).is_err()
            && Reach::new(1.0, 11.0).is_err()
            && Reach::new(f64::NAN, 5.0).is_err()
    );
}

#[test]
fn a_run_off_track_that_passes_a_model_leaves_it_where_it_is() {
    let mut world = World::new([along(0.0, 200.0, "35")]);
    let moved = |world: &World| {
        let reach = Reach::new(3.0, 6.0).unwrap();
        world.snapshot.displacement_near(at(2.0, 100.0), reach)
    };
    let before = moved(&world);
    let mut run_off = plain(at(2.5, 60.0), at(2.5, 510.0), "");
    (run_off.passive, run_off.visible) = (true, false);
    world.add(run_off);
    world.commit();
    assert!(before.length() > 1e-3 && moved(&world) == before);
}
