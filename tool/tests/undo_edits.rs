//! `undo` after edits: each change goes back in its own entry, or none does.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::grade_kit::Site;
use crate::survey_kit::TOP;

/// With few words on a line, as editors write it, so most lines are the same in all entries.
fn track(name: &str, index: usize, value: &str) -> String {
    let [from, to] = [index, index + 1].map(|at| 30 * at);
    format!(
        "node -1 0 {name} track normal 30 1.435 0.15 25 20 0 flat vis\nrail 4 tpd 0.2 0.5 1.1\n\
         0 0.2 {from} 0\n0 0 0\n0 0 0\n0 0.2 {to} 0\n0\nvelocity 80\n{value}endtrack\n"
    )
}

/// A site that has been written to by `command`, and then edited.
fn edited(text: &str, command: &[&str], edit: impl Fn(&str) -> String) -> Site {
    let site = Site::with(text);
    let args = [&command[1..], &["--write"]].concat();
    site.run(command[0], &args).out();
    let written = site.text(TOP);
    assert!(written != text);
    site.write(TOP, edit(&written));
    site
}

#[track_caller]
fn assert_kept(text: &str, command: &[&str], edit: impl Fn(&str) -> String) {
    let site = edited(text, command, &edit);
    site.run("undo", &[]).out();
    assert_eq!(site.text(TOP), edit(text));
}

const STRIP: &[&str] = &["grade", "--strip"];

#[test]
fn an_edit_right_beside_a_change_is_kept() {
    for (value, command) in [("", &["grade"][..]), ("uneven 7 ", STRIP)] {
        let text = track("none", 0, value) + &track("none", 1, value);
        for text in [text.replace("80\n", "80 "), format!("\u{feff}{text}")] {
            for (old, new) in [("velocity 80", "velocity 60"), ("velocity 80", "")] {
                assert_kept(&text, command, |text| text.replacen(old, new, 1));
            }
        }
    }
}

#[test]
fn a_value_goes_back_to_its_own_origin() {
    let block = |x, value| format!("origin {x} 0 0\n{}endorigin\n\n", track("none", 0, value));
    let swap = |text: &str| {
        text.split_inclusive("\n\n")
            .collect::<Vec<_>>()
            .into_iter()
            .rev()
            .collect()
    };
    assert_kept(
        &(block(0, "uneven 2 ") + &block(9, "uneven 9 ")),
        STRIP,
        swap,
    );
}

#[test]
fn what_mend_changed_or_removed_comes_back_among_edits() {
    let [a, b, c, d] = [0, 1, 2, 3].map(|at| track("none", at, ""));
    let c = c.replace("0.2 60 0", "0.2 60.3 0").replace("endtrack", "");
    let text = [&*a, &a, &b, &c, &d].concat();
    let edit = |text: &str| format!("// mine\n{}", text.replace("velocity 80", "velocity 60"));
    let site = edited(&text, &["mend"], edit);
    site.run("undo", &[]).out();
    let second = edit(&text).replacen("velocity 60", "velocity 80", 2);
    assert_eq!(
        site.text(TOP),
        second.replacen("velocity 80", "velocity 60", 1)
    );
}

#[test]
fn undo_refuses_if_a_track_is_lost_or_has_got_another_value() {
    let text = track("a", 0, "uneven 2 ") + &track("b", 1, "uneven 9 ");
    for (old, new, cause) in [
        (
            &*track("b", 1, ""),
            &*track("c", 5, ""),
            "line.scn:10 is gone",
        ),
        (
            "velocity",
            "uneven 5 velocity",
            "line.scn:1 has been edited",
        ),
        (
            "endtrack",
            "uneven 5 endtrack",
            "line.scn:9 has been edited",
        ),
    ] {
        let site = edited(&text, STRIP, |text| text.replace(old, new));
        let now = site.text(TOP);
        site.run("undo", &[]).assert_refused(1, cause);
        assert_eq!(site.text(TOP), now);
    }
}

proptest! {
    #![proptest_config(Config { cases: 32, rng_seed: RngSeed::Fixed(21), failure_persistence: None, max_shrink_iters: 100, ..Config::default() })]

    #[test]
    fn each_value_returns_to_its_track_however_entries_are_moved_and_edited(
        order in Just(Vec::from_iter(0..6_usize)).prop_shuffle(),
        edits in prop::collection::vec(0..7, 6),
        has_names: bool,
        strips: bool,
    ) {
        let name = |at| if has_names { format!("t{at}") } else { "none".into() };
        let text = String::from_iter((0..6).map(|at| track(&name(at), at, &format!("uneven {} ", at + 1))));
        let edit = |text: &str| {
            let entries = Vec::from_iter(text.split("node").skip(1).map(|rest| format!("node{rest}")));
            String::from_iter(order.iter().map(|&at| match (&entries[at], edits[at]) {
                (entry, 0) => entry.replace("velocity 80", "velocity 60"),
                (entry, 1) => entry.replace(&name(at), "renamed"),
                (entry, 2) => entry.replacen("\n0 0.2", "\n0.01 0.2", 1),
                (entry, 3) => entry.replace("velocity", "event1 bell // a node\nvelocity"),
                (entry, 4) => track("none", 10 + at, "") + entry,
                (entry, _) => entry.clone(),
            }))
        };
        let command = if strips { STRIP } else { &["grade", "--regrade", "--uneven", "20"] };
        assert_kept(&text, command, edit);
    }
}
