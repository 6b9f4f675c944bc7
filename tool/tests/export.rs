//! The geometry that `export` writes. tool/tests/browser holds it against the glTF validator.

use std::collections::HashMap;
use std::iter::zip;

use maszyna_track::{
    Context, DVec3, MeshOptions, MeshRequest, Network, Plan, ReadOptions, Scenery, Topology,
};
use serde_json::Value;

use crate::grade_kit::{Run, Site, line};
use crate::survey_kit::TOP;

const RAIL_POINTS: usize = 12;
const SLEEPERS: &str = "sleepermodel 0.5 wood.t3d none 0.3 0.1 -0.2 -0.05";

struct Mesh {
    object: String,
    extras: Value,
    material: String,
    /// In the model, with the object's place rounded as Blender holds it.
    positions: Vec<DVec3>,
    normals: Vec<DVec3>,
    indices: Vec<usize>,
}

impl Mesh {
    fn is_rail(&self) -> bool {
        self.material.starts_with("rail")
    }

    /// One point of a rail's section, in each ring.
    fn rail_line(&self, point: usize) -> Vec<DVec3> {
        let rings = self.positions.chunks(RAIL_POINTS);
        rings.map(|ring| ring[point]).collect()
    }
}

fn export(site: &Site, args: &[&str]) -> Vec<Mesh> {
    Run::of(site.command(&["export", "-o", "track.glb"]).args(args)).out();
    let file = std::fs::read(site.path("track.glb")).unwrap();
    let text_end = 20 + u32::from_le_bytes(file[12..16].try_into().unwrap()) as usize;
    let gltf: Value = serde_json::from_slice(&file[20..text_end]).unwrap();
    let number = |value: &Value| value.as_u64().unwrap_or(0) as usize;
    let items = |accessor: &Value, size: usize| -> Vec<&[u8]> {
        let accessor = &gltf["accessors"][number(accessor)];
        let view = &gltf["bufferViews"][number(&accessor["bufferView"])];
        let start = text_end + 8 + number(&view["byteOffset"]) + number(&accessor["byteOffset"]);
        let all = file[start..].chunks(size.max(number(&view["byteStride"])));
        all.take(number(&accessor["count"])).collect()
    };
    let vectors = |accessor: &Value, from: DVec3| -> Vec<DVec3> {
        let found = items(accessor, 12).into_iter();
        let found = found.filter(|_| !accessor.is_null());
        found
            .map(|bytes| from + vector(bytes, f32::from_le_bytes))
            .collect()
    };
    let mut meshes = Vec::new();
    for node in gltf["nodes"].as_array().unwrap() {
        let place: [f32; 3] = serde_json::from_value(node["translation"].clone()).unwrap();
        let primitives = &gltf["meshes"][number(&node["mesh"])]["primitives"];
        for primitive in primitives.as_array().unwrap() {
            let material = &gltf["materials"][number(&primitive["material"])];
            let attributes = &primitive["attributes"];
            let index = |bytes: &[u8]| u16::from_le_bytes([bytes[0], bytes[1]]).into();
            meshes.push(Mesh {
                object: node["name"].as_str().unwrap().into(),
                extras: node["extras"].clone(),
                material: material["name"].as_str().unwrap().into(),
                positions: vectors(&attributes["POSITION"], place.map(f64::from).into()),
                normals: vectors(&attributes["NORMAL"], DVec3::ZERO),
                indices: items(&primitive["indices"], 2)
                    .into_iter()
                    .map(index)
                    .collect(),
            });
        }
    }
    meshes
}

fn vector(bytes: &[u8], float: fn([u8; 4]) -> f32) -> DVec3 {
    DVec3::from([0, 1, 2].map(|axis| f64::from(float(bytes.as_chunks().0[axis]))))
}

fn mean(points: &[DVec3]) -> DVec3 {
    points.iter().sum::<DVec3>() / points.len() as f64
}

#[track_caller]
fn assert_close(got: DVec3, want: DVec3, limit_m: f64) {
    assert!(got.distance(want) < limit_m, "{got} is far from {want}");
}

fn exaggerated(site: &Site, scenery: &str, factor: &str) -> Vec<Mesh> {
    export(site, &[scenery, "--exaggerate", factor])
}

#[test]
fn turnouts_come_with_timbers_that_reach_under_both_paths_at_any_exaggeration() {
    let site = Site::with(include_str!("../../demo/turnouts.scn"));
    let of_switch = |args: &[&str]| {
        let near = [TOP, "--origin", "0,90", "--radius", "2"];
        let mut meshes = export(&site, &[&near, args].concat());
        meshes.retain(|mesh| mesh.object.starts_with("switch"));
        meshes
    };
    let is_timber = |mesh: &&Mesh| mesh.material == "timbers";
    assert!(!of_switch(&[]).iter().any(|mesh| is_timber(&mesh)));
    for factor in ["1", "5"] {
        let meshes = of_switch(&["--turnouts", "--exaggerate", factor]);
        let timbers = meshes.iter().filter(is_timber);
        let blocks: Vec<_> = timbers.flat_map(|mesh| mesh.positions.chunks(8)).collect();
        let lengths_m = blocks.iter().map(|block| block[0].distance(block[1]));
        assert!(blocks.len() > 40 && lengths_m.fold(0.0, f64::max) > 4.2);
        // Their tops are at the rails' feet.
        assert!(blocks.iter().all(|block| (block[2].y - 0.2).abs() < 0.1));
    }
}

#[test]
fn vertices_are_the_simulators_to_a_twentieth_of_a_millimetre_800_km_out() {
    let track = line("far", 0, 1, "uneven 18");
    let text = format!("origin 800000.37 0 -799999.81\n{track}endorigin");
    let scenery = Scenery::parse("far", text.clone(), &ReadOptions::default()).unwrap();
    let mut network = Network::new(scenery.settings()).unwrap();
    scenery.add_to(&mut network);
    let snapshot = network.commit();
    let request = MeshRequest::new(snapshot.tracks().next().unwrap());
    let mut options = MeshOptions::default();
    options.topology = Topology::Indexed;
    let plan = Plan::new(&snapshot, &[request], options).unwrap();
    let buffers = plan.build_to_vecs(&Context::default()).unwrap();

    let site = Site::with(&text);
    for (args, origin) in [
        (&[TOP][..], DVec3::ZERO),
        (&[TOP, "--origin", "-0.3,0.7"], DVec3::new(-0.3, 0.0, 0.7)),
    ] {
        let meshes = export(&site, args);
        assert_eq!(meshes.len(), 3);
        for (mesh, buffer) in meshes.iter().zip(&buffers) {
            assert_eq!(mesh.positions.len() * options.layout.stride, buffer.len());
            for (position, bytes) in zip(&mesh.positions, buffer.chunks(options.layout.stride)) {
                let expected = request.origin + vector(bytes, f32::from_ne_bytes) - origin;
                assert_close(*position, expected, 5e-5);
            }
        }
    }
}

#[test]
fn exaggeration_multiplies_the_waves_past_the_attributes_range() {
    let site = Site::with(&line("a", 0, 1, "uneven 18"));
    let even = export(&Site::with(&line("a", 0, 1, "")), &[TOP]);
    // The point of the rail's head that lies on the gauge line.
    let gauge_line = |meshes: &[Mesh]| meshes[1].rail_line(7);
    let design = gauge_line(&even)[0];
    let waves = |factor| {
        let points = gauge_line(&exaggerated(&site, TOP, factor)).into_iter();
        points.map(|point| (point - design).with_z(0.0))
    };
    assert!(waves("1").any(|wave| wave.length() > 0.015));
    for (factor, times) in [("0", 0.0), ("2.5", 2.5), ("40", 40.0)] {
        for (wave, real) in waves(factor).zip(waves("1")) {
            assert_close(wave, real * times, 1e-5 * (1.0 + times));
        }
    }
}

#[test]
fn a_buckle_keeps_its_true_size_under_exaggerated_waves() {
    let buckle = "buckle 400;14;50;1";
    let site =
        |uneven: &str| Site::with(&line("a", 0, 1, &format!("{uneven} {buckle} {SLEEPERS}")));
    let (uneven, even) = (site("uneven 18"), site(""));
    let [none, real, large] = ["0", "1", "20"].map(|factor| exaggerated(&uneven, TOP, factor));
    let furthest_right = |mesh: &Mesh| {
        mesh.positions
            .iter()
            .map(|point| -point.x)
            .fold(0.0, f64::max)
    };
    let buckled = export(&even, &[TOP]);
    assert!((furthest_right(&buckled[1]) - (0.4 + 0.7175 + 0.111)).abs() < 0.002);
    for part in [1, 2, 3] {
        assert!((furthest_right(&none[part]) - furthest_right(&buckled[part])).abs() < 0.003);
    }
    for (index, none) in none[1].positions.iter().enumerate() {
        let [real, large] = [&real, &large].map(|meshes| meshes[1].positions[index] - none);
        assert_close(large, real * 20.0, 1e-3);
    }
    let (still, extras) = (exaggerated(&even, TOP, "20"), &real[0].extras);
    for (still, buckled) in zip(&still[1].positions, &buckled[1].positions) {
        assert_close(*still, *buckled, 1e-4);
    }
    assert_eq!(extras["attributes"], format!("uneven 18 {buckle}"));
    assert_eq!(
        [&extras["buckle_mm"], &extras["buckle_centre_m"]],
        [400.0, 50.0]
    );
}

#[test]
fn without_its_waves_a_switch_of_pieces_is_the_even_one() {
    let switch = |uneven: &str| {
        Site::with(&format!(
            "node -1 0 s track switch 0 1.435 0.15 25 20 0 flat vis rail 6 rail 0.3 0.5 1.1\n\
            0 0.2 0 0  0 0 0  0 0 0  0 0.8 30 0  0\n0 0.2 0 0  0 0 0  0 0 0  -1.5 0.8 30 0  0\n\
            pieces2 2  0 0.2 0 0 0 0 0 0 0 0 0 0.36 8 3 0  0 0.36 8 3 0 0 0 0 0 0 -1.5 0.8 30 0 0\n\
            trackbed stone {uneven} endtrack"
        ))
    };
    let (uneven, even) = (switch("uneven 35"), export(&switch(""), &[TOP]));
    // A section moves as its gauge line does. Compared are the stock and closure rails, which lie
    // on that line; of the left ones, its point is the fifth.
    let furthest_m = |factor| {
        let meshes = exaggerated(&uneven, TOP, factor);
        let heights = [(1, 7), (2, 4), (4, 4), (5, 7)].map(|(rail, point)| {
            let pairs = zip(meshes[rail].rail_line(point), even[rail].rail_line(point));
            pairs.map(|(a, b)| (a.y - b.y).abs()).fold(0.0, f64::max)
        });
        heights.into_iter().fold(0.0, f64::max)
    };
    assert!(furthest_m("1") > 0.02);
    assert!(furthest_m("0") < 2e-4, "{}", furthest_m("0"));
}

#[test]
fn exaggerated_rails_keep_their_section_and_stay_joined() {
    let site = Site::new();
    let [real, large] = ["1", "200"].map(|factor| exaggerated(&site, "--demo", factor));
    let mut ends: HashMap<[i64; 3], DVec3> = HashMap::new();
    let (mut joined, mut furthest_m) = (0, 0.0_f64);
    for (real, large) in real.iter().zip(&large).filter(|pair| pair.0.is_rail()) {
        let shift = |vertex: usize| large.positions[vertex] - real.positions[vertex];
        let count = real.positions.len();
        for vertex in 0..count {
            let first = vertex - vertex % RAIL_POINTS;
            assert_close(shift(vertex), shift(first), 1e-4);
            furthest_m = furthest_m.max(shift(vertex).length());
        }
        for vertex in (0..RAIL_POINTS).chain(count - RAIL_POINTS..count) {
            let cell = real.positions[vertex]
                .to_array()
                .map(|m| (m * 1000.0).round() as i64);
            if let Some(other) = ends.insert(cell, shift(vertex)) {
                assert_close(other, shift(vertex), 1e-3);
                joined += 1;
            }
        }
    }
    assert!(joined > 1000 && furthest_m > 5.0, "{joined} {furthest_m}");
}

#[test]
fn exaggerated_normals_stand_on_the_exaggerated_surface() {
    let site = Site::with(&line("a", 0, 1, "uneven 18;;;;0"));
    let [real, large] = ["1", "30"].map(|factor| exaggerated(&site, TOP, factor));
    for (real, large) in real.iter().zip(&large) {
        let points = if large.is_rail() { RAIL_POINTS } else { 5 };
        let lean = |normals: &[DVec3]| -> f64 {
            let of_vertex = |vertex: usize| {
                let along = large.positions[vertex + points] - large.positions[vertex - points];
                along.normalize().dot(normals[vertex]).abs()
            };
            (points..normals.len() - points).map(of_vertex).sum()
        };
        // The chord between two sections is itself some way off the tangent.
        let (turned, unturned) = (lean(&large.normals), lean(&real.normals));
        assert!(turned < 0.4 * unturned, "{turned} {unturned}");
    }
}

#[test]
fn sleepers_are_blocks_under_the_rails_that_face_outwards() {
    let site = Site::with(&(line("with", 0, 1, SLEEPERS) + &line("without", 1, 1, "")));
    let mut meshes = export(&site, &[TOP]);
    meshes.retain(|mesh| mesh.material == "wood.t3d");
    let [mesh] = &meshes[..] else {
        panic!("one track has sleepers")
    };
    assert_eq!(
        (&*mesh.object, mesh.positions.len()),
        ("with sleepers", 200 * 8)
    );
    for (block, index) in mesh.positions.chunks(8).zip(0..) {
        let top = block.iter().map(|corner| corner.y).fold(f64::MIN, f64::max);
        let centre = mean(block).with_y(top);
        let under_rails = DVec3::new(0.0, 0.2, 0.25 + 0.5 * f64::from(index));
        assert_close(centre, under_rails, 1e-4);
    }
    for triangle in mesh.indices.chunks(3) {
        let [a, b, c] = [0, 1, 2].map(|corner| mesh.positions[triangle[corner]]);
        let centre = mean(&mesh.positions[triangle[0] / 8 * 8..][..8]);
        assert!((b - a).cross(c - a).dot(a - centre) > 0.0);
    }
}

#[test]
fn exaggerated_sleepers_stay_under_the_rails() {
    let site = Site::with(&line("a", 0, 1, &format!("uneven 18 {SLEEPERS}")));
    let meshes = exaggerated(&site, TOP, "30");
    let (right, left) = (meshes[1].rail_line(0), meshes[2].rail_line(RAIL_POINTS - 1));
    let middles = Vec::from_iter(zip(right, left).map(|(right, left)| right.midpoint(left)));
    for block in meshes[3].positions.chunks(8) {
        let top = mean(&[2, 3, 6, 7].map(|corner| block[corner]));
        let next = middles.partition_point(|middle| middle.z < top.z);
        let (before, after) = (middles[next - 1], middles[next]);
        let rails = before.lerp(after, (top.z - before.z) / (after.z - before.z));
        assert_close(top, rails, 0.015);
    }
}

#[test]
fn a_radius_takes_the_tracks_that_reach_into_it() {
    let tracks = zip(["a", "b", "c", "d"], 0..).map(|(name, at)| line(name, at, 1, ""));
    let site = Site::with(&tracks.collect::<String>());
    let mut meshes = export(&site, &[TOP, "--origin", "30,190", "--radius", "35"]);
    meshes.dedup_by(|a, b| a.object == b.object);
    assert_eq!(
        meshes.iter().map(|mesh| &mesh.object).collect::<Vec<_>>(),
        ["b", "c"]
    );
}

#[test]
fn nothing_to_draw_and_wrong_values_are_refused() {
    let site = Site::with(&line("a", 0, 1, ""));
    site.write("empty.scn", "// no track");
    for (args, status, cause) in [
        (&["empty.scn"][..], 1, "no visible railway track"),
        (
            &[TOP, "--origin", "900,0", "--radius", "50"],
            1,
            "within 50 m",
        ),
        (&[TOP, "--radius", "50"], 2, "--origin"),
        (&[TOP, "--exaggerate", "nan"], 2, "from 0 to 1000"),
        (&[TOP, "--exaggerate", "-1"], 2, "from 0 to 1000"),
    ] {
        Run::of(site.command(&["export", "-o", "track.glb"]).args(args))
            .assert_refused(status, cause);
        assert!(!site.path("track.glb").exists());
    }
}
