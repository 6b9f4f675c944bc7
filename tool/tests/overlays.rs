//! `--out` and `--overlay` neither write over work nor hide it.

use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use crate::grade_kit::{Site, line};
use crate::in_place::{FILES, flawed_site};
use crate::survey_kit::TOP;

const PART: &str = FILES[1];
const COPY: &str = "work/part.scm";
const OUT: &[&str] = &["--out", "work"];
const OVERLAY: &[&str] = &["--overlay", "work"];
const BOTH: &[&str] = &["--overlay", "work", "--out", "work"];

fn add_line(site: &Site, name: &str) {
    site.write(name, site.text(name) + "// mine\n");
}

#[track_caller]
fn assert_nothing_is_written(site: &Site, command: &str, args: &[&str], cause: &str) {
    let before = site.files();
    site.run(command, args).assert_refused(1, cause);
    assert!(site.files() == before);
}

#[test]
fn a_run_that_would_write_over_a_hand_edit_or_another_command_s_work_writes_nothing() {
    let site = flawed_site();
    site.run("mend", OUT).out();
    assert_nothing_is_written(&site, "grade", OUT, "add `--overlay work`");
    add_line(&site, COPY);
    assert_nothing_is_written(&site, "mend", OUT, "work/part.scm holds work");

    site.grade_top(BOTH).out();
    assert!(site.text(COPY).ends_with("// mine\n"));
    for command in ["mend", "grade"] {
        assert_nothing_is_written(&site, command, OUT, "holds work");
    }
}

#[test]
fn the_same_command_runs_again_with_other_options_and_leaves_no_copy_of_its_last_run() {
    let site = flawed_site();
    site.run("mend", &["--out", "mended"]).out();
    let mut seen = Vec::new();
    for args in [&[][..], &["--gain", "0.5"], &["--overlay", "mended"]] {
        site.grade_top(&[OUT, args].concat()).out();
        assert!(!seen.contains(&site.text(COPY)));
        seen.push(site.text(COPY));
    }
    assert_nothing_is_written(&site, "grade", OUT, "holds work");

    site.run("mend", &["--out", "mended", "--ignore", "unlinked-ends"])
        .out();
    assert!(!site.path("mended/part.scm").exists());
    assert_eq!(site.run("measure", &["--overlay", "mended"]).stderr, "");
}

#[test]
fn a_file_that_did_not_change_has_no_copy_to_hide_its_later_edits() {
    let site = flawed_site();
    site.run("mend", OUT).out();
    site.write(TOP, site.text(TOP) + &line("added", 9, 1, ""));
    assert!(!site.path("work/line.scn").exists());
    assert!(site.json("measure", OVERLAY).to_string().contains("added"));
}

#[test]
fn a_copy_whose_original_has_changed_is_refused_until_it_is_made_again() {
    let site = flawed_site();
    site.run("mend", OUT).out();
    site.write(PART, site.text(PART));
    site.run("check", OVERLAY).out();

    add_line(&site, PART);
    add_line(&site, COPY);
    for (command, args) in [
        ("check", OVERLAY),
        ("grade", BOTH),
        ("mend", &["--overlay", "work", "--write"]),
    ] {
        assert_nothing_is_written(
            &site,
            command,
            args,
            "scenery/part.scm has changed since work/part.scm",
        );
    }
    fs::remove_file(site.path(COPY)).unwrap();
    site.run("mend", OUT).out();
    site.run("check", OVERLAY).out();
}

#[test]
fn so_is_one_made_from_another_copy_that_has_changed() {
    let site = flawed_site();
    site.run("mend", OUT).out();
    site.grade_top(&["--overlay", "work", "--out", "graded"])
        .out();
    let both = ["--overlay", "work", "--overlay", "graded"];
    site.run("measure", &both).out();
    add_line(&site, COPY);
    site.run("measure", &both)
        .assert_refused(1, "work/part.scm has changed since graded/part.scm");
}

#[test]
fn write_publishes_the_copies_with_their_hand_edits_and_undo_takes_that_back() {
    let site = flawed_site();
    site.run("mend", OUT).out();
    add_line(&site, COPY);
    add_line(&site, TOP);
    let before = FILES.map(|file| site.text(file));
    site.run("mend", &["--overlay", "work", "--write"]).out();
    assert_eq!(
        [site.text(TOP), site.text(PART)],
        [before[0].clone(), site.text(COPY)]
    );
    site.run("check", OVERLAY).out();
    site.run("undo", &[]).out();
    assert_eq!(FILES.map(|file| site.text(file)), before);
}

#[test]
fn in_a_folder_without_a_record_the_files_times_tell() {
    let site = flawed_site();
    site.write(COPY, site.text(PART).replace("300.3", "300"));
    let date = |name, hours: u64| {
        let file = File::options().write(true).open(site.path(name)).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(3600 * hours))
            .unwrap();
    };
    date(PART, 3);
    date(COPY, 2);
    site.run("measure", OVERLAY).out();
    assert_nothing_is_written(&site, "grade", OUT, "holds work");
    date(PART, 1);
    site.run("measure", OVERLAY)
        .assert_refused(1, "has changed since");
}
