//! `check`: an error is a fault that a train meets, and it meets these.

use serde_json::json;

use crate::cases::{case, summaries};
use crate::check_kit::{assert_clean, assert_only, codes, findings, shaped};
use crate::grade_kit::{line, wire};
use crate::survey_kit::{TOP, along};

#[test]
fn what_stops_a_train_is_an_error_and_what_no_train_meets_is_none() {
    for (name, expected) in [
        (
            "duplicate_in_buffer_stop",
            &["warning duplicate-track 5"][..],
        ),
        ("mend_joins_into_buffer_stop", &[]),
        ("gauges_told_to_join", &[]),
        ("loose_rail", &["error too-fast 2"]),
        ("trainset_before_track", &["error missing-track 3"]),
        ("wire_crosses_low", &["error wire-low 7"]),
    ] {
        assert_eq!(summaries(&case(name).findings(&[])), expected, "{name}");
    }
    assert_eq!(case("loose_rail").findings(&[])[0]["top_speed_kmh"], 94.0);
}

#[test]
fn a_buffer_stop_has_no_error_however_its_pieces_are_doubled_turned_and_ordered() {
    let piece = |[from, to]: [[f64; 2]; 2]| shaped([from[0], from[1], 0.0], [to[0], to[1], 0.0]);
    let pieces = [
        [[50.0, 0.2], [50.5, 1.1]],
        [[50.5, 0.2], [50.8, 0.2]],
        [[50.8, 1.0], [51.5, 0.2]],
    ];
    let mut entries = Vec::new();
    for choice in 0..128_u32 {
        let (is, mut stop) = (|bit: usize| choice >> bit & 1 == 1, Vec::new());
        for (index, [from, to]) in pieces.into_iter().enumerate() {
            stop.push(piece([from, to]));
            let twin = if is(3 + index) {
                [to, from]
            } else {
                [from, to]
            };
            stop.extend(is(index).then(|| piece(twin)));
        }
        stop.insert(
            if is(6) { 0 } else { stop.len() },
            along("none", 1.0, 50.0, ""),
        );
        entries.push(format!(
            "origin {} 0 0\n{}endorigin\n",
            200 * choice,
            stop.concat()
        ));
    }
    let severities = crate::survey_kit::column(&findings(&entries), "severity");
    let severities = severities.as_array().unwrap();
    assert!(severities.len() >= 192 && severities.iter().all(|it| it == "warning"));
}

#[test]
fn a_gap_before_a_stub_and_a_mistyped_height_on_a_filler_are_still_errors() {
    let (first, stop) = (
        along("a", 0.0, 50.0, ""),
        along("none", 60.0, 61.0, "velocity 0"),
    );
    assert_only(
        &[first.clone(), along("b", 50.3, 60.0, ""), stop],
        "unlinked-ends",
        "0.30 m",
    );
    let filler = shaped([50.0, 0.2, 0.0], [52.0, 1.2, 0.0]);
    assert_only(
        &[first, filler, along("b", 52.0, 99.0, "")],
        "unlinked-ends",
        "1.00 m",
    );
}

#[test]
fn a_duplicate_hides_no_other_fault() {
    let gap = along("none", 0.0, 50.0, "") + &along("none", 50.3, 99.0, "");
    let expected = json!(["unlinked-ends", "duplicate-track", "duplicate-track"]);
    assert_eq!(codes(&[gap.repeat(2)]), expected);
}

#[test]
fn under_a_span_with_parallel_the_pantograph_meets_a_low_wire() {
    let scenery = |third: &str, crossing: &str| {
        let spans = (0..6).map(|index| 50.0 * f64::from(index));
        let mut entries = Vec::from_iter(spans.map(|z| wire(z, 6.0, z + 50.0, 6.0)));
        entries[2] = entries[2]
            .replace(" none ", " main ")
            .replace("endtraction", &format!("{third} endtraction"));
        let low = wire(110.0, 5.7, 140.0, 5.7).replace("0 5.7 110 0", "-5 5.7 110 5");
        entries.extend([
            low.replace("endtraction", &format!("{crossing} endtraction")),
            line("none", 0, 3, ""),
        ]);
        entries
    };
    assert_clean(&scenery("", ""));
    assert_clean(&scenery("parallel gone", ""));
    for (third, crossing) in [
        ("parallel none", ""),
        ("parallel *", ""),
        ("", "parallel MAIN"),
    ] {
        assert_only(&scenery(third, crossing), "wire-low", "0.30 m below");
    }
}

#[test]
fn the_caret_of_a_curve_stands_on_its_control_vector_and_the_speed_is_shown_where_it_is_given() {
    let site = case("too_fast_caret");
    let printed = site.run("check", &[]).out();
    let lines: Vec<&str> = printed.lines().collect();
    let marked = |mark: char| {
        let at = lines
            .iter()
            .position(|line| line.trim_end().ends_with(mark) && line.contains('|'))
            .unwrap();
        let (start, end) = (lines[at].find(mark).unwrap(), lines[at].trim_end().len());
        &lines[at - 1][start..end]
    };
    assert!(
        ["0", "-3.52"].contains(&marked('^')) && marked('-') == "100",
        "{printed}"
    );
}

#[test]
fn findings_in_one_place_have_their_own_keys_and_an_old_key_that_fits_both_is_pointed_out() {
    let site = case("key_hides_other_track");
    site.write(TOP, site.text(TOP).repeat(3));
    let keys = site.run("check", &["--format", "keys"]).out();
    let count = keys.lines().count();
    for key in keys.lines() {
        site.write("ok.txt", key);
        assert_eq!(
            site.json("check", &["--accepted", "ok.txt"])["accepted"],
            1,
            "{keys}"
        );
    }
    site.write("ok.txt", "warning odd-velocity 0,50");
    let run = site.run("check", &["--accepted", "ok.txt"]);
    assert!(
        count >= 6 && run.out().contains("2 findings are accepted"),
        "{keys}"
    );
    assert!(
        run.stderr.contains("ok.txt:1: this key accepts 2 findings"),
        "{}",
        run.stderr
    );
}

#[test]
fn the_key_of_an_error_accepts_it_as_a_warning_too() {
    let site = case("duplicate_in_buffer_stop");
    site.write("ok.txt", "error duplicate-track 0,110.3");
    assert_eq!(site.json("check", &["--accepted", "ok.txt"])["accepted"], 1);
}

#[test]
fn a_stop_is_what_ends_a_line_with_what_lies_just_before_and_behind_it() {
    let plain = |from, to| along("none", from, to, "");
    let ramp = |from: f64, [y1, y2]: [f64; 2]| shaped([from, y1, 0.0], [from + 1.0, y2, 0.0]);
    let no_rails = plain(100.0, 101.0).replacen(" 0 flat", " 128 flat", 1);
    let bump = ramp(100.0, [0.2, 0.9]) + &ramp(101.0, [0.9, 0.2]);
    let slow = |kmh| along("s", 100.3, 110.0, &format!("velocity {kmh}")) + &plain(110.0, 200.0);
    for (after, errors) in [
        (
            bump + &plain(102.0, 102.5).repeat(2) + &plain(102.5, 103.0),
            0,
        ),
        (plain(100.0, 102.0).repeat(2) + &ramp(102.0, [0.2, 0.9]), 0),
        (no_rails + &plain(101.0, 111.0) + &plain(111.3, 121.0), 0),
        (slow(0), 0),
        (slow(0) + "event go trackvel 0 s 80 endevent\n", 1),
        (slow(1), 1),
    ] {
        let found = summaries(&findings(&[plain(1.0, 100.0), after.clone()]));
        let found = found.iter().filter(|summary| summary.starts_with("error"));
        assert_eq!(found.count(), errors, "{after}");
    }
}

#[test]
fn a_twin_after_firstinit_takes_no_link() {
    let line = [1.0, 100.0, 200.0, 300.0];
    let line = [0, 1, 2].map(|at| along("none", line[at], line[at + 1], ""));
    let found = findings(&[line.concat(), "FirstInit\n".into(), line[1].clone()]);
    let found = summaries(&found);
    assert!(
        found[0].starts_with("error after-firstinit")
            && found[1].starts_with("warning duplicate-track"),
        "{found:?}"
    );
}
