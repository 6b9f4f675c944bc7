//! `check`: holes, steps and strays in the wire.

use crate::check_kit::{assert_clean, assert_only, findings};
use crate::grade_kit::{Site, line, wire};

fn track(attributes: &str) -> String {
    line("none", 0, 6, attributes)
}

#[test]
fn a_hole_is_an_error_once_it_lasts_a_fifth_of_a_second() {
    let with_hole = |attributes, end_z| {
        [
            track(attributes),
            wire(0.0, 5.8, 100.0, 5.8),
            wire(end_z, 5.8, 600.0, 5.8),
        ]
    };
    for (attributes, end_z, severity) in [
        ("velocity 80", 104.0, "warning"),
        ("velocity 80", 106.0, "error"),
        ("", 106.0, "warning"),
        ("", 150.0, "error"),
    ] {
        let found = assert_only(&with_hole(attributes, end_z), "wire-hole", "");
        assert_eq!(found["severity"], severity, "{attributes} {end_z}");
    }
    assert_clean(&with_hole("velocity 80 overhead 0", 150.0));
    assert_clean(&with_hole("velocity 80", 400.0));
    assert_clean(&with_hole("velocity 80", 100.0)[..2]);
}

#[test]
fn a_step_is_an_error_once_the_pantograph_needs_a_fifth_of_a_second() {
    let with_step = |y| {
        [
            track("velocity 80"),
            wire(0.0, y, 100.0, y),
            wire(100.0, 5.8, 600.0, 5.8),
        ]
    };
    assert_clean(&with_step(5.805));
    for (y, severity) in [(5.83, "warning"), (5.84, "error")] {
        let found = assert_only(&with_step(y), "wire-step", "");
        assert_eq!(
            (&found["severity"], &found["line"]),
            (&severity.into(), &19.into())
        );
    }
}

#[test]
fn a_wire_may_lie_on_the_horn_for_a_moment() {
    let with_support_at = |x: &str| {
        let spans = [wire(0.0, 5.8, 60.0, 5.8), wire(60.0, 5.8, 120.0, 5.8)];
        [
            track("velocity 80"),
            spans.concat().replace("0 5.8 60", &format!("{x} 5.8 60")),
        ]
    };
    assert_clean(&with_support_at("0.66"));
    let rough = with_support_at("0.66")
        .map(|text| text.replace("velocity 80", "velocity 80 uneven 18;18;0;0;12"));
    let found = findings(&rough).to_string();
    assert!(
        found.contains("pantograph-gap") && !found.contains("wire-aside"),
        "{found}"
    );
    assert_eq!(
        assert_only(&with_support_at("-0.95"), "wire-aside", "0.95 m")["severity"],
        "error"
    );
}

#[test]
fn a_support_that_is_typed_too_high_or_too_low_gets_the_caret() {
    for height_m in [12.0, 0.6] {
        let supports = [
            (0.0, 5.8),
            (200.0, 5.8),
            (250.0, 5.8),
            (300.0, height_m),
            (350.0, 5.8),
            (400.0, 5.8),
            (600.0, 5.8),
        ];
        let spans = supports
            .windows(2)
            .map(|ends| wire(ends[0].0, ends[0].1, ends[1].0, ends[1].1));
        let site = Site::with(&(track("velocity 80") + &spans.collect::<String>()));
        let text = site.run("check", &[]).stdout;
        let lines: Vec<&str> = text.lines().collect();
        let carets = lines
            .windows(2)
            .filter_map(|two| Some(&two[0][two[1].find('^')?..]));
        let carets: Vec<&str> = carets.collect();
        let is_height = |words: &&str| words.starts_with(&format!("{height_m} 300"));
        assert!(!carets.is_empty() && carets.iter().all(is_height), "{text}");
    }
}
