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
