//! The rails as a host gets them: triangles, and nothing of how they were made.

use glam::DVec3;
use maszyna_track::*;

use crate::support::{Mesh, meshes};

/// The drive of a switch that is set to each of its paths.
pub(super) const DRIVES_M: [f64; 2] = [MeshRequest::DRIVE_MAIN_M, MeshRequest::DRIVE_BRANCH_M];

/// Counter-clockwise from the front, in scenery coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Triangle {
    pub(super) corners: [DVec3; 3],
    pub(super) part: Part,
}

/// What a triangle belongs to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Part {
    pub(super) track: TrackId,
    pub(super) role: Role,
    pub(super) path: usize,
    /// If it moves: the path that its switch is set to when it stands here.
    pub(super) set_to: Option<usize>,
}

impl Part {
    pub(super) fn is_there_when_set_to(self, path: usize) -> bool {
        self.set_to.is_none_or(|set_to| set_to == path)
    }

    pub(super) fn describe(self, name: &dyn Fn(TrackId) -> String) -> String {
        let setting = self.set_to.map(|path| format!(", set to path {path}"));
        let (track, setting) = (name(self.track), setting.unwrap_or_default());
        format!("{:?} {} of {track}{setting}", self.role, self.path)
    }
}

impl Triangle {
    /// Towards the front, and as long as twice the area.
    pub(super) fn cross(&self) -> DVec3 {
        let [a, b, c] = self.corners;
        (b - a).cross(c - a)
    }

    pub(super) fn edges(&self) -> [[DVec3; 2]; 3] {
        [0, 1, 2].map(|edge| [self.corners[edge], self.corners[(edge + 1) % 3]])
    }
}

/// All the rails of a track. What moves is there twice, once for each way that it can be set.
pub(super) fn rails(snapshot: &Snapshot, track: &Track, topology: Topology) -> Vec<Triangle> {
    let [main, branch] = DRIVES_M;
    let first = chunks(snapshot, track, topology, main);
    if track.desc().kind != TrackKind::Switch {
        return first.concat();
    }
    let second = chunks(snapshot, track, topology, branch);
    assert_eq!(first.len(), second.len(), "the drive changes the chunks");
    let mut all = Vec::new();
    for (first, second) in first.into_iter().zip(second) {
        if first == second {
            all.extend(first);
            continue;
        }
        for (set_to, mut chunk) in [first, second].into_iter().enumerate() {
            chunk
                .iter_mut()
                .for_each(|triangle| triangle.part.set_to = Some(set_to));
            all.extend(chunk);
        }
    }
    all
}

/// The triangles of each chunk of rail, without those that have no area.
fn chunks(
    snapshot: &Snapshot,
    track: &Track,
    topology: Topology,
    drive_m: f64,
) -> Vec<Vec<Triangle>> {
    let (mut request, mut options) = (MeshRequest::new(track), MeshOptions::default());
    (request.drive_m, request.parts, options.topology) = (drive_m, Parts::Meshes, topology);
    let plan = Plan::new(snapshot, &[request], options).unwrap();
    let indices: Vec<_> = plan.indices().map(|index| index as usize).collect();

    let triangles = |Mesh { chunk, floats, .. }| {
        let position = |index: usize| request.origin + DVec3::from_slice(&floats[12 * index..]);
        let corners: Vec<[usize; 3]> = match chunk.primitive {
            Primitive::Strip => (2..chunk.count)
                .map(|last| [last - 2 + last % 2, last - 1 - last % 2, last])
                .collect(),
            Primitive::Triangles => indices[chunk.first_index..][..chunk.index_count]
                .as_chunks()
                .0
                .to_vec(),
            other => panic!("a rail is drawn as {other:?}"),
        };
        let part = Part {
            track: chunk.track,
            role: chunk.role,
            path: chunk.path,
            set_to: None,
        };
        let all = corners.into_iter().map(|corners| Triangle {
            corners: corners.map(position),
            part,
        });
        all.filter(|triangle| triangle.cross() != DVec3::ZERO)
            .collect()
    };
    let all = meshes(snapshot, request, options).into_iter();
    all.filter(|mesh| !matches!(mesh.chunk.role, Role::Ballast | Role::Trackbed))
        .map(triangles)
        .collect()
}

/// What is left of a triangle that was cut by up to six planes.
pub(super) struct Polygon {
    corners: [DVec3; 10],
    count: usize,
}

impl Polygon {
    pub(super) fn new(triangle: [DVec3; 3]) -> Self {
        let mut corners = [DVec3::ZERO; 10];
        [corners[0], corners[1], corners[2]] = triangle;
        Self { corners, count: 3 }
    }

    pub(super) fn corners(&self) -> &[DVec3] {
        &self.corners[..self.count]
    }

    /// Keeps the part in which `inside`, a linear function, is not negative.
    pub(super) fn keep(&mut self, inside: impl Fn(DVec3) -> f64) {
        let (old, count) = (self.corners, std::mem::take(&mut self.count));
        let mut from = old[count.saturating_sub(1)];
        for &to in &old[..count] {
            let (here, there) = (inside(from), inside(to));
            if here * there < 0.0 {
                self.push(from.lerp(to, here / (here - there)));
            }
            if there >= 0.0 {
                self.push(to);
            }
            from = to;
        }
    }

    fn push(&mut self, corner: DVec3) {
        self.corners[self.count] = corner;
        self.count += 1;
    }
}
