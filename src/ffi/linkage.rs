//! Whether the library is a file of its own, or linked into the host's program.
//!
//! A shared library has its own copy of Rust's runtime and of rayon. In a program, other Rust code may
//! share them, so their process-wide state is left alone.

#[cfg(any(target_os = "linux", windows))]
use libc::c_void;

/// Any address within the library.
#[cfg(any(target_os = "linux", windows))]
const HERE: *const c_void = is_shared_library as *const c_void;

#[cfg(target_os = "linux")]
pub(super) fn is_shared_library() -> bool {
    let module_of = |address| {
        let mut found = std::mem::MaybeUninit::<libc::Dl_info>::uninit();
        // SAFETY: any address may be asked about, and the answer is read only if there is one.
        unsafe {
            (libc::dladdr(address, found.as_mut_ptr()) != 0).then(|| found.assume_init().dli_fbase)
        }
    };
    // SAFETY: it only reads what the kernel gave the process.
    let program = unsafe { libc::getauxval(libc::AT_ENTRY) };
    module_of(HERE) != module_of(program as *const c_void)
}

#[cfg(windows)]
pub(super) fn is_shared_library() -> bool {
    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn GetModuleHandleExW(flags: u32, name: *const c_void, module: *mut usize) -> i32;
    }
    const UNCHANGED_REFCOUNT: u32 = 2;
    const FROM_ADDRESS: u32 = 4;
    let (mut library, mut program) = (0, 0);
    // SAFETY: each call writes one handle. A null name stands for the program.
    unsafe {
        GetModuleHandleExW(UNCHANGED_REFCOUNT | FROM_ADDRESS, HERE, &mut library);
        GetModuleHandleExW(UNCHANGED_REFCOUNT, std::ptr::null(), &mut program);
    }
    library != program
}

#[cfg(not(any(target_os = "linux", windows)))]
pub(super) fn is_shared_library() -> bool {
    true
}
