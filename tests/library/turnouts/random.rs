//! Random turnouts and crossings, and what only looks like a crossing.

use glam::DVec3;
use maszyna_track::*;
use proptest::prelude::*;
use proptest::sample::select;

use super::layouts::{Layout, Rails, Shape, Switch, strategies};
use super::routes::Meeting;
use super::*;
use crate::support::*;

fn topology() -> impl Strategy<Value = Topology> {
    select(vec![Topology::Strips, Topology::Indexed])
}

fn assert_runs_through(layout: Layout, topology: Topology) {
    assert_none(&wheel_complaints(&built(layout.descs()), topology));
}

/// Shrinking a layout is slow, and tells little.
fn layouts(count: u32) -> ProptestConfig {
    ProptestConfig {
        max_shrink_iters: 24,
        ..cases(count)
    }
}

proptest! {
    #![proptest_config(layouts(48))]

    #[test]
    fn a_wheel_runs_through_any_switch(layout in strategies::switches(), topology in topology()) {
        assert_runs_through(layout, topology);
    }

    #[test]
    fn a_tram_s_wheel_runs_through_any_tramway_and_a_train_s_across_it(layout in strategies::tramways(), topology in topology()) {
        assert_runs_through(layout, topology);
    }

    #[test]
    fn a_wheel_runs_through_any_diamond(layout in strategies::diamonds(), topology in topology()) {
        assert_runs_through(layout, topology);
    }
}

proptest! {
    #![proptest_config(layouts(16))]

    #[test]
    fn a_wheel_runs_through_any_slip(layout in strategies::slips(), topology in topology()) {
        assert_runs_through(layout, topology);
    }

    #[test]
    fn a_wheel_runs_through_three_or_four_tracks_that_cross(layout in strategies::knots(), topology in topology()) {
        assert_runs_through(layout, topology);
    }

    #[test]
    fn a_wheel_runs_through_any_scissors(layout in strategies::scissors_crossovers(), topology in topology()) {
        assert_runs_through(layout, topology);
    }

    #[test]
    fn a_wheel_runs_through_any_double_switch(layout in strategies::double_switches(), topology in topology()) {
        assert_runs_through(layout, topology);
    }

    #[test]
    fn no_face_flickers_and_no_end_is_open(layout in strategies::any_kind(), topology in topology()) {
        assert_none(&eye_complaints(&built(layout.descs()), topology));
    }

    #[test]
    fn turnouts_have_the_same_bits_in_any_order_and_after_any_commits(
        (layout, order) in strategies::any_kind().prop_flat_map(|layout| {
            (Just(layout), Just(Vec::from_iter(0..layout.descs().len())).prop_shuffle())
        }),
        commit_every in 1..20_usize,
    ) {
        let descs = layout.descs();
        let (at_once, mut shuffled) = (built(descs.clone()), built(Vec::new()));
        for (count, &index) in order.iter().enumerate() {
            shuffled.ids.push(shuffled.network.add(descs[index].clone()).unwrap());
            if (count + 1) % commit_every == 0 {
                shuffled.commit();
            }
        }
        shuffled.commit();
        for (&id, &index) in shuffled.ids.iter().zip(&order) {
            let same = drawn_bits(&shuffled.snapshot, id) == drawn_bits(&at_once.snapshot, at_once.ids[index]);
            prop_assert!(same, "track {index} differs");
        }
    }

    #[test]
    fn a_gap_is_given_at_each_meeting_of_rails_and_nowhere_else(layout in strategies::any_kind()) {
        let is_movable = matches!(layout.shape, Shape::Switch(Switch { movable_nose: true, .. }));
        prop_assume!(!is_movable || layout.rails == Rails::Grooved);
        let world = built(layout.descs());
        let (routes, name) = (Routes::new(&world.snapshot), numbered(&world));
        for route in world.snapshot.tracks().flat_map(Route::all) {
            let (gaps_m, meetings) = (route.track.gaps_m(route.path), routes.meetings(route));
            // A flangeway, and as much again for what unevenness moves.
            let is_at = |gap_m: f64, meeting: &Meeting| (gap_m - meeting.s_m).abs() < 0.09 / meeting.angle_rad.sin();
            let missed = meetings.iter().find(|meeting| !gaps_m.iter().any(|&gap_m| is_at(gap_m, meeting)));
            // Near an end, the meeting may be that of the next track.
            let inner_m = 3.0..route.line().length_m() - 3.0;
            let stray = gaps_m.iter().find(|&&gap_m| inner_m.contains(&gap_m) && !meetings.iter().any(|meeting| is_at(gap_m, meeting)));
            prop_assert!(missed.is_none() && stray.is_none(), "{}: {gaps_m:?} for {meetings:?}", name(route.track.id()));
        }
    }

    #[test]
    fn what_moves_keeps_its_vertex_count_and_is_among_the_blades(layout in strategies::switches(), drive_m in -0.05..0.15) {
        let world = built(layout.descs());
        let drawn = |drive_m, parts| {
            let mut request = MeshRequest::new(world.track(0));
            (request.drive_m, request.parts) = (drive_m, parts);
            meshes(&world.snapshot, request, MeshOptions::default())
        };
        let [before, after] = [MeshRequest::DRIVE_MAIN_M, drive_m].map(|drive_m| drawn(drive_m, Parts::All));
        let blades = drawn(drive_m, Parts::Blades);
        prop_assert_eq!(before.len(), after.len());
        for (before, after) in before.iter().zip(&after) {
            prop_assert_eq!(before.chunk, after.chunk);
            let is_redrawn = blades.iter().any(|blade| blade.floats == after.floats);
            prop_assert!(is_redrawn || before.floats == after.floats, "{:?}", after.chunk);
        }
    }
}

proptest! {
    #![proptest_config(cases(48))]

    /// Building checks that every number of every vertex is finite.
    #[test]
    fn a_heap_of_any_tracks_is_drawn_without_nan(
        mut descs in crate::support::random::descs(2..12),
        wild in proptest::collection::vec([crate::support::random::wild_path(), crate::support::random::wild_path()], 0..4),
    ) {
        for (paths, kind) in wild.iter().zip([TrackKind::Switch, TrackKind::Plain, TrackKind::Switch]) {
            descs.push(track(kind, &paths.map(|mut path| {
                (path.start, path.end) = (at(2.0, 31.0), at(2.0, 31.0) + (path.end - path.start));
                path
            }), "18"));
        }
        let world = built(descs);
        for track in world.snapshot.tracks() {
            drawn_bits(&world.snapshot, track.id());
            for path in 0..track.paths().len() {
                prop_assert!(track.gaps_m(path).iter().all(|gap_m| gap_m.is_finite()));
                prop_assert!(track.turnout(path).is_none_or(|parts| parts.tip_m < parts.heel_m));
            }
        }
    }
}

/// The check finds no crossing, and the first track keeps the rails that it has alone.
fn assert_no_crossing(other: TrackDesc) {
    let line = plain(at(0.0, 0.0), at(0.0, 40.0), "18");
    let (alone, world) = (built(vec![line.clone()]), built(vec![line, other]));
    assert!(verdicts(&Routes::new(&world.snapshot), Topology::Strips).is_empty());
    assert!(
        world
            .snapshot
            .tracks()
            .all(|track| track.gaps_m(0).is_empty())
    );
    let [got, want] = [&world, &alone]
        .map(|world| triangles::rails(&world.snapshot, world.track(0), Topology::Strips));
    assert!(
        got.iter()
            .map(|triangle| triangle.corners)
            .eq(want.iter().map(|triangle| triangle.corners))
    );
}

#[test]
fn a_bridge_is_no_crossing() {
    for height_m in [-6.0, 0.6, 6.0] {
        let [start, end] = [at(-20.0, 5.0), at(20.0, 35.0)].map(|end| end + DVec3::Y * height_m);
        assert_no_crossing(plain(start, end, "18"));
    }
}

#[test]
fn a_duplicate_is_no_crossing() {
    assert_no_crossing(plain(at(0.0, 0.0), at(0.0, 40.0), "18"));
}

#[test]
fn nor_is_one_that_lies_a_little_off_and_a_wheel_runs_along_both() {
    for [start, end] in [
        [at(0.0, 33.0), at(0.0, 8.0)],
        [at(0.02, 3.0), at(-0.02, 37.0)],
    ] {
        let line = plain(at(0.0, 0.0), at(0.0, 40.0), "18");
        let world = built([line, plain(start, end, "18")]);
        let routes = Routes::new(&world.snapshot);
        for route in world.snapshot.tracks().flat_map(Route::all) {
            assert!(route.track.gaps_m(0).is_empty());
            let failures = wheel::run(&routes, &[route.whole()], Topology::Strips);
            let describe = |failure: &Failure| failure.describe(&numbered(&world));
            assert_none(&Vec::from_iter(failures.iter().map(describe)));
        }
    }
}

/// A switch, and plain track that lies by mistake on so much of its main path, a little to one side.
fn overlaid(length_m: f64, aside_m: f64) -> World {
    let stub = plain(at(aside_m, 0.0), at(aside_m, length_m), "");
    built([switch(at(0.0, 0.0), "18;35"), stub])
}

#[test]
fn a_stub_that_lies_on_a_switch_is_planed_out_of_its_flangeways() {
    for (length_m, aside_m) in [(0.5, 0.0), (0.7, 0.015), (0.7, -0.03), (2.0, 0.01)] {
        let world = overlaid(length_m, aside_m);
        assert_eq!(world.track(0).turnout_fault(), None);
        assert!(world.track(1).gaps_m(0).is_empty());
        assert_none(&wheel_complaints(&world, Topology::Strips));
    }
}

#[test]
fn a_switch_whose_blade_lies_under_a_duplicate_is_not_built() {
    let fault = overlaid(27.0, 0.0).track(0).turnout_fault();
    assert_eq!(fault, Some(TurnoutFault::CrossedAtBlades));
}

#[test]
fn the_ramp_of_a_buffer_stop_is_no_crossing() {
    assert_no_crossing(plain(at(0.0, 36.0), at(0.0, 38.0) + DVec3::Y, ""));
    assert_no_crossing(plain(at(0.02, 39.0), at(-0.01, 38.0) + DVec3::Y, ""));
}
