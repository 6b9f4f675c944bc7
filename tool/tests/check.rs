//! `check` as a whole: its list and its exit status.

use serde_json::Value;

use crate::grade_kit::{Run, Site, line};
use crate::survey_kit::{TOP, along, column};

#[test]
fn the_demo_has_nothing_to_mend() {
    let printed = Run::of(&mut Site::new().command(&["check", "--demo"])).out();
    assert!(printed.ends_with("nothing to mend.\n"), "{printed}");
}

#[test]
fn repeats_are_grouped() {
    let placings = (0..5).map(|x| format!("origin {} 0 0 include dot.inc end endorigin\n", 9 * x));
    let site = Site::with(
        &(placings.collect::<String>() + &line("none", 1, 20, "velocity 120 uneven 18")),
    );
    site.write("scenery/dot.inc", along("none", 5.0, 5.0, ""));
    let printed = site.run("check", &[]).out();
    for words in [
        "(5 times)",
        "(20 places)",
        "and 17 more",
        "0 errors, 21 warnings",
    ] {
        assert!(printed.contains(words), "{printed}");
    }
    assert_eq!(
        site.run("check", &["--all"])
            .out()
            .matches("= key: ")
            .count(),
        21
    );
}

#[test]
fn the_status_tells_errors_from_warnings_and_wrong_use() {
    let site = Site::with(&(along("a", 0.0, 50.0, "") + "include gone.inc end oops"));
    for format in ["text", "json", "csv", "excel", "keys"] {
        let run = site.run("check", &["--format", format]);
        run.assert_refused(1, "");
        assert_eq!(run.stderr, "", "the status is a verdict, not a failure");
    }
    assert!(
        site.run("check", &["--ignore", "missing-include"])
            .out()
            .contains("0 errors, 1 warning.")
    );
    site.run("check", &["--ignore", "missing"])
        .assert_refused(2, "missing-include");
    site.run("check", &["absent.scn"])
        .assert_refused(2, "absent.scn");

    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let unread = Run::of(site.command(&["check", TOP]).stdout(writer));
    unread.assert_refused(1, "");
    assert_eq!(unread.stderr, "");
}

#[test]
fn source_text_cannot_steer_the_terminal() {
    let printed = Site::with(&along("żółw\u{1b}[2J", 5.0, 5.0, ""))
        .run("check", &[])
        .out();
    assert!(
        printed.contains("| node -1 0 żółw\u{fffd}[2J") && !printed.contains('\u{1b}'),
        "{printed}"
    );
}

#[test]
#[ignore = "needs MZT_SHARED"]
fn real_sceneries_give_a_list_that_a_person_can_work_through() {
    for (name, unlinked, errors) in [
        ("td.scn", 0, 1),
        ("andrzejki.scn", 3, 20),
        ("linia053-misja5.scm", 6, 27),
        ("drawinowo.scm", 2, 10),
    ] {
        let result = Site::real(name).json("check", &["--ignore", "missing-include"]);
        let codes = column(&result["findings"], "code");
        let codes = codes.as_array().unwrap();
        let is_gap = |code: &&Value| **code == "unlinked-ends";
        assert_eq!(codes.iter().filter(is_gap).count(), unlinked);
        assert_eq!(result["errors"], errors, "{name}: {codes:?}");
    }
}
