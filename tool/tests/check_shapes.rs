//! `check`: the shapes of tracks and of their joints.

use crate::check_kit::{after_a, assert_clean, assert_only, shaped};
use crate::survey_kit::{along, entry, path, straight};

#[test]
fn kinks_are_found_in_direction_in_gradient_and_at_a_toe() {
    assert_clean(&after_a([straight("b", [10.0, 50.0], [10.5, 100.0], "")]));
    let askew = straight("b", [12.0, 100.0], [10.0, 50.0], "");
    let ramp = shaped([50.0, 0.2, 0.0], [100.0, 2.2, 0.0]);
    let paths = [10.0, 13.0].map(|x| path([10.0, 50.0], [x, 80.0]));
    let fork = entry("b", "switch", &paths.join(" "), "");
    assert_only(&after_a([askew]), "kink", "2.3° in direction");
    assert_only(&after_a([ramp]), "kink", "2.3° in gradient");
    assert_only(&after_a([fork]), "kink", "leave its toe 5.7° apart");
}

#[test]
fn buffer_stops_and_askew_fillers_are_no_kinks() {
    assert_clean(&after_a([
        shaped([50.0, 0.2, 0.0], [50.5, 1.1, 0.0]),
        shaped([50.5, 1.1, 0.0], [60.0, 1.1, 0.0]),
    ]));
    let onward_to = |x| {
        let filler = straight("filler", [10.0, 50.0], [10.03, 50.4], "");
        after_a([filler, straight("b", [10.03, 50.4], [x, 99.0], "")])
    };
    assert_clean(&onward_to(10.03));
    assert_only(&onward_to(14.0), "kink", "4.7°");
}

#[test]
fn cant_is_compared_as_a_train_meets_it() {
    let then = |from, to| [shaped([0.0, 0.2, 0.0], [50.0, 0.2, 3.0]), shaped(from, to)];
    let (joint, far) = (|roll| [50.0, 0.2, roll], [99.0, 0.2, 0.0]);
    assert_clean(&then(joint(2.9), far));
    assert_clean(&then(far, joint(-3.0)));
    assert_only(&then(far, joint(3.0)), "cant-step", "150 mm");
    assert_only(&then(joint(2.0), far), "cant-step", "25 mm");
}

#[test]
fn faulty_shapes_are_found_once_each() {
    assert_only(&[along("dot", 5.0, 5.0, "")], "zero-length", "`dot`");
    assert_only(
        &after_a([along("b", 50.0, 0.0, "")]),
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

/// A left curve of 80 m with a radius of 300 m, in which an EU07 derails at 112 km/h without cant.
fn curve(roll_deg: f64, attributes: &str) -> String {
    let path = format!(
        "10 0.2 10 {roll_deg}  0 0 26.70624  -7.03756 0 -25.7623  20.60361 0.2 89.05522 {roll_deg}  300"
    );
    entry("curve", "normal", &path, attributes)
}

#[test]
fn a_curve_derails_above_the_speed_that_its_radius_and_cant_allow() {
    assert_clean(&[curve(0.0, "velocity 110")]);
    let found = assert_only(&[curve(0.0, "velocity 120")], "too-fast", "radius of 300 m");
    assert_eq!(
        (&found["severity"], &found["top_speed_kmh"]),
        (&"error".into(), &112.0.into())
    );
    assert_clean(&[curve(-5.0, "velocity 120")]);
    assert_only(&[curve(-5.0, "velocity 125")], "too-fast", "above 122 km/h");
}

#[test]
fn a_curve_is_judged_at_the_speed_that_trains_can_have_there() {
    let approach = |attributes| along("approach", -200.0, 10.0, attributes);
    assert_clean(&[approach("velocity 40"), curve(0.0, "velocity 120")]);
    let found = assert_only(&[approach("velocity 120"), curve(0.0, "")], "too-fast", "");
    assert_eq!(found["severity"], "warning");
}

#[test]
fn a_speed_restriction_is_no_typo_but_a_lost_digit_is() {
    let between = |kmh: &str| {
        [("120", 0.0), (kmh, 50.0), ("120", 100.0)]
            .map(|(kmh, z)| along("none", z, z + 50.0, &format!("velocity {kmh}")))
    };
    assert_clean(&between("20"));
    assert_only(&between("12"), "odd-velocity", "`velocity 12`");
}
