//! Filling the host's buffers.

use libc::c_void;

use super::call::Caller;
use super::context::mzt_context;
use super::plan::mzt_plan;
use super::status::mzt_status;
use crate::error::Result;
use crate::mesh::{Build, Context, Lent};

/// A build in the background, which ends with mzt_build_collect or mzt_build_cancel.
/// One thread at a time may use it.
pub struct mzt_build(Build);

/// The host's memory for one chunk. It needs no alignment and no clearing.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct mzt_buffer {
    pub data: *mut c_void,
    pub size_bytes: usize,
}

fn start(
    c: Caller,
    plan: *const mzt_plan,
    context: *const mzt_context,
    (buffers, count): (*const mzt_buffer, usize),
    background: bool,
) -> Result<Build> {
    let (plan, alone) = (&c.handle(plan, "plan")?.0, Context::default());
    let context = if context.is_null() {
        &alone
    } else {
        &c.handle(context, "context")?.context
    };
    let lend = |buffer: mzt_buffer| Lent {
        data: buffer.data.cast(),
        size_bytes: buffer.size_bytes,
    };
    // SAFETY: the header has the host lend the buffers until the build ends.
    unsafe {
        Build::start(
            plan,
            context,
            c.read_each(buffers, count, "buffers")?.map(lend),
            background,
        )
    }
}

/// Fills the buffers on this thread and on the context's workers, and returns when all are full. A small
/// plan does not wake a worker, and no plan waits behind a background build. The bits do not depend on
/// the number of threads.
/// - `context` may be null, for no workers.
/// - There is one buffer for each chunk, in order, at least as large as the chunk. None overlaps another.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_plan_build(
    plan: *const mzt_plan,
    context: *const mzt_context,
    buffers: *const mzt_buffer,
    count: usize,
) -> mzt_status {
    entry!(|c| start(c, plan, context, (buffers, count), false)?.finish())
}

/// Starts to fill the buffers on the workers alone, and returns at once.
/// - The buffers must live until the build is collected or cancelled. The array that lists them need
///   not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_plan_start(
    plan: *const mzt_plan,
    context: *const mzt_context,
    buffers: *const mzt_buffer,
    count: usize,
    build: *mut *mut mzt_build,
) -> mzt_status {
    entry!(|c| c.out(build, "build")?.give(mzt_build(start(
        c,
        plan,
        context,
        (buffers, count),
        true
    )?)))
}

/// Sets `done` to 1 once collecting would not wait. Without workers, each call builds whole
/// tracks until it has written a megabyte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_build_poll(build: *mut mzt_build, done: *mut u32) -> mzt_status {
    entry!(|c| c
        .out(done, "done")?
        .set(c.handle(build, "build")?.0.poll().into()))
}

/// Builds what is left on this thread, waits for the workers and frees the build, whatever the status.
/// On success, the buffers are full.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_build_collect(build: *mut mzt_build) -> mzt_status {
    entry!(|c| c.take(build, "build")?.0.finish())
}

/// Stops a build and frees it. It waits only for the tracks that are already begun. The buffers are
/// the host's again, and their contents are undefined.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mzt_build_cancel(build: *mut mzt_build) {
    entry!(|c| c.destroy(build));
}
