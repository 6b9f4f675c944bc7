//! The checks themselves: they pass what is right, and catch what is wrong.

use std::f64::consts::FRAC_PI_2;

use glam::{DVec3, dvec3};
use maszyna_track::*;
use proptest::prelude::*;

use super::faces::Blemish;
use super::layouts::{Layout, Shape, Switch, strategies};
use super::routes::Stretch;
use super::triangles::{Part, Polygon};
use super::wheel::Wheel;
use super::*;
use crate::support::*;

/// The right gauge line of a track along +z.
const RIGHT_X: f64 = -1.435 / 2.0;

fn diamond(angle_deg: f64) -> Vec<TrackDesc> {
    Layout::of(Shape::Diamond {
        angle_deg,
        joints: [None; 2],
        curvature_per_m: 0.0,
    })
    .descs()
}

fn along_first_track<'a>(world: &'a World, triangles: &[Triangle]) -> Vec<Failure<'a>> {
    let whole = Route {
        track: world.track(0),
        path: 0,
    }
    .whole();
    wheel::run_among(&Routes::new(&world.snapshot), &[whole], triangles)
}

fn straight() -> (World, Vec<Triangle>) {
    let world = World::new([plain(at(0.0, 0.0), at(0.0, 20.0), "")]);
    let rails = triangles::rails(&world.snapshot, world.track(0), Topology::Indexed);
    (world, rails)
}

fn shifted(triangles: &[Triangle], by: DVec3) -> Vec<Triangle> {
    let shift = |triangle: &Triangle| Triangle {
        corners: triangle.corners.map(|corner| corner + by),
        ..*triangle
    };
    triangles.iter().map(shift).collect()
}

/// Without what lies between two values of z.
fn cut(triangles: &[Triangle], [from, to]: [f64; 2]) -> Vec<Triangle> {
    let mut kept = Vec::new();
    for &Triangle { corners, part } in triangles {
        for (z, way) in [(from, -1.0), (to, 1.0)] {
            let mut rest = Polygon::new(corners);
            rest.keep(|point| way * (point.z - z));
            let rest = rest.corners();
            let fan = rest.windows(2).skip(1);
            kept.extend(fan.map(|edge| Triangle {
                corners: [rest[0], edge[0], edge[1]],
                part,
            }));
        }
    }
    kept
}

#[test]
fn a_wheel_runs_along_plain_track_with_cant_gradient_and_unevenness() {
    let mut curve = arc(at(900.0, -40.0), 0.7, 80.0, 0.2);
    curve.end.y += 2.0;
    let world = World::new([canted(track(TrackKind::Plain, &[curve], "18"), -2.0, 5.0)]);
    for topology in [Topology::Strips, Topology::Indexed] {
        let failures = along_first_track(&world, &all_rails(&world.snapshot, topology));
        assert!(
            failures.is_empty(),
            "{}",
            failures[0].describe(&numbered(&world))
        );
    }
}

#[test]
fn a_rail_may_stand_5_mm_into_the_flangeway_and_no_more() {
    let (world, rails) = straight();
    // The built-in head bulges 1 mm past its gauge line.
    assert!(along_first_track(&world, &shifted(&rails, DVec3::X * 0.0039)).is_empty());
    let failures = along_first_track(&world, &shifted(&rails, DVec3::X * 0.0041));
    let [
        Failure {
            side: Hand::Right,
            cause: Cause::Blocked { room_m, by },
            stretch,
        },
    ] = failures[..]
    else {
        panic!("{} failures", failures.len());
    };
    assert_near(room_m, 0.0379, 2e-5);
    assert_eq!((by.role, stretch.span_m), (Role::RightRail, [0.0, 20.0]));
}

#[test]
fn a_splinter_is_found_in_the_flangeway_but_not_below_it_or_beside_it() {
    let (world, rails) = straight();
    let blocked_m = |inside_m: f64, depth_m: f64, set_to| {
        let tip = dvec3(RIGHT_X + inside_m, 0.38 - depth_m, 7.013);
        let corners = [
            tip,
            tip + dvec3(1e-3, -1e-3, 0.0),
            tip + dvec3(0.0, -1e-3, 1e-3),
        ];
        let splinter = Triangle {
            corners,
            part: Part {
                set_to,
                ..rails[0].part
            },
        };
        let failures = along_first_track(&world, &[&rails[..], &[splinter]].concat());
        failures.first().map(|failure| failure.stretch.span_m[0])
    };
    assert_near(blocked_m(0.02, 0.037, None).unwrap(), 7.013, 0.01);
    assert!(blocked_m(0.0385, 0.0, None).is_some());
    assert!(blocked_m(0.02, 0.0, Some(0)).is_some());
    assert_eq!(blocked_m(0.02, 0.039, None), None);
    assert_eq!(blocked_m(0.0395, 0.0, None), None);
    assert_eq!(blocked_m(0.02, 0.0, Some(1)), None);
}

#[test]
fn a_rail_that_is_cut_sunk_or_beyond_the_tread_does_not_carry_it() {
    let (world, rails) = straight();
    let gaps_m = |triangles: Vec<Triangle>| -> Vec<[f64; 2]> {
        let failures = along_first_track(&world, &triangles);
        let gaps = failures
            .iter()
            .filter(|failure| matches!(failure.cause, Cause::Gap { .. }));
        gaps.map(|gap| gap.stretch.span_m.map(|s_m| (s_m * 1e3).round() / 1e3))
            .collect()
    };
    assert!(gaps_m(cut(&rails, [4.995, 5.004])).is_empty());
    assert_eq!(gaps_m(cut(&rails, [4.995, 5.007])), [[4.995, 5.007]; 2]);
    assert!(gaps_m(shifted(&rails, DVec3::Y * -0.009)).is_empty());
    assert_eq!(gaps_m(shifted(&rails, DVec3::Y * -0.011)), [[0.0, 20.0]; 2]);
    assert_eq!(gaps_m(shifted(&rails, DVec3::X * -0.101)).len(), 1);
    assert_eq!(gaps_m(shifted(&rails, DVec3::X * -0.104)).len(), 2);
}

#[test]
fn only_a_steep_crossing_excuses_a_gap_and_only_that_of_its_flangeway() {
    let unavoidable_m = |angle_rad| Wheel::TRAIN.unavoidable_gap_m(Wheel::TRAIN, angle_rad);
    assert_near(unavoidable_m(FRAC_PI_2), 0.048, 1e-9);
    assert_eq!(unavoidable_m(46_f64.to_radians()), 0.0);
    let fails = |angle_deg: f64, gap_m: f64| {
        let world = World::new(diamond(angle_deg));
        let own = triangles::rails(&world.snapshot, world.track(0), Topology::Indexed);
        let meeting_z = -RIGHT_X * (angle_deg.to_radians() / 2.0).tan();
        let failures = along_first_track(&world, &cut(&own, [meeting_z - gap_m, meeting_z]));
        failures.len()
    };
    assert_eq!(
        [fails(90.0, 0.057), fails(90.0, 0.059), fails(30.0, 0.02)],
        [0, 2, 2]
    );
}

#[test]
fn without_turnouts_a_switch_fails_at_its_frog_and_the_failure_says_so() {
    let world = World::new(Layout::of(Shape::Switch(Switch::USUAL)).descs());
    let complaints = wheel_complaints(&world, Topology::Strips);
    let is_frog = |line: &String| {
        line.starts_with("switch 0, path 0, Right rail, 28.")
            && line.ends_with("left by ClosureRail 1 of switch 0")
    };
    assert!(complaints.iter().any(is_frog), "{complaints:#?}");
}

#[test]
fn without_turnouts_both_tracks_of_a_diamond_fail_at_all_four_corners() {
    for angle_deg in [2.0, 6.3, 45.0, 90.0] {
        let world = World::new(diamond(angle_deg));
        let verdicts = verdicts(&Routes::new(&world.snapshot), Topology::Strips);
        let counts: Vec<_> = verdicts.iter().map(|verdict| verdict.1.len()).collect();
        assert_eq!(counts, [4, 4], "at {angle_deg}°");
    }
}

#[test]
fn a_crossing_is_followed_past_a_joint() {
    let shape = Shape::Switch(Switch {
        length: 1.01,
        ..Switch::USUAL
    });
    let world = World::new(Layout::of(shape).descs());
    let stretches = Routes::new(&world.snapshot).stretches(world.track(0));
    let beyond: Vec<&Stretch> = stretches
        .iter()
        .filter(|stretch| stretch.route.track.id() != world.ids[0])
        .collect();
    assert_eq!(beyond.len(), 2);
    assert!(
        beyond
            .iter()
            .all(|stretch| (2.0..2.6).contains(&stretch.span_m[1]))
    );
}

#[test]
fn without_turnouts_heads_flicker_where_they_cross_and_free_ends_are_open() {
    for topology in [Topology::Strips, Topology::Indexed] {
        let world = World::new(diamond(30.0));
        let found = faces::blemishes(&all_rails(&world.snapshot, topology));
        let open = found
            .iter()
            .filter(|blemish| matches!(blemish, Blemish::OpenEnd(..)))
            .count();
        assert_eq!((open, found.len() - open), (8, 4), "{found:#?}");
    }
}

#[test]
fn a_joint_is_no_open_end_and_plain_rails_do_not_flicker() {
    let [a, b, c] = [at(0.0, 100.0), at(0.0, 130.0), at(0.3, 160.0)];
    let world = World::new([plain(a, b, "18"), plain(b, c, "35")]);
    for topology in [Topology::Strips, Topology::Indexed] {
        let found = faces::blemishes(&all_rails(&world.snapshot, topology));
        let is_free_end = |blemish: &Blemish| matches!(blemish, Blemish::OpenEnd(place, _) if (place.z - b.z).abs() > 29.0);
        assert!(
            found.len() == 4 && found.iter().all(is_free_end),
            "{found:#?}"
        );
    }
}

#[test]
fn a_lid_closes_an_end() {
    let (_, mut rails) = straight();
    let corners = [
        dvec3(-9.0, -1.0, 0.0),
        dvec3(0.0, 1.0, 0.0),
        dvec3(9.0, -1.0, 0.0),
    ];
    rails.push(Triangle {
        corners,
        ..rails[0]
    });
    let found = faces::blemishes(&rails);
    assert!(
        found.len() == 2 && found.iter().all(|blemish| blemish.place().z > 19.0),
        "{found:#?}"
    );
}

proptest! {
    #![proptest_config(cases(30))]

    /// So the random layouts are ones that need turnouts, and their tracks join up.
    #[test]
    fn without_turnouts_every_random_layout_fails(layout in strategies::any_kind()) {
        let world = World::new(layout.descs());
        prop_assert!(!wheel_complaints(&world, Topology::Strips).is_empty());
        let ends = |track: &Track| track.paths().iter().flat_map(TrackPath::ends).filter(|end| track.link(end.end).is_none()).count();
        let free_ends = match layout.shape {
            Shape::Switch(_) => 3,
            Shape::Knot(lines) => 2 * lines.iter().flatten().count(),
            _ => 4,
        };
        prop_assert_eq!(world.snapshot.tracks().map(ends).sum::<usize>(), free_ends);
    }
}
