//! What `check` finds in a few entries.

use serde_json::{Value, json};

use crate::grade_kit::Site;
use crate::survey_kit::{column, entry};

pub(crate) fn findings(entries: &[String]) -> Value {
    Site::with(&entries.concat()).json("check", &[])["findings"].take()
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

/// A straight along z at x = 10, with a height and a roll at each end.
pub(crate) fn shaped([z1, y1, roll1]: [f64; 3], [z2, y2, roll2]: [f64; 3]) -> String {
    entry(
        "none",
        "normal",
        &format!("10 {y1} {z1} {roll1}  0 0 0  0 0 0  10 {y2} {z2} {roll2}  0"),
        "",
    )
}
