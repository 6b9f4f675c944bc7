//! `check`: typos.

use serde_json::json;

use crate::check_kit::assert_only;
use crate::survey_kit::{along, entry, path};

#[test]
fn faults_in_the_text_come_with_their_line_and_severity() {
    let sound = || along("b", 100.0, 150.0, "");
    let (road, fork) = (path([0.0, 0.0], [0.0, 9.0]), path([0.0, 0.0], [5.0, 9.0]));
    for (text, code, severity) in [
        (along("a", 0.0, 9.0, "uneven 18,5"), "bad-uneven", "warning"),
        (
            along("a", 0.0, 9.0, "uneven 500;5"),
            "bad-uneven",
            "warning",
        ),
        (
            entry("a", "road", &road, "uneven 18"),
            "ignored-uneven",
            "warning",
        ),
        (
            entry("a", "tributary", &format!("{road} {fork}"), ""),
            "invalid-track",
            "error",
        ),
        ("include gone.inc end\n".into(), "missing-include", "error"),
        (
            along("a", 0.0, 9.0, "").replace("endtrack", ""),
            "unfinished-entry",
            "error",
        ),
    ] {
        let found = assert_only(&["\n".into(), text.clone(), sound()], code, "");
        assert_eq!(
            (&found["line"], &found["severity"]),
            (&json!(2), &json!(severity))
        );
        assert_eq!(found["source"].as_str().unwrap().trim(), text.trim());
    }
}
