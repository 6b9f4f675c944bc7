//! What `check` finds in a few entries.

use serde_json::{Value, json};

use crate::grade_kit::{Site, shared};
use crate::survey_kit::{TOP, along, column, entry};

pub(crate) fn findings(entries: &[String]) -> Value {
    Site::with(&entries.concat()).findings(&[])
}

pub(crate) fn codes(entries: &[String]) -> Value {
    column(&findings(entries), "code")
}

impl Site {
    /// With a real scenery as its top file.
    pub(crate) fn real(name: &str) -> Self {
        let site = Self::new();
        site.write(
            TOP,
            std::fs::read(shared(&format!("sceneries/{name}"))).unwrap(),
        );
        site
    }

    pub(crate) fn findings(&self, args: &[&str]) -> Value {
        self.json("check", args)["findings"].take()
    }

    /// With a folder of copies laid over it, the scenery has no finding that it lacks without:
    /// none of another code or severity, and none more than 5 m from where it was.
    #[track_caller]
    pub(crate) fn assert_no_new_finding(&self, folder: &str) {
        let [before, after] = [&[][..], &["--overlay", folder]].map(|args| self.findings(args));
        let mut before = before.as_array().unwrap().clone();
        for new in after.as_array().unwrap() {
            let coordinate =
                |found: &Value, axis: usize| found["position"][axis].as_f64().unwrap_or(0.0);
            let old = before.iter().position(|old| {
                let is_there = [0, 2]
                    .iter()
                    .all(|&axis| (coordinate(old, axis) - coordinate(new, axis)).abs() < 5.0);
                let is_no_worse = old["severity"] == new["severity"] || old["severity"] == "error";
                old["key"] == new["key"] || (old["code"] == new["code"] && is_no_worse && is_there)
            });
            before.swap_remove(old.unwrap_or_else(|| panic!("{new:#}")));
        }
    }

    #[track_caller]
    pub(crate) fn assert_grading_adds_no_finding(&self, args: &[&str]) {
        self.grade_top(&[&["--out", "graded"], args].concat()).out();
        self.assert_no_new_finding("graded");
    }
}

#[track_caller]
pub(crate) fn assert_clean(entries: &[String]) {
    assert_eq!(findings(entries), json!([]));
}

/// Returns the one finding that there must be.
#[track_caller]
pub(crate) fn assert_only(entries: &[String], code: &str, words: &str) -> Value {
    let mut found = findings(entries);
    assert_eq!(column(&found, "code"), json!([code]), "{found:#}");
    assert!(
        found[0]["message"].as_str().unwrap().contains(words),
        "{found:#}"
    );
    found[0].take()
}

/// Some fields of a record.
pub(crate) fn fields<const N: usize>(record: &Value, names: [&str; N]) -> Value {
    names.iter().map(|name| record[name].clone()).collect()
}

/// The track from z = 0 to 50 that many tests start with, and others after it.
pub(crate) fn after_a<const N: usize>(others: [String; N]) -> Vec<String> {
    [along("a", 0.0, 50.0, "")]
        .into_iter()
        .chain(others)
        .collect()
}

/// A straight along z at x = 10, with a height and a roll at each end.
pub(crate) fn shaped([z1, y1, roll1]: [f64; 3], [z2, y2, roll2]: [f64; 3]) -> String {
    entry(
        "none",
        "normal",
        &format!("10 {y1} {z1} {roll1}  0 0 0  0 0 0  10 {y2} {z2} {roll2}  0"),
        "",
    )
}
