//! Worker threads.

use super::status::mzt_status;
use super::unload::Pool;
use crate::error::Result;
use crate::mesh::Context;

/// A worker for each processor but the caller's, and at least one.
pub const MZT_WORKERS_AUTO: u32 = 0xffff_ffff;

/// The library's worker threads, for building meshes. Any number of threads may use it at once.
pub struct mzt_context {
    pub(super) context: Context,
    _pool: Option<Pool>,
}

/// The pool must outlive the context.
pub(super) fn start_workers(workers: u32) -> Result<(Option<Pool>, Context)> {
    let pool = Pool::reserve();
    let context = Context::new(match workers {
        _ if pool.is_none() => 0,
        MZT_WORKERS_AUTO => Context::default_workers(),
        _ => workers as usize,
    })?;
    Ok((pool, context))
}

/// Starts `workers` threads: 0 to 256, or MZT_WORKERS_AUTO. If the system will not start them, the
/// context works without. They take none of the host's signals.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_context_create(
    workers: u32,
    context: *mut *mut mzt_context,
) -> mzt_status {
    entry!(|c| {
        let out = c.out(context, "context")?;
        let (pool, context) = start_workers(workers)?;
        out.give(mzt_context {
            context,
            _pool: pool,
        })
    })
}

/// How many workers it really has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_context_workers(
    context: *const mzt_context,
    workers: *mut u32,
) -> mzt_status {
    entry!(|c| c
        .out(workers, "workers")?
        .set(c.handle(context, "context")?.context.workers() as u32))
}

/// Lets its builds finish, and joins its threads. Once every context is destroyed, the host may unload
/// the library.
/// - It is not called in the child of a `fork`, which has none of the threads.
/// - It is not called from `DllMain`, where Windows lets no thread end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_context_destroy(context: *mut mzt_context) {
    entry!(|c| c.destroy(context));
}
