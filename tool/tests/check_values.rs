//! `check`: values of `uneven` against the speed, the switches and the wire.

use serde_json::json;

use crate::check_kit::{assert_clean, assert_only, fields};
use crate::grade_kit::{Site, line, wire};
use crate::survey_kit::{along, column, number, switch};

#[test]
fn the_vertical_value_is_held_against_the_limit_for_the_speed() {
    assert_clean(&[along("a", 0.0, 99.0, "velocity 80 uneven 30;18")]);
    assert_clean(&[along("buffer_stop", 0.0, 5.0, "velocity 1 uneven 56")]);
    let found = assert_only(
        &[along("a", 0.0, 99.0, "velocity 80\nuneven 18.1")],
        "over-limit",
        "80 km/h",
    );
    assert_eq!(found["line"], 2);
    assert!(found["advice"].as_str().unwrap().contains("within 18 mm"));
    let approach = || along("a", 0.0, 50.0, "velocity 100 uneven 14");
    assert_clean(&[approach(), switch("b", 50.0, "uneven 14;35")]);
    assert_only(
        &[approach(), switch("b", 50.0, "uneven 14;36")],
        "over-limit",
        "path p3-p4 of `b` has a vertical value of 36 mm, at 40 km/h",
    );
}

#[test]
fn the_track_that_holds_switches_flat_is_named() {
    let check = |approach: &str, second: &str| {
        let entries = [
            along("approach", 0.0, 50.0, approach),
            switch("a", 50.0, "uneven 14"),
            switch("b", 80.0, second),
        ];
        Site::with(&entries.concat()).findings(&["--ignore", "unlinked-ends"])
    };
    assert_eq!(check("uneven 0.1", "uneven 14"), json!([]));
    assert_eq!(
        column(&check("uneven 9;;0", "uneven 14"), "message"),
        json!([
            "`approach` has no sideways value, so there is none on `a` at scenery/line.scn:2 and 1 more joined to it"
        ])
    );
    assert_eq!(column(&check("uneven 9", ""), "track"), json!(["b"]));
}

#[test]
fn a_wire_rising_by_one_percent_allows_about_46() {
    let under_wire = |kmh: u32| {
        let wires = wire(0.0, 5.5, 70.0, 5.5)
            + &wire(70.0, 5.5, 130.0, 6.1)
            + &wire(130.0, 6.1, 300.0, 6.1);
        [wires, line("none", 0, 3, &format!("velocity {kmh}"))]
    };
    let found = assert_only(&under_wire(80), "steep-wire", "80 km/h");
    let top_kmh = number(&found["top_speed_kmh"]);
    assert!((44.0..=50.0).contains(&top_kmh), "{top_kmh}");
    assert_eq!(fields(&found, ["line", "severity"]), json!([2, "error"]));
    assert_clean(&under_wire(top_kmh as u32));
    assert_only(&under_wire(top_kmh as u32 + 2), "steep-wire", "");
}

#[test]
fn unevenness_loses_the_wire_only_where_there_is_one() {
    let track = line("none", 0, 3, "uneven 14;;;;25");
    let check = |text: &str, kmh: &str| Site::with(text).findings(&["--default-speed", kmh]);
    assert_eq!(check(&track, "100"), json!([]));
    let wired = track + &wire(0.0, 5.8, 300.0, 5.8);
    let found = check(&wired, "100");
    assert_eq!(column(&found, "code"), json!(vec!["pantograph-gap"; 3]));
    assert_eq!(found[0]["severity"], "warning", "the speed is a guess");
    let slowest_kmh = (0..3)
        .map(|index| number(&found[index]["top_speed_kmh"]))
        .fold(100.0, f64::min);
    assert_eq!(check(&wired, &slowest_kmh.to_string()), json!([]));
}
