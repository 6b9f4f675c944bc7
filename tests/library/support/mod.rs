//! What the geometry tests share: tracks to order, and meshes as numbers.

pub(crate) mod joints;
pub(crate) mod random;

use std::path::{Path, PathBuf};

use glam::{DVec2, dvec3};
use maszyna_track::*;

/// Seeded, so that every run tries the same cases.
pub(crate) fn cases(cases: u32) -> proptest::test_runner::Config {
    let asked = std::env::var("PROPTEST_CASES").map(|count| count.parse().unwrap());
    proptest::test_runner::Config {
        cases: asked.unwrap_or(cases),
        failure_persistence: None,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1435),
        ..Default::default()
    }
}

pub(crate) fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/data")
        .join(name)
}

pub(crate) fn read_data(name: &str) -> Scenery {
    Scenery::read(data(name), &ReadOptions::default()).unwrap()
}

/// A path among the real sceneries, which are not ours to ship.
pub(crate) fn real_scenery(name: &str) -> PathBuf {
    let folder = std::env::var_os("MZT_SHARED").expect("MZT_SHARED names their folder");
    Path::new(&folder).join("sceneries").join(name)
}

/// A point of the plan, at the usual height of track.
pub(crate) fn at(x: f64, z: f64) -> DVec3 {
    dvec3(x, 0.2, z)
}

pub(crate) fn track(kind: TrackKind, paths: &[PathDesc], uneven: &str) -> TrackDesc {
    let mut desc = TrackDesc::new(kind);
    desc.paths[..paths.len()].copy_from_slice(paths);
    desc.materials = [1, 2].map(|id| Some(Material::new(id)));
    desc.ballast = Ballast {
        height_m: 0.2,
        shoulder_m: 0.5,
        slope_m: 1.1,
    };
    (desc.joint_spacing_m, desc.texture_length_m) = (25.0, 6.0);
    desc.uneven = Uneven::parse(uneven, kind.uneven_layout().unwrap_or(UnevenLayout::Plain)).0;
    desc
}

pub(crate) fn plain(start: DVec3, end: DVec3, uneven: &str) -> TrackDesc {
    track(TrackKind::Plain, &[PathDesc::straight(start, end)], uneven)
}

/// Plain track on the z axis.
pub(crate) fn along(from_m: f64, to_m: f64, uneven: &str) -> TrackDesc {
    plain(at(0.0, from_m), at(0.0, to_m), uneven)
}

/// Plain track on any path.
pub(crate) fn laid(path: PathDesc, uneven: &str) -> TrackDesc {
    track(TrackKind::Plain, &[path], uneven)
}

/// Nearly a circular arc, which leaves `start` at a yaw and turns right by `turn_rad`.
pub(crate) fn arc(start: DVec3, yaw_rad: f64, length_m: f64, turn_rad: f64) -> PathDesc {
    let way = |yaw: f64| dvec3(-yaw.sin(), 0.0, yaw.cos());
    let radius_m = length_m / turn_rad;
    let chord = way(yaw_rad + turn_rad / 2.0) * 2.0 * radius_m * (turn_rad / 2.0).sin();
    let arm_m = 4.0 / 3.0 * radius_m * (turn_rad / 4.0).tan();
    let mut path = PathDesc::straight(start, start + chord);
    (path.start_control, path.end_control) =
        (way(yaw_rad) * arm_m, -way(yaw_rad + turn_rad) * arm_m);
    path.radius_m = radius_m as f32;
    path
}

/// A switch 27 m long whose main path runs along +z, with a branch to the right.
pub(crate) fn switch(toe: DVec3, uneven: &str) -> TrackDesc {
    let main = PathDesc::straight(toe, toe + DVec3::Z * 27.0);
    track(
        TrackKind::Switch,
        &[main, arc(toe, 0.0, 27.0, 27.0 / 190.0)],
        uneven,
    )
}

pub(crate) fn sleepers_at(step_m: f32, ballast_shift_m: f32) -> Sleepers {
    let mut sleepers = Sleepers::new(step_m);
    sleepers.ballast_shift_m = ballast_shift_m;
    sleepers
}

pub(crate) fn reversed(mut desc: TrackDesc) -> TrackDesc {
    let path = &mut desc.paths[0];
    (path.start, path.end) = (path.end, path.start);
    (path.start_control, path.end_control) = (path.end_control, path.start_control);
    (path.start_roll_deg, path.end_roll_deg) = (-path.end_roll_deg, -path.start_roll_deg);
    desc
}

pub(crate) fn canted(mut desc: TrackDesc, start_deg: f32, end_deg: f32) -> TrackDesc {
    (desc.paths[0].start_roll_deg, desc.paths[0].end_roll_deg) = (start_deg, end_deg);
    desc
}

/// A committed network, and its tracks in the order in which they were given.
pub(crate) struct World {
    pub(crate) network: Network,
    pub(crate) snapshot: Snapshot,
    pub(crate) ids: Vec<TrackId>,
}

impl World {
    pub(crate) fn new(descs: impl IntoIterator<Item = TrackDesc>) -> Self {
        Self::with(Settings::default(), descs)
    }

    pub(crate) fn with(settings: Settings, descs: impl IntoIterator<Item = TrackDesc>) -> Self {
        let mut network = Network::new(settings).unwrap();
        let ids = descs
            .into_iter()
            .map(|desc| network.add(desc).unwrap())
            .collect();
        Self {
            snapshot: network.commit(),
            network,
            ids,
        }
    }

    pub(crate) fn of(scenery: &Scenery) -> Self {
        Self::with(
            scenery.settings(),
            scenery.tracks().iter().map(|entry| entry.desc.clone()),
        )
    }

    pub(crate) fn demo() -> Self {
        Self::of(&read_data("../../demo/demo.scn"))
    }

    /// So many tracks of one length, one after another on the z axis.
    pub(crate) fn line(count: u32, length_m: f64, uneven: &str) -> Self {
        let starts_m = (0..count).map(|index| length_m * f64::from(index));
        Self::new(starts_m.map(|start_m| along(start_m, start_m + length_m, uneven)))
    }

    /// The same tracks, each with a change.
    pub(crate) fn altered(&self, alter: impl Fn(&Track, &mut TrackDesc)) -> Self {
        Self::new(self.snapshot.tracks().map(|track| {
            let mut desc = track.desc().clone();
            alter(track, &mut desc);
            desc
        }))
    }

    /// The same tracks with the same rings, but without waves or dips.
    pub(crate) fn evened(&self) -> Self {
        self.altered(|track, desc| {
            if track.paths()[0].is_uneven() {
                // A radius this small gives even track the same 2 m pieces.
                (desc.paths[0].radius_m, desc.uneven) = (1.0, Uneven::default());
            }
        })
    }

    pub(crate) fn add(&mut self, desc: TrackDesc) {
        self.ids.push(self.network.add(desc).unwrap());
    }

    /// Declares a link, and commits.
    pub(crate) fn join(&mut self, ends: [(usize, End); 2]) {
        let [a, b] = ends.map(|(index, end)| self.ids[index].end(end));
        self.network.link(a, b).unwrap();
        self.commit();
    }

    /// Commits, and gives the snapshot before.
    pub(crate) fn commit(&mut self) -> Snapshot {
        std::mem::replace(&mut self.snapshot, self.network.commit())
    }

    pub(crate) fn update(&mut self, index: usize, desc: TrackDesc) {
        self.network.update(self.ids[index], desc).unwrap();
    }

    /// Commits, and says what became of each of its tracks that has changed.
    pub(crate) fn commit_changes(&mut self) -> Vec<(usize, ChangeKind)> {
        let before = self.commit();
        self.changes_since(&before)
    }

    pub(crate) fn changes_since(&self, before: &Snapshot) -> Vec<(usize, ChangeKind)> {
        let changes = self.snapshot.changes_since(before, MeshOptions::default());
        let place = |id| self.ids.iter().position(|&other| other == id);
        let placed = |change: Change| Some((place(change.track)?, change.kind));
        changes.unwrap().into_iter().filter_map(placed).collect()
    }

    pub(crate) fn track(&self, index: usize) -> &Track {
        self.snapshot.track(self.ids[index]).unwrap()
    }

    pub(crate) fn path(&self, index: usize) -> &TrackPath {
        &self.track(index).paths()[0]
    }

    /// The track and the end that an end is linked to.
    pub(crate) fn link(&self, index: usize, end: End) -> Option<(usize, End)> {
        let to = self.track(index).link(end)?.to;
        Some((
            self.ids.iter().position(|&id| id == to.track).unwrap(),
            to.end,
        ))
    }

    pub(crate) fn request(&self, index: usize) -> MeshRequest {
        MeshRequest::new(self.track(index))
    }

    pub(crate) fn meshes(&self, index: usize, options: MeshOptions) -> Vec<Mesh> {
        meshes(&self.snapshot, self.request(index), options)
    }

    pub(crate) fn mesh(&self, index: usize, role: Role) -> Mesh {
        let mut all = self.meshes(index, MeshOptions::default()).into_iter();
        all.find(|mesh| mesh.chunk.role == role).unwrap()
    }

    /// The vertices of the tracks of some kinds.
    pub(crate) fn vertex_count(
        &self,
        counts: fn(TrackKind) -> bool,
        options: MeshOptions,
    ) -> usize {
        let tracks = self.snapshot.tracks().filter(|it| counts(it.desc().kind));
        let requests = Vec::from_iter(tracks.map(MeshRequest::new));
        let plan = Plan::new(&self.snapshot, &requests, options).unwrap();
        let chunks = plan.chunks().iter().filter(|it| it.role != Role::Sleepers);
        chunks.map(|chunk| chunk.count).sum()
    }

    /// Checks the shared joints, and gives how many sides of them there are.
    pub(crate) fn closed_joints(&self) -> usize {
        joints::assert_closed(&self.snapshot, [None; 2])
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Vertex {
    /// In scenery coordinates.
    pub(crate) position: DVec3,
    pub(crate) normal: DVec3,
    pub(crate) uv: DVec2,
    pub(crate) tangent: DVec3,
    pub(crate) handedness: f64,
}

pub(crate) struct Mesh {
    pub(crate) chunk: Chunk,
    pub(crate) origin: DVec3,
    pub(crate) floats: Vec<f64>,
    /// Its own, if it is a list of triangles.
    pub(crate) indices: Vec<u32>,
}

impl Mesh {
    pub(crate) fn vertices(&self) -> Vec<Vertex> {
        let vertex = |v: &[f64]| Vertex {
            position: self.origin + DVec3::from_slice(v),
            normal: DVec3::from_slice(&v[3..]),
            uv: DVec2::from_slice(&v[6..]),
            tangent: DVec3::from_slice(&v[8..]),
            handedness: v[11],
        };
        self.floats.chunks(12).map(vertex).collect()
    }

    pub(crate) fn triangles(&self) -> Vec<[Vertex; 3]> {
        let vertices = self.vertices();
        let corners = |three: &[u32; 3]| three.map(|index| vertices[index as usize]);
        self.indices.as_chunks().0.iter().map(corners).collect()
    }

    /// The left, up and forward axes, and the position.
    pub(crate) fn matrices(&self) -> Vec<[DVec3; 4]> {
        let columns = |m: &[f64]| [0, 4, 8, 12].map(|at| DVec3::from_slice(&m[at..]));
        let placed = |[x, y, z, position]: [DVec3; 4]| [x, y, z, self.origin + position];
        self.floats.chunks(16).map(columns).map(placed).collect()
    }
}

pub(crate) fn vertices_of(all: &[Mesh], role: Role, path: usize) -> Vec<Vertex> {
    let is_it = |mesh: &&Mesh| (mesh.chunk.role, mesh.chunk.path) == (role, path);
    all.iter().find(is_it).unwrap().vertices()
}

pub(crate) fn indexed(tolerance_mm: Option<f64>) -> MeshOptions {
    let mut options = MeshOptions::default();
    (options.topology, options.tolerance_mm) = (Topology::Indexed, tolerance_mm);
    options
}

/// One track's plan with its bytes. The buffers start as NaN, so a gap shows.
fn drawn(snapshot: &Snapshot, request: MeshRequest, options: MeshOptions) -> (Plan, Vec<Vec<u8>>) {
    let plan = Plan::new(snapshot, &[request], options).unwrap();
    let blank = |chunk: &Chunk| vec![0xff; chunk.size_bytes];
    let mut buffers: Vec<_> = plan.chunks().iter().map(blank).collect();
    plan.build(&Context::default(), &mut buffers).unwrap();
    (plan, buffers)
}

fn finite(bytes: &[u8; 4]) -> f64 {
    let value = f32::from_ne_bytes(*bytes);
    assert!(value.is_finite(), "a chunk is not all finite");
    value.into()
}

/// One track's chunks, in the 48-byte layout.
pub(crate) fn meshes(snapshot: &Snapshot, request: MeshRequest, options: MeshOptions) -> Vec<Mesh> {
    let (plan, buffers) = drawn(snapshot, request, options);
    let indices = Vec::from_iter(plan.indices());
    let mesh = |(&chunk, bytes): (&Chunk, Vec<u8>)| Mesh {
        chunk,
        origin: request.origin,
        floats: bytes.as_chunks().0.iter().map(finite).collect(),
        indices: indices[chunk.first_index..][..chunk.index_count].into(),
    };
    plan.chunks().iter().zip(buffers).map(mesh).collect()
}

/// The bytes of all that a track draws, with its chunks' materials and roles.
pub(crate) fn drawn_bytes(snapshot: &Snapshot, id: TrackId) -> Vec<(u64, Role, Vec<u8>)> {
    let request = MeshRequest::new(snapshot.track(id).unwrap());
    let (plan, buffers) = drawn(snapshot, request, MeshOptions::default());
    let labelled = |(chunk, bytes): (&Chunk, _)| (chunk.material, chunk.role, bytes);
    plan.chunks().iter().zip(buffers).map(labelled).collect()
}

/// The same, once every number is found to be finite.
pub(crate) fn drawn_bits(snapshot: &Snapshot, id: TrackId) -> Vec<(u64, Role, Vec<u8>)> {
    let chunks = drawn_bytes(snapshot, id);
    for bytes in chunks.iter().flat_map(|chunk| chunk.2.as_chunks().0) {
        finite(bytes);
    }
    chunks
}

/// Poses along each path of a track and a little beyond, as text that keeps every bit.
pub(crate) fn ridden_bits(track: &Track) -> String {
    let poses = track.paths().iter().flat_map(|path| {
        [-0.1, 0.0, 0.02, 0.37, 0.9, 1.0].map(|share| {
            let s_m = share * path.length_m();
            (path.pose_with_bend(s_m), path.joint_phase_m(s_m))
        })
    });
    let text = format!("{:?}", poses.collect::<Vec<_>>());
    assert!(!text.contains("NaN") && !text.contains("inf"), "{text}");
    text
}

pub(crate) fn assert_rides_finitely(track: &Track) {
    ridden_bits(track);
}

pub(crate) fn distance_to_line(point: DVec3, line: &[DVec3]) -> f64 {
    let to_piece = |piece: &[DVec3]| distance_to_piece(point, piece[0], piece[1]);
    line.windows(2).map(to_piece).fold(f64::MAX, f64::min)
}

pub(crate) fn distance_to_piece(point: DVec3, from: DVec3, to: DVec3) -> f64 {
    let share = (point - from).dot(to - from) / (to - from).length_squared().max(1e-30);
    point.distance(from.lerp(to, share.clamp(0.0, 1.0)))
}

#[track_caller]
pub(crate) fn assert_near(got: f64, want: f64, limit: f64) {
    assert!(
        (got - want).abs() <= limit,
        "{got} is not within {limit} of {want}"
    );
}

#[track_caller]
pub(crate) fn assert_close(got: DVec3, want: DVec3, limit: f64) {
    assert!(got.distance(want) < limit, "{got} is far from {want}");
}
