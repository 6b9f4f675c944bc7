//! Drawing all the parts of one mesh.

use super::ahead::Ahead;
use super::fan::FanPass;
use super::instances::InstancePass;
use super::slots::Buffer;
use super::sweep::Pass;
use super::writer::Any;
use crate::mesh::chunk::Chunk;
use crate::mesh::options::MeshOptions;
use crate::mesh::parts::{Fan, Form, Instances, Lofts, Mesh};
use crate::simd::LANES;

/// The memory that one thread draws with. An ordinary track fits in place, so that moving a blade
/// allocates none. For a larger one, it grows on the heap.
#[derive(Default)]
pub(crate) struct Scratch {
    lofts: Lofts,
    ahead: Ahead,
}

impl Scratch {
    /// Draws a mesh into a buffer of the exact size for each of its chunks.
    pub(crate) fn draw(
        &mut self,
        mesh: &Mesh,
        chunks: &[Chunk],
        options: &MeshOptions,
        buffers: &mut [Buffer],
    ) {
        let (paths, origin) = (mesh.track.paths(), mesh.request.origin);
        let vectors = paths[0].vectors;
        self.ahead.restart(options.layout.stride);
        for (part, buffer) in mesh.parts.iter().zip(&*buffers) {
            if let (Form::Rings { pieces, .. }, None) = (part.form, mesh.carved(part)) {
                let addresses = buffer.addresses();
                self.ahead
                    .add(addresses.clone(), LANES * (addresses.len() / pieces));
            }
        }
        for (index, path) in paths.iter().enumerate() {
            self.lofts.gather(mesh, mesh.parts, index);
            if !self.lofts.lofts.is_empty() {
                let stations = mesh.stations(index);
                vectors.run(Pass {
                    path,
                    origin,
                    stations,
                    rings: 0..stations.pieces() + 1,
                    carves: None,
                    lofts: &self.lofts,
                    options,
                    chunks,
                    buffers,
                    ahead: &self.ahead,
                });
            }
        }
        for (chunk, part) in mesh.parts.iter().enumerate() {
            if let Some((stations, carves)) = mesh.carved(part) {
                self.lofts.gather_carved(mesh, part, chunk);
                let addresses = buffers[chunk].addresses();
                self.ahead.restart(options.layout.stride);
                self.ahead.add(addresses.clone(), addresses.len());
                vectors.run(Pass {
                    path: &paths[part.path],
                    origin,
                    stations,
                    rings: 0..carves.len(),
                    carves: Some(carves),
                    lofts: &self.lofts,
                    options,
                    chunks,
                    buffers,
                    ahead: &self.ahead,
                });
            }
        }
        for ((part, chunk), buffer) in mesh.parts.iter().zip(chunks).zip(buffers) {
            match part.form {
                Form::Rings { .. } => {}
                Form::Fan { .. } => {
                    let writer = Any {
                        layout: options.layout,
                        uv_scale: chunk.uv_scale,
                    };
                    let fan = Fan::of(mesh.track);
                    vectors.run(FanPass {
                        fan,
                        origin,
                        writer,
                        buffer,
                    });
                }
                Form::Instances { .. } => {
                    vectors.run(InstancePass {
                        instances: Instances::of(mesh.track, mesh.timbers, part.role, mesh.span_m),
                        origin,
                        buffer,
                    });
                }
            }
        }
    }
}
