//! What the reader gives a tool that checks or edits a scenery.

use maszyna_track::DVec3;
use maszyna_track::scenery::{Named, Place};

use super::*;

fn written(scenery: &Scenery, places: impl IntoIterator<Item = Place>) -> String {
    let word = |place: Place| str::from_utf8(&scenery.file(place).text()[place.span()]).unwrap();
    places.into_iter().map(word).collect::<Vec<_>>().join(" ")
}

fn listed(names: &[Named]) -> Vec<(&str, u32)> {
    names
        .iter()
        .map(|named| (&*named.name, named.place.line()))
        .collect()
}

#[test]
fn each_number_of_a_track_and_a_wire_has_its_place() {
    let scenery = parse(
        "origin 100 0 0 node -1 0 A track normal 50 1.435 0.15 25 20 130 flat unvis\n\
         1 2 3 4  5 6 7  8 9 10  11 12 13 14  15 velocity 40 overhead 0 event1 Go eventall2 stop endtrack\n\
         node -1 0 none traction pwr 3500 4500 0.01 cu 3 1  21 22 23\n24 25 26  0 7 0  0 7 70  0.4 4 3 0.04 vis endtraction endorigin",
    );
    let (track, wire) = (&scenery.tracks()[0], scenery.wires()[0]);
    let words = track.words.as_ref().unwrap();
    let path = words.paths[0];
    let numbers = [
        &path.start[..],
        &[path.start_roll],
        &path.start_control,
        &path.end_control,
        &path.end,
        &[path.end_roll, path.radius],
    ];
    assert_eq!(
        written(&scenery, numbers.concat()),
        "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15"
    );
    assert_eq!(
        written(&scenery, [words.name, words.gauge, words.velocity.unwrap()]),
        "A 1.435 40"
    );
    assert_eq!(listed(&words.events), [("go", 2), ("stop", 2)]);
    assert_eq!((track.damage, track.overhead), (130, Some(0.0)));
    assert_eq!(written(&scenery, wire.words.concat()), "21 22 23 24 25 26");
    assert_eq!(wire.words.map(|end| end[0].line()), [3, 4]);
    assert_eq!([words.origin, wire.origin], [DVec3::X * 100.0; 2]);
}

#[test]
fn a_wire_has_its_own_name_and_that_of_its_parallel() {
    let wire = |name: &str, tail: &str| {
        format!(
            "node -1 0 {name} traction p 1 1 1 cu 3 1 0 5 0 0 5 9 0 7 0 0 7 9 1 4 3 0 vis {tail} endtraction\n"
        )
    };
    let wires = [
        ("A", "parallel B"),
        ("none", ""),
        ("c", "x parallel a"),
        ("d", "parallel"),
    ];
    let scenery = parse(wires.map(|(name, tail)| wire(name, tail)).concat());
    let names = scenery.wire_names().iter();
    let names = names.map(|wire| {
        (
            &*wire.name,
            wire.parallel.as_ref().map(|other| &*other.name),
        )
    });
    assert_eq!(
        Vec::from_iter(names),
        [("a", Some("b")), ("", None), ("c", None), ("d", None)]
    );
    assert_eq!((scenery.wires().len(), warnings(&scenery)), (4, vec![]));
}

#[test]
fn a_train_knows_its_offset_and_how_many_tracks_were_read_before_it() {
    let top = "trainset none a 10.5 0 endtrainset include a.inc end
        node -1 0 car dynamic road skin fiat a -5 nobody 0 0 enddynamic";
    let all = folder(&[("top.scn", top), ("a.inc", &track("a"))]);

    let scenery = Scenery::read(all.path().join("top.scn"), &options()).unwrap();
    let stands = scenery
        .stands()
        .iter()
        .map(|it| (it.offset_m, it.tracks_before));
    assert_eq!(Vec::from_iter(stands), [(10.5, 0), (-5.0, 1)]);
}

#[test]
fn tracks_know_whether_they_come_after_the_first_firstinit() {
    let scenery = parse(format!("{}FirstInit\n{}firstinit", track("a"), track("b")));
    let late = of_each(&scenery, |track| track.after_first_init);
    assert_eq!(
        (late, scenery.first_init().unwrap().line()),
        (vec![false, true], 4)
    );
}

#[test]
fn the_names_that_events_and_trains_give_and_refer_to_are_listed() {
    let scenery = parse(
        "event \"Zw1+\" switch 0 Zw1|none|zw2 0 endevent\n\
         event lamp lights 0 post 1 endevent event none_x trackvel 0 gone 40 endevent\n\
         trainset none Tor1 10 0\n\
         node -1 0 loco dynamic pkp/eu07 skin eu07 0 headdriver 3 0 enddynamic endtrainset\n\
         node -1 0 car dynamic road skin fiat road1 5 nobody 0 0 enddynamic lua a.lua",
    );
    assert_eq!(
        listed(scenery.event_names()),
        [("zw1+", 1), ("lamp", 2), ("none_x", 2)]
    );
    assert_eq!(listed(scenery.event_tracks()), [("zw1", 1), ("zw2", 1)]);
    assert_eq!(written(&scenery, [scenery.event_tracks()[1].place]), "zw2");
    assert_eq!(
        listed(scenery.trainset_tracks()),
        [("tor1", 3), ("road1", 5)]
    );
    assert_eq!((scenery.has_scripts(), warnings(&scenery)), (true, vec![]));
}

#[test]
fn a_file_is_read_from_memory_or_else_from_the_last_overlay_that_has_it() {
    let top = track("top") + "include A.inc end include sub/b.inc end include c.inc end";
    let all = folder(&[
        ("root/top.scn", &top),
        ("root/a.inc", &track("a")),
        ("root/sub/b.inc", &track("b")),
        ("root/c.inc", &track("c")),
        ("one/top.scn", &top.replace("top", "top1")),
        ("one/a.inc", &track("a1")),
        ("one/sub/b.inc", &track("b1")),
        ("two/sub/b.inc", &track("b2")),
    ]);
    let path = |name: &str| all.path().join(name);
    let mut options = ReadOptions::default();
    options.overlays = vec![path("one"), path("two")];
    let scenery = Scenery::read(path("root/top.scn"), &options).unwrap();
    assert_eq!(names(&scenery), ["top1", "a1", "b2", "c"]);
    let file = scenery.file(scenery.tracks()[2].place);
    assert_eq!(
        [file.path(), file.original_path()],
        [path("two/sub/b.inc"), path("root/sub/b.inc")]
    );

    options.replacements = vec![(file.original_path().into(), track("b3").into())];
    let scenery = Scenery::read(path("root/top.scn"), &options).unwrap();
    assert_eq!(names(&scenery), ["top1", "a1", "b3", "c"]);

    options.overlays.push(path("three"));
    let error = Scenery::read(path("root/top.scn"), &options).unwrap_err();
    assert!(error.to_string().ends_with("three is not a folder"));
}
