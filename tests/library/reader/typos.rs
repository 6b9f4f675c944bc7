//! Broken text gets a warning with its place, and costs no other track.

use maszyna_track::DVec3;
use maszyna_track::scenery::WarningKind::*;
use proptest::prelude::*;

use super::*;
use crate::support::cases;

#[test]
fn a_typo_gets_one_warning_with_its_line_and_costs_no_other_track() {
    let cases = [
        (entry("a", ""), UnfinishedEntry, 1, true),
        (
            entry("a", "event e multiple 0 none endevent"),
            UnfinishedEntry,
            1,
            true,
        ),
        (entry("a", "uneven endtrack"), MissingValue, 3, true),
        (
            entry("a", "uneven velocity 40 endtrack"),
            MissingValue,
            3,
            true,
        ),
        (entry("a", "event1 endtrack"), MissingValue, 3, true),
        (
            entry("a", "sleepermodel 0.6 oak endtrack"),
            MissingValue,
            3,
            true,
        ),
        (entry("a", "uneven 18;endtrack"), UnportableText, 3, true),
        (entry("a", "uneven 18,5 endtrack"), BadUneven, 3, true),
        (entry("a", "buckle 400 18 endtrack"), BadAttribute, 3, true),
        (entry("a", "cwr 22,5 endtrack"), BadAttribute, 3, true),
        (entry("a", "cwr endtrack"), MissingValue, 3, true),
        (
            entry("a", "timbermodel oak velocity 40 endtrack"),
            MissingValue,
            3,
            true,
        ),
        (
            entry("a", "pieces1 1e30 1 2 3 endtrack"),
            MissingValue,
            3,
            true,
        ),
        (
            entry("a", "blades 5 0.2 endtrack"),
            IgnoredAttribute,
            3,
            true,
        ),
        (
            entry("a", "pieces1 1 0 0 0 0 0 0 0 0 0 0 0 0 9 0 0 endtrack"),
            BadPieces,
            3,
            true,
        ),
        (
            entry("a", "pieces1 1 1e99 0 0 0 0 0 0 0 0 0 0 0 9 0 0 endtrack"),
            BadPieces,
            3,
            true,
        ),
        (entry("a", "velocity fast endtrack"), BadNumber, 3, true),
        (
            entry("a", "grooved 3 0.5 light endtrack"),
            UnknownAttribute,
            3,
            true,
        ),
        (
            entry("a", "uneven 5 endtrack").replace("normal", "road"),
            IgnoredUneven,
            3,
            true,
        ),
        (
            entry("a", "railprofile s49 endtrack"),
            BadRailProfile,
            3,
            true,
        ),
        (track("a").replace("50 0  0", "50"), InvalidTrack, 1, false),
        (
            track("a").replace("normal", "nromal"),
            InvalidTrack,
            1,
            false,
        ),
        (
            track("a").replace("0.2 50", "0.2 1e12"),
            InvalidTrack,
            1,
            false,
        ),
        (
            track("a").replace("0.2 50", "0.2 1e999"),
            InvalidTrack,
            1,
            false,
        ),
        (
            "node -1 0 a track normal 50 1.4\n".into(),
            InvalidTrack,
            1,
            false,
        ),
        ("node -1 0\n".into(), MissingValue, 1, false),
        (
            "node -1 0 m model 0 0 0 0 a.t3d none\n".into(),
            UnfinishedEntry,
            1,
            false,
        ),
        (
            "event e multiple 0 none\n".into(),
            UnfinishedEntry,
            1,
            false,
        ),
        ("config rollfix yes\n".into(), UnfinishedEntry, 1, false),
        ("rotate 0 90\n".into(), MissingValue, 1, false),
        ("\nsome stray words\n".into(), UnknownWord, 2, false),
        ("endorigin\n".into(), UnbalancedOrigin, 1, false),
    ];
    for (typo, kind, line, survives) in cases {
        let scenery = parse(format!(
            "{typo}{}event f multiple 0 none endevent",
            track("next")
        ));
        assert_eq!(warnings(&scenery), [(kind, line)], "{typo}");
        assert_eq!(
            names(&scenery),
            ["a", "next"][usize::from(!survives)..],
            "{typo}"
        );
    }
}

#[test]
fn a_decimal_comma_or_a_word_is_read_as_the_simulator_reads_it() {
    let scenery = parse(track("a").replace("1 0.2 50", "x 0,2 50,75"));
    assert_eq!(
        scenery.tracks()[0].desc.paths[0].end,
        DVec3::new(0.0, 0.0, 50.0)
    );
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
        assert_eq!(
            (names(&scenery), warnings(&scenery)),
            (kept, vec![(SwallowedText, 4)])
        );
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
    assert_eq!(
        (names(&scenery), warnings(&scenery)),
        (vec!["a"], vec![(BadNumber, 1)])
    );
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
