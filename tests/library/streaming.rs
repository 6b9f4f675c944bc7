//! The meshes of the streamer's batches. How it follows cameras is tested through the C ABI.

use std::collections::BTreeMap;

use glam::{DVec2, Vec3};
use maszyna_track::*;
use proptest::prelude::*;

use crate::levels::distance_to_triangle;
use crate::support::*;

/// What a streamer shows, once settled, to a camera that looks all round.
fn batches(snapshot: &Snapshot, eye: DVec3, topology: Topology) -> Vec<Batch> {
    let (mut settings, mut camera) = (StreamSettings::default(), Camera::default());
    (settings.topology, camera.position) = (topology, eye);
    let mut streamer = Streamer::new(settings, Context::default()).unwrap();
    streamer.follow(snapshot);
    let mut shown = BTreeMap::new();
    for _frame in 0..100 {
        streamer.update(&[camera]).unwrap();
        while let Some(delivery) = streamer.next_delivery() {
            match delivery {
                Delivery::Show(batch) => assert!(shown.insert(batch.id, batch).is_none()),
                Delivery::Release(id) => assert!(shown.remove(&id).is_some()),
            }
        }
    }
    assert!(streamer.status().is_settled);
    shown.into_values().collect()
}

fn listed(world: &World, eye: DVec3) -> Vec<Batch> {
    batches(&world.snapshot, eye, Topology::Indexed)
}

/// Its position in the scenery, and its texture coordinates.
fn vertex(batch: &Batch, index: u32) -> (DVec3, DVec2) {
    let (floats, _) = batch.mesh.bytes[48 * index as usize..].as_chunks();
    let float = |index: usize| f32::from_ne_bytes(floats[index]);
    (
        batch.origin + Vec3::from([0, 1, 2].map(float)).as_dvec3(),
        [6, 7].map(|index| f64::from(float(index))).into(),
    )
}

fn listed_triangles(batches: &[Batch]) -> Vec<[DVec3; 3]> {
    let of_batch = |batch: &Batch| {
        let corners = |three: &[u32; 3]| three.map(|index| vertex(batch, index).0);
        Vec::from_iter(batch.mesh.indices.as_chunks().0.iter().map(corners))
    };
    batches.iter().flat_map(of_batch).collect()
}

proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn every_vertex_of_the_finest_form_is_within_a_pixel_of_a_batch(
        descs in random::descs(1..4),
        away_m in prop::sample::select(vec![20.0, 90.0, 300.0, 900.0, 3000.0]),
    ) {
        const CORNER_PIXEL_RAD: f64 = 0.000_447_5;
        let world = World::new(descs);
        let eye = world.path(0).point(0.0) + DVec3::Y * away_m;
        let drawn = listed_triangles(&listed(&world, eye));
        for track in world.snapshot.tracks() {
            let mut request = MeshRequest::new(track);
            request.parts = Parts::Meshes;
            let options = indexed((track.desc().kind == TrackKind::Switch).then_some(Streamer::SWITCH_TOLERANCE_MM));
            for mesh in meshes(&world.snapshot, request, options) {
                for Vertex { position, .. } in mesh.vertices().into_iter().step_by(7) {
                    let pixel_m = CORNER_PIXEL_RAD * position.distance(eye);
                    let is_near = |&triangle| distance_to_triangle(position, triangle) <= pixel_m;
                    prop_assert!(drawn.iter().any(is_near), "{:?} at {position}", mesh.chunk.role);
                }
            }
        }
    }

    #[test]
    fn any_path_at_all_settles_into_finite_vertices(
        mut desc in random::desc(),
        paths in [random::wild_path(), random::wild_path()],
    ) {
        desc.paths = paths;
        let mut network = Network::default();
        prop_assume!(network.add(desc).is_ok());
        for batch in batches(&network.commit(), paths[0].start, Topology::Strips) {
            let (floats, _) = batch.mesh.bytes.as_chunks();
            prop_assert!(floats.iter().all(|&bytes| f32::from_ne_bytes(bytes).is_finite()));
            prop_assert!(batch.mesh.indices.iter().all(|&index| index < batch.mesh.count));
        }
    }

    #[test]
    fn a_strip_has_the_triangles_of_the_list_and_faces_the_same_way(descs in random::descs(1..4)) {
        let world = World::new(descs);
        // So far that a tile of neither form is divided.
        let eye = world.path(0).point(0.0) + DVec3::Y * 500.0;
        let [strips, lists] = [Topology::Strips, Topology::Indexed]
            .map(|topology| batches(&world.snapshot, eye, topology));
        let mut from_strips = Vec::new();
        for batch in &strips {
            for (place, three) in batch.mesh.indices.windows(3).enumerate() {
                let [a, b, c] = [three[place % 2], three[1 - place % 2], three[2]];
                if a != b && b != c && a != c {
                    from_strips.push([a, b, c].map(|index| vertex(batch, index).0));
                }
            }
        }
        let sorted = |triangles: Vec<[DVec3; 3]>| {
            let mut all = Vec::from_iter(triangles.into_iter().map(|corners| corners.map(|at| at.to_array().map(f64::to_bits))));
            all.sort_unstable();
            all
        };
        prop_assert!(sorted(from_strips) == sorted(listed_triangles(&lists)));
    }
}

#[test]
fn the_parcels_of_a_long_track_meet_without_a_crack_or_a_jump_of_the_texture() {
    let curve = laid(arc(at(0.0, 0.0), 0.3, 3000.0, 0.8), "30");
    let world = World::new([canted(curve, 0.0, 4.0)]);
    let shown = listed(&world, world.path(0).point(1200.0) + DVec3::Y * 3.0);
    // The first and the last ring of each parcel of ballast, in order along the track.
    let mut ends = Vec::new();
    for batch in shown.iter().filter(|batch| batch.layer == Layer::Bed) {
        ends.extend(batch.mesh.parts.iter().map(|part| {
            [part.vertices.start, part.vertices.end - 5]
                .map(|first| [0, 1, 2, 3, 4].map(|point| vertex(batch, first + point)))
        }));
    }
    ends.sort_by(|a, b| b[0][0].1.y.total_cmp(&a[0][0].1.y));
    assert!(ends.len() > 8);
    for pair in ends.windows(2) {
        for (end, start) in pair[0][1].iter().zip(pair[1][0]) {
            assert_near(end.0.distance(start.0), 0.0, 2e-4);
            assert_eq!(end.1, start.1);
        }
    }
    // The section changes along the whole track, and not along each parcel.
    let full = world.mesh(0, Role::Ballast).vertices();
    for (position, _) in ends.iter().flatten().flatten() {
        assert!(full.iter().any(|at| at.position.distance(*position) < 1e-3));
    }
}

#[test]
fn the_rails_of_a_near_switch_lie_under_the_wheels() {
    let world = World::new([switch(at(0.0, 0.0), "18;35"), along(-50.0, 0.0, "35")]);
    let mut shown = listed(&world, DVec3::new(0.0, 2.0, 10.0));
    shown.retain(|batch| batch.layer == Layer::Surface);
    let (drawn, path) = (listed_triangles(&shown), world.path(0));
    for step in 0..100 {
        let s_m = path.length_m() * f64::from(step) / 100.0;
        // The gauge corner of each of the straight path's rails.
        for side in [-1.0, 1.0] {
            let pose = path.pose(s_m);
            let across = DVec3::new(
                side * 0.7175,
                side * 0.7175 * pose.roll_rad().sin() - 0.02,
                0.0,
            );
            let off_m = |&triangle| distance_to_triangle(pose.position() + across, triangle);
            assert_near(drawn.iter().map(off_m).fold(f64::MAX, f64::min), 0.0, 0.006);
        }
    }
}

#[test]
fn a_long_lens_gets_far_sleepers_only_where_it_looks() {
    let mut desc = plain(at(0.0, -3000.0), at(0.0, 3000.0), "");
    desc.sleepers = Some(Sleepers::new(0.6));
    let mut streamer = Streamer::new(StreamSettings::default(), Context::default()).unwrap();
    streamer.follow(&World::new([desc]).snapshot);
    let mut lens = Camera::default();
    (lens.position, lens.direction) = (DVec3::Y * 3.0, DVec3::Z);
    (lens.field_of_view_rad, lens.sleeper_range_m) = (5_f64.to_radians(), 2000.0);
    let mut reach_m = [0.0_f64; 2];
    while !streamer.status().is_settled {
        streamer.update(&[lens]).unwrap();
        while let Some(delivery) = streamer.next_delivery() {
            if let Delivery::Show(
                batch @ Batch {
                    layer: Layer::Sleepers,
                    ..
                },
            ) = delivery
            {
                let [from_m, to_m] = batch
                    .mesh
                    .corners
                    .map(|at| batch.origin.z + f64::from(at.z));
                reach_m = [reach_m[0].min(from_m), reach_m[1].max(to_m)];
            }
        }
    }
    assert!((-400.0..-200.0).contains(&reach_m[0]), "{reach_m:?}");
    assert!(reach_m[1] >= 2000.0, "{reach_m:?}");
}
