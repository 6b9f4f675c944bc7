//! The places in a buffer to which eight lanes are stored, column after column.
//!
//! The bounds are checked once for all columns, and a lane that belongs nowhere goes to a sink.
//! So the stores need neither a test nor a branch each.

#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::ops::Range;

use crate::mesh::layout::VertexLayout;
use crate::simd::LANES;

/// The memory of one chunk. It may be uninitialised, is never read, and is only ever given
/// initialised bytes.
pub(crate) struct Buffer<'a>(&'a mut [MaybeUninit<u8>]);

impl<'a> From<&'a mut [MaybeUninit<u8>]> for Buffer<'a> {
    fn from(bytes: &'a mut [MaybeUninit<u8>]) -> Self {
        Self(bytes)
    }
}

impl<'a> From<&'a mut [u8]> for Buffer<'a> {
    fn from(bytes: &'a mut [u8]) -> Self {
        // SAFETY: the two have one layout, and a buffer's bytes are never made uninitialised.
        Self(unsafe { std::slice::from_raw_parts_mut(bytes.as_mut_ptr().cast(), bytes.len()) })
    }
}

impl Buffer<'_> {
    pub(super) fn addresses(&self) -> Range<usize> {
        let bytes = self.0.as_ptr_range();
        bytes.start.addr()..bytes.end.addr()
    }
}

/// Takes the lanes that are not stored. Nothing reads it.
pub(super) struct Sink(MaybeUninit<[u8; 4 * VertexLayout::MAX_STRIDE]>);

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
    /// Where each lane's row starts: in the buffer, with room for all the columns left, or at the
    /// start of the sink.
    rows: [[*mut u8; LANES]; COPIES],
    sink: *mut u8,
    /// From there to the current column. With `size` added, it never passes the end of the sink.
    offset: usize,
    size: usize,
    columns_left: usize,
    lent: PhantomData<&'a mut [MaybeUninit<u8>]>,
}

impl<'a, const COPIES: usize> Slots<'a, COPIES> {
    /// Slots of `size` bytes in `columns` columns, each `COPIES` slots after the one before.
    #[inline(always)]
    pub(super) fn new(
        Buffer(buffer): &'a mut Buffer,
        sink: &'a mut Sink,
        spreads: [Spread; COPIES],
        size: usize,
        columns: usize,
    ) -> Self {
        assert!(size <= size_of::<Sink>() && columns > 0);
        let reach = (columns - 1)
            .saturating_mul(COPIES * size)
            .saturating_add(size);
        let last_start = buffer
            .len()
            .checked_sub(reach)
            .expect("a row fits its buffer");
        let (data, sink) = (buffer.as_mut_ptr().cast::<u8>(), sink.0.as_mut_ptr().cast());
        let mut rows = [[sink; LANES]; COPIES];
        for (rows, Spread { lanes, start, step }) in rows.iter_mut().zip(spreads) {
            for (lane, row) in rows
                .iter_mut()
                .enumerate()
                .take(lanes.end)
                .skip(lanes.start)
            {
                let offset = start.wrapping_add(lane * step);
                assert!(offset <= last_start, "a row lies in its buffer");
                *row = data.wrapping_add(offset);
            }
        }
        Self {
            rows,
            sink,
            offset: 0,
            size,
            columns_left: columns - 1,
            lent: PhantomData,
        }
    }

    /// The slots of the current column.
    #[inline(always)]
    pub(super) fn column(&mut self) -> Column<'_, COPIES> {
        Column {
            rows: &self.rows,
            offset: self.offset,
            size: self.size,
        }
    }

    /// Moves on to the next column, if there is one.
    #[inline(always)]
    pub(super) fn advance(&mut self) {
        if self.columns_left == 0 {
            return;
        }
        self.columns_left -= 1;
        self.offset += COPIES * self.size;
        if self.offset + self.size > size_of::<Sink>() {
            for row in self.rows.as_flattened_mut() {
                *row = row.wrapping_add(if *row == self.sink { 0 } else { self.offset });
            }
            self.offset = 0;
        }
    }
}

/// It holds the size by value, so that the compiler knows that no store changes it, and makes
/// each test only once.
#[derive(Clone, Copy)]
pub(super) struct Column<'a, const COPIES: usize> {
    rows: &'a [[*mut u8; LANES]; COPIES],
    offset: usize,
    size: usize,
}

impl<'a, const COPIES: usize> Column<'a, COPIES> {
    #[inline(always)]
    pub(super) fn slot(self, copy: usize, lane: usize) -> Slot<'a> {
        Slot {
            start: self.rows[copy][lane].wrapping_add(self.offset),
            size: self.size,
            lent: PhantomData,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Slot<'a> {
    start: *mut u8,
    size: usize,
    lent: PhantomData<&'a mut [MaybeUninit<u8>]>,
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
