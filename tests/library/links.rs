//! Which ends are linked, and what passes through a link.

use End::*;
use glam::dvec3;
use maszyna_track::*;

use crate::support::*;

fn of_kind(kind: TrackKind, mut desc: TrackDesc) -> TrackDesc {
    desc.kind = kind;
    desc
}

fn ballasted(from_m: f64, to_m: f64, id: u64) -> TrackDesc {
    let mut desc = along(from_m, to_m, "");
    desc.materials[1] = Some(Material::new(id));
    desc
}

/// What the end of a track along +z links to, when another starts `gap` away at a yaw.
fn meets(gap: DVec3, yaw_deg: f64) -> bool {
    let (start, yaw) = (at(0.0, 30.0) + gap, yaw_deg.to_radians());
    let other = plain(start, start + dvec3(-yaw.sin(), 0.0, yaw.cos()) * 10.0, "");
    World::new([along(0.0, 30.0, ""), other]).link(0, P2) == Some((1, P1))
}

#[test]
fn ends_pair_within_2_cm_at_any_angle_and_within_20_cm_face_to_face() {
    assert!(meets(DVec3::splat(0.019), 80.0));
    assert!(meets(DVec3::X * 0.19, 24.0));
    assert!(!meets(DVec3::X * 0.03, 27.0));
    assert!(!meets(DVec3::X * 0.21, 0.0));
    assert!(!meets(DVec3::Y * 0.21, 0.0));
}

#[test]
fn ends_that_leave_the_same_way_never_pair() {
    assert!(!meets(DVec3::ZERO, 175.0));
    assert!(!meets(DVec3::X * 0.05, 180.0));
}

#[test]
fn neither_a_cell_border_nor_a_step_in_cant_parts_two_ends() {
    let world = World::of(&read_data("reference/not_connected.scn"));
    assert_eq!(
        [world.link(0, P2), world.link(2, P2)],
        [Some((1, P1)), Some((3, P1))]
    );
}

#[test]
fn the_nearest_end_wins_whichever_came_first() {
    let (near, far) = (along(30.005, 60.0, ""), along(30.015, 70.0, ""));
    let winner = |[a, b]: [_; 2]| World::new([along(0.0, 30.0, ""), a, b]).link(0, P2);
    assert_eq!(winner([far.clone(), near.clone()]), Some((2, P1)));
    assert_eq!(winner([near, far]), Some((1, P1)));
}

#[test]
fn of_exact_duplicates_one_takes_both_links() {
    for twin in [along(30.0, 60.0, "18"), reversed(along(30.0, 60.0, "18"))] {
        let world = World::new([
            along(0.0, 30.0, ""),
            along(30.0, 60.0, "18"),
            twin,
            along(60.0, 90.0, ""),
        ]);
        assert_eq!(world.link(0, P2).unwrap().0, world.link(3, P1).unwrap().0);
    }
}

#[test]
fn rail_road_and_water_never_mix() {
    let world = World::new([
        along(0.0, 30.0, ""),
        of_kind(TrackKind::Road, along(30.0, 60.0, "")),
        of_kind(TrackKind::River, along(60.0, 90.0, "")),
    ]);
    assert_eq!([world.link(1, P1), world.link(1, P2)], [None, None]);
}

#[test]
fn declarations_stand_over_what_is_found_until_they_are_taken_back() {
    let mut world = World::new([
        along(0.0, 30.0, ""),
        along(30.0, 60.0, ""),
        along(500.0, 530.0, ""),
    ]);
    let a = world.ids[0];
    assert!(world.track(0).link(P2).unwrap().found);

    world.join([(0, P2), (2, P2)]);
    assert_eq!(
        [world.link(0, P2), world.link(1, P1)],
        [Some((2, P2)), None]
    );
    assert!(!world.track(2).link(P2).unwrap().found && !world.path(0).ends()[1].shared);

    world.network.unlink(a.end(P2)).unwrap();
    world.commit();
    assert_eq!(
        [world.link(0, P2), world.link(1, P1), world.link(2, P2)],
        [None; 3]
    );

    world.network.open_end(a.end(P2)).unwrap();
    world.commit();
    assert_eq!(world.link(0, P2), Some((1, P1)));
}

#[test]
fn a_link_at_either_start_of_a_switch_serves_both_paths() {
    let mut world = World::new([along(-30.0, 0.0, "18"), switch(at(0.0, 0.0), "14;35")]);
    let found = drawn_bits(&world.snapshot, world.ids[1]);
    world.join([(0, P2), (1, P3)]);
    assert_eq!([world.link(1, P1), world.link(1, P3)], [Some((0, P2)); 2]);
    assert!(drawn_bits(&world.snapshot, world.ids[1]) == found);
}

#[test]
fn an_end_cannot_be_linked_to_itself() {
    let mut world = World::new([along(0.0, 30.0, "")]);
    let end = world.ids[0].end(P1);
    assert!(matches!(
        world.network.link(end, end),
        Err(Error::Invalid(_))
    ));
}

#[test]
fn a_passive_track_follows_its_neighbour_and_changes_nothing_there() {
    let mut world = World::new([along(-30.0, 0.0, "18"), switch(at(0.0, 0.0), "14;35")]);
    let mut run_off = canted(plain(at(0.01, 27.0), at(0.01, 477.0), ""), 3.0, 70.0);
    (run_off.visible, run_off.passive) = (false, true);
    world.add(run_off);
    world.add(of_kind(TrackKind::Turntable, along(-52.0, -30.0, "18")));
    let before = world.commit();
    assert_eq!(
        [world.link(2, P1), world.link(3, P2)],
        [Some((1, P2)), None]
    );

    world.join([(3, P2), (0, P1)]);
    for &id in &world.ids[..2] {
        assert!(drawn_bits(&before, id) == drawn_bits(&world.snapshot, id));
        assert_eq!(
            ridden_bits(before.track(id).unwrap()),
            ridden_bits(world.snapshot.track(id).unwrap())
        );
    }
    assert!(world.path(2).pose(0.0).displacement.length() > 1e-3);
    assert_eq!(world.closed_joints(), 5);
}

#[test]
fn a_turning_turntable_keeps_its_vertex_count_and_changes_no_other_track() {
    let table = |turn: f64| {
        let half = dvec3(turn.sin(), 0.0, turn.cos()) * 10.0;
        let (start, end) = (at(0.0, 40.0) - half, at(0.0, 40.0) + half);
        of_kind(TrackKind::Turntable, plain(start, end, ""))
    };
    let mut world = World::new([along(0.0, 30.0, "18"), table(0.0)]);
    for step in 1..100 {
        world.update(1, table(f64::from(step) * 0.07));
        assert_eq!(world.commit_changes(), [(1, ChangeKind::Meshes)]);
        assert_eq!(world.mesh(1, Role::LeftRail).chunk.count, 48);
    }
}

fn ring(order: [usize; 4]) -> World {
    use std::f64::consts::FRAC_PI_2;
    let mut start = at(0.0, 0.0);
    let quarters = [0.0, 1.0, 2.0, 3.0].map(|quarter| {
        let path = arc(start, quarter * FRAC_PI_2, 67.0, FRAC_PI_2);
        start = path.end;
        laid(path, "18")
    });
    World::new(order.map(|index| quarters[index].clone()))
}

#[test]
fn a_closed_run_starts_at_its_lowest_joint_where_the_dips_fade_out() {
    let world = ring([0, 1, 2, 3]);
    let depths = [0, 1, 2, 3].map(|index| world.path(index).ends()[0].dip_mm > 0.0);
    assert_eq!(depths, [true, true, false, true]);
    assert_eq!(
        ridden_bits(world.track(3)),
        ridden_bits(ring([3, 1, 0, 2]).track(0))
    );
    assert_eq!(world.closed_joints(), 8);
}

#[test]
fn a_loop_links_to_itself() {
    let mut path = PathDesc::straight(at(0.0, 0.0), at(0.0, 0.0));
    (path.start_control, path.end_control) = (dvec3(20.0, 0.0, 200.0), dvec3(20.0, 0.0, -200.0));
    let world = World::new([laid(path, "18")]);
    assert_eq!(world.link(0, P1), Some((0, P2)));
    assert_eq!(world.closed_joints(), 2);
}

#[test]
fn ballast_comes_from_the_nearest_owner_and_from_the_start_side_on_a_tie() {
    let switches = [0.0, 27.0, 54.0].map(|z| switch(at(0.0, z), ""));
    let descs = [
        &switches[..],
        &[ballasted(-9.0, 0.0, 7), ballasted(81.0, 90.0, 8)],
    ]
    .concat();
    let materials = |world: World| [0, 1, 2].map(|at| Some(world.track(at).ballast_material()?.id));
    assert_eq!(
        materials(World::new(descs.clone())),
        [Some(7), Some(7), Some(8)]
    );

    let mut settings = Settings::default();
    settings.switch_trackbeds = false;
    assert_eq!(materials(World::with(settings, descs)), [None; 3]);
}

#[test]
fn a_double_slip_links_each_branch_to_the_one_that_it_faces() {
    // Two switches from each end. In the middle, their four paths lie side by side, 6 cm apart.
    let quarter = |toe_x: f64, z: f64, lanes_x: [f64; 2]| {
        let paths = lanes_x.map(|x| PathDesc::straight(at(toe_x, z), at(x, 0.0)));
        track(TrackKind::Switch, &paths, "18")
    };
    let world = World::new([
        quarter(-0.8, -15.0, [-0.09, 0.03]),
        quarter(0.8, -15.0, [0.09, -0.03]),
        quarter(-0.8, 15.0, [-0.09, -0.03]),
        quarter(0.8, 15.0, [0.09, 0.03]),
    ]);
    let links = [0, 1].map(|index| [P2, P4].map(|end| world.link(index, end).unwrap()));
    assert_eq!(links, [[(2, P2), (3, P4)], [(3, P2), (2, P4)]]);
    assert_eq!(world.closed_joints(), 8);
}

#[test]
fn coordinates_rounded_to_six_digits_still_link_and_close() {
    let round = |point: DVec3| (point * 10.0).round() / 10.0;
    let mut start = at(54_321.049, -87_654.351);
    let world = World::new((0..20).map(|step| {
        let mut path = arc(start, 0.1 * f64::from(step), 30.0, 0.1);
        start = path.end;
        // Each entry was rounded by itself, so the two sides of a joint can differ by a digit.
        (path.start, path.end) = (round(path.start + 0.02), round(path.end - 0.02));
        laid(path, "18")
    }));
    assert_eq!(world.closed_joints(), 38);
}

#[test]
fn of_duplicates_with_different_ballast_the_same_one_wins_in_any_order() {
    let trackbed = |ballast_ids: [u64; 2]| {
        let duplicates = ballast_ids.map(|id| ballasted(-50.0, 0.0, id));
        let world = World::new([switch(at(0.0, 0.0), "")].into_iter().chain(duplicates));
        world.track(0).ballast_material().unwrap().id
    };
    assert_eq!(trackbed([7, 8]), trackbed([8, 7]));
}

#[test]
fn of_duplicates_that_differ_in_any_one_value_the_same_one_is_linked_in_any_order() {
    const PROFILE: &str = "0.1 -0.18 1 0 0  0.1 -0.18 1 0 0  0.1 -0.18 1 0 0  0.1 -0.18 1 0 0";
    let differences: [fn(&mut TrackDesc); 9] = [
        |desc| desc.materials[0] = Some(Material::new(9)),
        |desc| desc.materials[0].as_mut().unwrap().texture_length_m = 2.0,
        |desc| desc.sleepers = Some(Sleepers::new(0.6)),
        |desc| desc.uneven.up_mm = Some(18.0),
        |desc| desc.profile = Some(RailProfile::parse(PROFILE).unwrap().into()),
        |desc| desc.buckle = Some(Buckle::new(100.0)),
        |desc| desc.cwr.worked = true,
        |desc| desc.timber_model = TimberModel::new("oak", "none").ok(),
        |desc| desc.pieces[0] = Some([desc.paths[0]].into()),
    ];
    for (index, differ) in differences.into_iter().enumerate() {
        let mut twins = [along(30.0, 90.0, "18"), along(30.0, 90.0, "18")];
        differ(&mut twins[1]);
        let linked = |first: usize| {
            let world = World::new([
                along(0.0, 30.0, "18"),
                twins[first].clone(),
                twins[1 - first].clone(),
            ]);
            world.track(world.link(0, P2).unwrap().0).desc().clone()
        };
        assert_eq!(linked(0), linked(1), "difference {index}");
    }
}

#[test]
fn a_run_whose_ends_start_alike_is_counted_by_their_tracks_and_not_by_their_order() {
    let origins_m = |values: [&str; 2], then: Option<&str>| {
        let mut world = World::new(values.map(|value| along(0.0, 60.0, value)));
        world.join([(0, P2), (1, P2)]);
        if let Some(value) = then {
            world.update(0, along(0.0, 60.0, value));
            world.commit();
        }
        [0, 1].map(|index| world.path(index).run().unwrap().0.round())
    };
    assert_eq!(origins_m(["10", "20"], None), [0.0, 120.0]);
    assert_eq!(origins_m(["30", "20"], None), [120.0, 0.0]);
    assert_eq!(origins_m(["10", "20"], Some("30")), [120.0, 0.0]);
}
