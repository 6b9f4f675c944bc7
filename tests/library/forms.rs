//! The same meshes in every form: packed layouts, indices and tolerances.

use glam::{DVec2, DVec4, Vec4Swizzles};
use maszyna_track::*;
use proptest::prelude::*;

use crate::support::*;

fn plan(world: &World, options: MeshOptions) -> Plan {
    let requests: Vec<_> = world.snapshot.tracks().map(MeshRequest::new).collect();
    Plan::new(&world.snapshot, &requests, options).unwrap()
}

fn floats<const N: usize>(bytes: &[u8]) -> [f64; N] {
    std::array::from_fn(|i| f32::from_ne_bytes(bytes[4 * i..][..4].try_into().unwrap()).into())
}

/// As OpenGL reads a normalised `GL_INT_2_10_10_10_REV`.
fn unpack(bytes: &[u8]) -> DVec4 {
    let word = i32::from_ne_bytes(bytes[..4].try_into().unwrap());
    let [x, y, z] = [22, 12, 2].map(|shift| f64::from(word << shift >> 22) / 511.0);
    let stored = f64::from(word >> 30);
    // The rules of OpenGL 3.3 and of 4.2. A normal has no w, and stores 0.
    let [old, new] = [(2.0 * stored + 1.0) / 3.0, stored.max(-1.0)];
    assert!(stored == 0.0 || old == new, "w is {old} or {new}");
    DVec4::new(x, y, z, new)
}

/// `want` is the same vertex in 48 bytes.
fn assert_packed(got: &[u8], want: &[u8], layout: VertexLayout, chunk: &Chunk) {
    let [normal, tangent, uv] =
        [layout.normal, layout.tangent, layout.uv].map(|at| &got[at.unwrap()..]);
    assert_eq!(got[layout.position..][..12], want[..12]);
    assert!(unpack(normal).xyz().distance(floats(&want[12..]).into()) < 2e-3);
    assert!(unpack(tangent).distance(floats(&want[32..]).into()) < 2e-3);
    if layout.uv_format == UvFormat::Scaled {
        let step = DVec2::from(chunk.uv_scale.map(f64::from)) / 32_767.0;
        let steps = [0, 2].map(|at| f64::from(i16::from_ne_bytes([uv[at], uv[at + 1]])));
        assert!((DVec2::from(floats(&want[24..])) / step).abs_diff_eq(steps.into(), 0.51));
    } else {
        assert_eq!(uv[..8], want[24..32]);
    }
}

#[test]
fn packed_layouts_hold_the_same_vertices_and_end_with_their_chunks() {
    const UNTOUCHED: u8 = 0xa5;
    let world = World::demo();
    for mut options in [MeshOptions::default(), indexed(None)] {
        let plain = plan(&world, options)
            .build_to_vecs(&Context::default())
            .unwrap();
        for layout in [VertexLayout::PACKED_28, VertexLayout::PACKED_24] {
            options.layout = layout;
            let plan = plan(&world, options);
            let blank = |chunk: &Chunk| vec![UNTOUCHED; chunk.size_bytes + 7];
            let mut buffers: Vec<_> = plan.chunks().iter().map(blank).collect();
            plan.build(&Context::default(), &mut buffers).unwrap();
            let chunks = plan.chunks().iter().zip(buffers.iter().zip(&plain));
            for (chunk, (got, want)) in chunks.filter(|(chunk, _)| chunk.role != Role::Sleepers) {
                assert_eq!(got[chunk.size_bytes..], [UNTOUCHED; 7]);
                for (got, want) in got.chunks(layout.stride).zip(want.chunks(48)).step_by(7) {
                    assert_packed(got, want, layout, chunk);
                }
            }
        }
    }
}

/// The C ABI's sweep tries the flaws that a host in C can make.
#[test]
fn an_offset_that_would_overflow_is_refused() {
    let mut options = MeshOptions::default();
    options.layout.position = usize::MAX;
    assert!(Plan::new(&Snapshot::default(), &[], options).is_err());
}

#[test]
fn indexed_lists_have_the_strips_triangles_without_the_strays_and_each_ring_once() {
    let world = World::demo();
    let indices: Vec<_> = plan(&world, indexed(None)).indices().collect();
    let chunks = plan(&world, indexed(None)).chunks().to_vec();
    let snapshot = &world.snapshot;
    let build = |options| {
        snapshot
            .tracks()
            .flat_map(move |track| meshes(snapshot, MeshRequest::new(track), options))
    };
    for ((strip, list), chunk) in build(MeshOptions::default())
        .zip(build(indexed(None)))
        .zip(chunks)
    {
        let (row, rows) = match chunk.role {
            Role::Sleepers => continue,
            _ if strip.chunk.primitive == Primitive::Fan => continue,
            Role::Trackbed => (5, 2),
            Role::Ballast => (5, 1),
            Role::Surface => (2, 1),
            Role::LeftVerge | Role::RightVerge => (3, 1),
            _ => (12, 1),
        };
        let (strip_vertices, vertices) = (strip.vertices(), list.vertices());
        assert_eq!(vertices.len(), strip_vertices.len() / 2 + row * rows);
        let quads = strip_vertices
            .chunks(2 * row)
            .flat_map(|piece| piece.windows(4).step_by(2));
        let wanted: Vec<_> = quads
            .flat_map(|quad| [0, 1, 2, 2, 1, 3].map(|corner| quad[corner]))
            .collect();
        assert_eq!(wanted.len(), chunk.index_count);
        for (want, &index) in wanted.iter().zip(&indices[chunk.first_index..]) {
            let got = vertices[index as usize];
            assert!(got.position.distance(want.position) < 2e-5);
            // A blade's strip starts v afresh halfway; one stored ring cannot.
            let off = got.uv.y - want.uv.y;
            assert!(chunk.role == Role::Blade || (off - off.round()).abs() < 1e-4);
        }
    }
}

/// The inner top corners of each path's two rails, ring by ring. A blade counts from its heel.
fn rail_lines(world: &World, index: usize, tolerance_mm: Option<f64>) -> Vec<Vec<DVec3>> {
    let all = world.meshes(index, indexed(tolerance_mm));
    let rails = all.iter().filter(|mesh| {
        matches!(
            mesh.chunk.role,
            Role::RightRail | Role::LeftRail | Role::StockRail | Role::ClosureRail
        )
    });
    rails
        .map(|mesh| {
            mesh.vertices()
                .chunks(12)
                .map(|ring| ring[5].position.midpoint(ring[6].position))
                .collect()
        })
        .collect()
}

/// How far the true rails of a track lie from those drawn, and its axles from the drawn rails' middle.
pub(crate) fn errors_mm(world: &World, index: usize, tolerance_mm: Option<f64>) -> (f64, f64) {
    let [drawn, fine] = [tolerance_mm, Some(0.1)].map(|mm| rail_lines(world, index, mm));
    let rail_errors = drawn
        .iter()
        .zip(&fine)
        .flat_map(|(drawn, fine)| fine.iter().map(|&point| distance_to_line(point, drawn)));
    let mut axle_m: f64 = 0.0;
    for (path, rails) in world.track(index).paths().iter().zip(drawn.chunks(2)) {
        let middle: Vec<_> = rails[0]
            .iter()
            .rev()
            .zip(rails[1].iter().rev())
            .map(|(a, b)| a.midpoint(*b))
            .collect();
        let from_m =
            path.length_m() * (1.0 - (rails[0].len() - 1) as f64 / (rails[1].len() - 1) as f64);
        // The ends of the rails shift along the track, which an axle does not.
        let places = (0..)
            .map(|step| from_m + 0.2 + 0.37 * f64::from(step))
            .take_while(|&s_m| s_m < path.length_m() - 0.2);
        axle_m = places
            .map(|s_m| distance_to_line(path.pose(s_m).position(), &middle))
            .fold(axle_m, f64::max);
    }
    (rail_errors.fold(0.0, f64::max) * 1000.0, axle_m * 1000.0)
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn the_drawn_rail_stays_within_the_tolerance(
        (x, yaw, length_m, turn) in (-9000.0..9000.0, 0.0..6.0, 1.0..70.0_f64, -0.3..0.3_f64),
        values in prop::array::uniform3(prop::sample::select(vec!["", "6", "18", "18", "35", "0;;;;12"])),
        gap_m in prop::sample::select(vec![0.0, 0.0, 0.004, 0.1]),
        tolerance_mm in prop::sample::select(vec![1.0, 3.0, 5.0, 10.0, 30.0, 200.0]),
    ) {
        let first = arc(at(x, 0.0), yaw, length_m, turn);
        let second = arc(first.end + DVec3::X * gap_m, yaw + turn, 27.0, 1e-5);
        let branch = arc(second.start, yaw + turn, 27.0, 0.14);
        let world = World::new([
            laid(arc(first.start, yaw + std::f64::consts::PI, 30.0, 0.1), values[0]),
            laid(first, values[1]),
            track(TrackKind::Switch, &[second, branch], values[2]),
        ]);
        for index in 0..3 {
            let (rail_mm, axle_mm) = errors_mm(&world, index, Some(tolerance_mm));
            prop_assert!(rail_mm <= tolerance_mm, "track {index}: the rail is {rail_mm} mm off");
            prop_assert!(axle_mm <= tolerance_mm || tolerance_mm < 3.0, "track {index}: the axle is {axle_mm} mm off");
        }
    }
}

#[test]
fn a_fine_tolerance_puts_a_ring_on_each_joint_and_divides_switches() {
    let world = World::new([along(0.0, 99.0, "0;;;;8"), switch(at(50.0, 0.0), "18;35")]);
    let deepest_mm = |tolerance_mm| {
        rail_lines(&world, 0, tolerance_mm)[0]
            .iter()
            .filter(|point| (point.z - 25.0).abs() < 3.0)
            .map(|point| (0.38 - point.y) * 1000.0)
            .fold(0.0, f64::max)
    };
    assert!(deepest_mm(None) < 7.0);
    assert_near(deepest_mm(Some(2.0)), 8.0, 0.01);
    assert!(errors_mm(&world, 1, None).1 > 10.0 && errors_mm(&world, 1, Some(3.0)).1 <= 3.0);
}

#[test]
fn a_coarse_tolerance_gives_fewer_rings_that_still_meet_a_fine_neighbour() {
    let world = World::demo();
    let count = |tolerance_mm| world.vertex_count(|_| true, indexed(tolerance_mm));
    assert!(count(Some(100.0)) * 4 < count(None));
    assert!(joints::assert_closed(&world.snapshot, [Some(100.0), Some(1.0)]) > 50);
}
