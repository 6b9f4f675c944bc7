//! The simulator's main distances, on a switch of 300 m radius and 33.23 m length.

use glam::dvec3;
use maszyna_track::*;

use super::gauge_line::{GaugeLine, bounds, gauge_point, uncovered};
use super::layouts::{Layout, Shape, Switch};
use super::*;
use crate::support::*;

const WITHIN_M: f64 = 0.01;

/// Its main path runs along +z from the origin, and its branch leaves to the right.
fn example(movable_nose: bool) -> World {
    let length = 33.23 / (2.0 * 1.435 * 300.0_f64).sqrt();
    let shape = Shape::Switch(Switch {
        length,
        movable_nose,
        ..Switch::USUAL
    });
    World::with(settings(Turnouts::All), Layout::of(shape).descs())
}

/// Between which values of z there is no rail head in a band outside a gauge line.
fn bare(world: &World, path: usize, side: Hand, band_m: [f64; 2]) -> Vec<[f64; 2]> {
    let rails = all_rails(&world.snapshot, Topology::Indexed);
    let there: Vec<_> = rails
        .iter()
        .filter(|triangle| triangle.part.is_there_when_set_to(path))
        .collect();
    let (whole, mut heads) = (
        Route {
            track: world.track(0),
            path,
        }
        .whole(),
        Vec::new(),
    );
    GaugeLine::new(whole, side).walk(&there, &mut |[from_m, to_m], in_view| {
        let band = [
            dvec3(from_m, band_m[0], -0.0101),
            dvec3(to_m, band_m[1], 0.01),
        ];
        heads.extend(
            in_view
                .iter()
                .filter_map(|seen| seen.within(band))
                .map(|[from, to]| [from.x, to.x]),
        );
    });
    let spans = uncovered(whole.span_m, heads)
        .into_iter()
        .filter(|[from_m, to_m]| to_m - from_m > 0.01);
    let z = |s_m| {
        let (point, outwards) = gauge_point(whole.route.line(), side, s_m);
        (point + outwards * band_m[1]).z
    };
    spans.map(|span_m| span_m.map(z)).collect()
}

#[test]
fn the_tip_and_the_frog_are_given_where_the_simulator_has_them() {
    let world = example(false);
    let [main, branch] = [0, 1].map(|path| world.track(0).turnout(path).unwrap());
    assert_near(main.tip_m, 1.605, WITHIN_M);
    assert_near(main.frog_m.unwrap(), 29.343, WITHIN_M);
    assert_near(branch.frog_m.unwrap(), 29.319, WITHIN_M);
}

#[test]
fn the_heel_is_given_where_the_simulator_has_it() {
    let heel_m = example(false).track(0).turnout(0).unwrap().heel_m;
    assert_near(heel_m, 12.54, WITHIN_M);
}

#[test]
fn the_blade_is_drawn_from_the_simulator_s_tip_to_its_heel() {
    let world = example(false);
    let rails = all_rails(&world.snapshot, Topology::Indexed);
    let blade = rails
        .iter()
        .filter(|triangle| (triangle.part.role, triangle.part.path) == (Role::Blade, 0));
    let [tip, heel] = bounds(blade.flat_map(|triangle| triangle.corners));
    assert_near(tip.z, 1.605, WITHIN_M);
    assert_near(heel.z, world.track(0).turnout(0).unwrap().heel_m, 1e-3);
}

#[test]
fn the_throat_and_the_nose_stand_where_the_simulator_has_them() {
    let gaps = bare(&example(false), 0, Hand::Right, [-0.002, 0.0003]);
    let [throat_m, nose_m] = gaps[gaps.len() - 1];
    assert_near(throat_m, 28.884, WITHIN_M);
    assert_near(nose_m, 29.47, WITHIN_M);
}

#[test]
fn the_wing_ends_where_the_simulator_s_does() {
    // The main path's wing runs beside the branch's flangeway.
    let gaps = bare(&example(false), 1, Hand::Left, [-0.12, -0.045]);
    assert_near(gaps[gaps.len() - 1][0], 31.173, WITHIN_M);
}

#[test]
fn a_fixed_frog_has_the_simulator_s_check_rail_and_a_movable_nose_has_none() {
    let beside_stock_rail =
        |movable_nose| bare(&example(movable_nose), 0, Hand::Left, [-0.12, -0.04]);
    let gaps = beside_stock_rail(false);
    let [.., [_, from_m], [to_m, _]] = gaps[..] else {
        panic!("{gaps:?}")
    };
    assert_near(from_m, 26.543, WITHIN_M);
    assert_near(to_m, 31.643, WITHIN_M);
    let [from_m, to_m] = *beside_stock_rail(true).last().unwrap();
    assert!(from_m < 20.0 && to_m > 33.2, "{from_m} to {to_m}");
}
