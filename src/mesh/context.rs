//! The library's own worker threads.

use std::thread::JoinHandle;

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::{Error, Result};
use crate::limits::MAX_WORKERS;

/// A pool of worker threads for building meshes. It may be shared between threads.
///
/// Dropping it lets the builds under way finish, and then joins its threads.
#[derive(Debug, Default)]
pub struct Context {
    pool: Option<ThreadPool>,
    threads: Vec<JoinHandle<()>>,
}

impl Context {
    /// Starts this many workers, which may be none. A blocking build uses the calling thread as
    /// well. If the system will not start them, the context works without.
    pub fn new(workers: usize) -> Result<Self> {
        if workers > MAX_WORKERS {
            return Err(Error::Limit(format!(
                "{workers} worker threads are past the limit of {MAX_WORKERS}"
            )));
        }
        if workers == 0 {
            return Ok(Self::default());
        }
        let mut threads = Vec::with_capacity(workers);
        let builder = ThreadPoolBuilder::new()
            .num_threads(workers)
            .spawn_handler(|worker| {
                let thread = std::thread::Builder::new().name("maszyna-track".into());
                threads.push(thread.spawn(|| worker.run())?);
                Ok(())
            });
        let pool = builder.build().ok();
        Ok(Self { pool, threads })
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
    pub(super) fn spawn(&self, wanted: usize, task: impl Fn() + Clone + Send + 'static) -> usize {
        let Some(pool) = &self.pool else { return 0 };
        let count = wanted.min(self.workers());
        (0..count).for_each(|_| pool.spawn_fifo(task.clone()));
        count
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        // Rayon only asks its threads to stop. The host may unload the library next.
        self.pool = None;
        for thread in self.threads.drain(..) {
            // Builds catch their own panics, so there is no result to pass on.
            let _ = thread.join();
        }
    }
}
