//! `view` follows the files of its scenery.

use std::fs;
use std::io::{Seek, Write};
use std::time::{Duration, SystemTime};

use serde_json::{Value, json};

use crate::grade_kit::{Site, line};
use crate::survey_kit::{TOP, column};
use crate::view_kit::View;

impl Site {
    /// Saves as many editors do, by renaming a new file. Nobody ever sees half of it.
    fn save(&self, name: &str, text: impl AsRef<[u8]>) {
        self.write("saving.tmp", text);
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::rename(self.path("saving.tmp"), self.path(name)).unwrap();
    }
}

impl View {
    /// The data of the next revision.
    #[track_caller]
    fn next_data(&mut self) -> Value {
        let shown = self.news["revision"].clone();
        while self.await_news()["revision"] == shown {}
        assert_eq!(self.news["damage"], Value::Null);
        self.data()
    }

    #[track_caller]
    fn next_names(&mut self) -> Value {
        column(&self.next_data()["tracks"], "name")
    }

    /// What is said to be wrong next, while the same revision is shown.
    #[track_caller]
    fn next_damage(&mut self) -> Value {
        let shown = self.news["revision"].clone();
        assert_eq!(self.await_news()["revision"], shown);
        self.news["damage"].clone()
    }
}

#[test]
fn a_save_in_place_or_by_renaming_makes_a_new_revision_and_ends_the_old() {
    let site = Site::with(&line("a", 0, 1, ""));
    let mut view = site.view(&[]);
    site.write(TOP, line("b", 0, 1, ""));
    assert_eq!(view.next_names(), json!(["b"]));
    for name in ["c", "d"] {
        site.save(TOP, line(name, 0, 1, ""));
        assert_eq!(view.next_names(), json!([name]));
    }
    view.news["revision"] = 1.into();
    assert_eq!(view.ask("data", Value::Null, json!([])).status, 204);
}

#[test]
fn includes_are_followed_and_so_are_missing_ones_in_any_letter_case() {
    let site = Site::with("include sub/a.inc end include new\\deep/b.inc end");
    site.write("scenery/sub/a.inc", line("a", 0, 1, ""));
    let mut view = site.view(&[]);
    site.save("scenery/sub/a.inc", line("a2", 0, 1, ""));
    assert_eq!(view.next_names(), json!(["a2"]));
    site.save("scenery/New/Deep/B.inc", line("b", 1, 1, ""));
    assert_eq!(view.next_names(), json!(["a2", "b"]));
    site.save("scenery/New/Deep/B.inc", line("b2", 1, 1, ""));
    assert_eq!(view.next_names(), json!(["a2", "b2"]));
}

#[test]
fn a_folder_that_is_replaced_is_still_followed() {
    let site = Site::with("include sub/a.inc end");
    site.write("scenery/sub/a.inc", line("a", 0, 1, ""));
    site.write("fresh/a.inc", line("b", 0, 1, ""));
    let mut view = site.view(&[]);
    fs::rename(site.path("scenery/sub"), site.path("old")).unwrap();
    fs::rename(site.path("fresh"), site.path("scenery/sub")).unwrap();
    assert_eq!(view.next_names(), json!(["b"]));
    site.save("scenery/sub/a.inc", line("c", 0, 1, ""));
    assert_eq!(view.next_names(), json!(["c"]));
}

#[test]
fn a_copy_that_comes_to_an_overlay_or_leaves_it_is_noticed() {
    let site = Site::with("include sub/a.inc end");
    site.write("scenery/sub/a.inc", line("a", 0, 1, ""));
    fs::create_dir(site.path("work")).unwrap();
    let mut view = site.view(&["--overlay", "work"]);
    site.save("work/sub/a.inc", line("copy", 0, 1, ""));
    assert_eq!(view.next_names(), json!(["copy"]));
    fs::remove_file(site.path("work/sub/a.inc")).unwrap();
    assert_eq!(view.next_names(), json!(["a"]));
}

#[test]
fn a_rail_profile_is_followed_from_when_it_appears() {
    let site = Site::with(&line("a", 0, 1, "railprofile light"));
    let mut view = site.view(&[]);
    let is_missed = |data: Value| data["groups"].to_string().contains("rail profile");
    assert!(is_missed(view.data()));
    let profile = include_str!("../../tests/data/railprofile_light.txt");
    let name = "models/tory/railprofile_light.txt";
    site.save(name, profile);
    assert!(!is_missed(view.next_data()));
    site.save(name, "1 2 3");
    assert_eq!(view.next_damage()["kind"], "flawed");
}

#[test]
fn the_files_of_speeds_waves_and_accepted_findings_are_followed() {
    let site = Site::with(&(line("a", 0, 1, "uneven 10") + "oops"));
    let waves = crate::grade_kit::Run::of(&mut site.command(&["waves"])).out();
    site.write("own/waves.txt", &waves);
    site.write("own/speeds.toml", "speeds = []");
    site.write("own/accepted.txt", "");
    let args = "--waves own/waves.txt --speeds own/speeds.toml --accepted own/accepted.txt";
    let mut view = site.view(&Vec::from_iter(args.split(' ')));

    site.save(
        "own/speeds.toml",
        "speeds = [{ from = '0,0', to = '0,100', kmh = 70 }]",
    );
    assert_eq!(
        view.next_data()["tracks"][0]["paths"][0]["leg"]["kmh"],
        70.0
    );

    let findings = site.json("check", &[]);
    let keys = findings["findings"].as_array().unwrap().iter();
    let keys = keys.map(|finding| format!("{}\n", finding["key"].as_str().unwrap()));
    assert_ne!(view.data()["groups"], json!([]));
    site.save("own/accepted.txt", String::from_iter(keys));
    assert_eq!(view.next_data()["groups"], json!([]));

    site.save("own/waves.txt", "nonsense");
    let damage = view.next_damage();
    assert!(
        damage["message"]["en"]
            .as_str()
            .unwrap()
            .contains("waves.txt")
    );
    assert_eq!(view.news["canShow"], false);
    site.save("own/waves.txt", &waves);
    view.next_data();
}

#[test]
fn a_broken_file_is_named_and_the_last_good_state_stays() {
    let text = line("a", 0, 100, "");
    let site = Site::with(&text);
    let mut view = site.view(&[]);
    let first_track = line("a", 0, 1, "").len();
    let between_tracks = format!("{:4096}", &text[..first_track]);
    for (broken, kind, place) in [
        (&text[..first_track + 120], "flawed", "line.scn:4"),
        (&text[..first_track - 10], "flawed", "line.scn:1"),
        ("", "empty", "line.scn"),
        (&between_tracks, "cut", "line.scn"),
    ] {
        site.save(TOP, broken);
        let damage = view.next_damage();
        assert_eq!(damage["kind"], kind);
        assert!(
            damage["place"].as_str().unwrap().ends_with(place),
            "{damage}"
        );
    }
    fs::remove_file(site.path(TOP)).unwrap();
    assert_eq!(view.next_damage()["kind"], "unreadable");
    assert_eq!(view.data()["tracks"].as_array().unwrap().len(), 100);
    site.save(TOP, line("b", 0, 1, ""));
    assert_eq!(view.next_names(), json!(["b"]));
}

#[test]
fn an_include_that_vanishes_is_damage_and_one_that_is_yet_to_be_written_is_not() {
    let site = Site::with("include a.inc end");
    site.write("scenery/a.inc", line("a", 0, 1, ""));
    let mut view = site.view(&[]);
    site.save(TOP, "include a.inc end include later.inc end");
    assert_eq!(view.next_names(), json!(["a"]));
    fs::remove_file(site.path("scenery/a.inc")).unwrap();
    assert!(view.next_damage().to_string().contains("`a.inc`"));
}

#[test]
fn a_flaw_that_the_author_means_is_shown_and_then_holds_nothing_back() {
    let site = Site::with(&line("a", 0, 2, ""));
    let mut view = site.view(&[]);
    let unfinished = "node -1 0 z track normal 100";
    site.save(TOP, line("b", 0, 1, "") + unfinished);
    assert_eq!(view.next_damage()["kind"], "flawed");
    assert_eq!(view.request("POST", "show-anyway", "").status, 200);
    assert_eq!(view.next_names(), json!(["b"]));
    site.save(TOP, line("c", 0, 2, "") + unfinished);
    assert_eq!(view.next_names(), json!(["c", "c"]));
}

#[test]
fn an_old_flaw_holds_nothing_back_when_it_loses_more_tracks_or_fewer() {
    let after_flaw = |tracks| "include a.inc 1end\n".to_owned() + &line("a", 0, tracks, "");
    let site = Site::with(&after_flaw(2));
    site.write("scenery/a.inc", "");
    let mut view = site.view(&[]);
    for (tracks, words) in [(3, "loses the 3 tracks"), (1, "loses the track")] {
        site.save(TOP, after_flaw(tracks));
        assert!(view.next_data()["groups"].to_string().contains(words));
    }
}

#[test]
fn a_flaw_that_comes_back_with_the_rest_of_its_file_holds_nothing_back() {
    let half = line("a", 0, 1, "");
    let whole = half.clone() + "include a.inc 1end\n" + &line("b", 1, 1, "");
    let site = Site::with(&whole);
    site.write("scenery/a.inc", "");
    let mut view = site.view(&[]);
    let data = view.data();
    site.save(TOP, half);
    assert_eq!(view.next_names(), json!(["a"]));
    site.save(TOP, whole);
    assert_eq!(view.next_data(), data);
}

#[test]
fn a_save_that_gives_no_event_is_followed_even_with_the_same_size_and_time() {
    let site = Site::with("include a.inc end");
    site.write("elsewhere/a.inc", line("a", 0, 1, ""));
    let linked = site.path("elsewhere/a.inc");
    fs::hard_link(&linked, site.path("scenery/a.inc")).unwrap();
    let mut view = site.view(&[]);
    // Written over, so that it is never seen empty.
    let mut file = fs::File::options().write(true).open(linked).unwrap();
    let time = SystemTime::now() + Duration::from_secs(1);
    for name in ["b", "c"] {
        file.rewind().unwrap();
        file.write_all(line(name, 0, 1, "").as_bytes()).unwrap();
        file.set_modified(time).unwrap();
        assert_eq!(view.next_names(), json!([name]));
    }
}
