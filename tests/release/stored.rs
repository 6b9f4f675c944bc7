//! Files that the program of release 1.0.0 wrote, from `tests/data/yard.scn` in Windows-1250:
//!
//! | File | Written by |
//! |---|---|
//! | `wear.toml` | `grade --print-wear`, with two values then changed |
//! | `graded.scn` | `grade --out` |
//! | `graded_with_wear.scn` | `grade --regrade --compat --wear wear.toml --out` |
//! | `*.poses.tsv` | `dump poses --step 23`, cut to the columns of position and roll |

use std::path::{Path, PathBuf};
use std::process::Command;

fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/release/1.0.0")
        .join(name)
}

/// What the program prints, run in the release's folder. It must not warn of anything.
fn printed(arguments: &[&str]) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_maszyna-track"))
        .current_dir(stored(""))
        .args(arguments)
        .output()
        .unwrap();
    assert!(
        output.status.success() && output.stderr.is_empty(),
        "{output:?}"
    );
    String::from_utf8(output.stdout).unwrap()
}

fn cells(table: &str) -> Vec<Vec<&str>> {
    table.lines().map(|row| row.split('\t').collect()).collect()
}

#[test]
fn each_place_of_a_graded_scenery_keeps_its_shape() {
    for name in ["graded", "graded_with_wear"] {
        let then = std::fs::read_to_string(stored(&format!("{name}.poses.tsv"))).unwrap();
        let now = printed(&["dump", "poses", &format!("{name}.scn"), "--step", "23"]);
        let (then, now) = (cells(&then), cells(&now));
        assert_eq!(now.len(), then.len());
        for (old, heading) in then[0].iter().enumerate() {
            let new = now[0].iter().position(|other| other == heading).unwrap();
            for (then, now) in then.iter().zip(&now) {
                assert_eq!(now[new], then[old], "{heading} in {name}: {then:?}");
            }
        }
    }
}

#[test]
fn a_stored_wear_table_gives_the_values_that_it_gave() {
    let regraded = |wear: &[&str]| {
        let folder = tempfile::tempdir().unwrap();
        let out = folder.path().to_str().unwrap();
        let grade = ["grade", "graded_with_wear.scn", "--regrade", "--compat"];
        printed(&[&grade[..], &["--out", out], wear].concat());
        std::fs::read(folder.path().join("graded_with_wear.scn")).unwrap()
    };
    let then = std::fs::read(stored("graded_with_wear.scn")).unwrap();
    assert!(regraded(&["--wear", "wear.toml"]) == then);
    assert!(regraded(&[]) != then, "the table must make a difference");
}
