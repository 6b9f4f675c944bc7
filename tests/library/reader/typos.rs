//! Broken text gets a warning with its place, and costs no other track.

use maszyna_track::DVec3;
use maszyna_track::scenery::WarningKind::*;
use proptest::prelude::*;

use super::*;
use crate::support::cases;

/// The typo, with a sound track after it.
fn before_next(typo: &str) -> Scenery {
    parse(format!(
        "{typo}{}event f multiple 0 none endevent",
        track("next")
    ))
}

#[test]
fn a_typo_in_an_attribute_gets_one_warning_with_its_line_and_costs_no_track() {
    for (tail, kind) in [
        ("uneven endtrack", MissingValue),
        ("uneven velocity 40 endtrack", MissingValue),
        ("event1 endtrack", MissingValue),
        ("sleepermodel 0.6 oak endtrack", MissingValue),
        ("uneven 18;endtrack", UnportableText),
        ("uneven 18,5 endtrack", BadUneven),
        ("buckle 400 18 endtrack", BadAttribute),
        ("cwr 22,5 endtrack", BadAttribute),
        ("cwr endtrack", MissingValue),
        ("timbermodel oak velocity 40 endtrack", MissingValue),
        ("pieces1 1e30 1 2 3 endtrack", MissingValue),
        ("blades 5 0.2 endtrack", IgnoredAttribute),
        (
            "pieces1 1 0 0 0 0 0 0 0 0 0 0 0 0 9 0 0 endtrack",
            BadPieces,
        ),
        (
            "pieces1 1 1e99 0 0 0 0 0 0 0 0 0 0 0 9 0 0 endtrack",
            BadPieces,
        ),
        ("velocity fast endtrack", BadNumber),
        ("grooved 3 0.5 light endtrack", UnknownAttribute),
        ("railprofile s49 endtrack", BadRailProfile),
    ] {
        let scenery = before_next(&entry("a", tail));
        assert_read(&scenery, &["a", "next"], &[(kind, 3)]);
    }
    let road = entry("a", "uneven 5 endtrack").replace("normal", "road");
    assert_read(&before_next(&road), &["a", "next"], &[(IgnoredUneven, 3)]);
}

#[test]
fn a_track_without_its_end_is_kept_and_so_is_the_next() {
    for tail in ["", "event e multiple 0 none endevent"] {
        let scenery = before_next(&entry("a", tail));
        assert_read(&scenery, &["a", "next"], &[(UnfinishedEntry, 1)]);
    }
}

#[test]
fn a_broken_statement_gets_one_warning_with_its_line_and_costs_no_other_track() {
    let mistyped = |right, wrong| track("a").replace(right, wrong);
    for (typo, kind, line) in [
        (&*mistyped("50 0  0", "50"), InvalidTrack, 1),
        (&mistyped("normal", "nromal"), InvalidTrack, 1),
        (&mistyped("0.2 50", "0.2 1e12"), InvalidTrack, 1),
        (&mistyped("0.2 50", "0.2 1e999"), InvalidTrack, 1),
        ("node -1 0 a track normal 50 1.4\n", InvalidTrack, 1),
        ("node -1 0\n", MissingValue, 1),
        ("node -1 0 m model 0 0 0 0 a.t3d none\n", UnfinishedEntry, 1),
        ("event e multiple 0 none\n", UnfinishedEntry, 1),
        ("config rollfix yes\n", UnfinishedEntry, 1),
        ("rotate 0 90\n", MissingValue, 1),
        ("\nsome stray words\n", UnknownWord, 2),
        ("endorigin\n", UnbalancedOrigin, 1),
    ] {
        assert_read(&before_next(typo), &["next"], &[(kind, line)]);
    }
}

#[test]
fn a_decimal_comma_or_a_word_is_read_as_the_simulator_reads_it() {
    let scenery = parse(track("a").replace("1 0.2 50", "x 0,2 50,75"));
    assert_eq!(first(&scenery).paths[0].end, DVec3::new(0.0, 0.0, 50.0));
    assert_eq!(warnings(&scenery), [(BadNumber, 2); 3]);
    assert_eq!(
        scenery.warnings()[2].message,
        "`50,75` has a decimal comma, and is read as 50"
    );
}

#[test]
fn an_origin_after_an_unfinished_statement_still_applies() {
    for unfinished in [
        entry("a", ""),
        "include a.inc 1 2\n".into(),
        "node 1 0 s sound 0 0 0 a.wav\n".into(),
    ] {
        let scenery = parse(format!(
            "{unfinished}origin 100 0 0\n{}endorigin",
            track("moved")
        ));
        assert_eq!(
            scenery.tracks().last().unwrap().desc.paths[0].start.x,
            101.0
        );
    }
}

#[test]
fn warnings_count_the_tracks_that_the_simulator_loses() {
    let terrain = "node -1 0 none triangles grass 0 0 0 0 1 0 0 0 end endtri\n";
    let scenery = parse(format!(
        "include;a.inc;1;2end\n{}{}{terrain}{}",
        track("a"),
        track("b"),
        track("c")
    ));
    assert_eq!(names(&scenery), ["a", "b", "c"]);
    let warning = &scenery.warnings()[0];
    assert_eq!((warning.kind, warning.lost_tracks), (UnfinishedInclude, 2));
    assert_eq!(
        parse(entry("a", "") + &track("b") + &track("c")).warnings()[0].lost_tracks,
        1
    );
}

#[test]
fn text_that_runs_on_over_tracks_is_pointed_out() {
    let (a, b) = (track("a"), track("b"));
    for (text, kept) in [
        (format!("{a}/* {b}"), vec!["a"]),
        (format!("{a}sky \"x\n{b}\" endsky"), vec!["a"]),
        (format!("{a}event e multiple\n{b} x endevent"), vec!["a"]),
        (format!("{a}lua \"x\n{b}"), vec!["a", "b"]),
    ] {
        let scenery = parse(text);
        assert_read(&scenery, &kept, &[(SwallowedText, 4)]);
    }
}

#[test]
fn a_file_cut_anywhere_keeps_its_whole_tracks_and_says_so() {
    let (first, second) = (track("a"), entry("b", "uneven 18 velocity 40 endtrack"));
    for length in 1..second.trim_end().len() {
        let scenery = parse(first.clone() + &second[..length]);
        assert_eq!(names(&scenery)[0], "a");
        assert_eq!(warnings(&scenery)[0].1, 4, "cut at {length}");
    }
}

#[test]
fn a_newer_attribute_on_every_track_hides_no_typo() {
    let text = entry("a", "grooved endtrack").repeat(1100) + &entry("b", "velocty 40 endtrack");
    let scenery = parse(text);
    let counts: Vec<_> = scenery
        .warnings()
        .iter()
        .map(|warning| warning.count)
        .collect();
    assert_eq!((counts.len(), counts.iter().sum()), (21, 1101));
    assert!(scenery.warnings()[20].message.contains("velocty"));
}

#[test]
fn a_word_for_a_track_s_range_of_visibility_is_pointed_out() {
    let scenery = parse(track("a").replace("node -1", "node x-1"));
    assert_read(&scenery, &["a"], &[(BadNumber, 1)]);
}

proptest! {
    #![proptest_config(cases(256))]

    #[test]
    fn no_jumble_of_keywords_costs_the_tracks_around_it(
        jumble in "((node|track|normal|switch|vis|include|end|endtrack|uneven|buckle|pieces1|timbermodel|trainset|velocity|origin|endorigin|event|config|\\[|\\]|\\(p1\\)|18;|1|\u{a0}|ż)[ ;\n]){0,40}"
    ) {
        let scenery = parse(format!("{}{jumble}\n{}", track("first"), track("last")));
        let names = names(&scenery);
        prop_assert_eq!((names[0], names[names.len() - 1]), ("first", "last"));
    }

    #[test]
    fn any_bytes_are_read_and_every_warning_can_be_shown(
        bytes in prop::collection::vec(prop::sample::select(&b"\"\\/*( \r\n;a1\0\xa0\xc2\xef\xbb\xbf\xfe\xff\xd8"[..]), 0..40)
    ) {
        let scenery = parse(bytes);
        for warning in scenery.warnings() {
            let excerpt = scenery.file(warning.place).excerpt(warning.place);
            prop_assert!(excerpt.text.get(excerpt.mark).is_some());
        }
    }
}
