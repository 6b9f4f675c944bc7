//! Edits: any series of them ends where a fresh build would, and says exactly what it changed.

use std::collections::HashMap;

use maszyna_track::*;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::support::*;

#[derive(Clone, Debug)]
enum Edit {
    Add(TrackDesc),
    Reshape(Index, TrackDesc),
    Revalue(Index, TrackDesc),
    Remove(Index),
    Link([(Index, usize); 2]),
    Unlink((Index, usize)),
    Open((Index, usize)),
    Commit,
}

fn edit() -> impl Strategy<Value = Edit> {
    let end = || (any::<Index>(), 0..4_usize);
    prop_oneof![
        2 => random::desc().prop_map(Edit::Add),
        1 => (any::<Index>(), random::desc()).prop_map(|(track, desc)| Edit::Reshape(track, desc)),
        2 => (any::<Index>(), random::desc()).prop_map(|(track, desc)| Edit::Revalue(track, desc)),
        2 => any::<Index>().prop_map(Edit::Remove),
        2 => [end(), end()].prop_map(Edit::Link),
        1 => end().prop_map(Edit::Unlink),
        1 => end().prop_map(Edit::Open),
        5 => Just(Edit::Commit),
    ]
}

type Change = fn(TrackDesc) -> TrackDesc;

/// A network, and beside it what has been declared: a partner, or `None` for a free end.
struct Model {
    world: World,
    settings: Settings,
    declared: HashMap<TrackEnd, Option<TrackEnd>>,
    is_checked: bool,
}

impl Model {
    fn end(&self, (track, end): (Index, usize)) -> TrackEnd {
        let id = *track.get(&self.world.ids);
        id.end(End::ALL[end % (2 * self.world.network.desc(id).unwrap().kind.entered_paths())])
    }

    fn forget(&mut self, end: TrackEnd) {
        if let Some(Some(partner)) = self.declared.remove(&end) {
            self.declared.remove(&partner);
        }
    }

    fn apply(&mut self, edit: Edit, change: Change, serial: u16) {
        let new = |desc| random::made_unique(change(desc), serial);
        match edit {
            Edit::Add(desc) => self.world.add(new(desc)),
            Edit::Reshape(track, desc) => {
                let desc = new(desc);
                let id = *track.get(&self.world.ids);
                End::ALL[2 * desc.kind.entered_paths()..]
                    .iter()
                    .for_each(|&end| self.forget(id.end(end)));
                self.world.network.update(id, desc).unwrap();
            }
            Edit::Revalue(track, from) => {
                let id = *track.get(&self.world.ids);
                let mut desc = self.world.network.desc(id).unwrap().clone();
                (desc.uneven, desc.joint_spacing_m, desc.materials) =
                    (from.uneven, from.joint_spacing_m, from.materials);
                (desc.buckle, desc.cwr, desc.pieces) = (from.buckle, from.cwr, from.pieces);
                self.world.network.update(id, desc).unwrap();
            }
            Edit::Remove(track) if self.world.ids.len() > 1 => {
                let id = self.world.ids.remove(track.index(self.world.ids.len()));
                End::ALL.iter().for_each(|&end| self.forget(id.end(end)));
                self.world.network.remove(id).unwrap();
            }
            Edit::Link(ends) => {
                let [a, b] = ends.map(|end| self.end(end));
                if self.world.network.link(a, b).is_ok() {
                    [a, b].into_iter().for_each(|end| self.forget(end));
                    self.declared.extend([(a, Some(b)), (b, Some(a))]);
                }
            }
            Edit::Unlink(end) => {
                let end = self.end(end);
                self.forget(end);
                self.declared.insert(end, None);
                self.world.network.unlink(end).unwrap();
            }
            Edit::Open(end) => {
                let end = self.end(end);
                self.forget(end);
                self.world.network.open_end(end).unwrap();
            }
            Edit::Remove(_) | Edit::Commit => self.commit_and_check(),
        }
    }

    fn commit_and_check(&mut self) {
        let before = self.world.commit();
        let (ids, after) = (&self.world.ids, &self.world.snapshot);

        // Built afresh, in the opposite order.
        let mut fresh = World::with(
            self.settings,
            ids.iter()
                .rev()
                .map(|&id| after.track(id).unwrap().desc().clone()),
        );
        fresh.ids.reverse();
        let twins: HashMap<_, _> = ids.iter().copied().zip(fresh.ids.clone()).collect();
        let twin = |end: TrackEnd| twins[&end.track].end(end.end);
        for (&end, &partner) in &self.declared {
            match partner {
                Some(partner) => fresh.network.link(twin(end), twin(partner)).unwrap(),
                None => fresh.network.unlink(twin(end)).unwrap(),
            }
        }
        fresh.commit();

        let changes = after.changes_since(&before, MeshOptions::default());
        let kinds: HashMap<_, _> = changes
            .unwrap()
            .iter()
            .map(|it| (it.track, it.kind))
            .collect();
        let kind = |id| kinds.get(&id).copied();
        assert_eq!(after.len(), ids.len());
        for (index, &id) in ids.iter().enumerate() {
            // What a track drew before has been found finite.
            let drawn = match kind(id) {
                None if self.is_checked => drawn_bytes(after, id),
                _ => drawn_bits(after, id),
            };
            let ridden = ridden_bits(self.world.track(index));
            assert_eq!(
                End::ALL.map(|end| self.world.link(index, end)),
                End::ALL.map(|end| fresh.link(index, end))
            );
            assert!(
                drawn == drawn_bytes(&fresh.snapshot, twins[&id]),
                "track {index} draws differently"
            );
            assert_eq!(ridden, ridden_bits(fresh.track(index)));
            let faults = [&self.world, &fresh].map(|world| world.track(index).turnout_fault());
            assert_eq!(faults[0], faults[1]);
            match before.track(id) {
                Err(_) => assert_eq!(kind(id), Some(ChangeKind::Added)),
                Ok(old) => {
                    assert_eq!(
                        kind(id) == Some(ChangeKind::Meshes),
                        drawn != drawn_bytes(&before, id)
                    );
                    assert!(kind(id).is_some() || ridden == ridden_bits(old));
                }
            }
        }
        for old in before.tracks().filter(|old| !ids.contains(&old.id())) {
            assert_eq!(kind(old.id()), Some(ChangeKind::Removed));
        }
        let reach = Reach::new(2.0, 6.0).unwrap();
        for point in [at(1.0, 10.3), at(6.5, 50.1), at(-2.0, 99.9)] {
            assert_eq!(
                after.displacement_near(point, reach),
                fresh.snapshot.displacement_near(point, reach)
            );
        }
        self.is_checked = true;
    }
}

/// `change` is made to each track that is added or reshaped.
fn run(turnouts: Turnouts, change: Change, descs: Vec<TrackDesc>, edits: Vec<Edit>) {
    let mut settings = Settings::default();
    settings.turnouts = turnouts;
    let mut model = Model {
        world: World::with(settings, descs.into_iter().map(change)),
        settings,
        declared: HashMap::new(),
        is_checked: false,
    };
    for (edit, serial) in edits.into_iter().zip(100..) {
        model.apply(edit, change, serial);
    }
    model.commit_and_check();
}

/// The same edits, on plain tracks that all have joints, so that runs grow long and close.
fn on_runs(mut desc: TrackDesc) -> TrackDesc {
    (desc.kind, desc.uneven, desc.joint_spacing_m, desc.passive) =
        (TrackKind::Plain, Uneven::new(18.0), 25.0, false);
    desc
}

/// The same edits, on switches, so that groups grow large and ballast is inherited from afar.
fn on_switches(mut desc: TrackDesc) -> TrackDesc {
    let value_mm = 10.0 + desc.paths[0].end.z as f32 / 10.0;
    desc.trackbed = desc.materials[1].filter(|_| desc.width_m < 1.4);
    desc.kind = TrackKind::Switch;
    if desc.uneven == Uneven::new(18.0) || desc.uneven == Uneven::default() {
        desc.uneven = Uneven::new(value_mm);
    }
    desc
}

/// The same edits, on tracks that lie closer, so that they cross and share their timbers.
fn on_turnouts(mut desc: TrackDesc) -> TrackDesc {
    for path in &mut desc.paths {
        path.end.x *= 0.6;
        path.end.z = path.start.z + (path.end.z - path.start.z).clamp(-31.0, 31.0);
    }
    desc.frogs = desc.joint_spacing_m == 25.0;
    desc.sleepers = (desc.ballast.height_m < 0.3).then(|| Sleepers::new(0.65));
    desc
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn any_series_of_edits_ends_in_the_bits_of_a_fresh_build(descs in random::descs(4..16), edits in prop::collection::vec(edit(), 1..25)) {
        run(Turnouts::Off, |desc| desc, descs, edits);
    }

    #[test]
    fn so_does_one_that_splits_joins_and_closes_runs(descs in random::descs(3..10), edits in prop::collection::vec(edit(), 1..30)) {
        run(Turnouts::Off, on_runs, descs, edits);
    }

    #[test]
    fn so_does_one_that_splits_and_joins_switch_groups(descs in random::descs(5..14), edits in prop::collection::vec(edit(), 1..30)) {
        run(Turnouts::Off, on_switches, descs, edits);
    }

    #[test]
    fn so_does_one_with_turnouts_on(all in any::<bool>(), descs in random::descs(4..14), edits in prop::collection::vec(edit(), 1..20)) {
        run(if all { Turnouts::All } else { Turnouts::Marked }, on_turnouts, descs, edits);
    }

    #[test]
    fn every_shared_joint_of_any_network_is_closed(descs in random::descs(10..24), tolerance_mm in prop::option::of(1.0..200.0)) {
        let checked = joints::assert_closed(&World::new(descs).snapshot, [None, tolerance_mm]);
        // A network without joints shows nothing, and is not counted among the cases.
        prop_assume!(checked >= 4);
    }
}

#[test]
fn a_value_reaches_its_neighbours_only_when_it_is_the_lower() {
    use ChangeKind::Meshes;
    let mut world = World::line(9, 50.0, "18");
    let mut set = |uneven| {
        world.update(4, along(200.0, 250.0, uneven));
        world.commit_changes()
    };
    assert_eq!(set("30"), [(4, Meshes)]);
    assert_eq!(set("9"), [(3, Meshes), (4, Meshes), (5, Meshes)]);
    assert_eq!(set("9"), []);
}

#[test]
fn a_change_that_no_vertex_shows_asks_for_no_new_mesh() {
    let mut world = World::line(3, 50.0, "");
    let mut desc = world.track(1).desc().clone();
    desc.joint_spacing_m = 12.0;
    world.update(1, desc);
    assert_eq!(world.commit_changes(), [(1, ChangeKind::Other)]);
}

#[test]
fn an_edit_leaves_the_other_tracks_shared_between_snapshots() {
    let mut world = World::line(1000, 50.0, "18");
    world.update(500, along(25_000.0, 25_050.0, "9"));
    world.add(along(50_000.0, 50_050.0, "18"));
    let before = world.commit();
    let rebuilt = |&&id: &&TrackId| {
        !std::ptr::eq(before.track(id).unwrap(), world.snapshot.track(id).unwrap())
    };
    assert_eq!(world.ids[..1000].iter().filter(rebuilt).count(), 5);
}

#[test]
fn a_track_too_large_to_build_counts_as_reshaped_and_hides_no_other() {
    let long = |uneven| along(0.0, 50_000.0, uneven);
    let short = |uneven| plain(at(9.0, 0.0), at(9.0, 50.0), uneven);
    let mut world = World::new([long("90"), short("18")]);
    world.update(0, long("100"));
    world.update(1, short("9"));
    let (before, fine) = (world.commit(), indexed(Some(0.1)));
    assert!(Plan::new(&world.snapshot, &[world.request(0)], fine).is_err());
    let changes = world.snapshot.changes_since(&before, fine).unwrap();
    let kinds: Vec<_> = changes.iter().map(|change| change.kind).collect();
    assert_eq!(kinds, [ChangeKind::Meshes; 2]);
}
