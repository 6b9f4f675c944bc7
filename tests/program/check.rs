//! What `check` finds, and what it must not.

use serde_json::{Value, json};

use crate::grade_kit::{Run, Site, line, shared, wire};
use crate::survey_kit::{TOP, along, column, entry, number, path, straight, switch};

fn findings(entries: &[String]) -> Value {
    Site::with(&entries.concat()).json("check", &[])["findings"].take()
}

#[track_caller]
fn assert_clean(entries: &[String]) {
    assert_eq!(findings(entries), json!([]));
}

/// Returns the one finding that there must be.
#[track_caller]
fn assert_only(entries: &[String], code: &str, words: &str) -> Value {
    let mut found = findings(entries);
    assert_eq!(column(&found, "code"), json!([code]), "{found:#}");
    assert!(
        found[0]["message"].as_str().unwrap().contains(words),
        "{found:#}"
    );
    found[0].take()
}

/// A straight along z at x = 10, with a height and a roll at each end.
fn shaped([z1, y1, roll1]: [f64; 3], [z2, y2, roll2]: [f64; 3]) -> String {
    entry(
        "none",
        "normal",
        &format!("10 {y1} {z1} {roll1}  0 0 0  0 0 0  10 {y2} {z2} {roll2}  0"),
        "",
    )
}

#[test]
fn the_demo_has_nothing_to_mend() {
    let printed = Run::of(&mut Site::new().command(&["check", "--demo"])).out();
    assert!(printed.ends_with("nothing to mend.\n"), "{printed}");
}

#[test]
fn ends_link_within_two_centimetres_on_each_axis() {
    let first = || along("a", 0.0, 50.0, "");
    assert_clean(&[first(), straight("b", [10.019, 50.019], [10.0, 99.0], "")]);
    let found = assert_only(
        &[first(), along("b", 50.021, 99.0, "")],
        "unlinked-ends",
        "21 mm apart",
    );
    assert_eq!(
        (&found["severity"], &found["line"], &found["track"]),
        (&json!("error"), &json!(1), &json!("a"))
    );
    assert_eq!(found["source"], first().trim_end());
    assert_eq!(found["position"], json!([10.0, 0.38, 50.0]));
    assert_only(
        &[first(), along("b", 50.9, 99.0, "")],
        "unlinked-ends",
        "0.90 m apart",
    );
    assert_only(
        &[first(), shaped([50.0, 2.2, 0.0], [99.0, 2.2, 0.0])],
        "unlinked-ends",
        "in height",
    );
}

#[test]
fn ends_that_were_never_meant_to_meet_are_left_alone() {
    let first = || along("a", 0.0, 50.0, "");
    assert_clean(&[first(), along("across_a_pit", 53.0, 99.0, "")]);
    assert_clean(&[first(), straight("beside", [10.1, 0.0], [15.0, 50.0], "")]);
    assert_clean(&[
        first(),
        entry("table", "turn", &path([10.0, 50.1], [10.0, 70.0]), ""),
    ]);
    assert_clean(&[
        first(),
        entry("road", "road", &path([10.0, 50.1], [10.0, 70.0]), ""),
    ]);
    assert_clean(&[along("stub", 0.0, 0.1, "")]);
}

#[test]
fn an_end_finds_only_tracks_that_are_listed_in_its_cell() {
    let beyond = || along("b", 250.005, 300.0, "");
    assert_only(
        &[along("a", 200.0, 249.995, ""), beyond()],
        "unlinked-ends",
        "z = 249.995 and 250.005",
    );
    // Its far end lists the first track in the cell of the second.
    let hook = entry(
        "a",
        "normal",
        "60 0.2 260 0  0 0 -50  0 0 -50  10 0.2 249.995 0  0",
        "",
    );
    assert_clean(&[hook, beyond()]);
}

#[test]
fn the_lift_for_cant_can_part_ends() {
    let level = shaped([50.0, 0.2, 0.0], [99.0, 0.2, 0.0]);
    let mut entries = [
        String::new(),
        shaped([0.0, 0.2, 0.0], [50.0, 0.2, 2.0]),
        level,
    ];
    assert_only(&entries, "unlinked-ends", "parts them by 26 mm");
    entries[0] = "config rollfix no endconfig\n".into();
    assert_only(&entries, "cant-step", "50 mm");
}

#[test]
fn two_switches_need_a_track_between_them() {
    assert_only(
        &[switch("a", 0.0, ""), switch("b", 30.0, "")],
        "unlinked-ends",
        "two switches",
    );
    assert_clean(&[
        switch("a", 0.0, ""),
        along("filler", 30.0, 30.01, ""),
        switch("b", 30.01, ""),
    ]);
}

#[test]
fn a_loop_of_one_track_and_ends_off_the_map_are_not_linked() {
    let ring = entry(
        "ring",
        "normal",
        "10 0 0 0  90 0 90  -90 0 -90  10 0 0 0  0",
        "",
    );
    assert_only(&[ring], "unlinked-ends", "itself");
    let far = [
        along("a", 3e5 + 10.0, 3e5 + 50.0, ""),
        along("b", 3e5 + 50.0, 3e5 + 90.0, ""),
    ];
    assert_only(&far, "unlinked-ends", "250 km");
}

#[test]
fn the_last_entry_takes_the_first_free_end() {
    let trunk = || along("trunk", 0.0, 50.0, "");
    let [left, right] = [("left", 9.5), ("right", 10.5)]
        .map(|(name, x)| straight(name, [10.0, 50.0], [x, 99.0], ""));
    let found = assert_only(
        &[trunk(), left.clone(), right.clone()],
        "unlinked-ends",
        "linked to `right`",
    );
    assert_eq!(found["track"], "left");
    assert_only(&[left, trunk(), right], "wrong-link", "same direction");
    // A road is not raised by the height of a rail.
    let road = entry(
        "road",
        "road",
        &path([10.0, 50.0], [40.0, 50.0]).replace("0.2", "0.38"),
        "",
    );
    assert_only(&[trunk(), road], "wrong-link", "no railway");
}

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

#[test]
fn faults_in_the_text_come_with_their_line_and_severity() {
    let sound = || along("b", 100.0, 150.0, "");
    let (road, fork) = (path([0.0, 0.0], [0.0, 9.0]), path([0.0, 0.0], [5.0, 9.0]));
    for (text, code, severity) in [
        (along("a", 0.0, 9.0, "uneven 18,5"), "bad-uneven", "warning"),
        (
            along("a", 0.0, 9.0, "uneven 500;5"),
            "bad-uneven",
            "warning",
        ),
        (
            entry("a", "road", &road, "uneven 18"),
            "ignored-uneven",
            "warning",
        ),
        (
            entry("a", "tributary", &format!("{road} {fork}"), ""),
            "invalid-track",
            "error",
        ),
        ("include gone.inc end\n".into(), "missing-include", "error"),
        (
            along("a", 0.0, 9.0, "").replace("endtrack", ""),
            "unfinished-entry",
            "error",
        ),
    ] {
        let found = assert_only(&["\n".into(), text.clone(), sound()], code, "");
        assert_eq!(
            (&found["line"], &found["severity"]),
            (&json!(2), &json!(severity))
        );
        assert_eq!(found["source"].as_str().unwrap().trim(), text.trim());
    }
}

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
        "p3-p4, at 40 km/h",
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
        Site::with(&entries.concat()).json("check", &["--ignore", "unlinked-ends"])["findings"]
            .take()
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
    assert_eq!(
        (&found["line"], &found["severity"]),
        (&json!(2), &json!("error"))
    );
    assert_clean(&under_wire(top_kmh as u32));
    assert_only(&under_wire(top_kmh as u32 + 2), "steep-wire", "");
}

#[test]
fn unevenness_loses_the_wire_only_where_there_is_one() {
    let track = line("none", 0, 3, "uneven 14;;;;25");
    let check = |text: &str, kmh: &str| {
        Site::with(text).json("check", &["--default-speed", kmh])["findings"].take()
    };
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

#[test]
fn repeats_are_grouped() {
    let placings = (0..5).map(|x| format!("origin {} 0 0 include dot.inc end endorigin\n", 9 * x));
    let site = Site::with(
        &(placings.collect::<String>() + &line("none", 1, 20, "velocity 120 uneven 18")),
    );
    site.write("scenery/dot.inc", along("dot", 5.0, 5.0, ""));
    let printed = site.run("check", &[]).out();
    for words in [
        "(5 times)",
        "(20 places)",
        "and 17 more",
        "0 errors, 21 warnings",
    ] {
        assert!(printed.contains(words), "{printed}");
    }
    assert_eq!(
        site.run("check", &["--all"])
            .out()
            .matches("\n    | ")
            .count(),
        21
    );
}

#[test]
fn the_status_tells_errors_from_warnings_and_wrong_use() {
    let site = Site::with(&(along("a", 0.0, 50.0, "") + "include gone.inc end oops"));
    site.run("check", &[]).assert_refused(1, "");
    site.run("check", &["--format", "json"])
        .assert_refused(1, "");
    assert!(
        site.run("check", &["--ignore", "missing-include"])
            .out()
            .contains("0 errors, 1 warning.")
    );
    site.run("check", &["--ignore", "missing"])
        .assert_refused(2, "missing-include");
    site.run("check", &["absent.scn"])
        .assert_refused(2, "absent.scn");

    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let unread = Run::of(site.command(&["check", TOP]).stdout(writer));
    unread.assert_refused(1, "");
    assert_eq!(unread.stderr, "");
}

#[test]
fn source_text_cannot_steer_the_terminal() {
    let printed = Site::with(&along("żółw\u{1b}[2J", 5.0, 5.0, ""))
        .run("check", &[])
        .out();
    assert!(
        printed.contains("| node -1 0 żółw\u{fffd}[2J") && !printed.contains('\u{1b}'),
        "{printed}"
    );
}

#[test]
fn the_documented_examples_run_and_the_documented_names_exist() {
    let reference = include_str!("../../docs/measure-and-check.md");
    let site = Site::with(&line("none", 0, 45, ""));
    let mut examples = [include_str!("../../docs/authors.md"), reference].join("\n");
    for command in ["measure", "check"] {
        examples += &Run::of(&mut site.command(&[command, "--help"])).out();
    }
    let table = examples.split("| To measure | Give |").nth(1).unwrap();
    let cells = table.split("\n\n").next().unwrap().split('`');
    for options in cells.filter(|text| text.starts_with("--")) {
        let options: Vec<&str> = options
            .split(' ')
            .map(|word| word.trim_matches('"'))
            .collect();
        site.run("measure", &options).out();
    }
    let commands = examples
        .lines()
        .filter_map(|line| line.trim().strip_prefix("maszyna-track "));
    for command in
        commands.filter(|command| command.starts_with("measure ") || command.starts_with("check "))
    {
        let run = Run::of(&mut site.command(&command.split(' ').collect::<Vec<_>>()));
        match command {
            "check --demo --uneven 40" => run.assert_refused(1, ""),
            _ => assert!(!run.out().is_empty(), "{command}"),
        }
    }

    let mut names: Vec<String> = Vec::new();
    let refusal = site.run("check", &["--ignore", "?"]).stderr;
    let codes = refusal
        .split(['[', ']'])
        .nth(1)
        .unwrap()
        .trim_start_matches("possible values:");
    names.extend(codes.split(',').map(|code| code.trim().into()));
    for args in [
        &["--samples", "-"][..],
        &["--format", "csv"],
        &["--format", "csv", "--by", "track"],
    ] {
        let table = site.run("measure", args).out();
        names.extend(table.lines().next().unwrap().split(',').map(String::from));
    }
    for record in [
        site.json("measure", &[]),
        findings(&["oops".into()])[0].take(),
    ] {
        names.extend(record.as_object().unwrap().keys().cloned());
    }
    for name in names {
        assert!(reference.contains(&format!("`{name}`")), "{name}");
    }
}

#[test]
#[ignore = "needs MZT_SHARED"]
fn real_sceneries_give_a_list_that_a_person_can_work_through() {
    for (name, unlinked, most) in [
        ("td.scn", 0, 0),
        ("andrzejki.scn", 7, 23),
        ("linia053-misja5.scm", 1, 20),
    ] {
        let site = Site::new();
        site.write(
            TOP,
            std::fs::read(shared(&format!("sceneries/{name}"))).unwrap(),
        );
        let codes = column(
            &site.json("check", &["--ignore", "missing-include"])["findings"],
            "code",
        );
        let codes = codes.as_array().unwrap();
        assert_eq!(
            codes
                .iter()
                .filter(|code| **code == "unlinked-ends")
                .count(),
            unlinked
        );
        assert!(codes.len() <= most, "{name}: {codes:?}");
    }
}
