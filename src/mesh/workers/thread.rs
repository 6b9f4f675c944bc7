//! A thread that leaves nothing behind in the host.
//!
//! On Unix, a thread of Rust's standard library takes one of the process's thousand pthread keys for
//! each time that the library is loaded, and ties the library to the thread that started it. So
//! there the system is asked directly.

#[cfg(unix)]
pub(super) use posix::Thread;
#[cfg(not(unix))]
pub(super) use standard::Thread;

/// Many times what a build needs, whatever the system's default is.
const STACK_BYTES: usize = 2 << 20;

#[cfg(unix)]
#[allow(unsafe_code)]
mod posix {
    use std::io::{Error, Result};
    use std::mem::MaybeUninit;
    use std::ptr::null_mut;

    use libc::c_void;

    /// A running thread. Dropping it waits for its end.
    #[derive(Debug)]
    pub(crate) struct Thread(libc::pthread_t);

    // SAFETY: any thread may join another. The id is a pointer on some systems.
    unsafe impl Send for Thread {}
    // SAFETY: a shared reference allows nothing.
    unsafe impl Sync for Thread {}

    impl Thread {
        /// `task` must not panic.
        pub(crate) fn start<F: FnOnce() + Send + 'static>(task: F) -> Result<Self> {
            extern "C" fn run<F: FnOnce()>(task: *mut c_void) -> *mut c_void {
                // SAFETY: the name is a C string within the system's 16 bytes.
                #[cfg(target_os = "linux")]
                unsafe {
                    libc::pthread_setname_np(libc::pthread_self(), c"maszyna-track".as_ptr())
                };
                // SAFETY: this is the box that `start` gave up.
                (unsafe { Box::from_raw(task.cast::<F>()) })();
                null_mut()
            }

            let task = Box::into_raw(Box::new(task));
            let (mut id, mut attributes) = (MaybeUninit::uninit(), MaybeUninit::uninit());
            let attributes = attributes.as_mut_ptr();
            // SAFETY: the attributes are used only once initialised, and the id only once set.
            // The task is either the new thread's, or freed here.
            unsafe {
                let mut error = libc::pthread_attr_init(attributes);
                if error == 0 {
                    libc::pthread_attr_setstacksize(attributes, super::STACK_BYTES);
                    error = without_signals(|| {
                        libc::pthread_create(id.as_mut_ptr(), attributes, run::<F>, task.cast())
                    });
                    libc::pthread_attr_destroy(attributes);
                }
                if error == 0 {
                    return Ok(Self(id.assume_init()));
                }
                drop(Box::from_raw(task));
                Err(Error::from_raw_os_error(error))
            }
        }
    }

    impl Drop for Thread {
        fn drop(&mut self) {
            // SAFETY: the thread is joinable, and is joined only here.
            unsafe { libc::pthread_join(self.0, null_mut()) };
        }
    }

    /// A thread started in here never takes a signal that was meant for the host. Faults stay
    /// unblocked, so that they reach the host's crash handler.
    fn without_signals<T>(start: impl FnOnce() -> T) -> T {
        let (mut blocked, mut before) = (MaybeUninit::uninit(), MaybeUninit::uninit());
        // SAFETY: each set is filled before it is read.
        unsafe {
            libc::sigfillset(blocked.as_mut_ptr());
            for fault in [libc::SIGSEGV, libc::SIGBUS, libc::SIGILL, libc::SIGFPE] {
                libc::sigdelset(blocked.as_mut_ptr(), fault);
            }
            libc::pthread_sigmask(libc::SIG_BLOCK, blocked.as_ptr(), before.as_mut_ptr());
            let started = start();
            libc::pthread_sigmask(libc::SIG_SETMASK, before.as_ptr(), null_mut());
            started
        }
    }
}

#[cfg(not(unix))]
mod standard {
    use std::thread::{Builder, JoinHandle};

    /// A running thread. Dropping it waits for its end.
    #[derive(Debug)]
    pub(crate) struct Thread(Option<JoinHandle<()>>);

    impl Thread {
        /// `task` must not panic.
        pub(crate) fn start(task: impl FnOnce() + Send + 'static) -> std::io::Result<Self> {
            let builder = Builder::new().name("maszyna-track".into());
            let handle = builder.stack_size(super::STACK_BYTES).spawn(task)?;
            Ok(Self(Some(handle)))
        }
    }

    impl Drop for Thread {
        fn drop(&mut self) {
            drop(self.0.take().map(JoinHandle::join));
        }
    }
}
