//! Building the chunks of one track.

use super::lofts::{Anchor, Loft, LoftPoint, Lofts};
use super::parts::{Form, Part, Subject};
use super::rings::Rings;
use super::stations::Stations;
use super::surface::{Surface, Unevenness};
use super::writer::{NOWHERE, Placement, Vertices, Writer};
use super::{Chunk, MeshOptions, Topology, crossing, sleepers};
use crate::simd::{Kernel, LANES, Vec3x8, f32x8, prelude::*};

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
        let mut lofts = Lofts::default();
        for path in 0..paths.len() {
            lofts.gather(subject, self.parts, path);
            if !lofts.lofts.is_empty() {
                vectors.run(Sweep {
                    drawing: &mut self,
                    lofts: &lofts,
                    path,
                });
            }
        }
        for ((part, chunk), buffer) in self.parts.iter().zip(self.chunks).zip(self.buffers) {
            match part.form {
                Form::Loft { .. } => {}
                Form::Fan { .. } => {
                    let (layout, uv_scale) = (&self.options.layout, chunk.uv_scale);
                    vectors.run(crossing::Fan {
                        subject,
                        layout,
                        uv_scale,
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
    path: usize,
}

impl Kernel for Sweep<'_, '_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self {
            drawing,
            lofts,
            path,
        } = self;
        let (subject, options) = (drawing.subject, drawing.options);
        let (stations, path) = (subject.stations(path), &subject.track.paths()[path]);
        let writer = Writer::new(&options.layout);
        for first_ring in (0..=stations.pieces()).step_by(LANES) {
            let count = LANES.min(stations.pieces() + 1 - first_ring);
            let mut distances_m = [0.0; LANES];
            for (lane, s_m) in distances_m[..count].iter_mut().enumerate() {
                *s_m = stations.s_m(first_ring + lane);
            }
            let rings = Rings::new(path, subject.request.origin, &distances_m[..count]);
            let block = Block {
                first_ring,
                rings: &rings,
                stations,
                design: Surface::design(simd, &rings),
                unevenness: if path.is_uneven() {
                    Some(Unevenness::new(simd, &rings))
                } else {
                    None
                },
            };
            for loft in &lofts.lofts {
                if loft.rings[0] < first_ring + count && first_ring <= loft.rings[1] {
                    let (copies, copy_count) =
                        block.placements(loft, drawing.parts[loft.chunk].form, options);
                    let target = Target {
                        writer,
                        buffer: &mut drawing.buffers[loft.chunk]
                            [copy_count * loft.column * options.layout.stride..],
                        copies: &copies[..copy_count],
                        column_bytes: copy_count * options.layout.stride,
                        uv_scale: drawing.chunks[loft.chunk].uv_scale,
                    };
                    block.sweep(loft, &lofts.points[loft.points.clone()], target);
                }
            }
        }
    }
}

struct Block<'a, S: Simd> {
    first_ring: usize,
    rings: &'a Rings,
    stations: Stations<'a>,
    design: Surface<S>,
    unevenness: Option<Unevenness<'a, S>>,
}

/// Where a loft's vertices of one block go.
struct Target<'a, S: Simd> {
    writer: Writer<'a>,
    /// From the loft's first column on.
    buffer: &'a mut [u8],
    copies: &'a [Placement<S>],
    column_bytes: usize,
    uv_scale: [f32; 2],
}

impl<S: Simd> Block<'_, S> {
    /// Where each ring's first point goes, and how many copies of it there are. A strip takes a
    /// ring twice: to open the piece after it, and to close the piece before.
    #[inline(always)]
    fn placements(
        &self,
        loft: &Loft,
        form: Form,
        options: &MeshOptions,
    ) -> ([Placement<S>; 2], usize) {
        let Form::Loft {
            first_ring: chunk_start,
            points,
            sheets,
            ..
        } = form
        else {
            unreachable!("a loft's chunk holds rings")
        };
        let simd = self.design.cross_slope.simd;
        let (stride, [first, last]) = (options.layout.stride, loft.rings);
        let ring_bytes = points * sheets * stride;
        let (s_m, per_m) = (
            f32x8::simd_from(simd, self.rings.s_m),
            1.0 / loft.texture_length_m,
        );
        let mut copies = [Placement {
            offsets: [NOWHERE; LANES],
            v: s_m,
        }; 2];

        if options.topology == Topology::Indexed {
            for (offset, ring) in copies[0].offsets.iter_mut().zip(self.first_ring..) {
                if first <= ring && ring <= last {
                    *offset = (ring - chunk_start) * ring_bytes;
                }
            }
            copies[0].v = (-s_m + self.stations.s_m(chunk_start) as f32) * per_m;
            return (copies, 1);
        }
        for (lane, ring) in (self.first_ring..self.first_ring + LANES).enumerate() {
            if first <= ring && ring < last {
                copies[0].offsets[lane] = (ring - chunk_start) * 2 * ring_bytes;
            }
            if first < ring && ring <= last {
                copies[1].offsets[lane] = (ring - 1 - chunk_start) * 2 * ring_bytes + stride;
            }
        }
        // Each piece opens with v between 0 and 1.
        let before_m = self.stations.s_m(self.first_ring.saturating_sub(1)) as f32;
        let v = (-s_m + loft.span_m[0]) * per_m;
        let v_before = (-s_m.shift_elements_right::<1>(before_m) + loft.span_m[0]) * per_m;
        (copies[0].v, copies[1].v) = (v - v.floor(), v - v_before.floor());
        (copies, 2)
    }

    #[inline(always)]
    fn sweep(&self, loft: &Loft, points: &[LoftPoint], target: Target<S>) {
        let (simd, [start_m, end_m]) = (self.design.cross_slope.simd, loft.span_m);
        let share = (f32x8::simd_from(simd, self.rings.s_m) - start_m) * (1.0 / (end_m - start_m));
        let centre = Vec3x8::load(simd, &self.rings.centre);
        let half_gauge = f32x8::simd_from(simd, self.rings.gauge_m) * 0.5;
        let mut surface = &self.design;
        let mut sampled;
        for (column, point) in points.iter().enumerate() {
            match (point.anchor, &self.unevenness) {
                (Anchor::Field { x, change }, Some(unevenness)) => {
                    sampled = unevenness.surface(share * change + x);
                    surface = &sampled;
                }
                (Anchor::Ground, _) => surface = &self.design,
                _ => {}
            }
            let [x, y, normal_x, normal_y, u] = section_point(point, share, loft.changes);
            let mut offset = surface.base + surface.across * x;
            offset.y += y - surface.cross_slope * x.max(-half_gauge).min(half_gauge);
            let vertices = Vertices {
                position: centre + offset,
                normal: surface.right * normal_x + surface.up * normal_y,
                tangent: surface.up * (normal_x * point.handedness)
                    - surface.right * (normal_y * point.handedness),
                handedness: f32x8::splat(simd, point.handedness),
                u,
            };
            let buffer = &mut target.buffer[column * target.column_bytes..];
            target
                .writer
                .write(buffer, &vertices, target.copies, target.uv_scale);
        }
    }
}

/// x, y, the unit normal and u of a point, `share` of the way along its loft.
#[inline(always)]
fn section_point<S: Simd>(point: &LoftPoint, share: f32x8<S>, changes: bool) -> [f32x8<S>; 5] {
    /// Makes a normal of no length point up, and is lost in any other.
    const NUDGE: f32 = 1e-15;
    let (simd, start, change) = (share.simd, &point.start, &point.change);
    if !changes {
        let (x, y) = (start.normal.x, start.normal.y + NUDGE);
        let scale = 1.0 / (x * x + y * y).max(f32::MIN_POSITIVE).sqrt();
        return [
            start.at.x.simd_into(simd),
            start.at.y.simd_into(simd),
            (x * scale).simd_into(simd),
            (y * scale).simd_into(simd),
            start.u.simd_into(simd),
        ];
    }
    let x = share * change.normal.x + start.normal.x;
    let y = share * change.normal.y + start.normal.y + NUDGE;
    let scale = 1.0 / (x * x + y * y).max(f32::MIN_POSITIVE).sqrt();
    [
        share * change.at.x + start.at.x,
        share * change.at.y + start.at.y,
        x * scale,
        y * scale,
        share * change.u + start.u,
    ]
}
