//! Rails are carved and timbers laid when they are first drawn, and nothing shows when that was.

use proptest::prelude::*;
use proptest::sample::Index;

use super::layouts::strategies;
use super::*;
use crate::support::*;

fn line(count: u32) -> impl Iterator<Item = TrackDesc> {
    let end = |index: u32| at(0.0, 1000.0 + 8.0 * f64::from(index));
    (0..count).map(move |index| plain(end(index), end(index + 1), ""))
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 24, ..cases(24) })]

    #[test]
    fn an_edit_gives_the_same_bits_and_changes_whatever_was_drawn_before(
        layout in strategies::any_kind(),
        (moved, shift_m) in (any::<Index>(), 0.1..3.0),
        drawn_first in prop::collection::vec(any::<Index>(), 0..4),
    ) {
        let mut descs = layout.descs();
        let (old, mut world) = (built(descs.clone()), built(descs.clone()));
        for track in drawn_first {
            drawn_bytes(&world.snapshot, *track.get(&world.ids));
        }
        let moved = moved.index(descs.len());
        for path in &mut descs[moved].paths {
            path.end.x += shift_m;
        }
        world.update(moved, descs[moved].clone());
        let (changes, new) = (world.commit_changes(), built(descs));
        for index in (0..world.ids.len()).rev() {
            let [before, after, got] = [&old, &new, &world].map(|it| drawn_bytes(&it.snapshot, it.ids[index]));
            prop_assert!(got == after, "track {index} differs");
            prop_assert_eq!(changes.contains(&(index, ChangeKind::Meshes)), before != after);
        }
    }
}

#[test]
fn either_end_of_a_long_line_is_drawn_first_on_a_small_stack() {
    let [forwards, backwards] = [[0, 1999], [1999, 0]].map(|order| {
        let world = built(line(2000));
        let draw = move || order.map(|index| drawn_bytes(&world.snapshot, world.ids[index]));
        let thread = std::thread::Builder::new().stack_size(256 << 10);
        thread.spawn(draw).unwrap().join().unwrap()
    });
    assert!(forwards[0] == backwards[1] && forwards[1] == backwards[0]);
    assert!(forwards[1].iter().any(|chunk| chunk.1 == Role::Timbers));
}

#[test]
fn a_track_that_is_crossed_at_both_ends_has_short_pieces_only_there() {
    let siding = plain(at(0.0, 0.0), at(0.0, 800.0), "18");
    let across = |z_m: f64| plain(at(-10.0, z_m - 10.0), at(10.0, z_m + 10.0), "18");
    let [alone, crossed] = [vec![], vec![across(20.0), across(780.0)]].map(|others| {
        let world = built([siding.clone()].into_iter().chain(others));
        world.mesh(0, Role::Ballast).chunk.count
    });
    assert!(alone < crossed && crossed < alone + alone / 20);
}
