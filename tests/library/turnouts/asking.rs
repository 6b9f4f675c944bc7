//! What a host gets for what it asks: the setting, the attributes, the levels and the faults.

use maszyna_track::*;

use super::settings;
use crate::levels::{assert_within, assert_within_as_a_whole};
use crate::support::*;

fn with(turnouts: Turnouts, descs: impl IntoIterator<Item = TrackDesc>) -> World {
    World::with(settings(turnouts), descs)
}

fn marked(attributes: &str) -> TrackDesc {
    let mut desc = switch(at(0.0, 0.0), "18;35");
    assert_eq!(desc.parse_attributes(attributes, DVec3::ZERO), [""; 0]);
    desc
}

fn drawn(world: &World, index: usize) -> Vec<(u64, Role, Vec<u8>)> {
    drawn_bits(&world.snapshot, world.ids[index])
}

#[test]
fn marked_builds_switches_with_frogs_and_leaves_the_rest_as_it_is() {
    let descs = [
        marked("frogs"),
        switch(at(50.0, 0.0), "18"),
        plain(at(100.0, 0.0), at(100.0, 40.0), "18"),
        plain(at(90.0, 5.0), at(110.0, 35.0), "18"),
    ];
    let [off, only_marked] =
        [Turnouts::Off, Turnouts::Marked].map(|asked| with(asked, descs.clone()));
    let same: Vec<_> = (0..4)
        .map(|index| drawn(&off, index) == drawn(&only_marked, index))
        .collect();
    assert_eq!(same, [false, true, true, true]);
    assert_eq!(off.track(0).turnout(0), None);
}

#[test]
fn the_declared_heel_and_throw_are_heeded() {
    let world = with(Turnouts::All, [marked("blades 11 0.2")]);
    assert_eq!(world.track(0).turnout(1).unwrap().heel_m, 11.0);
    let [closed, open] = [MeshRequest::DRIVE_MAIN_M, MeshRequest::DRIVE_BRANCH_M].map(|drive_m| {
        let mut request = MeshRequest::new(world.track(0));
        (request.drive_m, request.parts) = (drive_m, Parts::Blades);
        meshes(&world.snapshot, request, indexed(None))[0].vertices()
    });
    let moved_m = |index: usize| closed[index].position.distance(open[index].position);
    assert_near(moved_m(0), 0.2, 0.005);
    assert_eq!(moved_m(closed.len() - 1), 0.0);
}

#[test]
fn a_switch_that_cannot_be_built_says_why_and_keeps_the_simulator_s_rails() {
    let toe = at(0.0, 0.0);
    let branch = |path| {
        track(
            TrackKind::Switch,
            &[PathDesc::straight(toe, at(0.0, 27.0)), path],
            "",
        )
    };
    let short = [
        PathDesc::straight(toe, at(0.0, 3.0)),
        arc(toe, 0.0, 3.0, 0.01),
    ];
    for (descs, code) in [
        (
            vec![branch(arc(at(0.3, 0.0), 0.0, 27.0, 0.14))],
            "no-common-toe",
        ),
        (vec![branch(arc(toe, -0.1, 27.0, 0.3))], "paths-swap-sides"),
        (vec![track(TrackKind::Switch, &short, "")], "too-short"),
        (
            vec![marked(""), plain(at(-9.0, 3.0), at(9.0, 3.0), "")],
            "crossed-at-blades",
        ),
    ] {
        let [off, all] = [Turnouts::Off, Turnouts::All].map(|asked| with(asked, descs.clone()));
        assert_eq!(
            all.track(0).turnout_fault().map(TurnoutFault::code),
            Some(code)
        );
        for role in [Role::Blade, Role::ClosureRail, Role::StockRail] {
            assert_eq!(all.mesh(0, role).floats, off.mesh(0, role).floats, "{code}");
        }
    }
}

#[test]
fn a_track_laid_across_another_changes_that_one_alone_and_its_removal_restores_it() {
    let line = (0..5).map(|i| {
        plain(
            at(0.0, 40.0 * f64::from(i)),
            at(0.0, 40.0 * f64::from(i + 1)),
            "18",
        )
    });
    let mut world = with(Turnouts::All, line);
    let original = world.snapshot.clone();
    let across = world
        .network
        .add(plain(at(-9.0, 100.0), at(9.0, 101.0), ""))
        .unwrap();
    world.commit();
    let changes = |world: &World| -> Vec<_> {
        let all = world
            .snapshot
            .changes_since(&original, MeshOptions::default())
            .unwrap();
        all.iter()
            .map(|change| (change.track, change.kind))
            .collect()
    };
    assert_eq!(
        changes(&world),
        [
            (world.ids[2], ChangeKind::Meshes),
            (across, ChangeKind::Added)
        ]
    );
    world.network.remove(across).unwrap();
    world.commit();
    assert_eq!(changes(&world), []);
}

#[test]
fn near_levels_keep_the_parts_and_far_ones_leave_them_out_within_their_error() {
    let world = with(Turnouts::All, [marked("")]);
    let mut request = MeshRequest::new(world.track(0));
    request.parts = Parts::Meshes;
    let has_check_rails = |error_mm| {
        let mut options = indexed(None);
        options.error_mm = Some(error_mm);
        let plan = Plan::new(&world.snapshot, &[request], options).unwrap();
        plan.chunks()
            .iter()
            .any(|chunk| chunk.role == Role::CheckRail)
    };
    assert!(has_check_rails(249.0) && !has_check_rails(250.0));
    for error_mm in [50.0, 125.0] {
        assert_within(&world, request, error_mm);
    }
    assert_within_as_a_whole(&world, request, 250.0);
}
