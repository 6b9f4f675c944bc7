//! Includes: their names, parameters and random sets.

use maszyna_track::scenery::WarningKind::*;

use super::*;

fn starts_x(scenery: &Scenery) -> Vec<f64> {
    of_each(scenery, |track| track.desc.paths[0].start.x)
}

#[test]
fn names_are_relative_to_the_root_in_any_case_with_either_slash() {
    let scenery = read(&[
        ("top.scn", "include;STACJA\\łódź.SCM;;end"),
        ("Stacja/ŁÓDŹ.scm", "include \"stacja/tor 1.inc\" end"),
        ("Stacja/Tor 1.inc", &track("a")),
    ])
    .unwrap();
    assert_read(&scenery, &["a"], &[]);
    assert!(
        scenery
            .file(scenery.tracks()[0].place)
            .path()
            .ends_with("Stacja/Tor 1.inc")
    );
    assert_eq!(scenery.files_with_tracks().collect::<Vec<_>>(), [0, 1, 2]);
}

#[test]
fn a_name_in_cp1250_finds_its_file() {
    let root = folder(&[("żółć.inc", &track("a"))]);
    let mut options = ReadOptions::default();
    options.root = Some(root.path().into());
    let scenery = Scenery::parse("top", b"include \xbf\xf3\xb3\xe6.inc end", &options).unwrap();
    assert_eq!(names(&scenery), ["a"]);
}

#[test]
fn parameters_are_filled_in_inside_tokens_and_handed_on() {
    let inner = format!(
        "origin -(p2) 0 0\n{}endorigin",
        entry("(p1)_(p3)", "uneven (p2);(P2) endtrack")
    );
    let scenery = read(&[
        (
            "top.scn",
            "include outer.inc Tor 5 end include outer.inc b 7 end",
        ),
        ("outer.inc", "include inner.inc (p1)X 1(p2) end"),
        ("inner.inc", &inner),
    ])
    .unwrap();
    assert_eq!(names(&scenery), ["torx_none", "bx_none"]);
    assert_eq!(starts_x(&scenery), [-14.0, -16.0]);
    assert_eq!(scenery.tracks()[1].desc.uneven.up_mm, Some(17.0));
}

#[test]
fn a_file_used_twice_is_loaded_once_and_placed_under_each_origin() {
    let top = "origin 10 0 0 include a.inc end endorigin include ./A.INC end";
    let scenery = read(&[("top.scn", top), ("a.inc", &entry("a", "odd endtrack"))]).unwrap();
    assert_eq!(
        (starts_x(&scenery), scenery.files().len()),
        (vec![11.0, 1.0], 2)
    );
    assert_eq!(scenery.tracks()[0].end, scenery.tracks()[1].end);
    assert_eq!(
        (warnings(&scenery), scenery.warnings()[0].count),
        (vec![(UnknownAttribute, 3)], 2)
    );
}

#[test]
fn an_include_may_stand_inside_an_entry_or_among_parameters() {
    let top = entry("a", "include wear.inc include number.inc end end endtrack");
    let scenery = read(&[
        ("top.scn", &top),
        ("wear.inc", "uneven (p1)"),
        ("number.inc", "12"),
    ])
    .unwrap();
    assert_read(&scenery, &["a"], &[]);
    assert_eq!(first(&scenery).uneven.overall_mm, 12.0);
}

#[test]
fn a_random_set_gives_its_first_member_that_exists_though_the_simulator_takes_none() {
    for (set, expected) in [
        ("[a.inc b.inc]", vec![(UnportableText, 1), (RandomSet, 1)]),
        ("[ a.inc [ tree.inc tree.inc ] ]", vec![(UnportableText, 1)]),
        (
            "[gone.inc a.inc]",
            vec![(UnportableText, 1), (MissingInclude, 1)],
        ),
    ] {
        let top = format!("include {set} x end");
        let scenery = read(&[
            ("top.scn", &top),
            ("a.inc", &track("a(p1)")),
            ("b.inc", &track("b")),
            ("tree.inc", ""),
        ])
        .unwrap();
        assert_read(&scenery, &["ax"], &expected);
    }
}

#[test]
fn a_missing_file_gets_one_warning_that_counts_its_uses() {
    let scenery = parse("include gone.inc 1 end\n".repeat(3) + &track("a"));
    assert_read(&scenery, &["a"], &[(MissingInclude, 1)]);
    assert_eq!(scenery.warnings()[0].count, 3);
}

#[test]
fn an_include_without_its_end_is_still_read() {
    for (top, kind) in [
        ("include a.inc x\ninclude a.inc y end", UnfinishedInclude),
        ("include a.inc x end include a.inc y", UnfinishedInclude),
        (
            "include a.inc x END include a.inc y End end",
            UnportableText,
        ),
    ] {
        let scenery = read(&[("top.scn", top), ("a.inc", &track("(p1)"))]).unwrap();
        assert_read(&scenery, &["x", "y"], &[(kind, 1)]);
    }
}

#[test]
fn a_top_file_that_another_includes_is_read_once_in_either_order() {
    let root = folder(&[
        ("top.scn", "origin 10 0 0 include a.inc end endorigin"),
        ("a.inc", &track("a")),
    ]);
    for order in [
        ["top.scn", "a.inc", "top.scn"],
        ["a.inc", "top.scn", "a.inc"],
    ] {
        let paths = order.map(|name| root.path().join(name));
        let scenery = Scenery::read_all(&paths, &ReadOptions::default()).unwrap();
        assert_eq!(starts_x(&scenery), [11.0]);
    }
}

#[test]
fn text_without_a_root_never_reaches_the_disk() {
    let root = folder(&[("a.inc", &track("a"))]);
    let scenery = parse(format!(
        "include {} end include Cargo.toml end",
        root.path().join("a.inc").display()
    ));
    assert_eq!(
        (scenery.files().len(), warnings(&scenery)),
        (1, vec![(MissingInclude, 1); 2])
    );
}
