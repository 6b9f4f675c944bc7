//! What the vertices say: their places, their shading, and the blades.

use glam::dvec3;
use maszyna_track::*;

use crate::support::*;

fn vertices(world: &World, role: Role) -> Vec<Vertex> {
    vertices_of(&world.meshes(0, indexed(None)), role, 0)
}

/// A track of 2 m pieces whether or not it is uneven, steeply canted, with its ballast shifted.
fn canted_curve(uneven: &str) -> World {
    let mut desc = canted(
        laid(arc(at(3000.0, -700.0), 1.0, 90.0, 0.9), uneven),
        5.0,
        5.0,
    );
    desc.paths[0].radius_m = 50.0;
    desc.sleepers = Some(sleepers_at(0.6, 0.1));
    World::new([desc])
}

#[test]
fn rails_crown_and_shoulders_move_in_full_by_the_exact_field_and_the_foot_stays() {
    let (even, uneven) = (canted_curve(""), canted_curve("35;;;50"));
    let path = uneven.path(0);
    for (role, points) in [
        (Role::RightRail, 12),
        (Role::LeftRail, 12),
        (Role::Ballast, 5),
    ] {
        for (index, (even, uneven)) in vertices(&even, role)
            .iter()
            .zip(vertices(&uneven, role))
            .enumerate()
        {
            if role == Role::Ballast && index % 5 % 4 == 0 {
                assert_eq!(even.position, uneven.position);
                continue;
            }
            let s_m = (index / points) as f64 * path.length_m() / f64::from(path.pieces());
            let (centre, right) = (
                path.point(s_m),
                path.direction(s_m).cross(DVec3::Y).normalize(),
            );
            let amounts = path.amounts_at(s_m);
            let strength = dvec3(
                amounts.side_mm.into(),
                amounts.up_mm.into(),
                amounts.side_mm.into(),
            ) * Field::METRES_PER_MM;
            let cross_m = Field::at(centre.x, centre.z).cross_level(right)
                * f64::from(amounts.cross_mm)
                * Field::METRES_PER_MM;
            let sink_m = path.dip_at_m(s_m)
                + cross_m * ((even.position - centre).dot(right) / 1.435).clamp(-0.5, 0.5);
            let moved = Field::at(even.position.x, even.position.z).displacement() * strength
                - DVec3::Y * sink_m;
            assert!(
                uneven.position.distance(even.position + moved) < 8e-5,
                "{role:?} {index}"
            );
        }
    }
}

#[test]
fn normals_stand_square_to_the_displaced_rail_and_to_the_gradient() {
    let world = World::new([plain(at(0.0, 0.0), dvec3(40.0, 3.2, 90.0), "50")]);
    let all = world.meshes(0, indexed(Some(0.1)));
    let head: Vec<_> = all[1].vertices().into_iter().skip(5).step_by(12).collect();
    let mut swing: f64 = 0.0;
    for pair in head.windows(2) {
        let along = (pair[1].position - pair[0].position).normalize();
        assert_near(
            pair[0].normal.midpoint(pair[1].normal).dot(along),
            0.0,
            5e-4,
        );
        swing = swing.max(pair[0].normal.distance(head[0].normal));
    }
    assert!(swing > 0.015, "the waves turn the normals by only {swing}");
}

#[test]
fn the_ballast_s_normals_lean_with_the_cant() {
    let crown = vertices(&canted_curve(""), Role::Ballast)[2];
    assert_near(crown.normal.y, 5_f64.to_radians().cos(), 1e-6);
}

#[test]
fn triangles_face_their_normals_and_tangents_follow_u_and_v() {
    let world = World::demo();
    for track in world.snapshot.tracks() {
        let mut request = MeshRequest::new(track);
        request.parts = Parts::Meshes;
        for mesh in meshes(&world.snapshot, request, indexed(None)) {
            let chunk = mesh.chunk;
            for ([a, b, c], corners) in mesh.triangles().into_iter().zip(mesh.indices.chunks(3)) {
                let (edges, steps) = (
                    [b.position - a.position, c.position - a.position],
                    [b.uv - a.uv, c.uv - a.uv],
                );
                let (face, area) = (edges[0].cross(edges[1]), steps[0].perp_dot(steps[1]));
                // The built-in profile's own normals are only a sketch at the blade's tip.
                if face.length() < 1e-3 || (chunk.role == Role::Blade && corners[0] < 12) {
                    continue;
                }
                assert!(
                    face.dot(a.normal + b.normal + c.normal) > 0.0,
                    "{chunk:?} faces inwards"
                );
                let along_u = (edges[0] * steps[1].y - edges[1] * steps[0].y) / area;
                let along_v = (edges[1] * steps[0].x - edges[0] * steps[1].x) / area;
                assert!(
                    (a.tangent + b.tangent + c.tangent).dot(along_u) > 0.0,
                    "{chunk:?}"
                );
                assert!(
                    a.normal.cross(a.tangent).dot(along_v) * a.handedness > 0.0,
                    "{chunk:?}"
                );
                assert_near(a.tangent.dot(a.normal), 0.0, 1e-5);
                assert_near(a.tangent.length(), 1.0, 1e-5);
            }
        }
    }
}

#[test]
fn blades_alone_are_the_same_bytes_as_in_the_whole_switch_and_keep_their_count() {
    let world = World::new([switch(at(0.0, 0.0), "14;35")]);
    let mut tips = Vec::new();
    for drive_m in [-0.05, 0.0, 0.03, 0.1, 0.15] {
        let mut request = world.request(0);
        request.drive_m = drive_m;
        let whole = meshes(&world.snapshot, request, MeshOptions::default());
        request.parts = Parts::Blades;
        let blades = meshes(&world.snapshot, request, MeshOptions::default());
        assert!(blades.iter().map(|mesh| mesh.chunk.count).eq([96, 96]));
        assert!(blades[0].floats == whole[0].floats && blades[1].floats == whole[3].floats);
        tips.push([0, 1].map(|path| blades[path].vertices()[0].position.x));
    }
    for (tip, openings_m) in tips.iter().zip([
        [0.0, 0.15],
        [0.0, 0.1],
        [0.03, 0.07],
        [0.1, 0.0],
        [0.15, 0.0],
    ]) {
        assert_near(tip[0] - tips[0][0], openings_m[0], 1e-3);
        assert_near(tips[4][1] - tip[1], openings_m[1], 1e-3);
    }
}

#[test]
fn each_path_of_a_switch_rolls_from_its_own_start_to_its_own_end() {
    let mut desc = canted(switch(at(0.0, 0.0), ""), 0.0, 2.0);
    desc.paths[1].end_roll_deg = -3.0;
    let world = World::new([desc]);
    for drive_m in [MeshRequest::DRIVE_MAIN_M, MeshRequest::DRIVE_BRANCH_M] {
        let mut request = world.request(0);
        request.drive_m = drive_m;
        let all = meshes(&world.snapshot, request, indexed(None));
        for (path, roll_deg) in [(0, 2.0_f64), (1, -3.0)] {
            let [blade, closure, stock] = [0, 1, 2].map(|part| all[3 * path + part].vertices());
            assert_close(blade[blade.len() - 7].position, closure[5].position, 1e-5);
            let heads = [
                closure[closure.len() - 7].position,
                stock[stock.len() - 6].position,
            ];
            assert_near(
                (heads[0] - heads[1]).normalize().y.abs(),
                roll_deg.abs().to_radians().sin(),
                1e-4,
            );
        }
    }
}

#[test]
fn like_ends_meet_at_the_mean_of_their_sizes_and_an_end_takes_those_of_a_start() {
    let (narrow, mut wide) = (along(0.0, 20.0, "18"), along(20.0, 40.0, "18"));
    (wide.width_m, wide.ballast.slope_m) = (1.675, 2.1);
    wide.sleepers = Some(sleepers_at(0.6, -0.1));
    for (other, want) in [
        (wide.clone(), [1.675, 2.1, -0.28]),
        (reversed(wide), [1.555, 1.6, -0.23]),
    ] {
        let world = World::new([narrow.clone(), other]);
        let sizes = world.path(0).ends()[1].sizes;
        assert!(dvec3(sizes.width_m, sizes.slope_m, sizes.top_m).distance(want.into()) < 1e-6);
        assert_eq!(world.closed_joints(), 2);
    }
}

#[test]
fn a_part_without_a_material_has_no_chunk_and_a_material_s_length_overrides_the_entry_s() {
    let mut desc = along(0.0, 10.0, "");
    desc.materials[1] = None;
    desc.materials[0].as_mut().unwrap().texture_length_m = 2.5;
    let mut hidden = plain(at(9.0, 0.0), at(9.0, 10.0), "18");
    hidden.visible = false;
    let world = World::new([desc, hidden]);
    let all = world.meshes(0, MeshOptions::default());
    assert_eq!(
        all.iter().map(|mesh| mesh.chunk.role).collect::<Vec<_>>(),
        [Role::RightRail, Role::LeftRail]
    );
    assert_near(all[0].vertices()[1].uv.y, -4.0, 1e-6);
    assert!(drawn_bits(&world.snapshot, world.ids[1]).is_empty());
}

#[test]
fn sleepers_lie_where_axles_stand_and_point_the_way_they_move() {
    let world = canted_curve("35");
    let (path, matrices) = (world.path(0), world.mesh(0, Role::Sleepers).matrices());
    assert_eq!(matrices.len(), 150);
    for (index, [left, up, forward, position]) in matrices.into_iter().enumerate() {
        let s_m = f64::from(0.6_f32) * (index as f64 + 0.5);
        let body = Body::between(&path.pose(s_m + 0.1), &path.pose(s_m - 0.1));
        assert!(position.distance(path.pose(s_m).position()) < 2e-5);
        for (axis, want) in [(left, body.left), (up, body.up), (forward, body.forward)] {
            assert!(axis.distance(want) < 1e-3, "sleeper {index}");
        }
    }
}

#[test]
fn narrow_and_broad_gauges_sharp_curves_and_far_places_all_close() {
    for (gauge_m, far_m) in [(0.6, 0.0), (1.676, 800_000.0), (1.0, -799_999.9)] {
        let first = arc(at(far_m, far_m), 0.0, 20.0, 1.0);
        let second = arc(first.end + dvec3(0.08, 0.0, -0.05), 1.0, 20.0, -1.0);
        let world = World::new([first, second].map(|path| {
            let mut desc = canted(laid(path, "50"), 2.0, -1.0);
            desc.width_m = gauge_m;
            desc
        }));
        assert_eq!(world.closed_joints(), 2);
        let heads = [
            vertices(&world, Role::RightRail)[7],
            vertices(&world, Role::LeftRail)[4],
        ];
        assert_near(
            heads[0].position.distance(heads[1].position),
            gauge_m.into(),
            1e-4,
        );
    }
}
