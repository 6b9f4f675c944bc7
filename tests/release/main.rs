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
//! Each `.tsv` is what the release printed for the command that its test runs, cut to some columns.

#![cfg(feature = "cli")]

use std::path::{Path, PathBuf};
use std::process::Command;

struct Release(&'static str);

const FIRST: Release = Release("1.0.0");
const SECOND: Release = Release("1.1.0");
const WITH_COPIES: &str = "scenery/line.scn --overlay work";

impl Release {
    fn file(&self, name: &str) -> PathBuf {
        let releases = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release");
        releases.join(self.0).join(name)
    }

    /// What the program prints, run in the release's folder. It must not warn of anything.
    fn printed(&self, command: &str, out: Option<&Path>) -> String {
        let output = Command::new(env!("CARGO_BIN_EXE_maszyna-track"))
            .current_dir(self.file(""))
            .args(command.split_whitespace())
            .args(out.iter().flat_map(|out| [Path::new("--out"), out]))
            .output()
            .unwrap();
        assert!(
            output.status.success() && output.stderr.is_empty(),
            "{output:?}"
        );
        String::from_utf8(output.stdout).unwrap()
    }

    /// The command still prints each column of the stored table.
    fn assert_table(&self, name: &str, command: &str) {
        let then = std::fs::read_to_string(self.file(name)).unwrap();
        let now = self.printed(command, None);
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
        FIRST.assert_table(&format!("{name}.poses.tsv"), &command);
    }
}

#[test]
fn a_stored_wear_table_gives_the_values_that_it_gave() {
    let regraded = |wear: &str| {
        let folder = tempfile::tempdir().unwrap();
        let command = format!("grade graded_with_wear.scn --regrade --compat {wear}");
        FIRST.printed(&command, Some(folder.path()));
        std::fs::read(folder.path().join("graded_with_wear.scn")).unwrap()
    };
    let then = std::fs::read(FIRST.file("graded_with_wear.scn")).unwrap();
    assert!(regraded("--wear wear.toml") == then);
    assert!(regraded("") != then, "the table must make a difference");
}

#[test]
fn a_folder_of_copies_keeps_its_shape_and_all_its_attributes() {
    SECOND.assert_table("poses.tsv", &format!("dump poses {WITH_COPIES} --step 13"));
    SECOND.assert_table("paths.tsv", &format!("dump paths {WITH_COPIES}"));
}

#[test]
fn a_stored_table_of_waves_gives_the_shape_that_it_gave() {
    let command = format!("dump poses {WITH_COPIES} --step 13 --waves waves.txt");
    SECOND.assert_table("other_waves.poses.tsv", &command);
}

#[test]
fn stored_speeds_hold_on_the_same_tracks() {
    let command = format!("grade {WITH_COPIES} --speeds speeds.toml --table");
    SECOND.assert_table("speeds.tsv", &command);
}

#[test]
fn stored_keys_accept_the_same_findings() {
    let command = format!("check {WITH_COPIES} --accepted accepted.txt --format json");
    let result: serde_json::Value = serde_json::from_str(&SECOND.printed(&command, None)).unwrap();
    assert_eq!(result["accepted"], 2);
}
