//! The places in a buffer to which eight lanes are stored, column after column.
//!
//! The bounds are checked once for all columns, and a lane that belongs nowhere goes to a sink.
//! So the stores need neither a test nor a branch each.

#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::ops::Range;

use super::VertexLayout;
use crate::simd::LANES;

/// Takes the lanes that are not stored. Nothing reads it.
pub(super) struct Sink(MaybeUninit<[u8; VertexLayout::MAX_STRIDE]>);

impl Sink {
    pub(super) const fn new() -> Self {
        Self(MaybeUninit::uninit())
    }
}

/// Where the lanes of one copy go: lane `i` at `start + i · step` bytes, if it is in `lanes`.
/// `start` may have wrapped round below zero.
#[derive(Clone)]
pub(super) struct Spread {
    pub(super) lanes: Range<usize>,
    pub(super) start: usize,
    pub(super) step: usize,
}

pub(super) struct Slots<'a, const COPIES: usize> {
    /// Addresses, as numbers so that they advance in vectors. Each is valid for `size` bytes, now
    /// and after each of the `columns_left` steps.
    at: [[usize; LANES]; COPIES],
    steps: [[usize; LANES]; COPIES],
    size: usize,
    columns_left: usize,
    lent: PhantomData<&'a mut [u8]>,
}

impl<'a, const COPIES: usize> Slots<'a, COPIES> {
    /// Slots of `size` bytes in `columns` columns, each `COPIES` slots after the one before.
    #[inline(always)]
    pub(super) fn new(
        buffer: &'a mut [u8],
        sink: &'a mut Sink,
        spreads: [Spread; COPIES],
        size: usize,
        columns: usize,
    ) -> Self {
        assert!(size <= size_of::<Sink>() && columns > 0 && columns <= buffer.len());
        let (columns_left, column_step) = (columns - 1, COPIES * size);
        let reach = columns_left
            .saturating_mul(column_step)
            .saturating_add(size);
        let (data, last_start) = (
            buffer.as_mut_ptr().expose_provenance(),
            buffer
                .len()
                .checked_sub(reach)
                .expect("a row fits its buffer"),
        );
        let mut slots = Self {
            at: [[sink.0.as_mut_ptr().expose_provenance(); LANES]; COPIES],
            steps: [[0; LANES]; COPIES],
            size,
            columns_left,
            lent: PhantomData,
        };
        for (copy, Spread { lanes, start, step }) in spreads.into_iter().enumerate() {
            for lane in lanes.start..lanes.end.min(LANES) {
                let offset = start.wrapping_add(lane * step);
                assert!(offset <= last_start, "a row lies in its buffer");
                (slots.at[copy][lane], slots.steps[copy][lane]) = (data + offset, column_step);
            }
        }
        slots
    }

    /// The slots of the current column.
    #[inline(always)]
    pub(super) fn column(&mut self) -> Column<'_, COPIES> {
        Column {
            at: &self.at,
            size: self.size,
        }
    }

    /// Moves on to the next column, if there is one.
    #[inline(always)]
    pub(super) fn advance(&mut self) {
        if self.columns_left > 0 {
            self.columns_left -= 1;
            for (at, step) in self
                .at
                .as_flattened_mut()
                .iter_mut()
                .zip(self.steps.as_flattened())
            {
                *at += step;
            }
        }
    }
}

/// It holds the size by value, so that the compiler knows that no store changes it, and makes
/// each test only once.
#[derive(Clone, Copy)]
pub(super) struct Column<'a, const COPIES: usize> {
    at: &'a [[usize; LANES]; COPIES],
    size: usize,
}

impl<'a, const COPIES: usize> Column<'a, COPIES> {
    #[inline(always)]
    pub(super) fn slot(self, copy: usize, lane: usize) -> Slot<'a> {
        Slot {
            start: std::ptr::with_exposed_provenance_mut(self.at[copy][lane]),
            size: self.size,
            lent: PhantomData,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Slot<'a> {
    start: *mut u8,
    size: usize,
    lent: PhantomData<&'a mut [u8]>,
}

impl Slot<'_> {
    /// Stores the first `N` of some bytes.
    #[inline(always)]
    pub(super) fn put<const N: usize>(self, at: usize, bytes: &[u8]) {
        assert!(
            N <= self.size && at <= self.size - N,
            "an attribute lies in its vertex"
        );
        let bytes = *bytes.first_chunk().expect("a record holds its attribute");
        // SAFETY: the slot has `size` bytes, which `Slots::new` checked. Bytes need no alignment.
        unsafe { self.start.add(at).cast::<[u8; N]>().write(bytes) }
    }
}
