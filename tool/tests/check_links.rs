//! `check`: ends that the simulator leaves unlinked or links wrongly, and those that it must not name.

use serde_json::{Value, json};

use crate::check_kit::{after_a, assert_clean, assert_only, codes, fields, shaped};
use crate::grade_kit::Site;
use crate::survey_kit::{along, column, entry, path, straight, switch};

#[track_caller]
fn assert_unlinked(entries: &[String], words: &str) -> Value {
    assert_only(entries, "unlinked-ends", words)
}

#[test]
fn ends_link_within_two_centimetres_on_each_axis() {
    assert_clean(&after_a([straight(
        "b",
        [10.019, 50.019],
        [10.0, 99.0],
        "",
    )]));
    let found = assert_unlinked(&after_a([along("b", 50.021, 99.0, "")]), "21 mm apart");
    let place = fields(&found, ["severity", "line", "track"]);
    assert_eq!(place, json!(["error", 1, "a"]));
    assert_eq!(found["source"], after_a([])[0].trim_end());
    assert_eq!(found["position"], json!([10.0, 0.38, 50.0]));
    assert_unlinked(&after_a([along("b", 50.9, 99.0, "")]), "0.90 m apart");
    assert_unlinked(
        &after_a([shaped([50.0, 2.2, 0.0], [99.0, 2.2, 0.0])]),
        "y = 0.2 and 2.2",
    );
}

#[test]
fn ends_that_were_never_meant_to_meet_are_left_alone() {
    let across = along("across", 70.0, 99.0, "");
    for between in [
        entry("table", "turn", &path([0.0, 60.0], [20.0, 60.0]), ""),
        straight("bridge", [8.5, 50.1], [11.5, 69.9], ""),
        along("stop", 50.0, 52.0, "velocity 0"),
    ] {
        assert_clean(&after_a([across.clone(), between]));
    }
    for other in [
        along("far", 170.0, 199.0, ""),
        straight("next_door", [14.5, 60.0], [14.5, 99.0], ""),
        straight("beside", [10.1, 0.0], [15.0, 50.0], ""),
        entry("table", "turn", &path([10.0, 50.1], [10.0, 70.0]), ""),
        entry("road", "road", &path([10.0, 50.1], [10.0, 70.0]), ""),
    ] {
        assert_clean(&after_a([other]));
    }
    assert_clean(&[along("stub", 0.0, 0.1, "")]);
}

#[test]
fn an_end_finds_only_tracks_that_are_listed_in_its_cell() {
    let beyond = || along("b", 250.005, 300.0, "");
    assert_unlinked(
        &[along("a", 200.0, 249.995, ""), beyond()],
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
fn a_mistyped_digit_or_a_missing_track_parts_ends_further() {
    for (next, words) in [
        (along("b", 60.0, 99.0, ""), "z = 50 and 60"),
        (along("b", 48.0, 89.0, ""), "z = 50 and 48"),
        (along("b", 150.0, 190.0, ""), "100.00 m"),
        (
            straight("b", [12.0, 50.0], [10.0, 99.0], ""),
            "x = 10 and 12",
        ),
    ] {
        assert_eq!(
            assert_unlinked(&after_a([next]), words)["severity"],
            "error"
        );
    }
}

#[test]
fn the_other_track_of_a_double_line_does_not_excuse_a_missing_one() {
    let beside = [[0.0, 50.0], [50.0, 90.0], [90.0, 140.0]]
        .map(|[from_z, to_z]| straight("none", [13.1, from_z], [13.1, to_z], ""))
        .concat();
    assert_unlinked(&after_a([beside, along("b", 90.0, 140.0, "")]), "40.00 m");
}

#[test]
fn a_needless_track_is_an_error_where_it_takes_a_link_and_is_named_as_the_cause() {
    let [a, b, c] = [0.0, 50.0, 100.0].map(|z| along("none", z, z + 50.0, ""));
    let stub = along("none", 50.0, 50.7, "");
    for (entries, words, severity) in [
        ([&a, &b, &c, &b], "repeats", "error"),
        ([&b, &b, &a, &c], "repeats", "warning"),
        ([&a, &b, &c, &stub], "0.70 m on top", "error"),
    ] {
        let found = assert_only(&entries.map(String::clone), "duplicate-track", words);
        assert_eq!(found["severity"], severity);
    }
}

#[test]
fn the_lift_for_cant_can_part_ends() {
    let level = shaped([50.0, 0.2, 0.0], [99.0, 0.2, 0.0]);
    let mut entries = [
        String::new(),
        shaped([0.0, 0.2, 0.0], [50.0, 0.2, 2.0]),
        level,
    ];
    assert_unlinked(&entries, "parts them by 26 mm");
    entries[0] = "config rollfix no endconfig\n".into();
    assert_only(&entries, "cant-step", "50 mm");
}

#[test]
fn a_config_block_after_the_tracks_does_not_take_their_lift_away() {
    let canted = shaped([0.0, 0.2, 0.0], [50.0, 0.2, 2.0]);
    let level = shaped([50.0, 0.2, 0.0], [99.0, 0.2, 0.0]);
    let entries = [canted, level, "config rollfix no endconfig\n".into()];
    assert_eq!(codes(&entries), json!(["unlinked-ends", "late-config"]));
}

#[test]
fn two_switches_need_a_track_between_them() {
    assert_unlinked(
        &[switch("a", 0.0, ""), switch("b", 30.0, "")],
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
        "10 0 0 0  90 0 90  -90 0 90  10 0 0 0  0",
        "",
    );
    assert_unlinked(&[ring], "itself");
    let far = [
        along("a", 3e5 + 10.0, 3e5 + 50.0, ""),
        along("b", 3e5 + 50.0, 3e5 + 90.0, ""),
    ];
    assert_unlinked(&far, "250 km");
}

#[test]
fn the_last_entry_takes_the_first_free_end() {
    let trunk = || along("trunk", 0.0, 50.0, "");
    let [left, right] = [("left", 9.5), ("right", 10.5)]
        .map(|(name, x)| straight(name, [10.0, 50.0], [x, 99.0], ""));
    let found = assert_unlinked(&[trunk(), left.clone(), right.clone()], "linked to `right`");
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
fn each_gap_between_placements_of_one_include_is_listed_and_the_widest_first() {
    let placings =
        [0.0, 50.1, 100.6].map(|z| format!("origin 0 0 {z} include a.inc end endorigin\n"));
    let site = Site::with(&placings.concat());
    site.write("scenery/a.inc", along("none", 10.0, 60.0, ""));
    assert_eq!(
        column(&site.findings(&[]), "position"),
        json!([[10.0, 0.38, 110.1], [10.0, 0.38, 60.0]])
    );
}
