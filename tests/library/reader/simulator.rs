//! Text that the simulator takes otherwise than it looks, and the edits that mend it.

use maszyna_track::scenery::WarningKind::*;
use maszyna_track::{Network, Snapshot, TrackId};

use super::*;

/// The text with every fix made.
fn mended(scenery: &Scenery) -> String {
    let fixes = scenery
        .warnings()
        .iter()
        .filter_map(|warning| warning.fix.as_ref());
    let edits = fixes.map(|fix| (fix.place.span(), &*fix.text));
    String::from_utf8(scenery.files()[0].edited(edits).unwrap()).unwrap()
}

#[test]
fn a_flaw_with_one_answer_carries_the_edit_that_mends_it() {
    let sound = format!(
        "include a.inc 1 2 end\n{}{}",
        entry("a", "velocity 40.5 uneven 18 endtrack"),
        track("b")
    );
    let root = folder(&[("a.inc", "")]);
    let mut options = ReadOptions::default();
    options.root = Some(root.path().into());
    for (right, wrong, kind) in [
        ("18 endtrack", "18 endtrack\x1a", UnportableText),
        ("node -1 0 b", "\0\0node -1 0 b", UnportableText),
        ("-1 0 b", "-1\u{0}0 b", UnportableText),
        ("18 endtrack", "18 \"ENDTRACK\"", UnportableText),
        ("node -1 0 b", "\"Node\" -1 0 b", UnportableText),
        ("b track normal", "b \"Track\" normal", UnportableText),
        ("b track normal", "b track \"Normal\"", UnportableText),
        ("velocity", "\"Velocity\"", UnportableText),
        ("include", "\"Include\"", UnportableText),
        ("18 endtrack", "18;endtrack", UnportableText),
        ("2 end", "2 END", UnportableText),
        ("2 end", "2end", UnfinishedInclude),
        ("2 end", "2", UnfinishedInclude),
        ("18 endtrack", "18", UnfinishedEntry),
        ("40.5", "40,5", BadNumber),
    ] {
        let scenery = Scenery::parse("top", sound.replace(right, wrong), &options).unwrap();
        assert_eq!(names(&scenery), ["a", "b"], "{wrong}");
        assert_eq!(kinds(&scenery), [kind], "{wrong}");
        assert_eq!(mended(&scenery), sound, "{wrong}");
    }
}

#[test]
fn a_flaw_that_could_mean_several_things_carries_none() {
    for text in [
        entry("a", "velocity"),
        entry("a", "uneven"),
        entry("a", "endtrak"),
        entry("a", "velocity 12").trim_end().into(),
        entry("a", "velocity 1,2,3 endtrack"),
        "include a.inc legend\n".into(),
        "include a.inc 1\nfirstinit\n".into(),
    ] {
        let scenery = parse(text.clone());
        assert!(kinds(&scenery).iter().any(|&kind| kind != MissingInclude));
        assert_eq!(mended(&scenery), text);
    }
}

#[test]
fn what_the_simulator_gets_past_is_no_flaw() {
    for text in [
        track("a") + "\x1a",
        track("a") + "\0\0\0\r\n\0",
        track("a") + "// \0\n" + &track("\"Node\""),
        entry("a", "\"velocity\" 40 END\"track\""),
        "config rollfix no endconfig\n".to_owned() + &track("a"),
        track("a") + "config rollfix yes createswitchtrackbeds no endconfig",
    ] {
        assert_eq!(warnings(&parse(text.clone())), [], "{text}");
    }
}

#[test]
fn a_setting_that_comes_after_a_track_is_pointed_out() {
    for setting in ["rollfix no", "splinefidelity 2"] {
        let scenery = parse(format!("{}config {setting} endconfig", track("a")));
        assert_eq!(warnings(&scenery), [(LateConfig, 4)]);
    }
}

#[test]
fn an_include_without_parameters_sees_those_of_the_nearest_file_that_has_some() {
    let scenery = read(&[
        ("top.scn", "include outer.inc t1 end include inner.inc end"),
        (
            "outer.inc",
            "include middle.inc end include inner.inc own end include inner.inc end",
        ),
        ("middle.inc", "include inner.inc end"),
        ("inner.inc", &track("(p1)_(p2)")),
    ])
    .unwrap();
    assert_eq!(
        names(&scenery),
        ["t1_none", "own_none", "t1_none", "(p1)_(p2)"]
    );
}

fn settled(text: String) -> (Snapshot, Vec<TrackId>) {
    let scenery = parse(text);
    let mut network = Network::new(scenery.settings()).unwrap();
    let ids = scenery.add_to(&mut network).into_iter().flatten().collect();
    (network.commit(), ids)
}

#[test]
fn a_track_is_shaped_by_the_settings_that_stand_at_its_entry() {
    let canted_curve = |x: u32| {
        format!(
            "node -1 0 none track normal 50 1.435 0.15 25 20 0 flat vis rail 6 bed 0.2 0.5 1.1
             {x} 0 0 5  0 0 16  -1 0 -16  {} 0 50 5  300 endtrack\n",
            x + 2
        )
    };
    let shapes = |text| {
        let (snapshot, ids) = settled(text);
        let shape = |&id| {
            let path = snapshot.track(id).unwrap().path(0).unwrap();
            (path.pose(0.0).design_position.y, path.pieces())
        };
        ids.iter().map(shape).collect::<Vec<_>>()
    };
    let config = "config rollfix no splinefidelity 3 endconfig\n";
    let [usual, changed] = ["", config].map(|head| shapes(head.to_owned() + &canted_curve(0))[0]);
    assert!(usual.0 > changed.0 && usual.1 < changed.1);

    let back = "config rollfix yes splinefidelity 1 endconfig\n";
    let text = canted_curve(0) + config + &canted_curve(10);
    assert_eq!(shapes(text.clone()), [usual, changed]);
    assert_eq!(
        shapes(text + back + &canted_curve(20)),
        [usual, changed, usual]
    );
}

#[test]
fn ballast_is_passed_on_by_the_setting_at_firstinit_and_drawn_by_the_last() {
    let switch = "node -1 0 none track switch 30 1.435 0.15 25 20 0 flat vis rail 6 rail 0.2 0.5 1.1
        1 0.2 50 0  0 0 0  0 0 0  1 0.2 80 0  0  1 0.2 50 0  0 0 0  0 0 0  3 0.2 80 0  0 endtrack\n";
    let bare = "node -1 0 none track normal 20 1.435 0.15 25 20 0 flat vis rail 6 none 0.2 0.5 1.1
        1 0.2 80 0  0 0 0  0 0 0  1 0.2 99 0  0 endtrack\n";
    let ballasted = |[at_first_init, last]: [&str; 2]| {
        let config = |value| format!("config createswitchtrackbeds {value} endconfig\n");
        let tail = config(at_first_init) + "FirstInit\n" + &config(last) + "FirstInit";
        let (snapshot, ids) = settled(track("a") + switch + bare + &tail);
        [ids[1], ids[2]].map(|id| snapshot.track(id).unwrap().ballast_material().is_some())
    };
    assert_eq!(ballasted(["yes", "yes"]), [true, true]);
    assert_eq!(ballasted(["no", "no"]), [false, false]);
    assert_eq!(ballasted(["yes", "no"]), [false, true]);
    assert_eq!(ballasted(["no", "yes"]), [true, false]);
}
