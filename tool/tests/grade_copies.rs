//! `grade --out`: nothing is lost.

use std::fs;

use crate::grade_kit::{Site, line, rows, shared};

/// Grades a file, and checks that the copy has values and that stripping it gives the original.
#[track_caller]
fn assert_round_trip(original: &[u8]) {
    let site = Site::new();
    site.write("scenery/line.scn", original);
    site.grade_top(&["--out", "out"]).out();
    let again = rows(
        &site
            .grade(&["out/line.scn", "--table", "--gain", "0"])
            .out(),
    );
    assert!(
        !again.is_empty() && again.iter().all(|row| !row.attribute.is_empty()),
        "every track has a value"
    );
    site.grade(&["out/line.scn", "--regrade", "--out", "again"])
        .out();
    site.grade(&["out/line.scn", "--strip", "--out", "even"])
        .out();
    let bytes = |folder: &str| fs::read(site.path(folder).join("line.scn")).unwrap();
    assert!(
        bytes("scenery") == original && bytes("even") == original && bytes("again") == bytes("out")
    );
}

#[test]
fn stripping_a_copy_gives_the_originals_bytes_however_it_was_saved() {
    let text = format!(
        "// żółć 🚂 uneven 5 endtrack\n{}{}",
        line("uneven", 0, 1, "event1 endtrack"),
        line("łuk", 1, 1, "/*a*/").replace("/ endtrack\n", "/EndTrack//b")
    );
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(bytes)
            .collect::<Vec<u8>>()
    };
    let lone_surrogate_and_odd_byte = [utf16(u16::to_le_bytes), vec![0x00, 0xd8, 0x41]].concat();
    for original in [
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        format!("\u{feff}{}", text.replace(' ', ";")).into(),
        text.replace(' ', "\u{a0}").into(),
        encoding_rs::WINDOWS_1250.encode(&text).0.into_owned(),
        utf16(u16::to_be_bytes),
        lone_surrogate_and_odd_byte,
    ] {
        assert_round_trip(&original);
    }
}

#[test]
#[ignore = "needs the real sceneries, in the folder that MZT_SHARED names"]
fn stripping_a_graded_real_scenery_gives_its_bytes() {
    for name in ["td.scn", "andrzejki.scn", "linia053-misja5.scm"] {
        assert_round_trip(&fs::read(shared(&format!("sceneries/{name}"))).unwrap());
    }
}

#[test]
fn a_value_is_kept_replaced_in_place_or_removed_without_its_comments() {
    let original =
        line("a", 0, 1, "UNEVEN /* mm */ 7;3 velocity 60") + &line("b", 1, 1, "uneven;2");
    let site = Site::with(&original);
    let copy = |args: &[&str]| {
        site.grade_top(&[&["--out", "out"], args].concat()).out();
        site.text("out/line.scn")
    };
    assert_eq!(copy(&[]), original);
    assert_eq!(
        copy(&["--regrade", "--uneven", "9"]),
        original.replace("7;3", "9").replace(";2 ", ";9 ")
    );
    let stripped = line("a", 0, 1, " /* mm */ velocity 60")
        + &line("b", 1, 1, "").replace(" endtrack", "endtrack");
    assert_eq!(copy(&["--strip"]), stripped);
    assert_eq!(copy(&["--regrade", "--gain", "0"]), stripped);
}

#[test]
fn a_broken_entry_is_left_alone_with_a_warning() {
    let broken = line("a", 0, 1, "event1") + &line("b", 1, 1, "").replace("endtrack", "");
    let site = Site::with(&(broken.clone() + &line("c", 2, 1, "")));
    let run = site.grade_top(&["--out", "out"]);
    assert_eq!(run.stderr.matches("gets no value").count(), 2);
    assert!(
        site.text("out/line.scn")
            .strip_prefix(&broken)
            .unwrap()
            .contains("uneven")
    );
}

#[test]
fn an_attribute_that_gives_no_value_is_named_and_not_counted_as_kept() {
    let attributes = [
        "uneven",
        "uneven l8",
        "unevenup 5",
        "uneven 0",
        "uneven 18,5",
    ];
    let entries = attributes.iter().zip(0..);
    let original: String = entries
        .map(|(attribute, at)| line("a", at, 1, attribute))
        .collect();
    let site = Site::with(&original);
    let run = site.grade_top(&["--out", "out"]);
    assert!(run.out().contains("Kept: 2 tracks"));
    assert_eq!(run.stderr.matches("gets no value").count(), 3);
    assert_eq!(site.text("out/line.scn"), original);
    let regraded = site.table(&["--regrade"]);
    assert!(regraded.iter().all(|row| !row.attribute.is_empty()));
}

#[test]
fn a_straight_track_does_not_get_the_given_value() {
    let site = Site::with(&(line("a", 0, 1, "") + &line("bridge", 1, 1, "")));
    let table = site.table(&["--uneven", "9", "--straight", "bridge"]);
    assert_eq!(
        [&*table[0].attribute, &*table[1].attribute],
        ["uneven 9", "uneven 0"]
    );
}

#[test]
fn an_entry_placed_twice_gets_the_lowest_of_each_component() {
    let uses = [
        "include tor\\A.inc 30 0 end\n",
        "include tor/a.inc 120 500 end\n",
    ];
    let site_with = |top: &str| {
        let site = Site::with(&format!("{top}include tree.inc end"));
        site.write("scenery/tree.inc", "");
        site.write(
            "scenery/Tor/a.inc",
            format!(
                "origin (p2) 0 0\n{}endorigin",
                line("a", 0, 1, "velocity (p1)")
            ),
        );
        site
    };
    let [slow, fast] = uses.map(|top| {
        site_with(top)
            .table(&["--ceiling", "800"])
            .remove(0)
            .attribute
    });
    let site = site_with(&uses.concat());
    site.grade_top(&["--ceiling", "800", "--out", "out"]).out();
    assert_ne!(slow, fast);
    let copy = site.text("out/Tor/a.inc");
    assert!(
        copy.contains(&format!("velocity (p1) {fast} endtrack //graded 800 ")),
        "{copy}"
    );
    assert!(!site.path("out/line.scn").exists() && !site.path("out/tree.inc").exists());
}

#[test]
fn regrading_overrides_a_value_that_several_tracks_share() {
    let site = Site::with(&line("a", 0, 2, "include wear.inc end"));
    site.write("scenery/wear.inc", "uneven 3");
    site.grade_top(&["--regrade", "--out", "out"]).out();
    assert!(!site.path("out/wear.inc").exists());
    assert_eq!(site.text("out/line.scn").matches("end uneven ").count(), 2);
}

#[test]
fn an_out_folder_inside_the_root_is_refused() {
    let site = Site::with(&line("a", 0, 1, ""));
    for out in [
        "scenery",
        "scenery/graded",
        "new/../scenery/x",
        "./scenery/.",
    ] {
        site.grade_top(&["--out", out])
            .assert_refused(2, "inside the scenery root");
    }
    assert!(!site.path("new").exists());
}

#[test]
fn an_include_outside_the_root_is_an_error_before_anything_is_written() {
    let site = Site::with(&(line("a", 0, 1, "") + "include ../other/b.inc end"));
    site.write("other/b.inc", line("b", 1, 1, ""));
    site.grade_top(&["--out", "out"])
        .assert_refused(1, "b.inc is outside the scenery root");
    assert!(!site.path("out").exists());
}

#[test]
fn a_folder_that_cannot_be_made_is_an_error() {
    let site = Site::with(&line("a", 0, 1, ""));
    site.write("file", "");
    site.grade_top(&["--out", "file/out"])
        .assert_refused(1, "cannot write file");
}

#[cfg(unix)]
#[test]
fn no_link_leads_a_copy_onto_an_original() {
    use std::os::unix::fs::symlink;
    let original = line("a", 0, 1, "");
    let site = Site::with("include sub/a.inc end include linked.inc end");
    site.write("scenery/sub/a.inc", &original);
    site.write("store/linked.inc", line("b", 1, 1, ""));
    for folder in ["by_folder", "by_file/sub", "hard/sub"] {
        fs::create_dir_all(site.path(folder)).unwrap();
    }
    for (target, link) in [
        ("store/linked.inc", "scenery/linked.inc"),
        ("scenery", "alias"),
        ("scenery/sub", "by_folder/sub"),
        ("scenery/sub/a.inc", "by_file/sub/a.inc"),
    ] {
        symlink(site.path(target), site.path(link)).unwrap();
    }
    fs::hard_link(site.path("scenery/sub/a.inc"), site.path("hard/sub/a.inc")).unwrap();

    site.grade_top(&["--out", "alias/graded"])
        .assert_refused(2, "inside the scenery root");
    for out in ["by_folder", "by_file", "store"] {
        site.grade_top(&["--out", out])
            .assert_refused(1, "original");
    }
    site.grade_top(&["--out", "hard"]).out();
    assert!(site.text("hard/sub/a.inc").contains("uneven"));
    assert_eq!(
        (
            site.text("scenery/sub/a.inc"),
            site.text("store/linked.inc")
        ),
        (original, line("b", 1, 1, ""))
    );
}
