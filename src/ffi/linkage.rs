//! Whether the library is a file of its own, or linked into a host's program or shared object.
//!
//! In a file of its own it has its own copy of Rust's runtime and of rayon. Anywhere else, other Rust
//! code may share them, so their process-wide state is left alone. Cargo compiles the code once for
//! all kinds of library, so the file's name must tell. A renamed copy errs on the safe side.

use std::env::consts::DLL_PREFIX;

use libc::c_void;

/// Any address within the library.
const HERE: *const c_void = is_own_library as *const c_void;

pub(super) fn is_own_library() -> bool {
    with_file_name(is_own_name).unwrap_or(false)
}

/// As in `libmaszyna_track.so.1`, `libmaszyna_track.1.dylib` and `maszyna_track.dll`.
fn is_own_name(name: &[u8]) -> bool {
    let mut parts = name.split(|&byte| byte == b'.');
    let stem = parts.next().unwrap_or_default();
    stem.strip_prefix(DLL_PREFIX.as_bytes()) == Some(b"maszyna_track")
        && parts.any(|part| part == std::env::consts::DLL_EXTENSION.as_bytes())
}

#[cfg(unix)]
fn with_file_name(judge: fn(&[u8]) -> bool) -> Option<bool> {
    let mut found = std::mem::MaybeUninit::<libc::Dl_info>::zeroed();
    // SAFETY: any address may be asked about. The path stays null or becomes a C string, which
    // lasts while the file is loaded.
    let path = unsafe {
        libc::dladdr(HERE, found.as_mut_ptr());
        let path = found.assume_init().dli_fname;
        (!path.is_null()).then(|| std::ffi::CStr::from_ptr(path))?
    };
    let name = path.to_bytes().rsplit(|&byte| byte == b'/').next();
    name.map(judge)
}

#[cfg(windows)]
fn with_file_name(judge: fn(&[u8]) -> bool) -> Option<bool> {
    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn GetCurrentProcess() -> usize;
        fn GetModuleHandleExW(flags: u32, address: *const c_void, module: *mut usize) -> i32;
        fn K32GetModuleBaseNameA(process: usize, module: usize, name: *mut u8, room: u32) -> u32;
    }
    const UNCHANGED_REFCOUNT: u32 = 2;
    const FROM_ADDRESS: u32 = 4;
    const ROOM: u32 = 64;
    let (mut module, mut name) = (0, [0; ROOM as usize]);
    // SAFETY: one call writes a handle, and the other no more than `ROOM` bytes.
    let length = unsafe {
        GetModuleHandleExW(UNCHANGED_REFCOUNT | FROM_ADDRESS, HERE, &mut module);
        K32GetModuleBaseNameA(GetCurrentProcess(), module, name.as_mut_ptr(), ROOM)
    };
    name.make_ascii_lowercase();
    name.get(..length as usize).map(judge)
}

#[cfg(not(any(unix, windows)))]
fn with_file_name(_: fn(&[u8]) -> bool) -> Option<bool> {
    None
}
