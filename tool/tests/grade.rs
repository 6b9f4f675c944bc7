//! `grade`: its values, options and report.

use std::path::Path;

use crate::grade_kit::{Site, YARD, line, rows, shared, wire};
use crate::survey_kit::{along, straight, switch};

/// Compares `--compat --table` with a table that the simulator's script made.
fn assert_as_the_script(table: &Path, args: &[&str]) {
    let expected = std::fs::read_to_string(table).unwrap();
    let printed = Site::new()
        .grade(&[&["--compat", "--table"], args].concat())
        .out();
    let head = printed.lines().next().unwrap();
    assert!(
        head.starts_with("# product=") && expected.starts_with(head),
        "{head}"
    );
    assert_eq!(
        printed.lines().skip(1).collect::<Vec<_>>(),
        expected.lines().skip(1).collect::<Vec<_>>()
    );
}

#[test]
fn compat_gives_the_scripts_table_for_the_yard() {
    assert_as_the_script(&Path::new(YARD).with_extension("grade.tsv"), &[YARD]);
}

#[test]
#[ignore = "needs the real sceneries, in the folder that MZT_SHARED names"]
fn compat_gives_the_scripts_tables_for_real_sceneries() {
    for (table, scenery, options) in [
        ("td", "td.scn", &[][..]),
        ("andrzejki", "andrzejki.scn", &[]),
        ("linia053-misja5", "linia053-misja5.scm", &[]),
        (
            "linia053-misja5.route",
            "linia053-misja5.scm",
            &["--route", "-20,0", "-860,20325"],
        ),
    ] {
        let table = shared(&format!("reference/grading/{table}.grade.tsv"));
        assert_as_the_script(
            Path::new(&table),
            &[&[&*shared(&format!("sceneries/{scenery}"))], options].concat(),
        );
    }
}

#[test]
fn a_crawling_speed_does_not_spread_and_the_guess_can_be_chosen() {
    let site = Site::with(&(line("stop", 0, 1, "velocity 0.01") + &line("rest", 1, 10, "")));
    let speeds = |args: &[&str]| {
        site.table(args)
            .iter()
            .map(|row| row.speed_kmh)
            .collect::<Vec<_>>()
    };
    assert_eq!(speeds(&["--compat"]), [0.01; 11]);
    assert_eq!(speeds(&["--default-speed", "120"])[..2], [0.01, 120.0]);
    assert!(
        site.grade_top(&[])
            .out()
            .contains("1.0 km (10 tracks) rest on a guess of 40 km/h")
    );
}

#[test]
fn a_pinned_ceiling_keeps_a_change_where_it_is_made() {
    let fast =
        line("main", 0, 10, "velocity 100").replace("new2", "old2") + &wire(0.0, 5.8, 11000.0, 5.8);
    let (alone, both) = (
        Site::with(&fast),
        Site::with(&(fast + &line("far", 50, 60, "velocity 50"))),
    );
    let main_values = |site: &Site, args: &[&str]| {
        site.table(args)
            .into_iter()
            .take(10)
            .map(|row| row.attribute)
            .collect::<Vec<_>>()
    };
    assert!(both.grade_top(&[]).out().contains("set by far at scenery"));
    assert_ne!(main_values(&alone, &[]), main_values(&both, &[]));
    assert_eq!(
        main_values(&alone, &["--ceiling", "900"]),
        main_values(&both, &["--ceiling", "900"])
    );
}

/// How much `extra` adds to the state of a track from (0, 0) to (0, 100).
fn added_state(extra: &str, args: &[&str]) -> f64 {
    let state = |text: &str| {
        let site = Site::with(&(line("a", 0, 1, "") + text));
        site.write(
            "scenery/grass.inc",
            "origin (p1) (p2) (p3) node 9 0 none model 0 0 0 0 grass.t3d none endmodel endorigin",
        );
        site.table(args)[0].state
    };
    ((state(extra) - state("")) * 1e4).round() / 1e4
}

#[test]
fn a_bridge_is_no_level_crossing() {
    let road = |y: f64| {
        format!(
            "node -1 0 r track road 20 6 0.85 -1 20 0 flat unvis -10 {y} 50 0  0 0 0  0 0 0  10 {y} 50 0 0 endtrack"
        )
    };
    assert_eq!(
        [
            added_state(&road(0.9), &[]),
            added_state(&road(6.0), &[]),
            added_state(&road(6.0), &["--compat"])
        ],
        [0.18, 0.0, 0.18]
    );
}

#[test]
fn rotate_turns_plants_unless_their_include_places_them_by_origin() {
    let one_plant = 0.0086;
    for plant in [
        "node 9 0 none model -50 0 0 0 Trawa.t3d none endmodel",
        "include weed.inc tex -50 0 0 end",
        "include grass.inc 0 0 50 end",
    ] {
        assert_eq!(
            added_state(&format!("rotate 0 90 0 {plant}"), &[]),
            one_plant,
            "{plant}"
        );
    }
    assert_eq!(
        added_state("rotate 0 90 0 include weed.inc -50 0 0 end", &["--compat"]),
        0.0
    );
}

#[test]
fn unnamed_tracks_differ_by_place_and_named_ones_not_by_case_or_encoding() {
    let site = Site::with(&line("none", 0, 2, ""));
    let differ = |args: &[&str]| matches!(&site.table(args)[..], [a, b] if a.state != b.state);
    assert!(differ(&[]) && !differ(&["--compat"]));

    let state = Site::with(&line("łąka", 0, 1, "")).table(&[])[0].state;
    site.write(
        "scenery/line.scn",
        encoding_rs::WINDOWS_1250.encode(&line("ŁĄKA", 0, 1, "")).0,
    );
    assert_eq!(site.table(&[])[0].state, state);
}

#[test]
fn straight_takes_names_and_lines_and_warns_of_what_matches_nothing() {
    let site = Site::with(&(line("Bridge", 0, 1, "") + &line("none", 1, 2, "")));
    let run = site.grade_top(&["--table", "--straight", "bRIDGE,LINE.scn:8,typo,none"]);
    let even: Vec<bool> = rows(&run.out())
        .iter()
        .map(|row| row.attribute == "uneven 0")
        .collect();
    assert_eq!(even, [true, false, true]);
    assert!(
        run.stderr.contains("`typo`") && run.stderr.contains("`none`"),
        "{}",
        run.stderr
    );
    assert!(
        site.table(&["--compat", "--straight", "none"])[1]
            .attribute
            .is_empty()
    );
}

#[test]
fn track_worsens_along_a_route_with_negative_points() {
    let site = Site::with(&line("a", -10, 20, ""));
    let states: Vec<f64> = site
        .table(&["--route", "-1,-1000", "-1,1000"])
        .iter()
        .map(|row| row.state)
        .collect();
    assert!(
        states.is_sorted() && (states[19] - states[0] - 0.22).abs() < 0.02,
        "{states:?}"
    );
    assert!(
        site.grade_top(&["--route", "5000,0", "0,1000"])
            .stderr
            .contains("straight distance")
    );
}

#[test]
fn a_route_between_tracks_covers_the_whole_of_both() {
    let site = Site::with(&(line("first", 0, 1, "") + &line("none", 1, 9, "")));
    let table = |from, to| site.grade_top(&["--table", "--route", from, to]).out();
    assert_eq!(table("first", "line.scn:29"), table("0,0", "0,1000"));
    assert_eq!(table("0,700", "FIRST"), table("0,700", "0,0"));
    assert_ne!(table("0,700", "first"), table("first", "0,700"));
}

#[test]
fn a_users_wear_table_replaces_the_built_in_one() {
    let site = Site::with(&line("a", 0, 1, "").replace("tpbps-new2", "Gravel"));
    assert!(
        site.grade_top(&[])
            .out()
            .contains("ballast gravel (1 track)")
    );
    site.write(
        "mine.toml",
        "\u{feff}ballast = [{ wear = 1, fragments = ['GRAV'] }]\r\n",
    );
    let report = site.grade_top(&["--wear", "mine.toml"]).out();
    assert!(
        report.contains("rail rail_used1") && !report.contains("gravel"),
        "{report}"
    );
    let added = site.table(&["--wear", "mine.toml"])[0].state - site.table(&[])[0].state;
    assert!((added - (0.2 * 0.5 + 0.1 * 0.3)).abs() < 1e-5);

    site.write("mine.toml", "\nrail = [{ wear = 60, fragments = [] }]");
    site.grade_top(&["--wear", "mine.toml"])
        .assert_refused(2, "mine.toml:2: wear: expected a number from 0 to 1");
}

#[test]
fn explain_gives_the_steps_and_ends_with_the_written_value() {
    let site = Site::new();
    let table = rows(&site.grade(&[YARD, "--table"]).out());
    for (wanted, name, step) in [
        ("yard.scn:143", "curve_r600", "radius 600 m"),
        ("SW_A", "sw_a", "diverging"),
    ] {
        let text = site.grade(&[YARD, "--explain", wanted]).out();
        let row = table.iter().find(|row| row.name == name).unwrap();
        assert!(
            text.starts_with(name)
                && text.contains(step)
                && text.trim_end().ends_with(&row.attribute),
            "{text}"
        );
    }
    site.grade(&[YARD, "--explain", "yard.scn:1"])
        .assert_refused(2, "no plain track or switch at");
}

#[test]
fn a_wire_fault_is_reported_with_its_place_and_the_speed_it_allows() {
    let text = line("a", 0, 3, "velocity 80")
        + &wire(0.0, 5.5, 110.0, 5.5)
        + &wire(110.0, 5.5, 180.0, 6.2)
        + &wire(180.0, 6.2, 300.0, 6.2);
    let report = Site::with(&text).grade_top(&[]).out();
    for part in ["near 0,180", "allows 44 km/h", "line.scn:4,", "line.scn:11"] {
        assert!(report.contains(part), "{part} in {report}");
    }
}

#[test]
fn values_pass_the_limit_only_under_a_gain_and_the_report_foretells_the_warnings() {
    let worn = line("none", 0, 4, "velocity 20").replace("new2", "old2");
    let site = Site::with(&(worn + &line("stop", 4, 1, "velocity 1").replace("new2", "old2")));
    for (gain, is_over) in [("1", false), ("1.1", true)] {
        let report = site.grade_top(&["--gain", gain, "--out", "out"]).out();
        let warnings = site.json("check", &["--overlay", "out"])["warnings"].take();
        assert_eq!(warnings != 0, is_over);
        assert_eq!(
            report.contains(&format!("Over it: {warnings} track")),
            is_over,
            "{report}"
        );
    }
}

#[test]
fn a_switch_beside_even_track_asks_for_nothing_that_it_cannot_have() {
    for attributes in ["uneven 0", "uneven 9;0", "uneven 9;;0"] {
        let text = along("kept", 0.0, 50.0, attributes)
            + &switch("points", 50.0, "")
            + &along("b", 80.0, 150.0, "");
        let site = Site::with(&text);
        site.assert_grading_adds_no_finding(&[]);
        let is_even = site.table(&[])[1].fields_mm().iter().all(|&mm| mm == 0.0);
        assert_eq!(is_even, attributes == "uneven 0");
    }
}

#[test]
fn tracks_that_keep_their_values_are_not_reported_as_moved() {
    let site = Site::with(&line("a", 0, 3, "uneven 5").replace("tpbps", "tpd"));
    let report = |args: &[&str]| site.grade_top(&[&["--near", "1"], args].concat()).out();
    assert!(report(&[]).contains("Id-14 limit: 0 tracks"));
    assert!(report(&["--regrade"]).contains("Id-14 limit: 3 tracks"));
}

#[test]
fn senseless_options_are_refused() {
    let site = Site::with(&line("a", 0, 1, ""));
    for (args, cause) in [
        (&["--gain", "nan"][..], "from 0 to 10"),
        (&["--gain", "-1"], "from 0 to 10"),
        (&["--near", "60"], "from 0 to 1"),
        (&["--default-speed", "0"], "from 1 to 500"),
        (&["--ceiling", "inf"], "--ceiling"),
        (&["--route", "5,5", "5,5"], "0 m apart"),
        (&["--route", "5", "900,nan"], "X,Z"),
        (&["--route", "a", "--table"], "expected two places"),
        (&["--uneven", "18,5"], "--uneven"),
        (&["--strip", "--regrade"], "--regrade"),
        (&["--root", "nowhere"], "nowhere"),
    ] {
        site.grade_top(args).assert_refused(2, cause);
    }
    site.grade(&["gone.scn"]).assert_refused(2, "gone.scn");
}

#[test]
fn too_much_track_is_refused_but_a_crowd_of_ends_is_only_left_out() {
    let long = |x: i32| straight("none", [x.into(), 0.0], [x.into(), 49000.0], "");
    let site = Site::with(&(0..205).map(long).collect::<String>());
    for command in ["grade", "check", "measure", "mend"] {
        site.run(command, &[]).assert_refused(1, "10000 km");
    }
    let site = Site::with(&(along("none", 1.0, 3.0, "").repeat(600) + &line("sound", 1, 1, "")));
    let run = site.grade_top(&["--table"]);
    assert!(
        run.stderr.contains("the track is left out"),
        "{}",
        run.stderr
    );
    assert!(
        rows(&run.out())
            .last()
            .is_some_and(|row| row.name == "sound" && !row.attribute.is_empty())
    );
    site.run("measure", &[]).out();
    site.run("report", &["-o", "page.html"]).out();
}

#[test]
fn one_thread_serves_both_the_grading_and_its_page() {
    let site = Site::with(&line("a", 0, 1, ""));
    site.grade_top(&["--threads", "1", "--report", "page.html"])
        .out();
    assert!(site.path("page.html").exists());
}

#[test]
fn the_result_is_the_same_on_any_number_of_threads() {
    let table = |threads| {
        Site::new()
            .grade(&["--demo", "--regrade", "--table", "--threads", threads])
            .out()
    };
    assert_eq!(table("1"), table("3"));
}

#[test]
fn names_cannot_steer_the_terminal_or_break_a_row() {
    let site = Site::with(&line("\"a\x1b[2J\tb\nc\"", 0, 1, "\x07odd"));
    assert_eq!(site.table(&[])[0].name, "a\u{fffd}[2J b c");
    let run = site.grade_top(&["--explain", "line.scn:1"]);
    assert!(run.stderr.contains("\u{fffd}odd"), "{}", run.stderr);
    assert!(run.out().starts_with("a\u{fffd}[2J b c at "));
}

#[test]
fn a_closed_pipe_ends_quietly_after_the_copies_are_written() {
    let site = Site::with(&line("a", 0, 1, ""));
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = site
        .command(&["grade", "scenery/line.scn", "--out", "out"])
        .stdout(writer)
        .output()
        .unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
    assert!(site.text("out/line.scn").contains("uneven"));
}
