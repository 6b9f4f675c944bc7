//! Filling a plan's buffers, on the caller's thread and on workers.
//!
//! Whoever takes part claims one track after another from a shared counter. So a blocking build
//! never waits for a worker to come free, only for the tracks already begun, and a worker that
//! comes late finds nothing left and touches no buffer.

#![allow(unsafe_code)]

use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Condvar, Mutex, OnceLock, PoisonError};

use smallvec::SmallVec;

use super::context::Context;
use crate::error::{Error, Result, refusal};
use crate::mesh::kernel::{Buffer, Scratch};
use crate::mesh::plan::Plan;

/// Below this, waking a worker costs more than it saves.
const BYTES_PER_THREAD: usize = 512 << 10;
/// How much a poll builds when there is no worker to do it: about a tenth of a millisecond.
const BYTES_PER_POLL: usize = 1 << 20;

/// A buffer of the caller's.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lent {
    pub(crate) data: *mut u8,
    pub(crate) size_bytes: usize,
}

// SAFETY: a job hands each buffer to just one thread, the one that claims its track.
unsafe impl Send for Lent {}
// SAFETY: as above; sharing the pointer alone gives no access to the bytes.
unsafe impl Sync for Lent {}

struct Job {
    plan: Plan,
    /// Cut to the sizes of their chunks.
    buffers: Vec<Lent>,
    /// The next track to claim, and how many are built or given up.
    next: AtomicUsize,
    settled: AtomicUsize,
    fault: OnceLock<Error>,
    lock: Mutex<()>,
    all_settled: Condvar,
}

impl Job {
    fn total(&self) -> usize {
        self.plan.0.item_count()
    }

    fn is_done(&self) -> bool {
        self.settled.load(Ordering::Acquire) == self.total()
    }

    /// Builds tracks until none is left, or until `budget_bytes` are written.
    fn work(&self, mut budget_bytes: usize) {
        let (mut built, mut scratch) = (0, Scratch::default());
        let mut buffers = SmallVec::<[Buffer; 16]>::new();
        while budget_bytes > 0 {
            let item = self.next.fetch_add(1, Ordering::Relaxed);
            if item >= self.total() {
                break;
            }
            let lent = &self.buffers[self.plan.0.item_chunks(item)];
            let draw = || {
                #[cfg(test)]
                crate::ffi::tests::trip(&self.plan.chunks()[self.plan.0.item_chunks(item)]);
                buffers.clear();
                buffers.extend(lent.iter().map(|lent| {
                    let data = lent.data.cast::<MaybeUninit<u8>>();
                    // SAFETY: the buffer is valid until this track is counted as settled, overlaps
                    // no other, and belongs to a track that no other thread has claimed.
                    Buffer::from(unsafe { std::slice::from_raw_parts_mut(data, lent.size_bytes) })
                }));
                self.plan.0.draw(item, &mut scratch, &mut buffers);
            };
            if let Err(panic) = catch_unwind(AssertUnwindSafe(draw)) {
                self.fault.get_or_init(|| Error::from_panic(&*panic));
            }
            budget_bytes =
                budget_bytes.saturating_sub(lent.iter().map(|lent| lent.size_bytes).sum());
            built += 1;
        }
        drop(buffers);
        self.settle(built);
    }

    fn settle(&self, count: usize) {
        if count > 0 && self.settled.fetch_add(count, Ordering::Release) + count == self.total() {
            // Taking the lock puts this after a waiter's last look at the count.
            drop(self.lock.lock());
            self.all_settled.notify_all();
        }
    }

    /// Gives up the tracks not yet begun, and waits for the others.
    fn stop(&self) {
        let claimed = self.next.swap(self.total(), Ordering::Relaxed);
        self.settle(self.total().saturating_sub(claimed));
        let guard = self.lock.lock().unwrap_or_else(PoisonError::into_inner);
        drop(self.all_settled.wait_while(guard, |()| !self.is_done()));
    }
}

/// A build under way. Dropping it cancels what is not yet begun, and waits for the rest.
pub(crate) struct Build {
    job: Arc<Job>,
    has_workers: bool,
}

impl Build {
    /// Starts to fill one buffer for each of the plan's chunks. In the `background`, even a small
    /// plan goes to a worker; otherwise the caller means to [`finish`](Self::finish) at once.
    ///
    /// # Safety
    /// Each buffer must be valid for writes, and left alone, until the build is dropped.
    pub(crate) unsafe fn start(
        plan: &Plan,
        context: &Context,
        buffers: impl ExactSizeIterator<Item = Lent>,
        background: bool,
    ) -> Result<Self> {
        let buffers = fit_to_chunks(plan, buffers)?;
        let total_bytes = buffers
            .iter()
            .fold(0_usize, |sum, lent| sum.saturating_add(lent.size_bytes));
        let threads = (total_bytes / BYTES_PER_THREAD)
            .min(plan.0.item_count())
            .max(1);
        let job = Arc::new(Job {
            plan: plan.clone(),
            buffers,
            next: AtomicUsize::new(0),
            settled: AtomicUsize::new(0),
            fault: OnceLock::new(),
            lock: Mutex::new(()),
            all_settled: Condvar::new(),
        });
        let mut build = Self {
            job: job.clone(),
            has_workers: false,
        };
        let wanted = if background { threads } else { threads - 1 };
        build.has_workers = context.spawn(wanted, move || job.work(usize::MAX)) > 0;
        Ok(build)
    }

    /// Whether all is built. Without workers, each call builds a little.
    pub(crate) fn poll(&self) -> bool {
        if !self.has_workers {
            self.job.work(BYTES_PER_POLL);
        }
        self.job.is_done()
    }

    /// Builds what is left on this thread, and waits for the workers.
    pub(crate) fn finish(self) -> Result<()> {
        self.job.work(usize::MAX);
        self.job.stop();
        self.job.fault.get().cloned().map_or(Ok(()), Err)
    }
}

impl Drop for Build {
    fn drop(&mut self) {
        self.job.stop();
    }
}

/// Cuts each buffer to the size of its chunk, and refuses any that cannot serve.
fn fit_to_chunks(plan: &Plan, buffers: impl ExactSizeIterator<Item = Lent>) -> Result<Vec<Lent>> {
    let (given, wanted) = (buffers.len(), plan.chunks().len());
    if given != wanted {
        return Err(refusal!(
            Invalid,
            "there are {given} buffers for {wanted} chunks"
        ));
    }
    let mut buffers: Vec<_> = buffers.collect();
    for (index, (lent, chunk)) in buffers.iter_mut().zip(plan.chunks()).enumerate() {
        let (has, needs) = (lent.size_bytes, chunk.size_bytes);
        if lent.data.is_null() {
            return Err(refusal!(Invalid, "buffer {index} is null"));
        }
        if has < needs {
            return Err(refusal!(
                ShortBuffer,
                "buffer {index} has {has} bytes, and its chunk needs {needs}"
            ));
        }
        lent.size_bytes = needs;
    }
    let apart = |a: &Lent, b: &Lent| a.data.addr().saturating_add(a.size_bytes) <= b.data.addr();
    if !buffers.is_sorted_by(apart) {
        let mut by_address = buffers.clone();
        by_address.sort_unstable_by_key(|lent| lent.data);
        if !by_address.is_sorted_by(apart) {
            return Err(Error::Invalid("two of the buffers overlap".into()));
        }
    }
    Ok(buffers)
}

impl Plan {
    /// Fills one buffer for each chunk, on this thread and on the context's workers. The bits do
    /// not depend on how many there are.
    pub fn build(&self, context: &Context, buffers: &mut [impl AsMut<[u8]>]) -> Result<()> {
        let lend = |buffer: &mut [u8]| Lent {
            data: buffer.as_mut_ptr(),
            size_bytes: buffer.len(),
        };
        let lent = buffers.iter_mut().map(|buffer| lend(buffer.as_mut()));
        // SAFETY: the buffers stay borrowed until this returns, and by then the build is dropped.
        unsafe { Build::start(self, context, lent, false) }?.finish()
    }

    /// Builds each chunk into a new buffer.
    pub fn build_to_vecs(&self, context: &Context) -> Result<Vec<Vec<u8>>> {
        let mut buffers: Vec<_> = self
            .chunks()
            .iter()
            .map(|chunk| vec![0; chunk.size_bytes])
            .collect();
        self.build(context, &mut buffers)?;
        Ok(buffers)
    }
}
