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

/// The lines for a value on the tracks with these numbers, and how many tracks they leave out.
fn lines(view: &View, tried: &Value) -> (String, u64) {
    let answer = view.ask("lines", tried.clone(), json!([])).json();
    let lines = answer["lines"].as_array().unwrap().iter();
    let lines = lines.map(|line| format!("{}\n", line.as_str().unwrap()));
    (lines.collect(), answer["left"].as_u64().unwrap())
}

#[test]
fn the_lines_of_a_tried_value_make_grade_give_it_to_those_tracks_alone() {
    let demo = include_str!("../../demo/demo.scn");
    let unnamed = |line: &str| match Vec::from_iter(line.split(' '))[..] {
        ["node", far, near, _, "track", ref rest @ ..] => {
            format!("node {far} {near} none track {}\n", rest.join(" "))
        }
        _ => format!("{line}\n"),
    };
    let odd = demo
        .replace(" bridge", " ż'\\\u{7f}#]")
        .replace(" loop", " 1,2");
    for text in [
        demo.into(),
        odd,
        String::from_iter(demo.lines().map(unnamed)),
    ] {
        let site = Site::with(&text);
        let view = site.view(&[]);
        let data = view.data();
        let ends = |track: usize| {
            let points = &data["tracks"][track % 57]["paths"][0]["points"];
            json!([points[0], points[1]])
        };
        // Each seed has a value of its own, and a later line wins.
        let (mut rows, mut expected) = (String::new(), vec![None; 67]);
        for seed in 0..8 {
            let scope = match seed {
                0..6 => json!({"route": [ends(seed * 9), ends(seed * 9 + 20 - 2 * seed)]}),
                _ => json!({"track": seed * 7}),
            };
            let value = format!("{}.25", seed + 1);
            let mut tried = resolve(&view, &scope, &value).json()["override"].take();
            let tracks = tried["tracks"].as_array_mut().unwrap();
            // As if a link had broken since.
            if seed == 1 {
                tracks.remove(tracks.len() / 2);
            }
            // The way through the loop, as if a shorter one had been linked since.
            if seed == 4 {
                let way = [10, 11].into_iter().chain(20..=30).chain([18, 35]);
                *tracks = way.map(Value::from).collect();
            }
            for track in tracks {
                expected[track.as_u64().unwrap() as usize] = Some(value.clone());
            }
            let (lines, left) = lines(&view, &tried);
            assert_eq!(
                (lines.lines().count(), left),
                (1 + usize::from(seed == 1), 0),
                "{lines}"
            );
            assert_eq!(lines.contains("via"), seed == 4, "{lines}");
            rows += &lines;
        }
        site.write("scenery/line.track.toml", format!("stretches = [\n{rows}]"));
        site.run("grade", &["--regrade", "--write"]).out();
        let values = column(&site.view(&[]).data()["tracks"], "uneven");
        let values = values
            .as_array()
            .unwrap()
            .iter()
            .map(|value| value.as_str().unwrap());
        let tried = values.map(|value| value.ends_with(".25").then(|| value.to_owned()));
        assert_eq!(Vec::from_iter(tried), expected, "{rows}");
    }
}

#[test]
fn no_line_is_given_for_a_duplicate_or_for_the_value_of_a_branch() {
    let site = Site::with(&(scenery([""; 4]) + &along("a", 0.0, 100.0, "")));
    let view = site.view(&[]);
    for (track, uneven) in [(4, "5"), (2, "5;9")] {
        let answer = resolve(&view, &json!({"track": track}), uneven).json();
        assert_eq!(lines(&view, &answer["override"]), (String::new(), 1));
    }
}
