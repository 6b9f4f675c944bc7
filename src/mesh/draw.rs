//! Building the chunks of one track.

use super::ahead::Ahead;
use super::block::{Block, Target};
use super::lofts::Lofts;
use super::parts::{Form, Part, Subject};
use super::rings::Rings;

use super::surface::{Surface, Unevenness};
use super::writer::{Any, Float48, Float64, Packed};
use super::{Chunk, MeshOptions, Topology, VertexLayout, crossing, sleepers};
use crate::simd::{Kernel, LANES, prelude::*};

/// One track's chunks, and a buffer of the right size for each.
pub(super) struct Drawing<'a, 'b> {
    pub(super) subject: Subject<'a>,
    pub(super) options: &'a MeshOptions,
    pub(super) parts: &'a [Part],
    pub(super) chunks: &'a [Chunk],
    pub(super) buffers: &'a mut [&'b mut [u8]],
}

impl Drawing<'_, '_> {
    pub(super) fn draw(mut self) {
        let (subject, paths) = (self.subject, self.subject.track.paths());
        let vectors = paths[0].vectors;
        let mut ahead = Ahead::for_stride(self.options.layout.stride);
        for (part, buffer) in self.parts.iter().zip(&*self.buffers) {
            if let Form::Loft { pieces, .. } = part.form {
                ahead.add(buffer, LANES * (buffer.len() / pieces));
            }
        }
        let mut lofts = Lofts::default();
        for path in 0..paths.len() {
            lofts.gather(subject, self.parts, path);
            if !lofts.lofts.is_empty() {
                vectors.run(Sweep {
                    drawing: &mut self,
                    lofts: &lofts,
                    ahead: &ahead,
                    path,
                });
            }
        }
        for ((part, chunk), buffer) in self.parts.iter().zip(self.chunks).zip(self.buffers) {
            match part.form {
                Form::Loft { .. } => {}
                Form::Fan { .. } => {
                    let writer = Any {
                        layout: self.options.layout,
                        uv_scale: chunk.uv_scale,
                    };
                    vectors.run(crossing::Fan {
                        subject,
                        writer,
                        buffer,
                    });
                }
                Form::Sleepers { .. } => vectors.run(sleepers::Lay { subject, buffer }),
            }
        }
    }
}

/// Sweeps the lofts of one path along it, a block of rings at a time.
struct Sweep<'s, 'a, 'b> {
    drawing: &'s mut Drawing<'a, 'b>,
    lofts: &'s Lofts,
    ahead: &'s Ahead,
    path: usize,
}

impl Kernel for Sweep<'_, '_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self {
            drawing,
            lofts,
            ahead,
            path,
        } = self;
        let (subject, options) = (drawing.subject, drawing.options);
        let (stations, path) = (subject.stations(path), &subject.track.paths()[path]);
        for first_ring in (0..=stations.pieces()).step_by(LANES) {
            let count = LANES.min(stations.pieces() + 1 - first_ring);
            let mut distances_m = [0.0; LANES];
            for (lane, s_m) in distances_m[..count].iter_mut().enumerate() {
                *s_m = stations.s_m(first_ring + lane);
            }
            let rings = Rings::new(path, subject.request.origin, &distances_m[..count], ahead);
            let block = Block {
                ahead,
                first_ring,
                rings: &rings,
                stations,
                design: Surface::design(simd, &rings),
                unevenness: if path.is_uneven() {
                    Some(Unevenness::new(simd, &rings, ahead))
                } else {
                    None
                },
            };
            for loft in &lofts.lofts {
                if loft.rings[0] < first_ring + count && first_ring <= loft.rings[1] {
                    let (points, chunk) = (&lofts.points[loft.points.clone()], loft.chunk);
                    let target = Target {
                        buffer: drawing.buffers[chunk],
                        form: drawing.parts[chunk].form,
                    };
                    let any = Any {
                        layout: options.layout,
                        uv_scale: drawing.chunks[chunk].uv_scale,
                    };
                    match (options.layout, options.topology) {
                        (VertexLayout::FLOAT_48, Topology::Strips) => {
                            block.strips(Float48, loft, points, target)
                        }
                        (VertexLayout::FLOAT_64, Topology::Strips) => {
                            block.strips(Float64, loft, points, target)
                        }
                        (VertexLayout::PACKED_28 | VertexLayout::PACKED_24, Topology::Indexed) => {
                            block.rings_once(Packed(any), loft, points, target)
                        }
                        (_, Topology::Strips) => block.strips(any, loft, points, target),
                        (_, Topology::Indexed) => block.rings_once(any, loft, points, target),
                    }
                }
            }
        }
    }
}
