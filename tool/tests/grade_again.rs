//! `grade` can be run again, and its result holds.

use proptest::prelude::*;

use crate::cases::case;
use crate::grade_kit::{Site, YARD, line, wire};
use crate::survey_kit::{TOP, along, column, entry, number, straight, switch};

const SETTINGS: &str = "scenery/line.track.toml";

impl Site {
    /// Grades the top file and puts the result in its place. Returns the report.
    fn grade_in_place(&self, args: &[&str]) -> String {
        let report = self.grade_top(&[&["--out", "out"], args].concat()).out();
        if self.path("out/line.scn").exists() {
            self.write(TOP, self.text("out/line.scn"));
        }
        let _ = std::fs::remove_dir_all(self.path("out"));
        report
    }

    fn values(&self) -> Vec<String> {
        self.table(&[])
            .into_iter()
            .map(|row| row.attribute)
            .collect()
    }

    fn replace(&self, old: &str, new: &str) {
        assert!(self.text(TOP).contains(old), "{old}");
        self.write(TOP, self.text(TOP).replacen(old, new, 1));
    }

    #[track_caller]
    fn assert_within_the_limits(&self) {
        for track in self.json("measure", &[])["tracks"].as_array().unwrap() {
            assert!(
                track["class"] != "beyond" && !track["all_allowed_speed_kmh"].is_null(),
                "{track}"
            );
        }
    }
}

#[test]
fn a_refresh_follows_a_change_of_speed_and_touches_no_other_value() {
    let near = line("near", 0, 6, "velocity 100").replace("new2", "old2");
    let far = line("far", 50, 30, "velocity 50");
    let hand = line("hand", 90, 1, "uneven 3") + &line("edited", 91, 1, "");
    let site = Site::with(&(near + &far + &hand + &wire(0.0, 5.8, 9300.0, 5.8)));
    assert!(site.grade_in_place(&[]).contains("set by far"));
    let graded = site.text(TOP);
    site.grade_in_place(&["--refresh"]);
    assert_eq!(site.text(TOP), graded);

    site.replace(&site.values()[37], "uneven 7");
    site.write(TOP, site.text(TOP).replace("velocity 50", "velocity 120"));
    let before = site.values();
    let report = site.grade_in_place(&["--refresh"]);
    let changed = before
        .iter()
        .zip(site.values())
        .map(|(old, new)| *old != new);
    let changed: Vec<usize> = changed
        .enumerate()
        .filter_map(|(at, is)| is.then_some(at))
        .collect();
    assert_eq!(changed, Vec::from_iter(6..36));
    for sentence in [
        "Graded anew: 36 tracks",
        "Kept: 2 tracks with a value set by hand",
    ] {
        assert!(report.contains(sentence), "{report}");
    }
    assert!(
        site.grade_in_place(&["--regrade"])
            .contains("Replaced: 2 values set by hand")
    );
    assert_eq!(site.text(TOP).matches("endtrack //graded").count(), 38);
}

#[test]
fn a_value_without_a_mark_is_set_by_hand_and_the_table_shows_it() {
    let site = case("regrade_drops_hand_value");
    site.grade_in_place(&["--refresh"]);
    assert_eq!(site.values(), ["uneven 30;30;27", "uneven 3"]);
    assert_eq!(case("table_hides_kept_value").values(), ["uneven 12"]);
}

#[test]
fn what_a_flag_has_set_lasts() {
    let site = case("straight_is_forgotten");
    site.grade_in_place(&["--straight", "most"]);
    site.grade_in_place(&["--refresh", "--route", "b", "b", "--uneven", "4"]);
    site.grade_in_place(&["--refresh"]);
    assert_eq!(site.values()[1..], ["uneven 0", "uneven 4"]);
}

#[test]
fn a_value_for_a_route_touches_the_route_alone() {
    let site = case("route_with_uneven");
    let bare = along("none", 1.0, 50.0, "");
    site.write(TOP, site.text(TOP) + &bare);
    site.grade_in_place(&["--regrade", "--route", "a", "b", "--uneven", "4"]);
    assert_eq!(site.values()[..3], ["uneven 4", "uneven 4", "uneven 25"]);
    assert!(site.text(TOP).ends_with(&bare));
}

#[test]
fn a_pantograph_limits_only_track_that_has_a_wire_or_may_have_one() {
    let vertical_mm = |more: &str| {
        let site = case("graded_without_wire");
        site.write(TOP, site.text(TOP) + more);
        site.table(&["--gain", "2"])
            .iter()
            .map(|row| row.vertical_mm())
            .sum::<f64>()
    };
    let (bare, wired) = (vertical_mm(""), vertical_mm(&wire(0.0, 5.8, 600.0, 5.8)));
    assert!(bare > 1.5 * wired, "{bare} {wired}");
    assert_eq!(vertical_mm("include wires.inc end"), wired);
    let report = case("graded_without_wire")
        .grade_top(&["--gain", "2"])
        .out();
    assert!(
        report.contains("No wire: 0.6 km") && report.contains("0 tracks lowered"),
        "{report}"
    );
}

#[test]
fn a_shed_and_a_bridge_are_smoother_than_open_line() {
    let site = case("shed_and_bridge");
    let [shed, open, bridge] = [0, 1, 2].map(|at| site.table(&[])[at].vertical_mm());
    assert!(shed.max(bridge) < 0.6 * open, "{shed} {open} {bridge}");
}

#[test]
fn no_graded_track_measures_beyond_its_limits() {
    for site in [
        case("graded_is_beyond"),
        Site::with(&std::fs::read_to_string(YARD).unwrap()),
    ] {
        site.grade_in_place(&["--regrade"]);
        site.assert_within_the_limits();
        let table = site.run("measure", &["--by", "track"]).out();
        assert_eq!(table.matches("by its nature").count(), 1, "{table}");
    }
}

#[test]
fn comfort_follows_the_value_the_speed_and_the_heading() {
    let comfort = |to: [f64; 2], attributes| {
        let site = Site::with(&straight("a", [0.0; 2], to, attributes));
        number(&column(&site.json("measure", &[])["tracks"], "comfort_m_s2")[0])
    };
    let north = |attributes| comfort([0.0, 500.0], attributes);
    let usual = north("velocity 50 uneven 10");
    assert_eq!(north("velocity 50"), 0.0);
    assert!((north("velocity 50 uneven 20") / usual - 2.0).abs() < 0.05);
    assert!((north("velocity 100 uneven 10") / usual - 4.0).abs() < 0.05);
    assert!((comfort([500.0, 0.0], "velocity 50 uneven 10") / usual - 1.0).abs() > 0.1);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 8,
        rng_seed: proptest::test_runner::RngSeed::Fixed(20),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_line_is_graded_within_its_limits_and_a_refresh_changes_nothing(
        tracks in prop::collection::vec((0..60_u8, prop::sample::select(&[5, 20, 40, 80, 160][..])), 4..14),
    ) {
        let (mut text, mut z) = (String::new(), 1.0);
        for (length_m, kmh) in tracks {
            let speed = format!("velocity {kmh}");
            let (entry, length_m) = match length_m {
                ..10 => (switch("none", z, &speed), 30.0),
                _ => (along("none", z, z + f64::from(length_m - 9), &speed), f64::from(length_m - 9)),
            };
            (text, z) = (text + &entry, z + length_m);
        }
        let site = Site::with(&text);
        site.grade_in_place(&["--near", "1"]);
        site.assert_within_the_limits();
        let graded = site.text(TOP);
        site.grade_in_place(&["--near", "1", "--refresh"]);
        prop_assert_eq!(site.text(TOP), graded);
    }
}

#[test]
fn a_mark_neither_ends_the_authors_comment_nor_hides_their_text() {
    let site = Site::with(&line("none", 0, 3, ""));
    site.grade_in_place(&[]);
    let graded = site.text(TOP);
    site.write(TOP, format!("/* {graded} */\n{}", line("b", 9, 1, "")));
    assert_eq!(site.values().len(), 1);

    site.write(TOP, graded.trim_end().to_owned() + " my note\n");
    site.grade_in_place(&["--regrade"]);
    site.grade_in_place(&["--strip"]);
    assert_eq!(site.findings(&[]), serde_json::json!([]));

    for line_end in [" ", "\r"] {
        site.write(TOP, line("a", 0, 3, "").replace('\n', line_end));
        site.grade_in_place(&[]);
        assert!(
            !site
                .text(TOP)
                .trim_end()
                .rsplit_once("endtrack")
                .unwrap()
                .0
                .contains("//")
        );
        assert!(
            site.grade_in_place(&["--refresh"])
                .contains("Graded anew: 3 tracks")
        );
    }
}

#[test]
fn an_entry_that_is_placed_twice_gets_the_lowest_of_what_is_asked() {
    let site = Site::with("include t.inc a end origin 0 0 100 include t.inc b end endorigin\n");
    site.write("scenery/t.inc", line("(p1)", 0, 1, "velocity 80"));
    let [_, graded] = site.values().try_into().unwrap();
    let row = |name, mm| format!("{{ from = '{name}', to = '{name}', uneven = '{mm}' }}");
    for (rows, expected) in [
        (vec![row("a", 17), row("b", 3)], "uneven 3"),
        (vec![row("b", 3)], "uneven 3"),
        (vec![row("a", 60)], &graded),
    ] {
        site.write(SETTINGS, format!("stretches = [{}]", rows.join(",")));
        assert_eq!(site.values(), [expected; 2]);
    }
    let run = site.grade_top(&["--route", "a", "a", "--uneven", "3"]);
    assert!(run.stderr.contains("is off the route"), "{}", run.stderr);
}

#[test]
fn a_flag_or_a_stretch_adds_to_what_the_settings_give() {
    let site = Site::with(&(line("a", 0, 1, "") + &line("b", 1, 1, "") + &line("c", 2, 1, "")));
    let settings =
        "uneven = '6'\nstraight = ['a']\nstretches = [{ from = 'b', to = 'b', gain = 0.5 }]";
    site.write(SETTINGS, settings);
    assert_eq!(site.values(), ["uneven 0", "uneven 3", "uneven 6"]);
    site.grade_in_place(&["--straight", "c"]);
    site.grade_in_place(&["--refresh"]);
    assert_eq!(site.values(), ["uneven 0", "uneven 3", "uneven 0"]);
}

#[test]
fn a_track_is_not_flattened_for_a_neighbour_that_no_value_makes_up_for() {
    let site = Site::with(&[
        entry("rough", "switch", "1049 0.2 1704 0  0 0 0  0 0 0  1049 0.2 1738 0 0 1049 0.2 1704 0  0 0 11  -1.2 0 -11  1050.9 0.2 1738 0 300", "velocity 80 uneven 40"),
        entry("next", "normal", "1049 0.2 1738 0  0 0 0  0 0 0  1049 0.2 1838 0 0", "velocity 80"),
        entry("last", "normal", "1049 0.2 1701 0  0 0 0  0 0 0  1049 0.2 1704 0 0", "velocity 80 uneven 18"),
    ].concat());
    assert!(
        site.grade_in_place(&[])
            .contains("with any value: 1 track, first rough")
    );
    assert!(
        !site.values()[1].starts_with("uneven 0."),
        "{:?}",
        site.values()
    );
}
