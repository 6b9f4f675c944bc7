//! `check`: the shapes of tracks and of their joints.

use crate::check_kit::{assert_clean, assert_only, shaped};
use crate::survey_kit::{along, entry, path, straight};

#[test]
fn kinks_are_found_in_plan_in_gradient_and_at_a_toe() {
    let first = || along("a", 0.0, 50.0, "");
    assert_clean(&[first(), straight("b", [10.0, 50.0], [10.5, 100.0], "")]);
    assert_only(
        &[first(), straight("b", [12.0, 100.0], [10.0, 50.0], "")],
        "kink",
        "2.3° in plan",
    );
    assert_only(
        &[first(), shaped([50.0, 0.2, 0.0], [100.0, 2.2, 0.0])],
        "kink",
        "2.3° in gradient",
    );
    let paths = [10.0, 13.0]
        .map(|x| path([10.0, 50.0], [x, 80.0]))
        .join(" ");
    assert_only(
        &[first(), entry("b", "switch", &paths, "")],
        "kink",
        "leave its toe 5.7° apart",
    );
}

#[test]
fn buffer_stops_and_askew_fillers_are_no_kinks() {
    let first = || along("a", 0.0, 50.0, "");
    assert_clean(&[
        first(),
        shaped([50.0, 0.2, 0.0], [50.5, 1.1, 0.0]),
        shaped([50.5, 1.1, 0.0], [60.0, 1.1, 0.0]),
    ]);
    let filler = || straight("filler", [10.0, 50.0], [10.03, 50.4], "");
    assert_clean(&[
        first(),
        filler(),
        straight("b", [10.03, 50.4], [10.03, 99.0], ""),
    ]);
    assert_only(
        &[
            first(),
            filler(),
            straight("b", [10.03, 50.4], [14.0, 99.0], ""),
        ],
        "kink",
        "4.7°",
    );
}

#[test]
fn cant_is_compared_as_a_train_meets_it() {
    let first = || shaped([0.0, 0.2, 0.0], [50.0, 0.2, 3.0]);
    assert_clean(&[first(), shaped([50.0, 0.2, 2.9], [99.0, 0.2, 0.0])]);
    assert_clean(&[first(), shaped([99.0, 0.2, 0.0], [50.0, 0.2, -3.0])]);
    assert_only(
        &[first(), shaped([99.0, 0.2, 0.0], [50.0, 0.2, 3.0])],
        "cant-step",
        "150 mm",
    );
    assert_only(
        &[first(), shaped([50.0, 0.2, 2.0], [99.0, 0.2, 0.0])],
        "cant-step",
        "25 mm",
    );
}

#[test]
fn faulty_shapes_are_found_once_each() {
    assert_only(&[along("dot", 5.0, 5.0, "")], "zero-length", "`dot`");
    assert_only(
        &[along("a", 0.0, 50.0, ""), along("b", 50.0, 0.0, "")],
        "duplicate-track",
        "`b` repeats `a`",
    );
    let curve = |first_z: f64| {
        [entry(
            "a",
            "normal",
            &format!("0 0 0 0  0 0 {first_z}  2.25 0 -30  0 0 90 0  0"),
            "",
        )]
    };
    assert_only(&curve(30.0), "flattened-curve", "1.00 m");
    assert_clean(&curve(30.05));
}
