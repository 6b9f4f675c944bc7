//! What holds for every command that writes one file. tool/tests/browser tries the report in a browser.

use crate::grade_kit::{Run, Site, line};

const WRITERS: [[&str; 2]; 3] = [["export", "-o"], ["report", "-o"], ["grade", "--report"]];

fn site() -> Site {
    let site = Site::with("include tracks.txt end");
    site.write("scenery/tracks.txt", line("a", 0, 2, "uneven 18"));
    site.write("scenery/other.scn", "another scenery");
    site
}

fn write(site: &Site, [command, option]: [&str; 2], path: &str) -> Run {
    Run::of(&mut site.command(&[command, "scenery/line.scn", option, path]))
}

#[test]
fn no_file_of_a_scenery_is_written_over() {
    let site = site();
    let mut cases = vec![
        ("scenery/line.scn", "a file of the scenery"),
        ("new/../scenery/tracks.txt", "a file of the scenery"),
        ("scenery/other.scn", "looks like a scenery's file"),
        (
            "models/tory/railprofile_s60.txt",
            "looks like a scenery's file",
        ),
        ("scenery/other.track.toml", "looks like a scenery's file"),
        ("scenery", "other than a file"),
        ("new/", "names a folder"),
    ];
    #[cfg(unix)]
    std::os::unix::fs::symlink("scenery/tracks.txt", site.path("link")).unwrap();
    if cfg!(unix) {
        cases.push(("link", "a file of the scenery"));
    }
    std::fs::hard_link(site.path("scenery/tracks.txt"), site.path("twin")).unwrap();
    for writer in WRITERS {
        for (path, cause) in &cases {
            write(&site, writer, path).assert_refused(2, cause);
        }
        write(&site, writer, "twin").out();
    }
    assert_eq!(site.text("scenery/line.scn"), "include tracks.txt end");
    assert_eq!(
        site.text("scenery/tracks.txt"),
        line("a", 0, 2, "uneven 18")
    );
    assert_eq!(site.text("scenery/other.scn"), "another scenery");
}

#[test]
fn the_file_is_the_same_on_any_number_of_threads_and_nothing_is_left_beside_it() {
    let site = Site::new();
    for [command, option] in WRITERS {
        let [one, three] = ["1", "3"].map(|threads| {
            let args = [command, "--demo", "--threads", threads, option, "new/file"];
            assert!(Run::of(&mut site.command(&args)).out().contains("Wrote "));
            std::fs::read(site.path("new/file")).unwrap()
        });
        assert!(one == three, "{command}");
        assert_eq!(std::fs::read_dir(site.path("new")).unwrap().count(), 1);
    }
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_the_old_file() {
    let site = site();
    site.write("out/file", "old");
    for [command, option] in WRITERS {
        let mut limited = crate::grade_kit::in_english("sh");
        limited.current_dir(site.path(""));
        limited.args(["-c", r#"trap "" XFSZ; ulimit -f 8; exec "$@""#, "sh"]);
        limited.arg(env!("CARGO_BIN_EXE_maszyna-track"));
        limited.args([command, "scenery/line.scn", option, "out/file"]);
        Run::of(&mut limited).assert_refused(1, "cannot write out/file");
        assert_eq!(site.text("out/file"), "old");
        assert_eq!(std::fs::read_dir(site.path("out")).unwrap().count(), 1);
    }
}

#[cfg(unix)]
#[test]
fn a_file_that_is_written_again_keeps_its_permissions() {
    use std::os::unix::fs::PermissionsExt;
    let site = site();
    site.write("file", "old");
    std::fs::set_permissions(site.path("file"), PermissionsExt::from_mode(0o600)).unwrap();
    for writer in WRITERS {
        write(&site, writer, "file").out();
        let mode = site.path("file").metadata().unwrap().permissions().mode();
        assert_eq!(mode & 0o777, 0o600);
    }
}

#[test]
fn a_model_is_not_written_under_the_name_of_another_format() {
    write(&site(), WRITERS[0], "track.obj").assert_refused(2, "the only format is .glb");
    write(&site(), WRITERS[0], "TRACK.GLB").out();
}

#[test]
fn what_grade_wrote_is_told_beside_a_table() {
    let run = site().grade_top(&["--table", "--regrade", "--out", "out"]);
    assert!(!run.out().contains("Wrote") && run.stderr.contains("Wrote 1 file"));
}

#[test]
fn the_table_of_wear_is_not_written_over() {
    let site = site();
    let table = site.grade(&["--print-wear"]).out();
    site.write("wear.toml", &table);
    site.grade_top(&["--wear", "wear.toml", "--report", "./wear.toml"])
        .assert_refused(2, "the command reads it");
    assert_eq!(site.text("wear.toml"), table);
}
