//! `--turnouts`, in `check`, `dump` and `export`.

use std::collections::BTreeSet;

use serde_json::json;

use crate::grade_kit::{Run, Site};
use crate::survey_kit::column;

const DEMO: &str = include_str!("../../demo/turnouts.scn");

/// After 5 m, its paths are only 4 cm apart.
const STUMP: &str = "\
node -1 0 stump track switch 5 1.435 0.15 25 20 0 flat vis rail 6 rail 0.2 0.5 1.1
10 0.2 0 0  0 0 0  0 0 0  10 0.2 5 0  0
10 0.2 0 0  0 0 1.6  -0.027 0 -1.6  10.04 0.2 5 0  300 endtrack
";

fn dump(site: &Site, table: &str, args: &[&str]) -> String {
    let mut command = site.command(&["dump", table, "scenery/line.scn"]);
    Run::of(command.args(args)).out()
}

/// The values of a table's column.
fn values(table: &str, column: usize) -> BTreeSet<&str> {
    let rows = table.lines().skip(1);
    rows.map(|row| row.split('\t').nth(column).unwrap())
        .collect()
}

#[test]
fn check_says_why_a_turnout_cannot_be_built_but_only_if_asked() {
    let site = Site::with(STUMP);
    assert_eq!(site.findings(&[]), json!([]));
    let found = &site.findings(&["--turnouts"]);
    assert_eq!(column(found, "code"), json!(["unbuilt-turnout"]));
    let text = site.run("check", &["--turnouts"]).out();
    for words in [
        "line.scn:1",
        "`stump`",
        "far enough apart",
        "too-short",
        "lengthen",
    ] {
        assert!(text.contains(words), "{words} is not in {text}");
    }
}

#[test]
fn an_accepted_turnout_is_not_called_idle_by_a_check_without_turnouts() {
    let site = Site::with(STUMP);
    site.write(
        "accepted.txt",
        site.run("check", &["--turnouts", "--format", "keys"]).out(),
    );
    for args in [
        &["--accepted", "accepted.txt"][..],
        &["--accepted", "accepted.txt", "--turnouts"],
    ] {
        assert_eq!(site.findings(args), json!([]));
        assert_eq!(site.run("check", args).stderr, "");
    }
}

#[test]
fn the_demo_of_turnouts_has_nothing_to_mend() {
    assert_eq!(Site::with(DEMO).findings(&["--turnouts"]), json!([]));
}

#[test]
fn export_warns_of_a_turnout_that_it_draws_plain() {
    let site = Site::with(STUMP);
    assert_eq!(site.run("export", &["-o", "a.glb"]).stderr, "");
    let warning = site.run("export", &["-o", "a.glb", "--turnouts"]).stderr;
    assert!(
        warning.contains("line.scn:1") && warning.contains("far enough apart"),
        "{warning}"
    );
}

#[test]
fn dump_names_the_new_parts_and_gives_a_movable_nose_in_both_positions() {
    let site = Site::with(DEMO);
    let [plain, built] = [&[][..], &["--turnouts"]].map(|args| dump(&site, "vertices", args));
    let added = &values(&built, 1) - &values(&plain, 1);
    assert_eq!(
        added,
        BTreeSet::from(["check0", "check1", "nose0", "nose1"])
    );
    for state in [0, 1] {
        assert!(built.contains(&format!("\nmovable_nose\tnose0\t{state}\t")));
    }
}

#[test]
fn turnouts_move_no_path_and_no_axle() {
    let site = Site::with(DEMO);
    assert!(dump(&site, "poses", &[]) == dump(&site, "poses", &["--turnouts"]));
}
