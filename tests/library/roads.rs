//! Roads, crossings and rivers against what the simulator draws.
//!
//! `roads.vertices.tsv` holds every seventh vertex, and the last, of each chunk that the unchanged
//! simulator gave its renderer for `roads.scn`.

use std::collections::BTreeSet;

use maszyna_track::*;

use crate::support::*;

fn scenery() -> Scenery {
    Scenery::read(data("roads.scn"), &ReadOptions::default()).unwrap()
}

/// A track's surface, or its verges, in the order in which they are drawn.
fn part(scenery: &Scenery, world: &World, name: &str, part: &str) -> Vec<Mesh> {
    let mut names = scenery.tracks().iter().map(|entry| &*entry.name);
    let track = world.track(names.position(|other| other == name).unwrap());
    let request = MeshRequest::new(track);
    let mut meshes = meshes(&world.snapshot, request, MeshOptions::default());
    meshes.retain(|mesh| (mesh.chunk.role == Role::Surface) == (part == "surface"));
    meshes
}

#[test]
fn blends_kerbs_cant_and_crossings_have_the_simulator_s_chunks_and_vertices() {
    let scenery = scenery();
    let world = World::of(&scenery);
    let table = std::fs::read_to_string(data("roads.vertices.tsv")).unwrap();
    let mut chunks = BTreeSet::new();
    for row in table.lines().skip(1) {
        let cells: Vec<&str> = row.split('\t').collect();
        let [chunk, count, index] = [2, 3, 4].map(|at| cells[at].parse::<usize>().unwrap());
        let [x, y, z, u, v] = [5, 6, 7, 8, 9].map(|at| cells[at].parse::<f64>().unwrap());
        let vertices = part(&scenery, &world, cells[0], cells[1])[chunk].vertices();
        assert_eq!(vertices.len(), count, "{row}");
        let Vertex { position, uv, .. } = vertices[index];
        let off_m = position.distance(DVec3::new(x, y, z));
        assert!(off_m <= 1.5e-3, "{row}: {position}");
        // A texture repeats, so whole numbers of v do not show.
        let off_v = uv.y - v - (uv.y - v).round();
        assert!((uv.x - u).hypot(off_v) <= 1e-3, "{row}: {uv}");
        chunks.insert((cells[0], cells[1], chunk));
    }

    let requests: Vec<_> = world.snapshot.tracks().map(MeshRequest::new).collect();
    let plan = Plan::new(&world.snapshot, &requests, MeshOptions::default()).unwrap();
    assert_eq!(plan.chunks().len(), chunks.len());
}

#[test]
fn a_crossing_is_a_fan_with_a_verge_between_each_two_arms() {
    let scenery = scenery();
    let world = World::of(&scenery);
    for (name, arms) in [("three_arms", 3), ("four_arms", 4)] {
        let surface = part(&scenery, &world, name, "surface");
        assert_eq!(surface[0].chunk.primitive, Primitive::Fan);
        assert_eq!(part(&scenery, &world, name, "verge").len(), arms);
    }
}

/// A width, then the height, the shoulder and the slope. With kerbs, the height is negative and the
/// last two are the left pavement and the right.
type Sizes = [f32; 4];

/// It runs along +z from z = 50 times `place`, or is entered the other way with the same look.
fn piece(kind: TrackKind, sizes: Sizes, place: f64, is_reversed: bool) -> TrackDesc {
    let (start, end) = (at(0.0, 50.0 * place), at(0.0, 50.0 * place + 50.0));
    let [start, end] = if is_reversed {
        [end, start]
    } else {
        [start, end]
    };
    let middle = start.midpoint(end);
    let second = match kind {
        TrackKind::Switch => PathDesc::straight(start, end + DVec3::X * 4.0),
        _ => PathDesc::straight(middle + DVec3::X * 25.0, middle - DVec3::X * 25.0),
    };
    let mut paths = [PathDesc::straight(start, end), second];
    if kind == TrackKind::Crossing {
        for path in &mut paths {
            path.start_control = (path.end - path.start) * 0.28;
            path.end_control = -path.start_control;
        }
    }
    let mut desc = track(kind, &paths[..kind.entered_paths()], "");
    let [width_m, height_m, mut shoulder_m, mut slope_m] = sizes;
    if is_reversed && height_m < 0.0 && kind != TrackKind::Crossing {
        (shoulder_m, slope_m) = (slope_m, shoulder_m);
    }
    // A river's banks are kerbs of a positive height.
    let sign = if kind == TrackKind::River { -1.0 } else { 1.0 };
    desc.width_m = width_m;
    desc.ballast = Ballast {
        height_m: height_m * sign,
        shoulder_m,
        slope_m,
    };
    desc
}

/// How far to the left and to the right the chunks that are `wanted` reach at z = 50.
fn reach_m(world: &World, index: usize, wanted: fn(Role) -> bool) -> [f64; 2] {
    let all = meshes(
        &world.snapshot,
        MeshRequest::new(world.track(index)),
        indexed(None),
    );
    let vertices = (all.iter().filter(|mesh| wanted(mesh.chunk.role))).flat_map(Mesh::vertices);
    let at_joint = vertices.filter(|vertex| (vertex.position.z - 50.0).abs() < 0.3);
    at_joint.fold([0.0; 2], |[left_m, right_m], vertex| {
        let x_m = vertex.position.x;
        [x_m.max(left_m), (-x_m).max(right_m)]
    })
}

#[test]
fn no_joint_has_a_step_whichever_way_its_tracks_are_entered() {
    use TrackKind::{Crossing, Plain, River, Road, Switch};
    let verges = [[6.0, 0.3, 0.8, 0.6], [10.0, 0.5, 0.4, 1.5]];
    let kerbs = [[6.0, -0.15, 2.0, 1.0], [10.0, -0.25, 3.0, 0.5]];
    let mixed = [verges[0], kerbs[1]];
    let rails = [[1.435, 0.2, 0.5, 1.1], [1.52, 0.4, 0.7, 1.5]];
    let roads = [[Road; 2], [River; 2], [Road, Crossing]];
    let roads = roads.map(|kinds| [verges, kerbs, mixed].map(|sizes| (kinds, sizes)));
    let railways = [[Plain; 2], [Plain, Switch], [Switch; 2]].map(|kinds| (kinds, rails));
    for (kinds, sizes) in roads.into_iter().flatten().chain(railways) {
        for ways in [[false; 2], [false, true], [true, false], [true; 2]] {
            let world = World::new([0, 1].map(|i| piece(kinds[i], sizes[i], i as f64, ways[i])));
            let assert_meet = |wanted| {
                let [first, second] = [0, 1].map(|index| reach_m(&world, index, wanted));
                // A switch's other path ends to the left.
                let sides = usize::from(kinds[1] == Switch)..2;
                for side in sides {
                    let step_m = (first[side] - second[side]).abs();
                    assert!(
                        first[side] > 0.7 && step_m < 0.002,
                        "{kinds:?} {sizes:?} {ways:?}: {first:?} and {second:?}"
                    );
                }
            };
            assert_meet(|role| {
                use Role::{Ballast, LeftVerge, RightVerge, Trackbed};
                !matches!(role, Ballast | Trackbed | LeftVerge | RightVerge)
            });
            if sizes != mixed && kinds[1] != Switch {
                assert_meet(|_| true);
            }
        }
    }
}

#[test]
fn roads_that_meet_head_to_head_both_go_halfway_and_keep_their_kind_of_verge() {
    let sizes = [[6.0, 0.3, 0.8, 0.6], [10.0, -0.15, 2.0, 1.0]];
    for ways in [[false, true], [true, false]] {
        let world = World::new([0, 1].map(|i| piece(TrackKind::Road, sizes[i], i as f64, ways[i])));
        for (index, want_m) in [[5.4, 5.4], [6.0, 5.0]].into_iter().enumerate() {
            let [surface_m, all_m] = [|role| role == Role::Surface, |_| true]
                .map(|wanted| reach_m(&world, index, wanted));
            for side in 0..2 {
                assert_near(surface_m[side], 4.0, 1e-4);
                assert_near(all_m[side], want_m[side], 1e-4);
            }
        }
    }
}
