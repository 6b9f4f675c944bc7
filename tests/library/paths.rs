//! One path: its length, its pieces, and the queries on its design line.

use glam::dvec3;
use maszyna_track::*;
use proptest::prelude::*;

use crate::support::*;

fn bezier([a, b, c, d]: [DVec3; 4], t: f64) -> DVec3 {
    let (ab, bc, cd) = (a.lerp(b, t), b.lerp(c, t), c.lerp(d, t));
    ab.lerp(bc, t).lerp(bc.lerp(cd, t), t)
}

fn alone(path: PathDesc) -> World {
    let mut world = World::new([laid(path, "18")]);
    world.network.unlink(world.ids[0].end(End::P1)).unwrap();
    world.commit();
    world
}

pub(crate) fn assert_nearest(path: &TrackPath, point: DVec3) {
    let distance_m = |s_m| path.point(s_m).distance(point);
    let found_m = distance_m(path.nearest_s_m(point));
    for step in 0..=1000 {
        assert!(found_m <= distance_m(path.length_m() * f64::from(step) / 1000.0) + 1e-6);
    }
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn distance_along_any_curve_is_good_to_a_hundredth_of_a_millimetre(path in random::wild_path(), share in 0.0..1.0) {
        let world = alone(path);
        let path = world.path(0);
        let controls = path.outline().controls.map(|point| point - path.outline().controls[0]);
        let length_to = |t: f64| {
            let points: Vec<_> = (0..=20_000).map(|i| bezier(controls, t * f64::from(i) / 20_000.0)).collect();
            points.windows(2).map(|pair| pair[0].distance(pair[1])).sum::<f64>()
        };
        assert_near(length_to(1.0), path.length_m(), 1e-5);
        assert_near(length_to(path.parameter(share * path.length_m())), share * path.length_m(), 1e-5);
    }

    #[test]
    fn no_curve_gives_nan_in_any_kind_of_track(paths in [random::wild_path(), random::wild_path()], kind in 0..7_usize) {
        use TrackKind::*;
        let mut paths = paths;
        let shift = paths[0].start - paths[1].start;
        (paths[1].start, paths[1].end) = (paths[0].start, paths[1].end + shift);
        let mut desc = track([Plain, Switch, Turntable, Road, Crossing, River, Tributary][kind], &paths, "100");
        (desc.sleepers, desc.trackbed) = (Some(Sleepers::new(5.0)), Some(Material::new(3)));
        let world = World::new([desc]);
        assert_rides_finitely(world.track(0));
        for options in [MeshOptions::default(), indexed(Some(50.0))] {
            for mesh in world.meshes(0, options) {
                if mesh.chunk.role != Role::Sleepers {
                    prop_assert!(mesh.vertices().iter().all(|vertex| (vertex.normal.length() - 1.0).abs() < 1e-3));
                }
            }
        }
    }

    #[test]
    fn no_point_of_a_path_is_nearer_than_the_nearest(turn in -3.0..3.0_f64, x in -90.0..90.0, z in -90.0..90.0) {
        let world = alone(arc(at(0.0, 0.0), 0.3, 80.0, turn));
        assert_nearest(world.path(0), dvec3(x, 3.0, z));
    }

    #[test]
    fn a_polyline_stays_within_its_tolerance(turn in -2.0..2.0_f64, fineness in 0.0..2.7_f64, gap_m in 0.0..0.19) {
        let tolerance_m = 0.5 / 10.0_f64.powf(fineness);
        let curve = laid(arc(at(0.0, 0.0), 0.0, 80.0, turn), "");
        let world = World::new([curve, plain(at(gap_m, -50.0), at(gap_m, 0.0), "")]);
        prop_assert!(world.path(0).ends()[0].shared);
        let path = world.path(0);
        let points: Vec<_> = path.polyline(tolerance_m).collect();
        prop_assert_eq!((points[0], points[points.len() - 1]), (path.point(0.0), path.point(path.length_m())));
        for s_m in (0..800).map(|step| f64::from(step) / 10.0) {
            prop_assert!(distance_to_line(path.point(s_m), &points) <= tolerance_m, "at {s_m} m");
        }
    }
}

#[test]
fn rounding_gives_no_extra_piece() {
    let world = World::new([
        along(0.0, 100.000_001, "18"),
        plain(at(9.0, 0.0), at(9.0, 100.001), "18"),
    ]);
    assert_eq!((world.path(0).pieces(), world.path(1).pieces()), (50, 51));
}

#[test]
fn the_spline_fidelity_divides_curves_and_switches_but_not_straights() {
    let mut settings = Settings::default();
    settings.spline_fidelity = 2.5;
    let curve = laid(arc(at(50.0, 0.0), 0.0, 59.0, 59.0 / 300.0), "");
    let descs = [along(0.0, 100.0, ""), curve, switch(at(99.0, 0.0), "")];
    let pieces = |world: World| [0, 1, 2].map(|index| world.path(index).pieces());
    assert_eq!(pieces(World::new(descs.clone())), [10, 10, 6]);
    let fine = World::with(settings, descs);
    assert_eq!(fine.mesh(2, Role::Blade).chunk.count, 10 * 24);
    assert_eq!(pieces(fine), [10, 25, 15]);
}

#[test]
fn the_roll_fix_raises_canted_track_and_can_be_switched_off_later() {
    let mut world = World::new([canted(along(0.0, 50.0, ""), 30.0, 0.0)]);
    assert_near(world.path(0).point(0.0).y, 0.2 + 0.18 + 0.375, 1e-9);
    assert_near(world.path(0).ends()[0].sizes.height_m, 0.2 + 0.375, 1e-6);
    let mut settings = Settings::default();
    settings.roll_fix = false;
    world.network.set_settings(settings).unwrap();
    world.commit();
    assert_near(world.path(0).point(0.0).y, 0.2 + 0.18, 1e-9);
}

#[test]
fn a_path_is_straightened_by_its_first_control_alone() {
    let mut path = PathDesc::straight(at(0.0, 0.0), at(0.0, 30.0));
    (path.start_control, path.end_control) = (dvec3(0.015, 0.0, 10.0), dvec3(5.0, 0.0, -10.0));
    assert_near(alone(path).path(0).length_m(), 30.0, 1e-9);
}

#[test]
fn an_end_without_its_control_vector_points_at_the_other_control_point() {
    let mut path = PathDesc::straight(at(10.0, 10.0), at(15.0, 70.0));
    path.end_control = dvec3(-3.0, 0.0, -25.0);
    let tangent = dvec3(2.0, 0.0, 35.0).normalize();
    let desc = laid(path, "");
    let world = World::new([desc.clone()]);
    assert_near(world.path(0).pose(0.0).yaw_rad, -0.0571, 1e-4);
    assert_close(world.path(0).direction(-5.0), tangent, 1e-9);
    let ring = world.mesh(0, Role::Ballast).vertices();
    assert_near(
        (ring[8].position - ring[0].position).dot(tangent),
        0.0,
        1e-4,
    );

    let world = World::new([reversed(desc)]);
    let path = world.path(0);
    assert_close(path.direction(path.length_m()), -tangent, 1e-9);
    assert_close(path.ends()[1].right, DVec3::Y.cross(tangent), 1e-9);
}

#[test]
fn beyond_an_end_a_path_goes_straight_on() {
    let world = alone(arc(at(0.0, 0.0), 0.0, 50.0, 0.5));
    let path = world.path(0);
    assert_close(path.point(-7.0), dvec3(0.0, 0.38, -7.0), 1e-9);
    let end = path.length_m();
    let onward = path.point(end) + path.direction(end) * 3.0;
    assert_close(path.point(end + 3.0), onward, 1e-9);
}

#[test]
fn a_track_of_no_length_links_answers_and_draws_nothing() {
    let mut point = along(20.0, 20.0, "18");
    point.sleepers = Some(Sleepers::new(0.6));
    let world = World::new([along(0.0, 20.0, "18"), point, along(20.0, 40.0, "18")]);
    assert_eq!(world.link(0, End::P2).unwrap().0, 1);
    assert_eq!(world.link(2, End::P1).unwrap().0, 1);
    assert_eq!(
        world.path(1).pose(0.0).design_position,
        dvec3(0.0, 0.38, 20.0)
    );
    assert_rides_finitely(world.track(1));
    assert_eq!(drawn_bits(&world.snapshot, world.ids[1]), []);
}

#[test]
fn input_past_a_limit_is_refused_and_changes_nothing() {
    let mut world = World::new([]);
    let mut dense = along(0.0, 9000.0, "");
    dense.sleepers = Some(Sleepers::new(0.02));
    let mut looping = along(0.0, 49_000.0, "");
    looping.paths[0].start_control = DVec3::X * 49_000.0;
    for desc in [along(0.0, 1e12, ""), dense, looping] {
        assert!(matches!(world.network.add(desc), Err(Error::Limit(_))));
    }

    assert!(world.network.commit().is_empty());

    let spoke = |i: usize| plain(at(0.1, 0.1), at(i as f64, 50.0), "");
    (0..limits::MAX_CROWDED_ENDS).for_each(|i| world.add(spoke(i)));
    assert!(matches!(
        world.network.add(spoke(999)),
        Err(Error::Limit(_))
    ));
    world.update(0, spoke(999));
}

#[test]
fn curves_without_a_control_vector_are_refused_before_they_fill_the_memory() {
    let costly = |index: u32| {
        let paths = [0.0, 2.0].map(|z| {
            let start = at(
                f64::from(index % 400) * 9.0,
                f64::from(index / 400) * 9.0 + z,
            );
            let mut path = PathDesc::straight(start, start + DVec3::Z);
            path.end_control = DVec3::Z * 9.0;
            path
        });
        track(TrackKind::Crossing, &paths, "")
    };
    let (mut network, mut ids) = (Network::default(), Vec::new());
    let refusal = loop {
        match network.add(costly(ids.len() as u32)) {
            Ok(id) => ids.push(id),
            Err(error) => break error,
        }
    };
    assert!(
        matches!(&refusal, Error::Limit(cause) if cause.contains("spans")),
        "{refusal}"
    );
    network.update(ids[1], costly(1)).unwrap();
    network.remove(ids[0]).unwrap();
    network.add(costly(0)).unwrap();
}
