//! The library's main jobs, on the demo scenery or on the file that `SCENERY` names.

#![allow(missing_docs, reason = "criterion's macros make public items")]

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use maszyna_track::*;

fn read() -> Scenery {
    let demo = concat!(env!("CARGO_MANIFEST_DIR"), "/demo/demo.scn");
    let mut options = ReadOptions::default();
    options.uneven = Some(Uneven::new(18.0));
    options.uneven_switch = Some(Uneven::parse("18;35", UnevenLayout::Switch).0);
    Scenery::read(std::env::var("SCENERY").unwrap_or(demo.into()), &options).unwrap()
}

fn settle(scenery: &Scenery) -> Snapshot {
    let mut network = Network::new(scenery.settings()).unwrap();
    scenery.add_to(&mut network);
    network.commit()
}

fn rail_tracks(snapshot: &Snapshot) -> impl Iterator<Item = &Track> {
    snapshot
        .tracks()
        .filter(|track| track.desc().kind.is_rail())
}

/// Measures `query` every 5 m along all railway paths.
fn along<T>(
    c: &mut Criterion,
    name: &str,
    snapshot: &Snapshot,
    query: impl Fn(&TrackPath, f64) -> T,
) {
    let paths = rail_tracks(snapshot).flat_map(Track::paths);
    let places: Vec<_> = paths
        .flat_map(|path| {
            (0..=(path.length_m() / 5.0) as u32).map(move |step| (path, 5.0 * f64::from(step)))
        })
        .collect();
    let mut group = c.benchmark_group("along");
    group.throughput(Throughput::Elements(places.len() as u64));
    group.bench_function(name, |b| {
        b.iter(|| {
            places
                .iter()
                .for_each(|&(path, s_m)| _ = black_box(query(path, s_m)))
        })
    });
}

fn field_and_poses(c: &mut Criterion) {
    let snapshot = settle(&read());
    along(c, "exact field", &snapshot, |path, s_m| {
        let point = path.point(s_m);
        Field::at(point.x, point.z).displacement()
    });
    along(c, "fast field", &snapshot, |path, s_m| {
        path.displacement_beside(s_m, 0.7)
    });
    along(c, "pose", &snapshot, TrackPath::pose);
    along(c, "pose with bend", &snapshot, TrackPath::pose_with_bend);
}

fn meshing(c: &mut Criterion) {
    let snapshot = settle(&read());
    let requests: Vec<_> = rail_tracks(&snapshot).map(MeshRequest::new).collect();
    let mut group = c.benchmark_group("meshing");
    // `make bench` has the other layouts, and more threads.
    let mut compact = MeshOptions::default();
    (compact.layout, compact.topology) = (VertexLayout::PACKED_24, Topology::Indexed);
    for (name, mut options, tolerance_mm) in [
        ("strips 48", MeshOptions::default(), None),
        ("indexed 24, to 3 mm", compact, Some(3.0)),
        ("indexed 24, to 50 mm", compact, Some(50.0)),
    ] {
        options.tolerance_mm = tolerance_mm;
        let context = Context::default();
        let plan = || Plan::new(&snapshot, &requests, options).unwrap();
        let mut buffers = plan().build_to_vecs(&context).unwrap();
        group.throughput(Throughput::Bytes(
            buffers.iter().map(|buffer| buffer.len() as u64).sum(),
        ));
        group.bench_function(name, |b| {
            b.iter(|| plan().build(&context, &mut buffers).unwrap())
        });
    }
}

fn loading(c: &mut Criterion) {
    let scenery = read();
    c.bench_function("reading", |b| b.iter(read));
    c.bench_function("settling", |b| b.iter(|| settle(&scenery)));
}

/// Settling, a changed value and a changed link, on the shapes in which everything hangs together.
fn worst_shapes(c: &mut Criterion) {
    let mut group = c.benchmark_group("worst shapes");
    for (name, kind) in [
        ("one run", TrackKind::Plain),
        ("one switch group", TrackKind::Switch),
    ] {
        let piece = |index: u32, value_mm: f32| {
            let mut desc = TrackDesc::new(kind);
            let [start, end] = [index, index + 1].map(|at| DVec3::Z * 30.0 * f64::from(at));
            desc.paths = [
                PathDesc::straight(start, end),
                PathDesc::straight(start, end + DVec3::X * 2.0),
            ];
            (desc.uneven, desc.joint_spacing_m) = (Uneven::new(value_mm), 25.0);
            desc
        };
        for count in [1_000, 10_000, 100_000] {
            let load = || {
                let mut network = Network::default();
                let ids: Vec<_> = (0..count)
                    .map(|index| network.add(piece(index, 18.0)).unwrap())
                    .collect();
                (network.commit(), network, ids)
            };
            group.bench_function(BenchmarkId::new(format!("{name}, settle"), count), |b| {
                b.iter(load)
            });
            let (mut snapshot, mut network, ids) = load();
            let mut values_mm = [20.0, 22.0].into_iter().cycle();
            group.bench_function(BenchmarkId::new(format!("{name}, edit"), count), |b| {
                b.iter(|| {
                    network
                        .update(
                            ids[ids.len() / 2],
                            piece(count / 2, values_mm.next().unwrap()),
                        )
                        .unwrap();
                    snapshot = network.commit();
                });
            });
            let last = ids[ids.len() - 1].end(End::P1);
            let mut edits = [Network::unlink, Network::open_end].into_iter().cycle();
            group.bench_function(BenchmarkId::new(format!("{name}, relink"), count), |b| {
                b.iter(|| {
                    edits.next().unwrap()(&mut network, last).unwrap();
                    snapshot = network.commit();
                });
            });
        }
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10);
    targets = field_and_poses, meshing, loading, worst_shapes
}
criterion_main!(benches);
