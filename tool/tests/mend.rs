//! `mend`, and folders of copies laid over the originals.

use proptest::prelude::*;
use serde_json::json;

use crate::cases::{case, summaries};
use crate::check_kit::shaped;
use crate::grade_kit::{Site, line, shared};
use crate::survey_kit::{TOP, along, entry, switch};

/// Mends the top file into `out`, checks the guarantees, and returns what was printed.
#[track_caller]
fn mend(site: &Site) -> String {
    let bytes = |name: &str| std::fs::read(site.path(name)).ok();
    let original = bytes(TOP);
    let printed = site.run("mend", &["--out", "out"]).out();
    let again = site
        .run("mend", &["--overlay", "out", "--out", "again"])
        .out();
    assert!(again.contains("Mended 0 findings"), "{again}");
    assert!(bytes(TOP) == original && bytes("again/line.scn") == bytes("out/line.scn"));
    site.assert_no_new_finding("out");
    printed
}

#[track_caller]
fn assert_mended(text: &str, wrong: &str, right: &str) {
    assert!(text.contains(wrong), "{text}");
    let site = Site::with(text);
    let printed = mend(&site);
    assert_eq!(
        site.text("out/line.scn"),
        text.replace(wrong, right),
        "{printed}"
    );
    assert!(printed.contains("Nothing is left"), "{printed}");
}

#[track_caller]
fn assert_left(site: &Site, why: &str) {
    let printed = mend(site);
    assert!(
        printed.contains("Mended 0") && printed.contains(why),
        "{printed}"
    );
    assert!(!site.path("out/line.scn").exists() || site.text("out/line.scn") == site.text(TOP));
}

#[test]
fn the_end_that_snaps_is_the_longer_tracks_the_tilted_one_and_never_a_switchs() {
    assert_mended(
        &(along("a", 1.0, 50.0, "") + &along("b", 50.3, 190.0, "")),
        "50.3",
        "50",
    );
    assert_mended(
        &(along("a", 1.0, 150.0, "") + &shaped([150.0, 0.45, 0.0], [190.0, 0.2, 0.0])),
        "0.45",
        "0.2",
    );
    assert_mended(
        &(switch("a", 50.0, "") + &along("b", 45.0, 49.9, "")),
        "49.9",
        "50",
    );
    let moved = format!(
        "origin 0 0 100\r\n{}endorigin // żółw",
        along("b", -49.75, 90.0, "")
    );
    assert_mended(&(along("a", 1.0, 50.0, "") + &moved), "-49.75", "-50");
}

#[test]
fn needless_tracks_are_dropped_and_their_lines_stay() {
    let sound = along("a", 1.0, 50.0, "") + &switch("points", 50.0, "");
    for needless in [
        along("none", 50.0, 1.0, ""),
        along("none", 70.0, 70.0, ""),
        along("none", 1.0, 1.7, ""),
        along("none", 1.0, 1.7, "uneven 4").replace('\n', " //graded 1257 3fa2\n"),
    ] {
        assert_mended(&(sound.clone() + &needless), &needless, "\n");
    }
}

#[test]
fn a_track_stays_unless_the_simulator_would_draw_and_do_the_same() {
    let twins = |first, second| along("none", 1.0, 50.0, first) + &along("none", 1.0, 50.0, second);
    let turned = |both| along("none", 1.0, 50.0, both) + &along("none", 50.0, 1.0, both);
    for text in [
        case("mend_drops_unlike_twin").text(TOP),
        twins("", "isolated circuit"),
        twins("velocity 40", "velocity 60"),
        twins("uneven 4", "uneven 5"),
        line("none", 0, 1, "").replace("-1 0", "300 0") + &line("none", 0, 1, ""),
        turned("event1 none"),
        turned("eventall2 none"),
        turned("velocity 40 buckle 400;18;20"),
        turned("sleepermodel 0.6 a.e3d none 0.1 0 0 0"),
        turned("").replace("normal", "road"),
        along("none", 1.0, 50.0, "buckle 400") + &along("none", 1.0, 20.0, "buckle 400"),
        along("none", 1.0, 50.0, "") + &along("none", 1.0, 1.7, "velocity 40"),
        along("none", 70.0, 70.0, "velocity 40"),
    ] {
        assert_left(&Site::with(&text), "looks or acts otherwise");
    }
    let both = "velocity 40 isolated x uneven 4;3";
    assert_mended(&turned(both), &along("none", 50.0, 1.0, both), "\n");
    let second = along("none", 1.0, 50.0, "VELOCITY /* a */ 40.0");
    assert_mended(
        &(along("none", 1.0, 50.0, "velocity 40") + &second),
        &second,
        "\n",
    );
}

#[test]
fn every_name_stays_on_a_track_that_lies_the_same_way() {
    for name in ["mend_event_list", "mend_reversed_twin"] {
        assert_left(&case(name), "may depend");
    }
    let text = case("mend_drops_used_name").text(TOP);
    let nameless = text.split_inclusive('\n').nth(1).unwrap();
    assert_mended(&text, nameless, "\n");
    let [nameless, a, b] = ["none", "a", "b"].map(|name| along(name, 1.0, 50.0, ""));
    assert_mended(&(nameless.clone() + &a), &nameless, "\n");
    let elsewhere = along("a", 70.0, 90.0, "");
    for text in [
        along("dot", 7.0, 7.0, ""),
        a.clone() + &b,
        a.clone() + &elsewhere + &a,
    ] {
        assert_left(&Site::with(&text), "may depend");
    }
}

#[test]
fn an_included_file_loses_no_track_to_a_twin_in_another_file() {
    let twin = along("none", 1.0, 50.0, "");
    let site = Site::with("include a.scm end include b.scm end");
    site.write("scenery/a.scm", &twin);
    site.write("scenery/b.scm", &twin);
    assert_left(&site, "may depend");

    site.write(TOP, twin.clone() + "include a.scm end");
    site.run("mend", &["--write"]).out();
    assert_eq!(site.text(TOP), "\ninclude a.scm end");
    assert_eq!(site.text("scenery/a.scm"), twin);
}

#[test]
fn missing_includes_are_listed_after_what_else_is_left() {
    let gap = case("gap_over_one_metre").text(TOP);
    let printed = mend(&Site::with(&format!("include lost.inc end\n{gap}")));
    let at = |code| printed.find(code).unwrap();
    assert!(at("[unlinked-ends]") < at("[missing-include]"), "{printed}");
}

#[test]
fn no_fix_makes_the_geometry_worse_or_runs_into_a_buffer_stop() {
    assert_left(&case("mend_makes_hump"), "only you know");
    assert_left(&case("mend_joins_into_buffer_stop"), "Nothing is left");
    let straight = case("doubles_back_straight").text(TOP);
    assert_mended(&straight, "0 0 30 0 0 -30", "0 0 0 0 0 0");
}

#[test]
fn the_lists_have_the_lines_of_the_original_and_say_when_they_are_cut() {
    for end in ["\n", "\r\n", "\r"] {
        let text = case("mend_wrong_lines")
            .text(TOP)
            .replace(" vis ", " vis\n");
        let printed = mend(&Site::with(&text.replace('\n', end)));
        assert!(printed.contains("line.scn:7: [bad-number]"), "{printed}");
    }
    let printed = mend(&case("mend_list_is_cut"));
    assert!(
        printed.contains("and 1 more of the kind unlinked-ends"),
        "{printed}"
    );
}

#[test]
fn a_line_that_is_entered_many_times_comes_out_once_with_its_own_faults_mended() {
    let once = line("none", 0, 20, "") + &along("a", 1.0, 50.0, "") + &along("b", 50.3, 190.0, "");
    let site = Site::with(&once.repeat(12));
    mend(&site);
    assert_eq!(
        site.text("out/line.scn").trim_end(),
        once.replace("50.3", "50").trim_end()
    );
    let ignoring = site
        .run(
            "mend",
            &["--ignore", "duplicate-track,unlinked-ends,duplicate-name"],
        )
        .out();
    assert!(
        ignoring.contains("Mended 0 findings. Nothing"),
        "{ignoring}"
    );
}

#[test]
fn signs_are_turned_curves_restored_and_entries_closed() {
    assert_mended(&case("cant_wrong_side").text(TOP), " 5  ", " -5  ");
    assert_mended(
        &case("control_vector_sign").text(TOP),
        "7.03756 0 25.7623",
        "-7.03756 0 -25.7623",
    );
    let curve = entry(
        "a",
        "normal",
        "0 0 0 0  0 0 30.00  2.25 0 -30  0 0 90 0  0",
        "",
    );
    assert_mended(&curve, "30.00", "30.05");
    let site = Site::with(&(line("a", 0, 1, "").replace("endtrack", "") + &line("b", 1, 1, "")));
    assert!(mend(&site).contains("Nothing is left"));
    assert_eq!(site.text("out/line.scn").matches("endtrack").count(), 2);
}

#[test]
fn what_is_not_sure_is_left_and_listed() {
    let site = Site::with("include a.inc end origin 0 0 50.1 include a.inc end endorigin");
    site.write("scenery/a.inc", along("none", 10.0, 60.0, ""));
    assert_left(&site, "placed several times");

    let site = Site::with(&(along("a", 1.0, 10.0, "") + "include b.inc 10.1 end"));
    site.write(
        "scenery/b.inc",
        along("b", 77.0, 99.0, "").replace("77", "(p1)"),
    );
    assert_left(&site, "a parameter");

    let twins = along("a", 1.0, 50.0, "") + &along("b", 1.0, 50.0, "");
    assert_left(
        &Site::with(&(twins + "isolated x a b endisolated")),
        "may depend",
    );
    let joined = switch("a", 1.0, "") + &along("none", 31.0, 31.0, "") + &switch("b", 31.0, "");
    assert_left(&Site::with(&joined), "new finding");
    assert_left(&case("gap_over_one_metre"), "only you know");
}

#[test]
fn without_a_folder_the_changes_are_shown_and_an_accepted_finding_stays() {
    let site = Site::with(&(along("a", 1.0, 150.3, "") + &along("b", 150.0, 190.0, "")));
    let printed = site.run("mend", &[]).out();
    for line in [
        format!("-{}", along("a", 1.0, 150.3, "")),
        format!("+{}", along("a", 1.0, 150.0, "")),
    ] {
        assert!(printed.contains(&line), "{printed}");
    }
    assert_eq!(std::fs::read_dir(site.path("")).unwrap().count(), 1);
    site.run("mend", &["--out", "scenery/new"])
        .assert_refused(2, "inside the scenery root");
    site.write("ok.txt", "error unlinked-ends 10,150.3");
    assert!(
        site.run("mend", &["--accepted", "ok.txt"])
            .out()
            .contains("Mended 0 findings. Nothing")
    );
}

#[test]
fn mend_grade_and_check_follow_one_another_through_one_folder() {
    let site = Site::with("include tracks.scm end include wires.scm end");
    site.write(
        "scenery/tracks.scm",
        along("a", 1.0, 150.3, "") + &along("b", 150.0, 190.0, ""),
    );
    site.write("scenery/wires.scm", "// not copied");
    site.run("mend", &["--out", "work"]).out();
    site.run("grade", &["--overlay", "work", "--out", "work"])
        .out();
    let result = site.text("work/tracks.scm");
    assert!(
        result.contains("uneven") && !result.contains("150.3"),
        "{result}"
    );
    assert_eq!(
        site.json("check", &["--overlay", "work"])["findings"],
        json!([])
    );
    assert_eq!(
        summaries(&site.json("check", &[])["findings"]),
        ["error unlinked-ends 1"]
    );
    site.run("check", &["--overlay", "wrok"])
        .assert_refused(2, "not a folder");
    site.run("report", &["--overlay", "work", "-o", "work/tracks.scm"])
        .assert_refused(2, "a file of the scenery");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 12,
        rng_seed: proptest::test_runner::RngSeed::Fixed(14),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_mix_of_faults_keeps_the_guarantees(faults in prop::collection::vec((0..7, 1..40_u8), 3..9)) {
        let (mut text, mut z) = (String::new(), 1.0);
        for (fault, length_m) in faults {
            let end = z + f64::from(length_m);
            let sound = along("none", z, end, "");
            text += &match fault {
                0 => along("none", z + 0.25, end, ""),
                1 => sound.repeat(2),
                2 => sound + &along("none", end, end, ""),
                3 => sound.replace("endtrack", ""),
                4 => sound.replacen("10 0.2", "10.5 0.2", 1),
                5 => sound + &along("none", z, z + 0.5, ""),
                _ => sound,
            };
            z = end;
        }
        mend(&Site::with(&text));
    }
}

#[test]
#[ignore = "needs the real sceneries, in the folder that MZT_SHARED names"]
fn real_sceneries_are_mended_and_graded_without_a_new_finding() {
    for name in ["td.scn", "andrzejki.scn", "linia053-misja5.scm"] {
        let site = Site::new();
        site.write(
            TOP,
            std::fs::read(shared(&format!("sceneries/{name}"))).unwrap(),
        );
        mend(&site);
        site.assert_grading_adds_no_finding(&[]);
    }
}
