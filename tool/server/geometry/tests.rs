//! What a camera gets.

use glam::{DVec3, Mat4, Vec3, Vec3Swizzles};
use maszyna_track::{Context, MeshOptions, MeshRequest, Plan, Role, TrackKind, VertexLayout};
use serde_json::{Value, json};

use super::Supply;
use super::mesh::{MATRIX_BYTES, VERTEX_BYTES, floats};
use super::sight::RANGE_M;
use crate::railway::world::World;
use crate::server::samples::{DEMO, TURNOUTS, index_of, straight, world};
use crate::support::failure::{Failure, Outcome};

const HEIGHT_PX: f64 = 600.0;
/// The switch of demo/turnouts.scn that is named `switch` is just ahead.
const AT_TOE: [f64; 3] = [0.0, 3.0, 55.0];

/// It looks along z, and holds nothing.
fn request(eye: [f64; 3], fov_rad: f64) -> Value {
    let camera = json!({
        "eye": eye, "forward": [0, 0, 1], "fovYRad": fov_rad, "widthPx": 800, "heightPx": HEIGHT_PX,
    });
    json!({"camera": camera, "held": []})
}

/// A reply, taken apart as the page does it.
struct Reply {
    pieces: Vec<Value>,
    meshes: Vec<Received>,
}

struct Received {
    header: Value,
    vertices: Vec<u8>,
    thrown: Vec<u8>,
    indices: Vec<u8>,
}

impl Reply {
    fn to(world: &World, request: Value) -> Outcome<Self> {
        Self::from(&Supply::new(world), world, request)
    }

    fn from(supply: &Supply, world: &World, request: Value) -> Outcome<Self> {
        let numbers = Vec::from_iter(0..world.ids.len());
        let bytes = supply.answer(world, &numbers, serde_json::from_value(request).unwrap())?;
        let mut rest = &bytes[..];
        let mut take = |count: usize| rest.split_off(..count).unwrap().to_vec();
        let length = u32::from_le_bytes(take(4).try_into().unwrap());
        let header: Value = serde_json::from_slice(&take(length as usize)).unwrap();
        let pieces = header["pieces"].as_array().unwrap().clone();
        let headers = pieces.iter().filter_map(|piece| piece["meshes"].as_array());
        let receive = |header: &Value| {
            let [vertices, thrown, indices] = ["vertices", "thrown", "indices"]
                .map(|name| take(header[name].as_u64().unwrap() as usize));
            Received {
                header: header.clone(),
                vertices,
                thrown,
                indices,
            }
        };
        let meshes = headers.flatten().map(receive).collect();
        assert!(rest.is_empty());
        Ok(Self { pieces, meshes })
    }

    fn of<'a>(&'a self, finish: &'a str) -> impl Iterator<Item = &'a Received> {
        (self.meshes.iter()).filter(move |mesh| mesh.header["finish"] == finish)
    }

    fn keys(&self) -> Value {
        self.pieces.iter().map(|one| one["key"].clone()).collect()
    }
}

impl Received {
    fn origin(&self) -> DVec3 {
        DVec3::from_array([0, 1, 2].map(|axis| self.header["origin"][axis].as_f64().unwrap()))
    }

    fn points(&self, vertices: &[u8]) -> Vec<DVec3> {
        let point = |vertex| self.origin() + Vec3::from(floats(vertex)).as_dvec3();
        vertices.chunks(VERTEX_BYTES).map(point).collect()
    }

    /// Each with its track's index.
    fn triangles(&self) -> Vec<(usize, [DVec3; 3])> {
        let (points, (indices, _)) = (self.points(&self.vertices), self.indices.as_chunks());
        let triangle = |corners: &[[u8; 4]; 3]| {
            let corners = corners.map(|at| u32::from_ne_bytes(at) as usize);
            let marks = &self.vertices[corners[0] * VERTEX_BYTES + 32..];
            let track = u16::from_le_bytes([marks[0], marks[1]]);
            (track.into(), corners.map(|at| points[at]))
        };
        indices.as_chunks().0.iter().map(triangle).collect()
    }

    fn instances(&self) -> impl Iterator<Item = DVec3> {
        let matrices = self.vertices.chunks(MATRIX_BYTES);
        matrices.map(|bytes| {
            let matrix = Mat4::from_cols_array(&floats(bytes));
            self.origin() + matrix.w_axis.truncate().as_dvec3()
        })
    }
}

/// The positions of some of a track's chunks, straight from the library.
fn library_points(world: &World, track: usize, drive_m: f64, roles: &[Role]) -> Vec<DVec3> {
    let mut request = MeshRequest::new(world.track(track).unwrap());
    (request.origin, request.drive_m) = (DVec3::ZERO, drive_m);
    let mut options = MeshOptions::default();
    options.layout = VertexLayout::FLOAT_48;
    let is_switch = world.track(track).unwrap().desc().kind == TrackKind::Switch;
    options.tolerance_mm = is_switch.then_some(maszyna_track::Streamer::SWITCH_TOLERANCE_MM);
    let plan = Plan::new(&world.snapshot, &[request], options).unwrap();
    let buffers = plan.build_to_vecs(&Context::default()).unwrap();
    let chunks = plan.chunks().iter().zip(&buffers);
    let wanted = chunks.filter(|(chunk, _)| roles.contains(&chunk.role));
    let vertices = wanted.flat_map(|(_, bytes)| bytes.chunks(48));
    (vertices.map(|vertex| Vec3::from(floats(vertex)).as_dvec3())).collect()
}

/// To a twentieth of a millimetre, as they are floats from different origins.
fn assert_same_points(some: &[DVec3], others: &[DVec3]) {
    for (from, to) in [(some, others), (others, some)] {
        assert!(!from.is_empty());
        for point in from {
            let is_there = to.iter().any(|other| other.distance(*point) < 5e-5);
            assert!(is_there, "{point}");
        }
    }
}

/// From a point to the nearest point of a triangle.
fn distance_m(point: DVec3, [a, b, c]: [DVec3; 3]) -> f64 {
    let (edges, normal) = ([[a, b], [b, c], [c, a]], (b - a).cross(c - a));
    if (edges.iter()).all(|&[from, to]| (to - from).cross(point - from).dot(normal) > 0.0) {
        return (point - a).dot(normal.normalize()).abs();
    }
    let to_edge_m = |[from, to]: [DVec3; 2]| {
        let share = (point - from).dot(to - from) / from.distance_squared(to).max(1e-12);
        point.distance(from.lerp(to, share.clamp(0.0, 1.0)))
    };
    edges.map(to_edge_m).into_iter().fold(f64::MAX, f64::min)
}

#[test]
fn all_track_in_range_is_within_a_pixel_until_the_browser_asks_again() {
    let world = world(DEMO);
    let supply = Supply::new(&world);
    let roles = [Role::Ballast, Role::LeftRail, Role::StockRail];
    let tracks = world.snapshot.tracks().map(|track| world.index(track.id()));
    let full = tracks.map(|track| (track, library_points(&world, track, 0.0, &roles)));
    let full = Vec::from_iter(full);
    for (eye, fov_rad) in [
        ([12.0, 3.0, 0.0], 0.85),
        ([12.0, 3.0, 9.0], 0.85),
        ([-250.0, 6.0, 1150.0], 0.85),
        ([12.0, 2.0, -300.0], 0.05),
        ([-400.0, 900.0, 1500.0], 1.2),
        ([0.0, 3.0, -4500.0], 0.85),
    ] {
        let reply = Reply::from(&supply, &world, request(eye, fov_rad)).unwrap();
        let drawn = reply.of("rail").chain(reply.of("ballast"));
        let drawn = Vec::from_iter(drawn.flat_map(Received::triangles));
        let (half, mut seen) = ((fov_rad / 2.0).tan(), 0);
        for (track, points) in &full {
            let own = Vec::from_iter(drawn.iter().filter(|(owner, _)| owner == track));
            for &point in points.iter().step_by(37) {
                // As far on as the slack allows. A usual lens may also have turned round.
                let way = point - (DVec3::from(eye) + DVec3::new(-4.0, 0.0, 6.9));
                if way.xz().length() > RANGE_M {
                    continue;
                }
                assert!(!own.is_empty(), "{eye:?} {point}");
                if fov_rad > 0.8 || way.xy().abs().max_element() < way.z * half {
                    let pixel_m = way.length() * 2.0 * half / HEIGHT_PX;
                    let is_near = own.iter().any(|one| distance_m(point, one.1) <= pixel_m);
                    assert!(is_near, "{eye:?} {point}");
                    seen += 1;
                }
            }
        }
        assert!(seen > 20, "{eye:?}");
    }
}

#[test]
fn a_ride_gets_sleepers_ahead_and_little_else_and_leaves_nothing_behind() {
    let ends = |i: u32| [i, i + 1].map(|i| f64::from(i) * 100.0);
    let world = world(&String::from_iter(
        (0..40).map(|i| straight(ends(i), "uneven 9")),
    ));
    let supply = Supply::new(&world);
    let (mut held, mut counts, mut sent) = (json!([]), Vec::new(), 0);
    for z_m in (500..2500).step_by(8).map(f64::from) {
        let mut asking = request([0.0, 3.0, z_m], 0.85);
        let whole = Reply::from(&supply, &world, asking.clone()).unwrap();
        let sleepers = whole.of("wood").flat_map(Received::instances);
        let ahead = sleepers.filter(|at| (0.0..90.0).contains(&(at.z - z_m)));
        assert!((149..=151).contains(&ahead.count()), "{z_m}");

        asking["held"] = held;
        let reply = Reply::from(&supply, &world, asking).unwrap();
        sent += reply
            .pieces
            .iter()
            .filter(|one| one["meshes"].is_array())
            .count();
        counts.push(reply.pieces.len());
        held = reply.keys();
    }
    assert!(sent < counts.iter().sum::<usize>() / 5, "{sent}");
    assert!(
        counts.iter().all(|&count| count < 3 * counts[0]),
        "{counts:?}"
    );
}

#[test]
fn near_rails_and_ballast_are_the_librarys_vertices() {
    let world = world(&straight([40.0, 70.0], "uneven 30"));
    let reply = Reply::to(&world, request(AT_TOE, 0.85)).unwrap();
    for (finish, roles) in [
        ("rail", &[Role::LeftRail, Role::RightRail][..]),
        ("ballast", &[Role::Ballast]),
    ] {
        let meshes = reply.of(finish);
        let points = meshes.flat_map(|mesh| mesh.points(&mesh.vertices));
        assert_same_points(
            &Vec::from_iter(points),
            &library_points(&world, 0, 0.0, roles),
        );
    }
}

#[test]
fn blades_come_in_both_of_the_librarys_positions() {
    let world = world(TURNOUTS);
    let switch = index_of(&world, "switch");
    let reply = Reply::to(&world, request(AT_TOE, 0.85)).unwrap();
    let mut rails = reply.of("rail");
    let blades = rails.find(|mesh| mesh.header["switch"] == switch).unwrap();
    assert_eq!(blades.vertices.len(), blades.thrown.len());
    for (vertices, drive_m) in [
        (&blades.vertices, MeshRequest::DRIVE_MAIN_M),
        (&blades.thrown, MeshRequest::DRIVE_BRANCH_M),
    ] {
        let expected = library_points(&world, switch, drive_m, &[Role::Blade]);
        assert_same_points(&blades.points(vertices), &expected);
    }
}

#[test]
fn every_index_names_a_vertex_of_its_mesh() {
    for text in [DEMO, TURNOUTS] {
        let reply = Reply::to(&world(text), request(AT_TOE, 0.3)).unwrap();
        assert!(reply.of("rail").count() > 3);
        for mesh in &reply.meshes {
            let indices = mesh.indices.as_chunks().0.iter();
            let count = (mesh.vertices.len() / VERTEX_BYTES) as u32;
            assert!(
                indices
                    .map(|&at| u32::from_ne_bytes(at))
                    .all(|at| at < count)
            );
            assert!(mesh.thrown.is_empty() || mesh.thrown.len() == mesh.vertices.len());
        }
    }
}

#[test]
fn a_sleeper_has_a_fastening_on_each_side_of_each_rail() {
    let model = "sleepermodel 0.6 wood.t3d none 0 0 -0.18 -0.05";
    let reply = Reply::to(
        &world(&straight([40.0, 70.0], model)),
        request(AT_TOE, 0.85),
    )
    .unwrap();
    let all = |finish| Vec::from_iter(reply.of(finish).flat_map(Received::instances));
    let (sleepers, fastenings) = (all("wood"), all("fastening"));
    assert_eq!((sleepers.len(), fastenings.len()), (50, 200));
    assert!(
        fastenings
            .iter()
            .all(|at| (at.x.abs() - 0.7535).abs() < 0.001)
    );
}

#[test]
fn after_a_save_only_the_pieces_that_changed_are_sent() {
    let line = |last: &str| {
        let even = (0..9).map(|i| straight([i, i + 1].map(|i| f64::from(i) * 50.0), "uneven 5"));
        world(&(even.collect::<String>() + &straight([450.0, 500.0], last)))
    };
    let mut asking = request([0.0, 3.0, 460.0], 0.85);
    let first = Reply::to(&line("uneven 5"), asking.clone()).unwrap();
    asking["held"] = first.keys();

    let same = Reply::to(&line("uneven 5"), asking.clone()).unwrap();
    assert_eq!((same.keys(), same.meshes.len()), (first.keys(), 0));

    let changed = Reply::to(&line("uneven 20"), asking).unwrap();
    let has = |track| {
        let mut vertices = (changed.of("rail")).flat_map(|mesh| mesh.vertices.chunks(VERTEX_BYTES));
        vertices.any(|vertex| vertex[32..35] == [track, 0, 0])
    };
    assert!(has(9) && !has(0) && !has(4));
}

#[test]
fn track_beyond_the_range_adds_nothing() {
    let bytes = |tracks: u32| {
        let ends = |i: u32| [i, i + 1].map(|i| f64::from(i) * 100.0);
        let text: String = (0..tracks).map(|i| straight(ends(i), "uneven 9")).collect();
        let reply = Reply::to(&world(&text), request(AT_TOE, 0.85)).unwrap();
        (reply.meshes.iter().map(|mesh| mesh.vertices.len())).sum::<usize>()
    };
    assert!(bytes(20) < bytes(80));
    assert_eq!(bytes(80), bytes(800));
}

#[test]
fn an_empty_scenery_has_only_ground() {
    let reply = Reply::to(&world(""), request(AT_TOE, 0.85)).unwrap();
    assert_eq!((reply.meshes.len(), reply.of("ground").count()), (1, 1));
    assert!(
        reply.meshes[0]
            .points(&reply.meshes[0].vertices)
            .iter()
            .all(|at| at.is_finite())
    );
}

#[test]
fn a_camera_that_cannot_be_is_refused() {
    let world = world(TURNOUTS);
    for (field, value) in [
        ("eye", json!([1e300, 0, 0])),
        ("forward", json!([0, 0, 0])),
        ("fovYRad", json!(0)),
        ("fovYRad", json!(4)),
        ("heightPx", json!(0)),
        ("widthPx", json!(1e9)),
    ] {
        let mut request = request(AT_TOE, 0.85);
        request["camera"][field] = value;
        let reply = Reply::to(&world, request);
        assert!(matches!(reply, Err(Failure::Usage(_))), "{field}");
    }
}
