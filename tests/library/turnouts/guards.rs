//! What stands beside the running rails: guard rails, the lips of grooved rails, and open blades.

use glam::{DVec3, dvec3};
use maszyna_track::*;

use super::gauge_line::{GaugeLine, uncovered};
use super::layouts::{GROOVED, Layout, Rails, Shape, Switch};
use super::routes::SIDES;
use super::*;
use crate::support::*;

fn diamond(angle_deg: f64, rails: Rails) -> World {
    let shape = Shape::Diamond {
        angle_deg,
        joints: [None; 2],
        curvature_per_m: 0.0,
    };
    let layout = Layout::of(shape);
    built(Layout { rails, ..layout }.descs())
}

/// The stretches of a track's first path that have no face in a box beside a rail, which is given
/// outwards from the gauge line and up from the top.
fn bare_m(world: &World, index: usize, side: Hand, [x_m, y_m]: [[f64; 2]; 2]) -> Vec<[f64; 2]> {
    let rails = all_rails(&world.snapshot, Topology::Indexed);
    let (track, mut found_m) = (world.track(index), Vec::new());
    let whole = Route { track, path: 0 }.whole();
    GaugeLine::new(whole, side).walk(&Vec::from_iter(&rails), &mut |span_m, in_view| {
        let corners = [0, 1].map(|end| dvec3(span_m[end], x_m[end], y_m[end]));
        let inside = in_view.iter().filter_map(|seen| seen.within(corners));
        found_m.extend(inside.map(|[from, to]| [from.x, to.x]));
    });
    let mut bare_m = uncovered(whole.span_m, found_m);
    bare_m.retain(|[from_m, to_m]| to_m - from_m > 0.005);
    bare_m
}

#[test]
fn guard_rails_run_through_a_steep_crossing_and_break_only_for_its_flangeways() {
    for angle_deg in [21.0_f64, 30.0, 45.0, 60.0, 90.0] {
        let (world, (sin, cos)) = (
            diamond(angle_deg, Rails::BuiltIn),
            angle_deg.to_radians().sin_cos(),
        );
        let (middle_m, corner_m) = (world.path(0).length_m() / 2.0, 0.7175 * (1.0 + cos) / sin);
        for (index, side) in [0, 1]
            .into_iter()
            .flat_map(|it| SIDES.map(|side| (it, side)))
        {
            let bare_m = bare_m(&world, index, side, [[-0.09, -0.04], [-0.01, 0.0]]);
            let [[_, start_m], ref breaks_m @ .., [end_m, _]] = bare_m[..] else {
                panic!("no guard at {angle_deg}°");
            };
            // A wing may take the place of its end.
            assert!(middle_m - start_m > corner_m && end_m - middle_m > corner_m);
            assert!(end_m - start_m < 2.0 * (corner_m + 1.13));
            let broken_m: f64 = breaks_m.iter().map(|[from_m, to_m]| to_m - from_m).sum();
            assert!(broken_m < 2.0 * 0.055 / sin, "{angle_deg}°: {breaks_m:?}");
        }
    }
}

#[test]
fn a_crossing_with_a_grooved_rail_has_no_check_rail() {
    for angle_deg in [6.0, 30.0, 90.0] {
        let world = diamond(angle_deg, Rails::Mixed);
        let railway = triangles::rails(&world.snapshot, world.track(1), Topology::Strips);
        assert!(railway.iter().all(|it| it.part.role != Role::CheckRail));
    }
}

#[test]
fn a_groove_keeps_its_floor_and_its_lip_through_a_crossing() {
    for rails in [Rails::Grooved, Rails::Mixed] {
        for angle_deg in [8.0_f64, 30.0, 90.0] {
            let world = diamond(angle_deg, rails);
            for side in SIDES {
                for x_m in [-0.026, -0.01] {
                    let floor = [[x_m, x_m + 0.001], [-0.066, -0.04]];
                    assert_eq!(bare_m(&world, 0, side, floor), [[0.0; 2]; 0]);
                }
                let breaks_m = bare_m(&world, 0, side, [[-0.057, -0.036], [-0.01, 0.0]]);
                let broken_m: f64 = breaks_m.iter().map(|[from_m, to_m]| to_m - from_m).sum();
                assert!(broken_m < 2.0 * 0.055 / angle_deg.to_radians().sin());
            }
        }
    }
}

#[test]
fn a_grooved_switch_has_short_blades_that_open_within_the_groove() {
    let shape = Shape::Switch(Switch {
        radius_m: 25.0,
        movable_nose: true,
        ..Switch::USUAL
    });
    let (layout, rails) = (Layout::of(shape), Rails::Grooved);
    let world = built(Layout { rails, ..layout }.descs());
    assert!((3.0..4.5).contains(&world.track(0).turnout(0).unwrap().heel_m));
    let all = triangles::rails(&world.snapshot, world.track(0), Topology::Indexed);
    assert!(all.iter().all(|it| it.part.role != Role::MovableNose));
    // The main path's blade lies along x = -0.7175, and opens towards x = 0.
    let [blade, lip] = [Role::Blade, Role::CheckRail].map(|role| {
        let own = all
            .iter()
            .filter(|it| (it.part.role, it.part.path) == (role, 0));
        let corners = own.flat_map(|it| it.corners);
        Vec::from_iter(corners.filter(|at| at.x < 0.0 && at.z < 0.6 && at.z > 0.2 && at.y > 0.35))
    });
    let open_x = blade.iter().map(|at| at.x).fold(f64::MIN, f64::max);
    assert_near(open_x, -0.7175 + 0.08, 0.006);
    assert!(!lip.is_empty() && lip.iter().all(|at| at.x > open_x));
}

#[test]
fn the_open_blades_of_a_double_slip_keep_well_apart() {
    for (one_in, has_middle) in [(6.6, true), (9.0, false), (9.0, true), (12.0, true)] {
        let shape = Shape::Slip {
            one_in,
            double: true,
            has_middle,
        };
        let world = built(Layout::of(shape).descs());
        let rails = all_rails(&world.snapshot, Topology::Indexed);
        let blades = rails.chunk_by(|a, b| a.part == b.part);
        let tips = blades
            .filter(|all| all[0].part.role == Role::Blade)
            .map(|all| {
                let corners = all.iter().flat_map(|it| it.corners);
                let tip_m = corners.clone().map(DVec3::length).fold(0.0, f64::max);
                let near_tip = corners.filter(|at| at.length() > tip_m - 0.1);
                (all[0].part.track, Vec::from_iter(near_tip))
            });
        let (tips, mut least_m) = (Vec::from_iter(tips), f64::MAX);
        for (track, corners) in &tips {
            let others = tips.iter().filter(|other| other.0 != *track);
            for other in others.flat_map(|other| &other.1) {
                least_m = (corners.iter().map(|at| at.distance(*other))).fold(least_m, f64::min);
            }
        }
        assert!(least_m > 0.06, "1 in {one_in}: {least_m}");
    }
}

#[test]
fn a_grooved_switch_keeps_within_the_error_of_each_level() {
    let mut desc = switch(at(0.0, 0.0), "18");
    desc.profile = Some(GROOVED.clone());
    let world = built([desc]);
    let mut request = MeshRequest::new(world.track(0));
    request.parts = Parts::Meshes;
    for error_mm in [20.0, 125.0] {
        crate::levels::assert_within(&world, request, error_mm);
    }
}
