//! Bringing a track's buffers into the cache just before they are written.
//!
//! The stores of a block hop between eight rings in several buffers, which no processor sees
//! coming. Memory delivers about as fast as the vertices are worked out, so the two overlap only
//! if the requests are spread evenly: each step of the work asks for a few more lines.

use std::cell::Cell;
use std::ops::Range;

use smallvec::SmallVec;

use crate::mesh::layout::VertexLayout;

const LINE_BYTES: usize = 64;
/// The steps ask for as many lines as strips of vertices this large take.
const PACED_STRIDE: usize = VertexLayout::FLOAT_48.stride;

/// Whose turn it is once all is fetched.
const DONE: usize = usize::MAX;

/// What is left of one buffer, and how much of it a block of rings takes.
struct Cursor {
    next: Cell<usize>,
    end: usize,
    block_bytes: usize,
}

/// Walks the buffers in the order in which they are written: a block of each in turn.
#[derive(Default)]
pub(super) struct Ahead {
    cursors: SmallVec<[Cursor; 8]>,
    turn: Cell<usize>,
    /// The addresses left of the current block.
    at: Cell<usize>,
    stop: Cell<usize>,
    /// Whether each step asks for half as much again. Once behind, the requests are all in vain.
    hurried: bool,
}

impl Ahead {
    /// Starts on another track, whose vertices have this size.
    pub(super) fn restart(&mut self, stride: usize) {
        self.cursors.clear();
        (self.turn, self.at, self.stop) = Default::default();
        self.hurried = stride > PACED_STRIDE;
    }

    pub(super) fn add(&mut self, addresses: Range<usize>, block_bytes: usize) {
        self.cursors.push(Cursor {
            next: Cell::new(addresses.start),
            end: addresses.end,
            block_bytes,
        });
    }

    /// Asks for the next few cache lines, if any are left.
    #[inline(always)]
    pub(super) fn fetch<const LINES: usize>(&self) {
        if self.at.get() >= self.stop.get() && (self.turn.get() == DONE || !self.next_block()) {
            return;
        }
        self.request(LINES);
        if self.hurried {
            self.request(LINES / 2);
        }
    }

    #[inline(always)]
    fn request(&self, lines: usize) {
        let at = self.at.replace(self.at.get() + lines * LINE_BYTES);
        for line in 0..lines {
            prefetch(at + line * LINE_BYTES);
        }
    }

    #[inline(never)]
    fn next_block(&self) -> bool {
        let (cursors, mut turn) = (self.cursors.as_slice(), self.turn.get());
        for _ in 0..cursors.len() {
            let cursor = &cursors[turn];
            turn = if turn + 1 == cursors.len() {
                0
            } else {
                turn + 1
            };
            if cursor.next.get() < cursor.end {
                self.stop
                    .set(cursor.end.min(cursor.next.get() + cursor.block_bytes));
                self.at.set(cursor.next.replace(self.stop.get()));
                self.turn.set(turn);
                return true;
            }
        }
        self.turn.set(DONE);
        false
    }
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
#[allow(unsafe_code)]
fn prefetch(address: usize) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: every x86-64 processor has the instruction, and no address makes it fault.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::without_provenance(address)) }
}

#[cfg(not(target_arch = "x86_64"))]
fn prefetch(_: usize) {}
