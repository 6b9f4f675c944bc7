//! The library's own worker threads.

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::thread::Thread;
use crate::error::{Result, refusal};
use crate::limits::MAX_WORKERS;

/// A pool of worker threads for building meshes. It may be shared between threads.
///
/// Dropping it lets the builds under way finish, and then joins its threads.
#[derive(Debug, Default)]
pub struct Context {
    pool: Option<ThreadPool>,
    /// Dropping the pool only asks them to stop. They come second, so that they are joined next.
    _threads: Vec<Thread>,
}

impl Context {
    /// Starts this many workers, which may be none. A blocking build uses the calling thread as
    /// well. If the system will not start them, the context works without.
    pub fn new(workers: usize) -> Result<Self> {
        if workers > MAX_WORKERS {
            return Err(refusal!(
                Limit,
                "{workers} worker threads are past the limit of {MAX_WORKERS}"
            ));
        }
        if workers == 0 {
            return Ok(Self::default());
        }
        let mut threads = Vec::with_capacity(workers);
        let builder = ThreadPoolBuilder::new()
            .num_threads(workers)
            .spawn_handler(|worker| {
                threads.push(Thread::start(|| worker.run())?);
                Ok(())
            });
        // On a failure, the threads that did start have been asked to stop, and are joined here.
        Ok(match builder.build() {
            Ok(pool) => Self {
                pool: Some(pool),
                _threads: threads,
            },
            Err(_) => Self::default(),
        })
    }

    /// A worker for each processor but the caller's, and at least one.
    pub fn default_workers() -> usize {
        let processors = std::thread::available_parallelism().map_or(1, usize::from);
        (processors - 1).clamp(1, MAX_WORKERS)
    }

    /// How many workers it has.
    pub fn workers(&self) -> usize {
        self.pool
            .as_ref()
            .map_or(0, ThreadPool::current_num_threads)
    }

    /// Has up to `wanted` workers each run `task`, and tells how many will.
    pub(crate) fn spawn(&self, wanted: usize, task: impl Fn() + Clone + Send + 'static) -> usize {
        let Some(pool) = &self.pool else { return 0 };
        let count = wanted.min(self.workers());
        (0..count).for_each(|_| pool.spawn_fifo(task.clone()));
        count
    }
}
