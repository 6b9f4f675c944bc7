//! The blocks that stand for a track's sleepers or timbers.
//!
//! A track's blocks make one mesh. Blender would turn instances into as many objects: 1,700 for
//! each kilometre.

use glam::{Mat4, Vec2, Vec3};

use super::exaggerate::Exaggeration;
use super::glb::Vertex;
use crate::railway::sleeper::Block;

pub(super) const CORNERS: usize = 8;
/// The top and the four sides. A corner's bits say: to the left, up, forwards.
const FACES: [[u32; 4]; 5] = [
    [2, 6, 7, 3],
    [1, 3, 7, 5],
    [0, 4, 6, 2],
    [4, 5, 7, 6],
    [0, 2, 3, 1],
];

/// The vertices and indices of a block at each of the library's matrices.
pub(super) fn at_each(
    block: &Block,
    matrices: impl Iterator<Item = Mat4>,
    exaggeration: Option<&Exaggeration>,
) -> (Vec<Vertex>, Vec<u32>) {
    let (mut vertices, mut indices) = (Vec::new(), Vec::new());
    for matrix in matrices {
        let first = vertices.len();
        vertices.extend((0..CORNERS).map(|corner| {
            let bits = Vec3::from([1, 2, 4].map(|bit| f32::from(corner & bit != 0)));
            let offset = (bits - Vec3::new(0.5, 1.0, 0.5)) * block.size;
            Vertex {
                position: matrix.transform_point3(block.top + offset),
                normal: Vec3::Y,
                uv: Vec2::ZERO,
            }
        }));
        if let Some(exaggeration) = exaggeration {
            let shift = exaggeration.near(matrix.transform_point3(block.anchor));
            shift.move_block(&mut vertices[first..]);
        }
        let triangles = FACES.iter().flat_map(|&[a, b, c, d]| [a, b, c, a, c, d]);
        indices.extend(triangles.map(|corner| first as u32 + corner));
    }
    (vertices, indices)
}
