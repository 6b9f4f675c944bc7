//! A plain block for each sleeper and timber, in place of the simulator's model.
//!
//! A track's blocks make one mesh. Blender would turn instances into as many objects: 1,700 for
//! each kilometre.

use glam::{Mat4, Vec2, Vec3};
use maszyna_track::Track;

use super::exaggerate::Exaggeration;
use super::glb::Vertex;

pub(super) const CORNERS: usize = 8;
/// The top and the four sides. A corner's bits say: to the left, up, forwards.
const FACES: [[u32; 4]; 5] = [
    [2, 6, 7, 3],
    [1, 3, 7, 5],
    [0, 4, 6, 2],
    [4, 5, 7, 6],
    [0, 2, 3, 1],
];

const LENGTH_IN_GAUGES: f32 = 1.75;
const WIDTH_M: f32 = 0.24;
const TIMBER_WIDTH_M: f32 = 0.26;
const HEIGHT_M: f32 = 0.16;
/// How far the top stands out of ballast that reaches the rails.
const LEAST_PROUD_M: f32 = 0.03;

/// A block, in the axes of the library's matrices.
pub(super) struct Block {
    size: Vec3,
    /// The middle of its top.
    top: Vec3,
    /// The point with which it moves when unevenness is exaggerated.
    anchor: Vec3,
}

impl Block {
    /// A timber's matrix holds its length.
    pub(super) const TIMBER: Self = Self {
        size: Vec3::new(1.0, HEIGHT_M, TIMBER_WIDTH_M),
        top: Vec3::ZERO,
        anchor: Vec3::ZERO,
    };

    /// What stands for a track's `sleepermodel`.
    pub(super) fn sleeper(track: &Track) -> Option<Self> {
        let sleepers = track.desc().sleepers?;
        let [start, end] = track.paths()[0].ends().map(|end| end.sizes);
        let ballast_m = start.top_m.min(end.top_m) as f32;
        let top_m = ballast_m + LEAST_PROUD_M.max(-sleepers.ballast_shift_m);
        // The offset suits the origin of the model that is not here.
        let [left_m, ahead_m, up_m] = sleepers.offset_m;
        let axle = -Vec3::new(left_m, up_m, ahead_m);
        Some(Self {
            size: Vec3::new(
                LENGTH_IN_GAUGES * track.desc().width_m.abs(),
                HEIGHT_M,
                WIDTH_M.min(sleepers.step_m / 2.0),
            ),
            top: axle + Vec3::Y * top_m,
            anchor: axle,
        })
    }

    /// The vertices and indices of one at each of the library's matrices.
    pub(super) fn at_each(
        &self,
        matrices: impl Iterator<Item = Mat4>,
        exaggeration: Option<&Exaggeration>,
    ) -> (Vec<Vertex>, Vec<u32>) {
        let (mut vertices, mut indices) = (Vec::new(), Vec::new());
        for matrix in matrices {
            let first = vertices.len();
            vertices.extend((0..CORNERS).map(|corner| {
                let bits = Vec3::from([1, 2, 4].map(|bit| f32::from(corner & bit != 0)));
                let offset = (bits - Vec3::new(0.5, 1.0, 0.5)) * self.size;
                Vertex {
                    position: matrix.transform_point3(self.top + offset),
                    normal: Vec3::Y,
                    uv: Vec2::ZERO,
                }
            }));
            if let Some(exaggeration) = exaggeration {
                let shift = exaggeration.near(matrix.transform_point3(self.anchor));
                shift.move_block(&mut vertices[first..]);
            }
            let triangles = FACES.iter().flat_map(|&[a, b, c, d]| [a, b, c, a, c, d]);
            indices.extend(triangles.map(|corner| first as u32 + corner));
        }
        (vertices, indices)
    }
}
