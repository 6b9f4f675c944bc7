//! Drawing a few of a mesh's positions, with the same bits as in the whole.

use super::ahead::Ahead;
use super::sweep::Pass;
use crate::mesh::chunk::Chunk;
use crate::mesh::layout::VertexLayout;
use crate::mesh::options::{MeshOptions, Topology};
use crate::mesh::parts::{Anchor, Form, Lofts, Mesh};
use crate::simd::LANES;

#[derive(Default)]
pub(crate) struct Probe {
    lofts: Lofts,
    bytes: Vec<u8>,
}

impl Probe {
    /// Takes one point of a mesh's first loft, and tells how many blocks of rings that has.
    pub(crate) fn start(&mut self, mesh: &Mesh) -> usize {
        match mesh.parts {
            [part, ..]
                if matches!(part.form, Form::Rings { first_ring: 0, .. })
                    && mesh.carved(part).is_none() =>
            {
                self.lofts.gather(mesh, &mesh.parts[..1], part.path);
                self.lofts.lofts.truncate(1);
                let (loft, points) = (&mut self.lofts.lofts[0], &self.lofts.points);
                let moves = |&point: &usize| matches!(points[point].anchor, Anchor::Field { .. });
                let point = loft.points.clone().find(moves).unwrap_or(0);
                loft.points = point..point + 1;
                loft.rings[1] / LANES + 1
            }
            _ => 0,
        }
    }

    /// The positions of that point in one of those blocks.
    pub(crate) fn positions(&mut self, mesh: &Mesh, chunks: &[Chunk], block: usize) -> &[u8] {
        let (index, loft) = (mesh.parts[0].path, &mut self.lofts.lofts[0]);
        let rings = block * LANES..(loft.rings[1] + 1).min((block + 1) * LANES);
        (loft.chunk_first_ring, loft.ring_points) = (rings.start, loft.points.len());
        let options = MeshOptions {
            layout: VertexLayout::BARE,
            topology: Topology::Indexed,
            ..MeshOptions::default()
        };
        self.bytes
            .resize(rings.len() * loft.ring_points * options.layout.stride, 0);
        let path = &mesh.track.paths()[index];
        path.vectors.run(Pass {
            path,
            origin: mesh.request.origin,
            stations: mesh.stations(index),
            rings,
            carves: None,
            lofts: &self.lofts,
            options: &options,
            chunks,
            buffers: &mut [self.bytes.as_mut_slice().into()],
            ahead: &Ahead::default(),
        });
        &self.bytes
    }
}
