//! The options that all commands share.

use crate::grade_kit::{Run, Site, line};

#[test]
fn a_value_that_no_track_takes_gets_a_warning() {
    let warnings = |attributes| {
        let site = Site::with(&line("a", 0, 1, attributes));
        site.run("measure", &["--uneven", "40"]).stderr
    };
    assert!(warnings("uneven 5").contains("--uneven changes nothing"));
    assert_eq!(warnings(""), "");
}

#[test]
fn the_root_is_suggested_from_any_working_folder() {
    let site = Site::new();
    site.write("scenery/sub/top.scm", "include sub/a.inc end");
    site.write("scenery/sub/a.inc", line("a", 0, 1, ""));
    for (folder, file) in [("", "scenery/sub/top.scm"), ("scenery/sub", "top.scm")] {
        let mut command = site.command(&["check", file]);
        Run::of(command.current_dir(site.path(folder))).assert_refused(1, "you need `--root ");
    }
}
