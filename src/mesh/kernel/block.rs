//! The vertices of one loft in a block of up to eight rings.

use std::mem::MaybeUninit;
use std::ops::Range;

use super::ahead::Ahead;
use super::carving::Carving;
use super::rings::Rings;
use super::slots::{Buffer, Sink, Slots, Spread};
use super::writer::{Vertices, Writer};
use crate::mesh::parts::{Anchor, Loft, LoftPoint, Stations};
use crate::simd::{Vec3x8, apart, f32x8, prelude::*};
use crate::uneven::{self, Surface};

pub(super) struct Block<'a, S: Simd> {
    pub(super) ahead: &'a Ahead,
    pub(super) first_ring: usize,
    pub(super) rings: &'a Rings,
    pub(super) stations: Stations<'a>,
    pub(super) design: Surface<S>,
    pub(super) carving: Option<&'a Carving<S>>,
    pub(super) displaced: Option<uneven::Block<'a, S>>,
}

impl<S: Simd> Block<'_, S> {
    #[inline(always)]
    fn simd(&self) -> S {
        self.design.up.x.simd
    }

    /// The lanes whose rings lie from `first` to `last`.
    #[inline(always)]
    fn lanes(&self, first: usize, last: usize) -> Range<usize> {
        first.saturating_sub(self.first_ring)..(last + 1).saturating_sub(self.first_ring)
    }

    /// Where the loft's points go in this block, if the chunk holds `COPIES` of each ring.
    #[inline(always)]
    fn spread<const COPIES: usize>(&self, loft: &Loft, stride: usize) -> Spread {
        let first_point = self
            .first_ring
            .wrapping_sub(loft.chunk_first_ring)
            .wrapping_mul(loft.ring_points)
            .wrapping_add(loft.column);
        Spread {
            lanes: self.lanes(loft.rings[0], loft.rings[1]),
            start: first_point.wrapping_mul(COPIES * stride),
            step: loft.ring_points * COPIES * stride,
        }
    }

    /// Stores each ring once, with v running on from the start of the chunk.
    #[inline(always)]
    pub(super) fn rings_once(
        &self,
        writer: impl Writer,
        loft: &Loft,
        points: &[LoftPoint],
        buffer: &mut Buffer,
    ) {
        let s_m = f32x8::simd_from(self.simd(), self.rings.s_m);
        let v = (-s_m + loft.v_from_m) * (1.0 / loft.texture_length_m);
        let spread = self.spread::<1>(loft, writer.stride());
        self.sweep(writer, (loft, points), ([spread], [v]), buffer);
    }

    /// Stores each ring twice: to open the piece after it, and to close the piece before.
    #[inline(always)]
    pub(super) fn strips(
        &self,
        writer: impl Writer,
        loft: &Loft,
        points: &[LoftPoint],
        buffer: &mut Buffer,
    ) {
        let (Spread { start, step, .. }, [first, last]) =
            (self.spread::<2>(loft, writer.stride()), loft.rings);
        let opening = Spread {
            lanes: self.lanes(first, last - 1),
            start,
            step,
        };
        let closing = Spread {
            lanes: self.lanes(first + 1, last),
            start: start.wrapping_sub(step - writer.stride()),
            step,
        };

        // Each piece opens with v between 0 and 1.
        let (s_m, per_m) = (
            f32x8::simd_from(self.simd(), self.rings.s_m),
            1.0 / loft.texture_length_m,
        );
        let before_m = self.stations.s_m(self.first_ring.saturating_sub(1)) as f32;
        let v = (-s_m + loft.span_m[0]) * per_m;
        let v_before = (-s_m.shift_elements_right::<1>(before_m) + loft.span_m[0]) * per_m;
        let copies = ([opening, closing], [v - v.floor(), v - v_before.floor()]);
        self.sweep(writer, (loft, points), copies, buffer);
    }

    /// The displaced surface at `x`. It is made in `place`, since a returned one would be copied.
    #[inline(always)]
    fn sample<'p, const WIDE: bool>(
        &self,
        displaced: &uneven::Block<S>,
        x: f32x8<S>,
        place: &'p mut MaybeUninit<Surface<S>>,
    ) -> &'p Surface<S> {
        apart(
            x.simd,
            #[inline(always)]
            || {
                let rest = Vec3x8::load(x.simd, &self.rings.centre_rest);
                place.write(displaced.surface::<WIDE>(
                    rest,
                    x,
                    #[inline(always)]
                    || self.ahead.fetch::<8>(),
                ))
            },
        )
    }

    #[inline(always)]
    fn sweep<const COPIES: usize>(
        &self,
        writer: impl Writer,
        (loft, points): (&Loft, &[LoftPoint]),
        (spreads, v): ([Spread; COPIES], [f32x8<S>; COPIES]),
        buffer: &mut Buffer,
    ) {
        let simd = self.simd();
        apart(
            simd,
            #[inline(always)]
            move || {
                let [start_m, end_m] = loft.span_m;
                let share =
                    (f32x8::simd_from(simd, self.rings.s_m) - start_m) * (1.0 / (end_m - start_m));
                let half_gauge = self.rings.places.gauge_m(simd) * 0.5;

                let mut sink = Sink::new();
                let mut slots =
                    Slots::new(buffer, &mut sink, spreads, writer.stride(), points.len());
                let mut surface = &self.design;
                let mut sampled = MaybeUninit::uninit();
                for point in points {
                    // Even track has no field to sample, so its points have all the fetching to do.
                    if self.displaced.is_some() {
                        self.ahead.fetch::<6>()
                    } else {
                        self.ahead.fetch::<10>()
                    }
                    match (point.anchor, &self.displaced) {
                        (Anchor::Field { x, change, shared }, Some(displaced)) => {
                            let x = match self.carving {
                                Some(carving) => carving.line_m + x,
                                None => share * change + x,
                            };
                            surface = if shared {
                                self.sample::<true>(displaced, x, &mut sampled)
                            } else {
                                self.sample::<false>(displaced, x, &mut sampled)
                            };
                        }
                        (Anchor::Ground, _) => surface = &self.design,
                        _ => {}
                    }
                    let [x, y, normal_x, normal_y, u] = match self.carving {
                        Some(carving) => carving.point(point),
                        None => section_point(point, share, loft.changes),
                    };
                    let offset = surface.point(x, y, half_gauge);
                    let mut vertices = Vertices {
                        position: Vec3x8::load(simd, &self.rings.centre) + offset,
                        normal: surface.right * normal_x + surface.up * normal_y,
                        tangent: surface.up * (normal_x * point.handedness)
                            - surface.right * (normal_y * point.handedness),
                        handedness: f32x8::splat(simd, point.handedness),
                        u,
                        v,
                    };
                    if let Some(carving) = self.carving {
                        vertices.normal = carving.faced(vertices.normal);
                    }
                    writer.write(slots.column(), vertices);
                    slots.advance();
                }
            },
        );
    }
}

/// x, y, the unit normal and u of a point, `share` of the way along its loft.
#[inline(always)]
fn section_point<S: Simd>(point: &LoftPoint, share: f32x8<S>, changes: bool) -> [f32x8<S>; 5] {
    /// Makes two normals that cancel out point up, and is lost in any other.
    const NUDGE: f32 = 1e-15;
    let (simd, start, change) = (share.simd, &point.start, &point.change);
    if !changes {
        return [
            start.at.x.simd_into(simd),
            start.at.y.simd_into(simd),
            start.normal.x.simd_into(simd),
            start.normal.y.simd_into(simd),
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
