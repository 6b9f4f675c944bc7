//! The recording car.

use std::f64::consts::PI;

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::check_kit::fields;
use crate::grade_kit::{Run, Site, line};
use crate::survey_kit::{TOP, along, column, entry, number, straight, switch};

const FIGURES: [&str; 6] = [
    "vertical_mm",
    "horizontal_mm",
    "twist_mm",
    "gauge_mm",
    "cross_level_mm",
    "index_j",
];

fn figures(record: &Value) -> [f64; 6] {
    FIGURES.map(|name| number(&record[name]))
}

fn measure(text: &str, args: &[&str]) -> Value {
    Site::with(text).json("measure", args)
}

/// The record of so many tracks of 100 m, which make one line.
fn of_line(tracks: i32, kmh: u32, uneven: &str) -> Value {
    let attributes = format!("velocity {kmh} uneven {uneven}");
    measure(&line("none", 0, tracks, &attributes), &[])["lines"][0].take()
}

/// The numeric columns of the samples.
fn samples(site: &Site, args: &[&str]) -> Vec<Vec<f64>> {
    let table = site
        .run("measure", &[&["--samples", "-"], args].concat())
        .out();
    let row = |row: &str| {
        row.split(',')
            .skip(5)
            .map(|cell| cell.parse().unwrap())
            .collect()
    };
    table.lines().skip(1).map(row).collect()
}

/// A toe at z = 100, with 100 m of track before it and after each of its paths.
fn junction() -> String {
    [
        along("approach", 0.0, 100.0, "velocity 80"),
        switch("points", 100.0, ""),
        along("main", 230.0, 130.0, "velocity 80"),
        straight("branch", [11.5, 130.0], [21.5, 230.0], "velocity 40"),
    ]
    .concat()
}

#[test]
fn straights_over_all_headings_give_the_figures_of_the_manual() {
    let long_straight = |k: u32| {
        let k = f64::from(k);
        let from = [7919.0 * (1.7 * k).sin(), 6577.0 * (2.3 * k).cos()];
        let (sin, cos) = (PI * (k + 0.37) / 36.0).sin_cos();
        straight(
            "none",
            from,
            [from[0] + 2000.0 * cos, from[1] + 2000.0 * sin],
            "uneven 18",
        )
    };
    let result = measure(
        &(0..36).map(long_straight).collect::<String>(),
        &["--no-dips"],
    );
    let [vertical, horizontal, twist, gauge, level, j] = figures(&result["mean"]);
    assert_eq!(
        [vertical, horizontal, twist, gauge, level].map(f64::round),
        [18.0, 19.0, 15.0, 10.0, 20.0]
    );
    // The fade at the free ends takes 1 % off a deviation.
    assert!((j - 6.067 * 0.99).abs() < 0.03, "{j}");

    let lines = result["lines"].as_array().unwrap();
    let verticals = || lines.iter().map(|line| number(&line["vertical_mm"]));
    let extremes = [
        verticals().fold(99.0, f64::min),
        verticals().fold(0.0, f64::max),
    ];
    // From the wave formula and the fade, evaluated directly on these lines.
    assert_eq!(extremes, [14.5, 22.93]);
}

#[test]
fn curves_gradients_and_cant_of_the_design_are_no_faults() {
    let curve = "0 0 0 0  0 0 40  20 -1 -30  -30 2 110 5  150";
    let result = measure(&entry("a", "normal", curve, ""), &[]);
    assert_eq!(figures(&result["highest"]), [0.0; 6]);
    let result = measure(&entry("a", "normal", curve, "uneven 0;;;;6"), &[]);
    let [vertical, rest @ .., _] = figures(&result["highest"]);
    assert!(vertical > 5.9 && rest == [0.0; 4], "{result}");
}

#[test]
fn dips_count_unless_switched_off() {
    let text = line("none", 0, 3, "uneven 0;;;;6");
    assert_eq!(measure(&text, &[])["lines"][0]["vertical_mm"], 6.0);
    assert_eq!(
        measure(&text, &["--no-dips"])["lines"][0]["vertical_mm"],
        0.0
    );
}

#[test]
fn class_and_allowed_speed_follow_the_vertical_limits() {
    for (depth_mm, kmh, class, allowed) in [
        (5, 120, "A", json!(160)),
        (9, 80, "A", json!(130)),
        (13, 80, "B", json!(105)),
        (18, 80, "C", json!(80)),
        (19, 80, "beyond", json!(76)),
        (51, 20, "beyond", Value::Null),
    ] {
        let line = of_line(3, kmh, &format!("0;;;;{depth_mm}"));
        let verdict = fields(&line, ["class", "allowed_speed_kmh"]);
        assert_eq!(verdict, json!([class, allowed]), "{depth_mm}");
    }
}

#[test]
fn each_part_of_a_line_is_held_against_its_own_speed() {
    let text = line("slow", 0, 1, "velocity 20 uneven 0;;;;24")
        + &line("fast", 1, 1, "velocity 120 uneven 0;;;;7");
    let result = measure(&text, &[]);
    assert_eq!(column(&result["tracks"], "class"), json!(["A", "B"]));
    assert_eq!(result["lines"][0]["class"], "B");
}

#[test]
fn every_parameter_is_held_against_its_limit_for_the_speed() {
    let at = |kmh, value| of_line(5, kmh, value);
    let all = [
        "vertical_mm",
        "horizontal_mm",
        "twist_mm",
        "gauge_mm",
        "cross_level_mm",
        "gauge_gradient_mm",
        "index_j",
    ];
    assert_eq!(at(200, "40")["over_limit"], json!(all));
    assert_eq!(at(20, "12")["over_limit"], json!([]));

    // At the speed that all figures allow, none but the gauge's is over its limit; a little
    // faster, one is.
    let is_over = |kmh, value| {
        let over = at(kmh, value)["over_limit"].take();
        (over.as_array().unwrap().iter()).any(|name| !name.as_str().unwrap().starts_with("gauge"))
    };
    for value in ["0;;9", "0;;;12", "6"] {
        let top_kmh = number(&at(80, value)["all_allowed_speed_kmh"]) as u32;
        assert!(
            !is_over(top_kmh, value) && is_over(top_kmh + 1, value),
            "{value}"
        );
    }
}

#[test]
fn above_160_the_limits_tighten_while_the_class_and_its_speed_keep_their_table() {
    let line = of_line(3, 200, "0;;;;3.98");
    let limits = fields(&line, ["over_limit", "all_allowed_speed_kmh"]);
    assert_eq!(limits, json!([["vertical_mm"], 181]));
    let class = fields(&line, ["class", "allowed_speed_kmh"]);
    assert_eq!(class, json!(["B", 160]));
}

#[test]
fn a_line_runs_straight_on_through_a_switch() {
    let result = measure(&junction(), &[]);
    for (field, expected) in [
        (
            "track",
            json!(["approach", "points", "main", "points", "branch"]),
        ),
        ("line", json!([1, 1, 1, 2, 2])),
        ("path", json!([0, 0, 0, 1, 0])),
        ("reversed", json!([false, false, true, false, false])),
        ("speed_kmh", json!([80.0, 80.0, 80.0, 40.0, 40.0])),
    ] {
        assert_eq!(column(&result["tracks"], field), expected);
    }
}

#[test]
fn the_chord_reaches_past_the_ends_of_a_route() {
    let site = Site::with(&line("none", 0, 3, "uneven 18"));
    let whole = samples(&site, &[]);
    assert_eq!(
        samples(&site, &["--route", "-3,100", "4,202"]),
        whole[200..=404]
    );
}

#[test]
fn a_route_leads_between_tracks_or_points_either_way() {
    let site = Site::with(&junction());
    let route = |from, to| site.json("measure", &["--route", from, to]);
    assert_eq!(
        column(&route("BRANCH", "line.scn:1")["tracks"], "track"),
        json!(["branch", "points", "approach"])
    );
    assert_eq!(route("10,150", "-20,40")["length_m"], 110.0);
    assert_eq!(route("10,60", "10,40")["length_m"], 20.0);
    assert_eq!(route("main", "main")["length_m"], 100.0);

    let turning = route("main", "branch");
    assert_eq!(column(&turning["tracks"], "line"), json!([1, 1, 2, 2]));
    assert!(
        site.run("measure", &["--route", "main", "branch"])
            .stderr
            .contains("turn back")
    );
}

#[test]
fn a_route_that_cannot_be_found_is_wrong_use() {
    let includes = "include a.inc end origin 50 0 0 include a.inc end endorigin";
    let site = Site::with(&(junction() + &line("island", 9, 2, "") + includes));
    site.write("scenery/a.inc", line("twice", 20, 1, ""));
    for (to, cause) in [
        ("nowhere", "is named `nowhere`"),
        ("5000,0", "no track lies within 300 m"),
        ("nan,0", "expected a number"),
        ("island", "means 2 tracks"),
        ("0,950", "no track leads"),
        ("twice", "its file is included again"),
        ("--no-dips", "expected two places"),
    ] {
        site.run("measure", &["--route", "main", to])
            .assert_refused(2, cause);
    }
    site.run("measure", &["--route", "10,20", "15,20"])
        .assert_refused(2, "ends where it starts");
}

#[test]
fn loops_and_tracks_without_length_are_measured() {
    let ring = entry(
        "ring",
        "normal",
        "500 0 0 0  90 0 90  -90 0 -90  500 0 0 0  0",
        "uneven 18",
    );
    let result = measure(&(ring + &along("dot", 5.0, 5.0, "uneven 18")), &[]);
    assert_eq!(column(&result["tracks"], "track"), json!(["ring", "dot"]));
    assert!(figures(&result["mean"]).iter().all(|figure| *figure > 0.0));
    assert!(
        Site::with("")
            .run("measure", &[])
            .out()
            .contains("no plain track")
    );
}

#[test]
fn csv_has_the_fields_and_figures_of_json() {
    let site = Site::with(&junction());
    let result = site.json("measure", &["--uneven", "18"]);
    for (by, records) in [("line", &result["lines"]), ("track", &result["tracks"])] {
        let table = site
            .run(
                "measure",
                &["--uneven", "18", "--format", "csv", "--by", by],
            )
            .out();
        let rows: Vec<Vec<&str>> = table.lines().map(|row| row.split(',').collect()).collect();
        assert_eq!(rows.len() - 1, records.as_array().unwrap().len());
        assert_eq!(rows[0].len(), records[0].as_object().unwrap().len());
        for (name, cell) in rows[0].iter().zip(&rows[1]) {
            let field = records[0][name]
                .to_string()
                .replace(['"', '[', ']'], "")
                .replace(',', " ");
            assert_eq!(field.replace("null", ""), *cell, "{name}");
        }
    }
}

#[test]
fn names_stay_text() {
    let site = Site::with(&along("\"=a,b\u{1b}[2J\"", 0.0, 9.0, ""));
    let table = site
        .run("measure", &["--format", "csv", "--by", "track"])
        .out();
    assert!(table.contains("\"'=a,b\u{fffd}[2J\""), "{table}");
    assert!(site.run("measure", &[]).out().contains("=a,b\u{fffd}[2J"));
}

#[test]
fn samples_go_to_a_file_but_never_over_the_scenery() {
    let site = Site::with(&junction());
    site.run("measure", &["--samples", "ride.csv"]).out();
    assert_eq!(
        site.text("ride.csv"),
        site.run("measure", &["--samples", "-"]).out()
    );
    site.run("measure", &["--samples", TOP])
        .assert_refused(2, "a file of the scenery");
    assert_eq!(site.text(TOP), junction());
}

#[test]
fn a_closed_pipe_ends_every_format_quietly() {
    for args in [
        ["--format", "table"],
        ["--format", "json"],
        ["--format", "csv"],
        ["--samples", "-"],
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let site = Site::new();
        let run = Run::of(
            site.command(&["measure", "--demo"])
                .args(args)
                .stdout(writer),
        );
        assert_eq!((run.out(), run.stderr), Default::default(), "{args:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 8,
        rng_seed: proptest::test_runner::RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// Between neighbours of their own value, pieces are one track to the waves.
    #[test]
    fn samples_do_not_depend_on_how_a_line_is_cut(pieces in prop::collection::vec((1..120_u32, any::<bool>()), 2..9)) {
        let (mut text, mut end_z) = (along("none", -100.0, 0.0, "uneven 18"), 0.0);
        let outer = along("none", -200.0, -100.0, "uneven 18") + &along("none", 300.0, 400.0, "uneven 18");
        for (sevenths, is_reversed) in pieces {
            let ends = [end_z, end_z + f64::from(sevenths) / 7.0];
            text += &along("none", ends[usize::from(is_reversed)], ends[usize::from(!is_reversed)], "uneven 18");
            end_z = ends[1];
        }
        text += &along("none", end_z, 300.0, "uneven 18");
        let route = ["--route", "10,-20", "10,140"];
        let [cut, whole] = [text, along("none", -100.0, 300.0, "uneven 18")]
            .map(|text| samples(&Site::with(&(text + &outer)), &route));
        prop_assert_eq!(cut.len(), 321);
        for (cut, whole) in cut.concat().iter().zip(whole.concat()) {
            prop_assert!((cut - whole).abs() < 0.015, "{cut} {whole}");
        }
    }
}

#[test]
#[ignore = "needs MZT_SHARED"]
fn the_lines_of_real_sceneries_hold_every_path_once() {
    for (name, paths, km) in [
        ("td.scn", 89, 7.9),
        ("andrzejki.scn", 1248, 78.9),
        ("linia053-misja5.scm", 1200, 81.4),
    ] {
        let result = Site::real(name).json("measure", &["--uneven", "18"]);
        assert_eq!(result["tracks"].as_array().unwrap().len(), paths);
        assert_eq!((number(&result["length_m"]) / 100.0).round() / 10.0, km);
    }
}
