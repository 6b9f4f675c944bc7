//! Levels of detail: smaller meshes within a stated error of the full one.

use std::sync::Arc;

use maszyna_track::*;
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::*;

fn level(error_mm: Option<f64>) -> MeshOptions {
    let mut options = indexed(None);
    options.error_mm = error_mm;
    options
}

fn faces(world: &World, request: MeshRequest, error_mm: Option<f64>) -> Vec<Mesh> {
    let mut all = meshes(&world.snapshot, request, level(error_mm));
    all.retain(|mesh| mesh.chunk.role != Role::Sleepers);
    all
}

pub(crate) fn distance_to_triangle(point: DVec3, [a, b, c]: [DVec3; 3]) -> f64 {
    let normal = (b - a).cross(c - a);
    let edges = [(a, b), (b, c), (c, a)];
    if edges
        .iter()
        .all(|&(from, to)| (to - from).cross(point - from).dot(normal) > 0.0)
    {
        return (point - a).dot(normal.normalize()).abs();
    }
    let to_edge = |&(from, to): &(DVec3, DVec3)| distance_to_piece(point, from, to);
    edges.iter().map(to_edge).fold(f64::MAX, f64::min)
}

/// A point of `from` that is further than `limit_m` from all of `to`, if there is one.
fn stray(from: &[[DVec3; 3]], to: &[[DVec3; 3]], limit_m: f64) -> Option<DVec3> {
    let mut points = from.iter().flat_map(|&[a, b, c]| {
        [
            a,
            a.midpoint(b),
            b.midpoint(c),
            c.midpoint(a),
            (a + b + c) / 3.0,
        ]
    });
    // Both run the same way, so the search goes outwards from the last hit.
    let (mut hit, count) = (0, to.len());
    points.find(|&point| {
        let mut order = (0..count).map(|step| match step % 2 {
            0 => (hit + count - step / 2) % count,
            _ => (hit + 1 + step / 2) % count,
        });
        let near = order.find(|&index| distance_to_triangle(point, to[index]) <= limit_m);
        hit = near.unwrap_or(hit);
        near.is_none()
    })
}

#[track_caller]
fn assert_alike(full: &[Mesh], coarse: &[Mesh], error_mm: f64) {
    let role = full[0].chunk.role;
    let [full, coarse] = [full, coarse].map(|meshes| {
        let triangles = meshes.iter().flat_map(Mesh::triangles);
        Vec::from_iter(triangles.map(|corners| corners.map(|at| at.position)))
    });
    let limit_m = error_mm / 1000.0;
    assert_eq!(stray(&full, &coarse, limit_m), None, "{role:?} lacks this");
    assert_eq!(stray(&coarse, &full, limit_m), None, "{role:?} adds this");
}

/// A rail with a rounded head and a thin web, in 19 points.
fn rounded_rail() -> Arc<RailProfile> {
    let half = [
        (0.075, -0.17),
        (0.075, -0.16),
        (0.03, -0.152),
        (0.009, -0.14),
        (0.008, -0.055),
        (0.036, -0.04),
        (0.036, -0.01),
        (0.031, -0.003),
        (0.02, -0.0005),
    ];
    let mirrored = half.iter().rev().map(|&(x, y)| (-x, y));
    let outline: Vec<(f32, f32)> = half
        .into_iter()
        .chain([(0.0, 0.0)])
        .chain(mirrored)
        .collect();
    let points = [1.0, 0.2].map(|width: f32| {
        outline
            .iter()
            .zip(0..)
            .map(move |(&(x, y), index): (_, u8)| ProfilePoint {
                x_m: (x + 0.036) * width,
                y_m: y,
                normal: [x, y + 0.08],
                u: f32::from(index) / 18.0,
            })
    });
    Arc::new(RailProfile::new(&points.into_iter().flatten().collect::<Vec<_>>()).unwrap())
}

pub(crate) fn assert_within(world: &World, request: MeshRequest, error_mm: f64) {
    let [full, coarse] = [None, Some(error_mm)].map(|mm| faces(world, request, mm));
    assert_eq!(full.len(), coarse.len());
    for (full, coarse) in full.into_iter().zip(coarse) {
        let (want, got) = (full.chunk, coarse.chunk);
        assert_eq!((want.role, want.material), (got.role, got.material));
        assert!(got.count <= want.count);
        assert_alike(&[full], &[coarse], error_mm);
    }
}

/// The same for a level whose chunks differ from the full mesh's.
pub(crate) fn assert_within_as_a_whole(world: &World, request: MeshRequest, error_mm: f64) {
    let [full, coarse] = [None, Some(error_mm)].map(|mm| faces(world, request, mm));
    assert_alike(&full, &coarse, error_mm);
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn every_face_of_a_level_is_within_its_error_of_the_full_mesh_and_the_other_way_round(
        (x, yaw, length_m, turn) in (-9000.0..9000.0, 0.0..6.0, 1.0..90.0_f64, -0.4..0.4_f64),
        values in prop::array::uniform2(select(vec!["", "6", "18", "18", "35", "0;;;;12"])),
        (roll_deg, shoulder_m) in (select(vec![0.0_f32, 0.0, 6.0]), select(vec![0.5_f32, 0.5, 1.2])),
        (gap_m, drive_m) in (select(vec![0.0, 0.0, 0.004, 0.1]), -0.05..0.15),
        (rounded, kind) in (any::<bool>(), select(vec![TrackKind::Plain, TrackKind::Plain, TrackKind::Road])),
        error_mm in select(vec![4.0, 16.0, 32.0, 64.0, 128.0, 256.0, 512.0, 2000.0]),
    ) {
        let first = arc(at(x, 0.0), yaw, length_m, turn);
        let second = arc(first.end + DVec3::X * gap_m, yaw + turn, 27.0, 1e-5);
        let mut descs = [
            reversed(track(kind, &[arc(first.start, yaw + std::f64::consts::PI, 30.0, 0.1)], values[0])),
            canted(track(kind, &[first], values[0]), roll_deg, 0.0),
            track(TrackKind::Switch, &[second, arc(second.start, yaw + turn, 27.0, 0.14)], values[1]),
        ];
        descs[0].ballast.shoulder_m = shoulder_m;
        descs[2].trackbed = Some(Material::new(3));
        for desc in &mut descs {
            desc.profile = rounded.then(rounded_rail);
        }
        let world = World::new(descs);
        for index in 0..3 {
            let mut request = world.request(index);
            request.drive_m = drive_m;
            assert_within(&world, request, error_mm);
        }
    }
}

/// The light on a rail, whose faces merge, is tested beside its outline.
#[test]
fn a_level_keeps_vertices_of_the_full_mesh_with_their_texture_and_shading() {
    let world = World::demo();
    for track in world.snapshot.tracks().step_by(3) {
        let request = MeshRequest::new(track);
        let full = faces(&world, request, None);
        for error_mm in [20.0, 1000.0] {
            for (full, coarse) in full.iter().zip(faces(&world, request, Some(error_mm))) {
                let is_rail = matches!(
                    full.chunk.role,
                    Role::RightRail
                        | Role::LeftRail
                        | Role::Blade
                        | Role::ClosureRail
                        | Role::StockRail
                );
                let mut rest = full.vertices().into_iter();
                for vertex in coarse.vertices() {
                    let same = |other: Vertex| {
                        other.position.distance(vertex.position) < 5e-5
                            && (is_rail || other.normal.distance(vertex.normal) < 1e-3)
                            && other.uv.abs_diff_eq(vertex.uv, 1e-5)
                    };
                    assert!(rest.any(same), "{vertex:?} of {:?}", coarse.chunk);
                }
            }
        }
    }
}

/// The full meshes of two tracks meet, so any two levels do if each ends where its full mesh does.
#[test]
fn every_level_ends_in_the_whole_end_rings_of_ballast_and_roads_and_on_the_feet_of_rails() {
    let world = World::demo();
    for request in world.snapshot.tracks().map(MeshRequest::new) {
        let full = faces(&world, request, None);
        for (full, coarse) in full.iter().zip(faces(&world, request, Some(5000.0))) {
            let points = match full.chunk.role {
                Role::Trackbed => 10,
                Role::Ballast => 5,
                Role::LeftVerge | Role::RightVerge => 3,
                Role::Surface => 2,
                _ => 1,
            };
            let (full, coarse) = (full.vertices(), coarse.vertices());
            let starts = full.iter().zip(&coarse).take(points);
            for (want, got) in starts.chain(full.iter().rev().zip(coarse.iter().rev()).take(points))
            {
                assert_close(got.position, want.position, 5e-5);
            }
        }
    }
}

#[test]
fn far_uneven_track_has_under_a_fifth_of_the_vertices_of_flat_track() {
    let uneven = World::demo();
    let flat = uneven.altered(|_, desc| desc.uneven = Uneven::default());
    let far = uneven.vertex_count(TrackKind::is_rail, level(Some(1000.0)));
    assert!(5 * far < flat.vertex_count(TrackKind::is_rail, MeshOptions::default()));
}

#[test]
fn the_coarsest_rail_is_its_feet_and_its_running_band() {
    let world = World::new([along(0.0, 100.0, "18")]);
    let rail = faces(&world, world.request(0), Some(1000.0))[1].vertices();
    let across: Vec<_> = rail.iter().map(|vertex| vertex.uv.x as f32).collect();
    assert_eq!(across, [[0.0, 0.45, 0.55, 1.0]; 2].concat());
    assert_near(rail[7].uv.y, -100.0 / 6.0, 1e-5);
}

#[test]
fn blades_move_at_every_level_and_keep_their_vertex_count() {
    let world = World::new([switch(at(0.0, 0.0), "18;35")]);
    for error_mm in [10.0, 100.0, 10_000.0] {
        let [main, branch] =
            [MeshRequest::DRIVE_MAIN_M, MeshRequest::DRIVE_BRANCH_M].map(|drive_m| {
                let mut request = world.request(0);
                request.drive_m = drive_m;
                let whole = faces(&world, request, Some(error_mm));
                request.parts = Parts::Blades;
                let blades = faces(&world, request, Some(error_mm));
                assert_eq!(blades[0].floats, whole[0].floats);
                blades
            });
        for (main, branch) in main.iter().zip(&branch) {
            assert_eq!(main.chunk.count, branch.chunk.count);
            let tips = [main, branch].map(|blade| blade.vertices()[0].position);
            assert_near(tips[0].distance(tips[1]), 0.15, 0.005);
        }
    }
}

#[test]
fn an_error_that_is_no_positive_number_is_refused() {
    for error_mm in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        let plan = Plan::new(&Snapshot::default(), &[], level(Some(error_mm)));
        assert!(matches!(plan, Err(Error::Invalid(_))), "{error_mm}");
    }
}
