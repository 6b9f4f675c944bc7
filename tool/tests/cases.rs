//! The small sceneries of tests/data/cases: one for each kind of fault that authors make.

use serde_json::{Value, json};

use crate::grade_kit::{Run, Site, rows};
use crate::survey_kit::TOP;

/// A site with one case as its top file.
pub(crate) fn case(name: &str) -> Site {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/cases");
    let site = Site::new();
    site.write(
        TOP,
        std::fs::read(folder.join(format!("{name}.scn"))).unwrap(),
    );
    for include in ["inner.inc", "outer.inc", "member.inc"] {
        site.write(
            &format!("scenery/{include}"),
            std::fs::read(folder.join(include)).unwrap(),
        );
    }
    site
}

/// Each finding as "severity code line".
pub(crate) fn summaries(findings: &Value) -> Vec<String> {
    let summary =
        |found: &Value| format!("{} {} {}", found["severity"], found["code"], found["line"]);
    let findings = findings.as_array().unwrap().iter();
    findings
        .map(|found| summary(found).replace('"', ""))
        .collect()
}

#[test]
fn each_fault_is_found_at_the_line_to_edit_and_says_what_to_change() {
    for (name, expected, words) in [
        (
            "brief_gap_called_trip",
            "warning steep-wire 8",
            "cut for 0.09 s",
        ),
        ("cant_in_millimetres", "error odd-cant 2", "would be -5.7"),
        ("cant_wrong_side", "warning cant-side 2", "131 mm low"),
        (
            "control_vector_sign",
            "error control-vector-sign 2",
            "should be -7.03756 0 -25.7623",
        ),
        ("ctrl_z", "error unportable-text 3", "Ctrl-Z"),
        (
            "gap_over_one_metre",
            "error unlinked-ends 2",
            "z = 110 and 111.5",
        ),
        ("hole_in_wire", "error wire-hole 8", "2.24 s at 80 km/h"),
        ("late_config", "warning late-config 4", "rollfix"),
        ("nul_byte", "error unportable-text 4", "NUL"),
        (
            "overlap_advice",
            "error steep-wire 11",
            "line.scn:8 rises to its anchor from y = 5.8 at 10,200",
        ),
        ("path_doubles_back", "error doubles-back 5", "21.25 m long"),
        ("quoted_keyword", "error unportable-text 3", "ENDTRACK"),
        ("random_set", "error unportable-text 1", "random set"),
        (
            "track_after_firstinit",
            "error after-firstinit 5",
            "line.scn:4",
        ),
        (
            "velocity_typo",
            "warning odd-velocity 6",
            "between tracks of 120",
        ),
        ("wire_beside_pantograph", "error wire-aside 8", "1.50 m"),
        ("wire_steps_up", "error wire-step 8", "0.30 m above"),
    ] {
        let found = case(name).json("check", &[])["findings"].take();
        assert_eq!(summaries(&found), [expected], "{name}");
        assert!(
            found[0]["message"].as_str().unwrap().contains(words),
            "{found:#}"
        );
    }
}

#[test]
fn a_buffer_stop_and_track_run_with_pantographs_down_are_no_faults() {
    let (stop, lowered) = (case("buffer_stop"), case("lowered_pantograph"));
    assert_eq!(lowered.json("check", &[])["findings"], json!([]));
    lowered.write(TOP, lowered.text(TOP).replace("overhead 80", "overhead -1"));
    assert_ne!(lowered.json("check", &[])["errors"], 0);
    for mark in ["velocity", "friction"] {
        stop.write(TOP, stop.text(TOP).replace("velocity", mark));
        assert_eq!(stop.json("check", &[])["findings"], json!([]), "{mark}");
    }
}

#[test]
fn following_the_advice_for_an_overlap_mends_it() {
    let site = case("overlap_advice");
    let message = site.json("check", &[])["findings"][0]["message"].to_string();
    assert!(message.contains("this height from 6 to 5.8"), "{message}");
    site.write(TOP, site.text(TOP).replace("10.2 6 180", "10.2 5.8 180"));
    assert_eq!(site.json("check", &[])["findings"], json!([]));
}

#[test]
fn names_are_looked_up_unless_includes_are_missing() {
    let site = case("names_unchecked");
    let found =
        |site: &Site| summaries(&site.json("check", &["--ignore", "missing-include"])["findings"]);
    assert_eq!(
        found(&site),
        [
            "error missing-track 8",
            "warning missing-event 3",
            "warning duplicate-name 1"
        ]
    );
    let text = site.text(TOP);
    site.write(TOP, text.clone() + "include gone.inc end");
    assert_eq!(found(&site), ["warning duplicate-name 1"]);
    let event = "event No_Such_Event trackvel 0 b 40 endevent";
    site.write(TOP, text.replace("no_such_track", "A") + event);
    assert_eq!(
        found(&site),
        ["warning missing-track 11", "warning duplicate-name 1"]
    );
}

#[test]
fn an_include_without_parameters_sees_its_parents() {
    let tracks = case("inherited_parameters").json("measure", &[])["tracks"].take();
    assert_eq!(tracks[0]["track"], "t1");
}

#[test]
fn a_speed_passes_straight_on_through_a_switch_in_every_command() {
    let site = case("speed_stops_at_switch");
    let beyond = site.table(&[]).remove(2);
    assert!(
        beyond.speed_kmh == 120.0 && beyond.vertical_mm() <= 10.0,
        "{}",
        beyond.attribute
    );
    assert_eq!(site.table(&["--compat"])[2].speed_kmh, 40.0);
    assert_eq!(
        site.json("measure", &[])["lines"][0]["min_speed_kmh"],
        120.0
    );
}

#[test]
fn default_grading_adds_no_finding() {
    for name in [
        "graded_over_limit",
        "switch_graded_at_other_speed",
        "brief_gap_called_trip",
        "overlap_advice",
        "buffer_stop",
        "velocity_typo",
    ] {
        case(name).assert_grading_adds_no_finding(&[]);
    }
}

#[test]
fn a_fault_of_the_wire_that_flat_rail_would_not_mend_flattens_nothing() {
    let site = case("lowered_pantograph");
    let coasting_mm = site.table(&[])[0].vertical_mm();
    site.write(TOP, site.text(TOP).replace("overhead 80", ""));
    assert_eq!(site.table(&[])[0].vertical_mm(), coasting_mm);
    // Here the second wire's gentle slope leaves room for less.
    assert!(case("overlap_advice").table(&[])[0].vertical_mm() > 5.0);
}

#[test]
fn the_gain_multiplies_every_value() {
    let site = case("gain_zero_still_rough");
    let fields = |gain| {
        site.table(&["--gain", gain])
            .iter()
            .flat_map(|row| row.fields_mm())
            .collect::<Vec<_>>()
    };
    let (whole, half) = (fields("1"), fields("0.5"));
    assert!(fields("0").is_empty() && half.len() == 9);
    // The vertical values of the whole may have been lowered for the pantograph.
    for (field, (whole, half)) in whole.iter().zip(half).enumerate() {
        assert!(
            (whole - 2.0 * half).abs() < 0.11 || (field % 3 == 1 && half < *whole),
            "{whole} {half}"
        );
    }
}

#[test]
fn names_stay_text_in_every_table() {
    let site = case("formula_names");
    assert_eq!(rows(&site.grade_top(&["--table"]).out())[1].name, "'-2+3");
    site.write(
        TOP,
        site.text(TOP).replace("endtrack", "velocity 900 endtrack"),
    );
    for (args, formats) in [
        (&["dump", "paths", TOP][..], ["tsv", "excel"]),
        (&["grade", "--table", TOP], ["tsv", "excel"]),
        (&["measure", "--by", "track", TOP], ["csv", "excel"]),
        (&["measure", "--samples", "-", TOP], ["csv", "excel"]),
        (&["check", TOP], ["csv", "excel"]),
    ] {
        for format in formats {
            let table = Run::of(site.command(args).args(["--format", format])).out();
            let cells: Vec<&str> = table.split([',', ';', '\t', '\n']).collect();
            assert!(
                cells.contains(&"'=1+1") && !cells.contains(&"=1+1"),
                "{args:?} {table}"
            );
            assert_eq!(table.starts_with('\u{feff}'), format == "excel");
        }
    }
}

#[test]
fn excel_gets_a_mark_semicolons_and_decimal_commas() {
    let site = case("polish_excel");
    site.run(
        "measure",
        &["--by", "track", "--format", "excel", "--save", "out.csv"],
    )
    .out();
    let table = site.text("out.csv");
    assert!(table.starts_with("\u{feff}line;track;file;"), "{table}");
    assert!(
        table.contains("\r\n1;tor_żółty;scenery/line.scn;1;0;false;0,0;100,0;80,0;"),
        "{table}"
    );
    site.run("measure", &["--save", TOP])
        .assert_refused(2, "a file of the scenery");
}
