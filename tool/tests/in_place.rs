//! `--write` and `undo`. What cuts a write short is in `mishaps.rs`.

use std::fs;

use crate::grade_kit::{Run, Site, line};
use crate::survey_kit::TOP;

/// In the order in which they are written.
pub(crate) const FILES: [&str; 3] = [TOP, "scenery/part.scm", "scenery/sub/end.inc"];

/// Three files of tracks, the last two each with a gap that `mend` closes.
pub(crate) fn flawed_site() -> Site {
    let site =
        Site::with(&(line("a", 0, 2, "") + "include part.scm end\ninclude sub/end.inc end\n"));
    let part = line("b", 2, 1, "") + &line("c", 3, 1, "").replace(" 300 ", " 300.3 ");
    let end = line("d", 4, 1, "") + &line("e", 5, 1, "").replace(" 500 ", " 500.3 ");
    site.write(FILES[1], part);
    site.write(FILES[2], end);
    site
}

fn texts(site: &Site) -> [Vec<u8>; 3] {
    FILES.map(|file| fs::read(site.path(file)).unwrap())
}

fn undo(site: &Site) -> Run {
    site.run("undo", &[])
}

#[test]
fn a_write_gives_what_the_copies_would_hold_and_undo_takes_each_back_in_turn() {
    let (site, other) = (flawed_site(), flawed_site());
    let mut states = vec![texts(&site)];
    for args in [&["mend"][..], &["grade"], &["grade", "--strip"]] {
        site.run(args[0], &[&args[1..], &["--write"]].concat())
            .out();
        states.push(texts(&site));
    }
    other.run("mend", &["--out", "out"]).out();
    other.grade_top(&["--overlay", "out", "--out", "out"]).out();
    assert!(
        states[2] == FILES.map(|file| other.text(&file.replace("scenery", "out")).into_bytes())
    );
    assert!(states[3] == states[1] && states[1] != states[0]);
    assert!(
        site.run("mend", &["--write"])
            .out()
            .contains("No file needed changing")
    );

    for (state, said) in
        states[..3]
            .iter()
            .rev()
            .zip(["2 earlier writes", "1 earlier", "`mend` in 2 files"])
    {
        assert!(undo(&site).out().contains(said), "{said}");
        assert!(texts(&site) == *state);
    }
    undo(&site).assert_refused(1, "no write to take back");
}

#[test]
fn undo_keeps_later_edits_even_on_the_same_line_in_any_encoding() {
    let utf16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    let legacy = |text: &str| {
        encoding_rs::WINDOWS_1250
            .encode(&text.replace('\n', "\r"))
            .0
            .into()
    };
    for encode in [utf16, legacy] {
        let original = line("łuk", 0, 3, "velocity 60 event1 żuraw");
        let edit = |text: &str| {
            text.replacen("velocity 60", "velocity 40", 2)
                .replace("łuk", "łąka")
        };
        let site = Site::new();
        site.write(TOP, encode(&original));
        site.grade_top(&["--write"]).out();
        let graded = fs::read(site.path(TOP)).unwrap();
        site.write(TOP, encode(&edit(&maszyna_track::scenery::decode(&graded))));
        assert!(
            undo(&site)
                .out()
                .contains("later edits of scenery/line.scn are kept")
        );
        assert!(fs::read(site.path(TOP)).unwrap() == encode(&edit(&original)));
    }
}

#[test]
fn undo_refuses_to_drop_an_edited_value_and_names_the_backup() {
    let site = flawed_site();
    let original = site.text(FILES[2]);
    site.grade_top(&["--write"]).out();
    site.write(
        FILES[2],
        site.text(FILES[2]).replacen("uneven ", "uneven 1", 1),
    );
    let edited = texts(&site);
    let backup = "scenery/.maszyna-track/history/1/before/sub/end.inc";
    undo(&site).assert_refused(1, "scenery/sub/end.inc:3 has been edited");
    undo(&site).assert_refused(1, backup);
    assert!(texts(&site) == edited && site.text(backup) == original);

    fs::copy(site.path(backup), site.path(FILES[2])).unwrap();
    undo(&site).out();
    assert!(texts(&site) == texts(&flawed_site()));
}

#[test]
fn each_scenery_of_a_root_has_its_own_last_twenty_writes_wherever_the_root_moves() {
    let site = Site::with(&line("a", 0, 1, ""));
    site.write("scenery/sub/other.scn", line("b", 0, 1, ""));
    site.grade(&["scenery/sub/other.scn", "--root", "scenery", "--write"])
        .out();
    for value in 1..=22 {
        site.grade_top(&["--write", "--regrade", "--uneven", &value.to_string()])
            .out();
    }
    let history = site.path("scenery/.maszyna-track/history");
    assert_eq!(fs::read_dir(history).unwrap().count(), 21);
    assert!(undo(&site).out().contains("19 earlier writes"));

    fs::rename(site.path("scenery"), site.path("moved")).unwrap();
    let mut command = site.command(&["undo", "other.scn"]);
    Run::of(command.current_dir(site.path("moved/sub"))).out();
    assert_eq!(site.text("moved/sub/other.scn"), line("b", 0, 1, ""));
    assert_eq!(site.text("moved/line.scn"), line("a", 0, 1, " uneven 21"));
}

#[test]
fn a_history_of_a_later_format_is_refused_and_kept() {
    let site = flawed_site();
    site.run("mend", &["--write"]).out();
    let label = "scenery/.maszyna-track/history/1/write.json";
    site.write(label, r#"{"format": 2}"#);
    site.grade_top(&["--write"]).out();
    undo(&site).out();
    undo(&site).assert_refused(1, "a later release");
    assert!(site.path(label).exists());
}

#[test]
fn a_file_that_the_user_may_not_write_stops_the_whole_write() {
    let site = flawed_site();
    let mut permissions = fs::metadata(site.path(FILES[2])).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(site.path(FILES[2]), permissions).unwrap();
    let is_root = fs::File::options()
        .write(true)
        .open(site.path(FILES[2]))
        .is_ok();
    let run = site.grade_top(&["--write"]);
    assert_eq!(run.stderr.contains("end.inc: it is read-only"), !is_root);
    assert_eq!(
        FILES.map(|file| site.text(file).contains("uneven")),
        [is_root; 3]
    );
    assert!(
        site.path(FILES[2])
            .metadata()
            .unwrap()
            .permissions()
            .readonly()
    );
}

#[cfg(unix)]
#[test]
fn permissions_and_both_kinds_of_link_outlast_a_write_and_its_undoing() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let site = flawed_site();
    fs::set_permissions(site.path(TOP), fs::Permissions::from_mode(0o640)).unwrap();
    fs::hard_link(site.path(FILES[1]), site.path("twin")).unwrap();
    fs::rename(site.path(FILES[2]), site.path("far.inc")).unwrap();
    symlink("../../far.inc", site.path(FILES[2])).unwrap();
    let mode = |name| fs::metadata(site.path(name)).unwrap().permissions().mode() & 0o777;

    site.grade_top(&["--write"]).out();
    assert_eq!(
        [TOP, "scenery/.maszyna-track/history/1/before/line.scn"].map(mode),
        [0o640; 2]
    );
    assert!(site.text("twin").contains("uneven") && site.text("far.inc").contains("uneven"));
    undo(&site).out();
    assert!(!site.text("twin").contains("uneven") && !site.text("far.inc").contains("uneven"));
    assert!(mode(TOP) == 0o640 && site.path(FILES[2]).is_symlink());
}

#[cfg(unix)]
#[test]
fn a_journal_that_came_with_a_scenery_changes_no_other_file() {
    let site = flawed_site();
    site.write("notes.txt", "mine");
    std::os::unix::fs::symlink("../notes.txt", site.path("scenery/link")).unwrap();
    let label = r#"{"format": 1, "command": "mend", "scenery": [], "is_of_copies": false}"#;
    for (name, text) in [
        ("write.json", label),
        ("before/link", "theirs"),
        ("after/link", "mine"),
    ] {
        site.write(&format!("scenery/.maszyna-track/pending/{name}"), text);
    }
    site.run("measure", &[])
        .assert_refused(1, "a link leads from there out of the folder");
    assert_eq!(site.text("notes.txt"), "mine");
}
