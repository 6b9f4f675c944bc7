//! Reading sound entries and statements.

use maszyna_track::scenery::WarningKind::*;
use maszyna_track::{DVec3, RailProfile, ReadOptions, Scenery, TrackKind, Uneven, UnevenLayout};
use proptest::prelude::*;

use super::*;
use crate::support::{assert_close, cases, real_scenery};

#[test]
fn every_number_of_an_entry_goes_where_it_belongs() {
    let scenery = parse(
        "origin 100 0 0 origin 0 1 1000\n\
         node -1 0 Zwr1 track switch 34 -1.0 0.2 15 20 2 flat vis RailA 6 none 0.25 2.75 2.5\n\
         1 2 3 4  5 6 7  8 9 10  11 12 13 14  15\n\
         1 2 3 0  0 0 0  0 0 0  6.5e-001 0 30 0  -300\n\
         trackbed Bed velocity 60 uneven 14;35 sleepermodel 0.6 Oak.e3d Skin 0.1 0.2 0.3 -0.05 endtrack\n\
         endorigin endorigin",
    );
    assert_eq!(warnings(&scenery), []);
    let track = &scenery.tracks()[0];
    let (desc, path) = (&track.desc, track.desc.paths[0]);
    assert_eq!((&*track.name, &*track.name_bytes), ("zwr1", &b"Zwr1"[..]));
    assert_eq!((track.place.line(), track.end.unwrap().line()), (2, 5));
    assert_eq!(
        (
            desc.kind,
            desc.width_m,
            desc.joint_spacing_m,
            desc.texture_length_m
        ),
        (TrackKind::Switch, -1.0, 15.0, 6.0)
    );
    let ballast = desc.ballast;
    assert_eq!(
        [ballast.height_m, ballast.shoulder_m, ballast.slope_m],
        [0.25, 2.75, 2.5]
    );
    assert_eq!(
        [path.start, path.start_control, path.end_control, path.end].map(|point| point.to_array()),
        [
            [101.0, 3.0, 1003.0],
            [5.0, 6.0, 7.0],
            [8.0, 9.0, 10.0],
            [111.0, 13.0, 1013.0]
        ]
    );
    assert_eq!(
        [path.start_roll_deg, path.end_roll_deg, path.radius_m],
        [4.0, 14.0, 15.0]
    );
    assert_eq!(desc.paths[1].end, DVec3::new(100.65, 1.0, 1030.0));
    let materials = [desc.materials[0], desc.materials[1], desc.trackbed];
    assert_eq!(
        materials.map(|material| scenery.material_name(material?)),
        [Some("raila"), None, Some("bed")]
    );
    assert_eq!(
        (track.velocity_kmh, desc.uneven.branch_mm),
        (Some(60.0), Some(35.0))
    );
    let (sleepers, model) = (
        desc.sleepers.unwrap(),
        track.sleeper_model.as_ref().unwrap(),
    );
    assert_eq!(
        (sleepers.step_m, sleepers.offset_m, sleepers.ballast_shift_m),
        (0.6, [0.1, 0.2, 0.3], -0.05)
    );
    assert_eq!((&*model.model, &*model.skin), ("Oak.e3d", "Skin"));
}

#[test]
fn the_value_of_uneven_keeps_its_semicolons() {
    for (tail, meant) in [
        ("UNEVEN;18;;;;0\nendtrack", "18;;;;0"),
        ("uneven ;12 endtrack", "0;12"),
        ("uneven \"18;9\" endtrack", "18;9"),
        ("uneven 18;9// note\nendtrack//note", "18;9"),
        ("uneven/* mm */18;9/**/endtrack", "18;9"),
        ("uneven 18;9 uneven 7 endtrack", "7"),
        ("uneven 18 ;9 endtrack", "18"),
        ("uneven;18;9;velocity;40;endtrack", "18;9"),
    ] {
        let scenery = parse(entry("a", tail));
        let track = &scenery.tracks()[0];
        assert_eq!(
            track.desc.uneven.to_token(UnevenLayout::Plain),
            meant,
            "{tail}"
        );
        assert!(track.end.is_some(), "{tail}");
    }
}

#[test]
fn the_newer_attributes_are_read_with_parameters_and_the_origin() {
    let tail = "buckle (p1);;20 blend 1 3 CWR;22;2;1 timbermodel Tory\\Oak.e3d none \
        pieces1 1  1 0.2 0 0  0 0 0  0 0 0  1 0.2 50 0  0 endtrack";
    let scenery = read(&[
        ("top.scn", "origin 10 0 0 include a.inc 400 end endorigin"),
        ("a.inc", &entry("Tor_1234", tail).replace("50", "60")),
    ])
    .unwrap();
    let desc = first(&scenery);
    assert_eq!(
        desc.format_attributes(),
        "buckle 400;;20 cwr 22;2;1 timbermodel Tory/Oak.e3d none pieces1 1 11 0.2 0 0 0 0 0 0 0 0 11 0.2 60 0 0 "
    );
    assert_eq!(warnings(&scenery), []);
}

#[test]
fn a_track_s_key_is_that_of_the_name_which_the_simulator_keeps() {
    let scenery = parse(["Tor_1234", "tor_1234x@block", "None"].map(track).concat());
    let keys = of_each(&scenery, |track| track.desc.name_key);
    assert_eq!(keys, [0xf179_5c66_1638_0af7, 0xf179_5c66_1638_0af7, 0]);
}

#[test]
#[ignore = "needs the real sceneries, in the folder that MZT_SHARED names"]
fn the_simulator_s_own_samples_of_the_newer_attributes_come_back_as_written() {
    let mut written_back = 0;
    for file in real_scenery("later").read_dir().unwrap() {
        let scenery = Scenery::read(file.unwrap().path(), &ReadOptions::default()).unwrap();
        assert!(!kinds(&scenery).contains(&UnknownAttribute));
        for track in scenery.tracks() {
            let text =
                str::from_utf8(&scenery.file(track.place).text()[track.place.span()]).unwrap();
            let first = ["frogs ", "uneven ", "pieces1 ", "pieces2 "]
                .iter()
                .find_map(|word| text.find(word));
            let end = text
                .find("sleepermodel")
                .or(text.rfind("endtrack"))
                .unwrap();
            assert_eq!(
                track.desc.format_attributes(),
                text[first.unwrap_or(end)..end]
            );
            written_back += usize::from(first.is_some());
        }
    }
    assert_eq!(written_back, 4);
}

#[test]
fn default_values_go_only_to_entries_without_one() {
    let mut options = ReadOptions::default();
    options.uneven = Some(Uneven::new(18.0));
    let text =
        track("a") + &entry("b", "uneven 0 endtrack") + &track("c").replace("normal", "road");
    let scenery = Scenery::parse("test.scn", text, &options).unwrap();
    let values = of_each(&scenery, |track| track.desc.uneven.overall_mm);
    assert_eq!(values, [18.0, 0.0, 0.0]);
}

#[test]
fn keywords_may_serve_as_names() {
    let text = entry(
        "uneven",
        "event1 endtrack event2 uneven isolated\nnode\nvelocity 30 endtrack",
    ) + &track("endtrack")
        + &track("node")
        + "event origin multiple 0 none node endtrack endevent\n"
        + &format!(
            "description\n{}origin 5 5 5\nenddescription\n",
            track("quoted")
        )
        + "trainset node origin 0 0 endtrainset\n"
        + &track("\"Two Words\"");
    let scenery = parse(text);
    assert_read(&scenery, &["uneven", "endtrack", "node", "Two Words"], &[]);
    assert_eq!(scenery.tracks()[0].velocity_kmh, Some(30.0));
    assert_eq!(of_each(&scenery, |it| it.uneven_sources.len()), [0; 4]);
    assert_eq!(scenery.tracks()[3].desc.paths[0].start.x, 1.0);
}

#[test]
fn a_config_block_changes_the_settings() {
    let settings =
        parse("config movelight 1 SplineFidelity 9 rollfix no createswitchtrackbeds 0 endconfig")
            .settings();
    assert_eq!(settings.spline_fidelity, 4.0);
    assert!(!settings.roll_fix && !settings.switch_trackbeds);
}

#[test]
fn rotate_turns_models_but_not_tracks_or_wires() {
    let scenery = parse(format!(
        "origin 100 0 0 rotate 0 90 0\n{}\
         node -1 0 none traction pwr 3500 4500 0.01 cu 3 1  0 5.8 0  0 5.9 70  0 7 0  0 7 70  0.4 4 3 0.04 vis endtraction\n\
         node -1 0 none model 0 0 10 0 Grass.t3d none endmodel include Weed.inc Tex 1 2 3 end endorigin",
        track("a")
    ));
    assert_eq!(first(&scenery).paths[0].end, DVec3::new(101.0, 0.2, 50.0));
    assert_eq!(
        scenery.wires()[0].ends,
        [DVec3::new(100.0, 5.8, 0.0), DVec3::new(100.0, 5.9, 70.0)]
    );
    let (model, include) = (&scenery.models()[0], &scenery.includes()[0]);
    let stands_at = model.placing.apply(model.position);
    assert_close(stands_at, DVec3::new(110.0, 0.0, 0.0), 1e-9);
    assert_eq!((&*model.file, &*include.file), ("grass.t3d", "weed.inc"));
    assert_eq!(
        include.parameters().collect::<Vec<_>>(),
        ["Tex", "1", "2", "3"]
    );
}

const PROFILE: &str =
    "// rail\n{0.09, -0.15, 1, 0, 0}\n{0, 0, 0, 1, 1} /* tip */ 0.02;-0.15;1;0;0\n0 0 0 1 1";

#[test]
fn rail_profiles_are_found_beside_the_root_or_in_it_and_fall_back_on_the_default() {
    let other = PROFILE.replace("0.09", "0.08");
    let text = entry("a", "railprofile S60 endtrack")
        + &track("b")
        + &entry("c", "railprofile bad endtrack");
    let scenery = read(&[
        ("scenery/top.scn", &text),
        ("Models/tory/RailProfile_s60.txt", PROFILE),
        ("scenery/models/tory/railprofile_default.txt", &other),
        ("scenery/models/tory/railprofile_bad.txt", "1 2 3"),
    ])
    .unwrap();
    for (track, text) in scenery.tracks().iter().zip([PROFILE, &other, &other]) {
        assert_eq!(
            track.desc.profile.as_deref(),
            Some(&RailProfile::parse(text).unwrap())
        );
    }
    assert_eq!(warnings(&scenery), [(BadRailProfile, 9)]);
}

#[test]
fn a_malformed_rail_profile_names_the_cause() {
    let error = |text: &str| RailProfile::parse(text).unwrap_err().to_string();
    assert!(error("1 2\nthree").ends_with(":2: `three` is not a number"));
    assert!(error("1 2 3 4 5 6").contains("6 numbers"));
    assert!(error(&"0 ".repeat(15)).contains("3 points"));
}

#[test]
#[ignore = "needs the real sceneries, in the folder that MZT_SHARED names"]
fn real_sceneries_are_read_whole() {
    for (name, tracks, wires, lost) in [
        ("linia053-misja5.scm", 1288, 1026, 0),
        ("andrzejki.scn", 1171, 864, 97),
        ("td.scn", 87, 123, 0),
    ] {
        let scenery = Scenery::read(real_scenery(name), &options()).unwrap();
        let lost_tracks: usize = scenery
            .warnings()
            .iter()
            .map(|warning| warning.lost_tracks)
            .sum();
        assert_eq!(
            (scenery.tracks().len(), scenery.wires().len(), lost_tracks),
            (tracks, wires, lost)
        );
    }
}

proptest! {
    #![proptest_config(cases(256))]

    #[test]
    fn numbers_are_read_to_the_nearest_double(text in "-?[0-9]{1,4}(\\.[0-9]{0,14})?(e-00[0-9])?") {
        let scenery = parse(track("a").replace("0.2 50", &format!("0.2 {text}")));
        prop_assert_eq!(first(&scenery).paths[0].end.z, text.parse::<f64>().unwrap());
    }
}
