//! Carrying the lofts of one path along it, a block of rings at a time.

use std::ops::Range;

use glam::DVec3;

use super::ahead::Ahead;
use super::block::Block;
use super::carving::Carving;
use super::rings::Rings;
use super::slots::Buffer;
use super::writer::{Any, Float48, Float64, Packed};
use crate::mesh::chunk::Chunk;
use crate::mesh::layout::VertexLayout;
use crate::mesh::options::{MeshOptions, Topology};
use crate::mesh::parts::{Carve, Lofts, Stations};
use crate::simd::{Kernel, LANES, Vec3x8, prelude::*};
use crate::track::TrackPath;
use crate::uneven::Surface;

pub(super) struct Pass<'a, 'b> {
    pub(super) path: &'a TrackPath,
    pub(super) origin: DVec3,
    pub(super) stations: Stations<'a>,
    /// The rings to draw, from a multiple of eight.
    pub(super) rings: Range<usize>,
    /// One for each ring, if the loft is a carved rail.
    pub(super) carves: Option<&'a [Carve]>,
    pub(super) lofts: &'a Lofts,
    pub(super) options: &'a MeshOptions,
    pub(super) chunks: &'a [Chunk],
    pub(super) buffers: &'a mut [Buffer<'b>],
    pub(super) ahead: &'a Ahead,
}

impl Kernel for Pass<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self {
            path,
            stations,
            lofts,
            options,
            ahead,
            ..
        } = self;
        let (lofts, points) = (lofts.lofts.as_slice(), lofts.points.as_slice());
        for first_ring in self.rings.clone().step_by(LANES) {
            let (count, mut rings) = (LANES.min(self.rings.end - first_ring), Rings::default());
            for lane in 0..count {
                ahead.fetch::<10>();
                rings.set(lane, path, self.origin, stations.s_m(first_ring + lane));
            }
            let rest = Vec3x8::load(simd, &rings.centre_rest);
            let mut carving = None;
            if let Some(carves) = self.carves {
                carving = Some(Carving::new(simd, &rings, &carves[first_ring..], points));
            }
            let block = Block {
                carving: carving.as_ref(),
                ahead,
                first_ring,
                rings: &rings,
                stations,
                design: Surface::design(rest, rings.right(simd), rings.forward(simd)),
                displaced: rings.displaced(simd, path),
            };
            for loft in lofts {
                if loft.rings[0] >= first_ring + count || loft.rings[1] < first_ring {
                    continue;
                }
                let (points, buffer) =
                    (&points[loft.points.clone()], &mut self.buffers[loft.chunk]);
                let any = Any {
                    layout: options.layout,
                    uv_scale: self.chunks[loft.chunk].uv_scale,
                };
                match (options.layout, options.topology) {
                    (VertexLayout::FLOAT_48, Topology::Strips) => {
                        block.strips(Float48, loft, points, buffer)
                    }
                    (VertexLayout::FLOAT_64, Topology::Strips) => {
                        block.strips(Float64, loft, points, buffer)
                    }
                    (VertexLayout::FLOAT_48, Topology::Indexed) => {
                        block.rings_once(Float48, loft, points, buffer)
                    }
                    (VertexLayout::FLOAT_64, Topology::Indexed) => {
                        block.rings_once(Float64, loft, points, buffer)
                    }
                    (VertexLayout::PACKED_28 | VertexLayout::PACKED_24, Topology::Indexed) => {
                        block.rings_once(Packed(any), loft, points, buffer);
                    }
                    (_, Topology::Strips) => block.strips(any, loft, points, buffer),
                    (_, Topology::Indexed) => block.rings_once(any, loft, points, buffer),
                }
            }
        }
    }
}
