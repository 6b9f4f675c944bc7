//! Values that `view` tries without a file.

use serde_json::{Value, json};

use crate::grade_kit::Site;
use crate::survey_kit::{TOP, along, column, switch};
use crate::view_kit::{Answer, View};

/// Two plain tracks, a switch, and a plain track without a name.
fn scenery(values: [&str; 4]) -> String {
    along("a", 0.0, 100.0, values[0])
        + &along("b", 100.0, 200.0, values[1])
        + &switch("z", 200.0, values[2])
        + &along("none", 230.0, 330.0, values[3])
}

fn resolve(view: &View, scope: &Value, uneven: &str) -> Answer {
    view.ask(
        "trial",
        json!({"scope": scope, "uneven": uneven}),
        json!([]),
    )
}

#[test]
fn a_trial_gives_what_its_attributes_would_in_the_file() {
    let site = Site::with(&scenery(["uneven 3", "", "", ""]));
    let view = site.view(&[]);
    let all = resolve(&view, &json!("all"), "70;60").json();
    assert_eq!(
        [&all["plain"], &all["switch"]],
        ["uneven 70;60", "uneven 70;;60"]
    );
    let one = resolve(&view, &json!({"track": 1}), "7").json();
    let trial = json!([all["override"], one["override"]]);
    let tried = view.ask("data", Value::Null, trial.clone()).json();
    assert_eq!(view.data()["tracks"][0]["uneven"], "3");

    let values = [&all["plain"], &one["plain"], &all["switch"], &all["plain"]];
    let written = Site::with(&scenery(values.map(|value| value.as_str().unwrap())));
    let written = written.view(&[]);
    assert_eq!(tried, written.data());
    let chart = |view: &View, trial| view.ask("chart", json!(0), trial).json();
    assert_eq!(chart(&view, trial), chart(&written, json!([])));
    assert_ne!(tried["groups"], view.data()["groups"]);
}

#[test]
fn a_route_takes_the_tracks_that_it_runs_on() {
    let site = Site::with(&scenery([""; 4]));
    let view = site.view(&[]);
    let answer = resolve(&view, &json!({"route": [[10, 215], [10, 100]]}), "5").json();
    assert_eq!(answer["override"]["tracks"], json!([2, 1]));
}

#[test]
fn a_value_is_read_in_its_track_s_layout_and_a_bad_one_gets_the_reader_s_message() {
    let site = Site::with(&scenery([""; 4]));
    let view = site.view(&[]);
    let six_fields = "1;2;3;4;5;6";
    let answer = resolve(&view, &json!({"track": 2}), six_fields).json();
    assert_eq!(answer["switch"], "uneven 1;2;3;4;5;6");
    assert_eq!(
        resolve(&view, &json!("all"), "0").json()["plain"],
        "uneven 0"
    );
    for bad in [six_fields, "18,5", "101", "high"] {
        let (_, flaws) = maszyna_track::Uneven::parse(bad, maszyna_track::UnevenLayout::Plain);
        let answer = resolve(&view, &json!({"track": 0}), bad);
        let english = flaws[0].to_string();
        answer.assert_refused(400, &english);
        let texts: Value = serde_json::from_str(&answer.body).unwrap();
        let polish = texts["pl"].as_str().unwrap();
        assert!(!polish.contains("field"), "{polish}");
    }
}

#[test]
fn a_value_stays_on_its_track_after_a_save_and_passes_to_no_other() {
    let site = Site::with(&scenery([""; 4]));
    let mut view = site.view(&[]);
    let tried = |(track, uneven)| resolve(&view, &json!({"track": track}), uneven).json();
    let trial = [(0, "5"), (1, "6"), (3, "7")].map(|one| tried(one)["override"].take());
    let rest = along("b", 90.0, 230.0, "") + &along("none", 500.0, 600.0, "");
    site.write("new", along("a", 230.0, 330.0, "") + &rest);
    std::fs::rename(site.path("new"), site.path(TOP)).unwrap();
    view.await_news();
    let data = view.ask("data", Value::Null, json!(trial)).json();
    assert_eq!(column(&data["tracks"], "uneven"), json!(["7", "6", ""]));
    assert_eq!(data["numbers"], json!([3, 1, 4]));
}
