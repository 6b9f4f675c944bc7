//! Finding the tracks near a track: what an edit reaches, and what is too much.

use maszyna_track::limits::{MAX_TRACKS_IN_A_SQUARE, MAX_TRACKS_TOUCHING, MAX_TURNOUT_TRACK_M};
use maszyna_track::*;
use proptest::prelude::*;

use super::{built, settings};
use crate::support::*;

/// Commits, and lists the tracks that were there before and now draw differently.
fn redrawn(world: &mut World) -> Vec<usize> {
    let changes = world.commit_changes().into_iter();
    let redrawn = changes.filter(|change| change.1 == ChangeKind::Meshes);
    redrawn.map(|change| change.0).collect()
}

/// Twenty tracks of 50 m or so along +z, each a little shorter than the one before.
fn line() -> impl Iterator<Item = TrackDesc> {
    let z_m = |joint: i32| f64::from(joint) * (50.0 - 0.01 * f64::from(joint));
    (0..20).map(move |index| plain(at(0.0, z_m(index)), at(0.0, z_m(index + 1)), ""))
}

#[test]
fn a_new_crossing_redraws_just_the_track_that_it_crosses_and_removing_it_undoes_that() {
    let mut world = built(line());
    let before = drawn_bits(&world.snapshot, world.ids[4]);
    let id = world
        .network
        .add(plain(at(-9.0, 205.0), at(9.0, 245.0), ""))
        .unwrap();
    assert_eq!(redrawn(&mut world), [4]);
    world.network.remove(id).unwrap();
    assert_eq!(redrawn(&mut world), [4]);
    assert!(drawn_bits(&world.snapshot, world.ids[4]) == before);
}

#[test]
fn respacing_one_track_s_sleepers_moves_no_others() {
    let mut world = built(line());
    world.update(
        0,
        plain(at(0.0, -0.27), world.track(0).desc().paths[0].end, ""),
    );
    let before = world.commit();
    let sleepers = |snapshot: &Snapshot, id| {
        let mut request = MeshRequest::new(snapshot.track(id).unwrap());
        request.parts = Parts::Sleepers;
        meshes(snapshot, request, MeshOptions::default())
            .remove(0)
            .matrices()
    };
    let moved = world
        .ids
        .iter()
        .filter(|&&id| sleepers(&before, id) != sleepers(&world.snapshot, id));
    assert_eq!(Vec::from_iter(moved), [&world.ids[0]]);
}

#[test]
fn changing_the_setting_gives_the_bits_of_a_network_that_always_had_it() {
    let mut descs = [
        switch(at(0.0, 0.0), "18"),
        switch(at(40.0, 0.0), "18"),
        plain(at(-9.0, 20.0), at(9.0, 28.0), ""),
    ];
    (descs[0].frogs, descs[0].trackbed) = (true, Some(Material::new(2)));
    let mut world = World::new(descs.clone());
    for turnouts in [
        Turnouts::All,
        Turnouts::Marked,
        Turnouts::Off,
        Turnouts::Marked,
        Turnouts::All,
    ] {
        world.network.set_settings(settings(turnouts)).unwrap();
        assert!(redrawn(&mut world).contains(&0));
        let fresh = World::with(settings(turnouts), descs.clone());
        for (&id, &twin) in world.ids.iter().zip(&fresh.ids) {
            assert!(drawn_bits(&world.snapshot, id) == drawn_bits(&fresh.snapshot, twin));
        }
    }
}

/// One more than `limit` of these tracks is a heap, and without the last they are none.
fn assert_is_the_limit(limit: usize, desc: impl Fn(f64) -> TrackDesc) {
    let mut world = built((0..=limit).map(|index| desc(index as f64)));
    let faults = |world: &World| Vec::from_iter(world.snapshot.tracks().map(Track::turnout_fault));
    assert_eq!(faults(&world), vec![Some(TurnoutFault::Crowded); limit + 1]);
    world.network.remove(world.ids.pop().unwrap()).unwrap();
    world.commit();
    assert_eq!(faults(&world), vec![None; limit]);
    world.network.add(desc(limit as f64)).unwrap();
    world.commit();
    assert_eq!(faults(&world), vec![Some(TurnoutFault::Crowded); limit + 1]);
    let roles = meshes(
        &world.snapshot,
        MeshRequest::new(world.track(0)),
        MeshOptions::default(),
    );
    let roles = roles.iter().map(|mesh| mesh.chunk.role);
    assert!(roles.eq([Role::Ballast, Role::RightRail, Role::LeftRail]));
}

#[test]
fn a_heap_in_one_square_is_not_built_and_says_so() {
    assert_is_the_limit(MAX_TRACKS_IN_A_SQUARE, |index| {
        let (x, z) = (8.0 + index % 17.0 * 2.9, 8.0 + (index / 17.0).floor() * 3.0);
        plain(at(x, z), at(x, z + 1.0), "")
    });
}

#[test]
fn so_is_a_track_that_too_many_touch() {
    assert_is_the_limit(MAX_TRACKS_TOUCHING + 1, |index| {
        plain(at(index * 0.02, 0.0), at(index * 0.02, 3.0), "")
    });
}

#[test]
fn a_track_that_is_too_long_is_drawn_as_without_turnouts_and_says_so() {
    let long = |length_m| [plain(at(0.0, 0.0), at(0.0, length_m), "")];
    assert_eq!(
        built(long(MAX_TURNOUT_TRACK_M)).track(0).turnout_fault(),
        None
    );
    let descs = long(MAX_TURNOUT_TRACK_M + 1.0);
    let [off, all] = [World::new(descs.clone()), built(descs)];
    assert_eq!(all.track(0).turnout_fault(), Some(TurnoutFault::TooLong));
    assert!(drawn_bits(&all.snapshot, all.ids[0]) == drawn_bits(&off.snapshot, off.ids[0]));
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn any_tangle_of_curves_is_drawn_with_finite_numbers(
        tracks in prop::collection::vec(([random::wild_path(), random::wild_path()], any::<bool>()), 1..5),
    ) {
        let desc = |(paths, is_switch): ([PathDesc; 2], bool)| {
            let mut desc = track(if is_switch { TrackKind::Switch } else { TrackKind::Plain }, &paths, "18");
            desc.trackbed = desc.materials[1];
            desc
        };
        let world = built(tracks.into_iter().map(desc));
        // Building checks every number.
        world.ids.iter().for_each(|&id| drop(drawn_bits(&world.snapshot, id)));
    }
}
