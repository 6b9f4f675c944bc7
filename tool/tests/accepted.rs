//! Findings that the author accepts.

use crate::cases::summaries;
use crate::grade_kit::Site;
use crate::survey_kit::{TOP, along};

#[test]
fn a_key_hides_its_own_finding_and_survives_edits_elsewhere() {
    let text =
        along("a", 1.0, 50.1, "grooved 5") + &along("b", 50.0, 60.0, "") + "include gone.inc end\n";
    let site = Site::with(&text);
    site.run("check", &["--format", "keys", "--save", "ok.txt"])
        .assert_refused(1, "");
    let accepted = ["--accepted", "ok.txt"];
    let printed = site.run("check", &accepted).out();
    assert!(
        printed.contains("nothing to mend") && printed.contains("3 findings are accepted"),
        "{printed}"
    );

    let alike = along("c", 301.0, 350.1, "grooved 5") + &along("d", 350.0, 360.0, "");
    site.write(TOP, alike + &text);
    site.grade_top(&["--out", "out"]).out();
    let result = site.json("check", &["--accepted", "ok.txt", "--overlay", "out"]);
    assert_eq!(
        summaries(&result["findings"]),
        ["error unlinked-ends 1", "warning unknown-attribute 1"]
    );
    assert_eq!(result["accepted"], 3);

    site.write(TOP, text.replace("50.1", "50"));
    let run = site.run("check", &accepted);
    assert!(
        run.stderr.contains("ok.txt:2: no finding has this key"),
        "{}",
        run.stderr
    );
    let written = site
        .run("report", &["--accepted", "ok.txt", "-o", "page.html"])
        .out();
    assert!(written.contains("0 errors and 0 warnings"), "{written}");
}

#[test]
fn a_line_that_is_no_key_is_refused_and_the_file_is_never_written_over() {
    let site = Site::with(&along("a", 1.0, 50.0, ""));
    site.write("ok.txt", "\u{feff}# żółw\r\n\r\nwarning kinks 1,2\r\n");
    site.run("check", &["--accepted", "ok.txt"])
        .assert_refused(2, "ok.txt:3: expected a key");
    site.write("ok.txt", "");
    site.run("check", &["--accepted", "ok.txt", "--save", "ok.txt"])
        .assert_refused(2, "the command reads it");
}

#[test]
fn saved_keys_replace_an_untouched_list_but_never_an_edited_one() {
    let gaps =
        along("a", 1.0, 50.1, "") + &along("b", 50.0, 60.1, "") + &along("c", 60.0, 70.0, "");
    let site = Site::with(&along("a", 1.0, 50.0, ""));
    let save = || site.run("check", &["--format", "keys", "--save", "ok.txt"]);
    save().out();
    site.write(TOP, gaps);
    save().assert_refused(1, "");
    let list = site.text("ok.txt");
    assert_eq!(list.matches("unlinked-ends").count(), 2);

    for edited in [
        list.split_once('\n').unwrap().1,
        &format!("{list}# mine\n"),
        "# mine",
    ] {
        site.write("ok.txt", edited);
        save().assert_refused(2, "edited by hand");
        assert_eq!(site.text("ok.txt"), edited);
    }
    site.write("ok.txt", format!("# bare\r{}", list.replace('\n', "\r")));
    site.run("check", &["--accepted", "ok.txt"]).out();
}
