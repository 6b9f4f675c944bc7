//! `check`: typos.

use serde_json::json;

use crate::check_kit::{assert_clean, assert_only, codes, fields, findings};
use crate::survey_kit::{along, entry, path};

#[test]
fn faults_in_the_text_come_with_their_line_and_severity() {
    let sound = || along("b", 200.0, 250.0, "");
    let (road, fork) = (path([0.0, 0.0], [0.0, 9.0]), path([0.0, 0.0], [5.0, 9.0]));
    let with = |attributes| along("a", 0.0, 9.0, attributes);
    let uneven_road = entry("a", "road", &road, "uneven 18");
    let tributary = entry("a", "tributary", &format!("{road} {fork}"), "");
    let unfinished = with("").replace("endtrack", "");
    for (text, code, severity) in [
        (with("uneven 18,5"), "bad-uneven", "warning"),
        (with("uneven 500;5"), "bad-uneven", "warning"),
        (uneven_road, "ignored-uneven", "warning"),
        (tributary, "invalid-track", "error"),
        ("include gone.inc end\n".into(), "missing-include", "error"),
        (unfinished, "unfinished-entry", "error"),
    ] {
        let found = assert_only(&["\n".into(), text.clone(), sound()], code, "");
        assert_eq!(fields(&found, ["line", "severity"]), json!([2, severity]));
        assert_eq!(found["source"].as_str().unwrap().trim(), text.trim());
    }
}

/// A line of three tracks, with one change in the text of the second.
fn mistyped(attributes: &str, right: &str, wrong: &str) -> [String; 3] {
    [
        along("a", 1.0, 50.0, ""),
        along("b", 50.0, 99.0, attributes).replacen(right, wrong, 1),
        along("c", 99.0, 150.0, ""),
    ]
}

#[test]
fn a_word_too_many_or_too_few_that_moves_a_track_is_an_error() {
    for (attributes, right, wrong) in [
        ("", "10 0.2", "10 0 2"),
        ("", "1.435", "1 435"),
        ("velocity 80", "10 0.2", "10"),
        ("event1 horn", "0.15 ", ""),
    ] {
        let found = findings(&mistyped(attributes, right, wrong));
        assert_eq!(
            fields(&found[0], ["code", "severity", "track"]),
            json!(["shifted-numbers", "error", "b"]),
            "{found:#}"
        );
    }
}

#[test]
fn typos_that_move_nothing_stay_warnings() {
    assert_only(&mistyped("7", "", ""), "unknown-attribute", "`7`");
    let stub = along("a", 0.0, 9.0, "grooved 5").replace("0.15", "0,15");
    assert_eq!(codes(&[stub]), json!(["bad-number", "unknown-attribute"]));
}

#[test]
fn a_gauge_must_be_a_railways_and_that_of_the_next_track() {
    let with_gauge = |gauge| mistyped("", "1.435", gauge);
    assert_clean(&with_gauge("1.46"));
    assert_only(
        &with_gauge("1435"),
        "odd-gauge",
        "`b` has a gauge of 1435 m",
    );
    for (gauge, severity) in [
        ("0", "error"),
        ("-1.435", "error"),
        ("1.135", "error"),
        ("1.345", "warning"),
    ] {
        let found = assert_only(
            &with_gauge(gauge)[..2],
            "odd-gauge",
            &format!("of {gauge} m"),
        );
        assert_eq!(found["severity"], severity);
    }
    for gauge in ["0.6", "1.676"] {
        assert_clean(&with_gauge(gauge)[1..2]);
    }
    assert_clean(&[entry("a", "road", &path([0.0, 0.0], [0.0, 9.0]), "").replace("1.435", "7")]);
}
