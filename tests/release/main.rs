//! What users stored with any release opens with the same results; see docs/guarantees.md.
//!
//! Each release that added something to store has a folder here, which later changes must leave as
//! it is. That of the last release also has its `commit`, for `make check-releases` and
//! `make check-abi`, and its manual's `commands.md`, for `tool/tests/manual.rs`.
//!
//! | File in `1.0.0` | Written by that release's |
//! |---|---|
//! | `wear.toml` | `grade --print-wear`, with two values then changed |
//! | `graded.scn` | `grade --out`, from `tests/data/yard.scn` in Windows-1250 |
//! | `graded_with_wear.scn` | `grade --regrade --compat --wear wear.toml --out` |
//!
//! | File in `1.1.0` | Written by that release's |
//! |---|---|
//! | `work/` | `mend`, and then `grade --speeds speeds.toml`, from `scenery/` with every newer attribute |
//! | `waves.txt` | `waves`, with two lines then changed |
//! | `accepted.txt` | `check --format keys` |
//!
//! | File in `1.2.0` | Written by that release's |
//! |---|---|
//! | `scenery/` | `mend --write`, and then `grade --write` by `line.track.toml`; a line was then added by hand |
//! | `scenery/accepted.txt` | `check --format keys --save` |
//! | `work/` | `grade --refresh --gain 0.5 --out` |
//! | `killed/` | `grade --write`, killed when it had replaced one file of two |
//!
//! Each `.tsv` is what the release printed for the command that its test runs, cut to some columns.

#![cfg(feature = "cli")]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

const WITH_COPIES: &str = "scenery/line.scn --overlay work";

/// A scratch copy of a release's folder.
struct Release(tempfile::TempDir);

/// In the order of their names, so that nothing in `work` is older than its original in `scenery`.
fn copy(from: &Path, to: &Path) {
    if from.is_file() {
        return fs::write(to, fs::read(from).unwrap()).unwrap();
    }
    fs::create_dir_all(to).unwrap();
    let mut names = Vec::from_iter(from.read_dir().unwrap().map(|it| it.unwrap().file_name()));
    names.sort();
    for name in names {
        copy(&from.join(&name), &to.join(&name));
    }
}

impl Release {
    fn open(version: &str) -> Self {
        let releases = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release");
        let folder = tempfile::tempdir().unwrap();
        copy(&releases.join(version), folder.path());
        Self(folder)
    }

    fn file(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.file(name)).unwrap()
    }

    fn run(&self, command: &str) -> Output {
        let mut program = Command::new(env!("CARGO_BIN_EXE_maszyna-track"));
        program
            .current_dir(&self.0)
            .args(command.split_whitespace());
        program.args(["--lang", "en"]).output().unwrap()
    }

    /// What the program prints. It must not warn of anything.
    fn printed(&self, command: &str) -> String {
        let output = self.run(command);
        let said = String::from_utf8_lossy(&output.stderr);
        let is_calm = said.lines().all(|line| line.starts_with("note:"));
        assert!(output.status.success() && is_calm, "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// The command still prints each column of the stored table.
    fn assert_table(&self, name: &str, command: &str) {
        let then = fs::read_to_string(self.file(name)).unwrap();
        let now = self.printed(command);
        let (then, now) = (cells(&then), cells(&now));
        assert_eq!(now.len(), then.len(), "{name}");
        for (old, heading) in then[0].iter().enumerate() {
            let new = now[0].iter().position(|other| other == heading).unwrap();
            for (then, now) in then.iter().zip(&now) {
                assert_eq!(now[new], then[old], "{heading} in {name}: {then:?}");
            }
        }
    }
}

fn cells(table: &str) -> Vec<Vec<&str>> {
    let rows = table.lines().filter(|row| !row.starts_with('#'));
    rows.map(|row| row.split('\t').collect()).collect()
}

#[test]
fn each_place_of_a_graded_scenery_keeps_its_shape() {
    for name in ["graded", "graded_with_wear"] {
        let command = format!("dump poses {name}.scn --step 23");
        Release::open("1.0.0").assert_table(&format!("{name}.poses.tsv"), &command);
    }
}

#[test]
fn a_stored_wear_table_gives_the_values_that_it_gave() {
    let release = Release::open("1.0.0");
    fs::create_dir(release.file("scenery")).unwrap();
    let then = release.bytes("graded_with_wear.scn");
    fs::write(release.file("scenery/a.scn"), &then).unwrap();
    let regraded = |wear: &str| {
        release.printed(&format!(
            "grade scenery/a.scn --regrade --compat --out out {wear}"
        ));
        release.bytes("out/a.scn")
    };
    assert!(regraded("--wear wear.toml") == then);
    assert!(regraded("") != then, "the table must make a difference");
}

#[test]
fn a_folder_of_copies_keeps_its_shape_and_all_its_attributes() {
    Release::open("1.1.0")
        .assert_table("poses.tsv", &format!("dump poses {WITH_COPIES} --step 13"));
    Release::open("1.1.0").assert_table("paths.tsv", &format!("dump paths {WITH_COPIES}"));
}

#[test]
fn a_stored_table_of_waves_gives_the_shape_that_it_gave() {
    let command = format!("dump poses {WITH_COPIES} --step 13 --waves waves.txt");
    Release::open("1.1.0").assert_table("other_waves.poses.tsv", &command);
}

#[test]
fn stored_speeds_hold_on_the_same_tracks() {
    let command = format!("grade {WITH_COPIES} --speeds speeds.toml --table");
    Release::open("1.1.0").assert_table("speeds.tsv", &command);
}

#[test]
fn stored_keys_accept_the_same_findings() {
    let command = format!("check {WITH_COPIES} --accepted accepted.txt --format json");
    let result: serde_json::Value =
        serde_json::from_str(&Release::open("1.1.0").printed(&command)).unwrap();
    assert_eq!(result["accepted"], 2);
}

#[test]
fn stored_settings_give_the_same_speeds_waves_and_accepted_findings() {
    let release = Release::open("1.2.0");
    release.assert_table("speeds.tsv", "grade scenery/line.scn --refresh --table");
    release.assert_table("poses.tsv", &format!("dump poses {WITH_COPIES} --step 29"));
    let result = release.printed("check scenery/line.scn --format json");
    let result: serde_json::Value = serde_json::from_str(&result).unwrap();
    assert_eq!(result["accepted"], 1);
    release
        .printed("check scenery/line.scn --no-settings --format keys --save scenery/accepted.txt");
}

#[test]
fn stored_marks_tell_a_refresh_which_values_are_its_own() {
    let release = Release::open("1.2.0");
    let settings = fs::read_to_string(release.file("scenery/line.track.toml")).unwrap();
    fs::write(
        release.file("scenery/line.track.toml"),
        settings.replace("12;8", "11;7"),
    )
    .unwrap();
    release.printed("grade scenery/line.scn --refresh --write");
    let text = String::from_utf8(release.bytes("scenery/end.inc")).unwrap();
    assert!(text.contains("uneven 11;7 "), "{text}");
}

#[test]
fn a_stored_history_can_be_taken_back() {
    let release = Release::open("1.2.0");
    let first = release.bytes("scenery/.maszyna-track/history/1/before/line.scn");
    release.printed("undo scenery/line.scn");
    release.printed("undo scenery/line.scn");
    assert!(release.bytes("scenery/line.scn") == [&first[..], b"// by hand\r\n"].concat());
    assert!(
        release.bytes("scenery/end.inc")
            == release.bytes("killed/.maszyna-track/pending/before/end.inc")
    );
}

#[test]
fn a_write_that_was_killed_is_taken_back() {
    let release = Release::open("1.2.0");
    let before = release.bytes("killed/.maszyna-track/pending/before/end.inc");
    assert!(release.bytes("killed/end.inc") != before);
    release.printed("dump paths killed/line.scn");
    assert!(release.bytes("killed/end.inc") == before);
}

#[test]
fn a_stored_record_of_copies_tells_which_are_current_and_who_made_them() {
    let release = Release::open("1.2.0");
    let rewrite = |end: &[u8]| {
        let text = [&release.bytes("scenery/end.inc"), end].concat();
        fs::write(release.file("scenery/end.inc"), text).unwrap();
        release
            .run(&format!("dump paths {WITH_COPIES}"))
            .status
            .code()
    };
    assert_eq!([rewrite(b""), rewrite(b"// new")], [Some(0), Some(1)]);
    release.printed("grade scenery/line.scn --refresh --gain 0.4 --out work");
    assert_eq!(rewrite(b""), Some(0));
}
