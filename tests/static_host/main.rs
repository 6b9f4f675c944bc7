//! What the library does to the state of Rust's runtime: in a host's program, in a host's shared
//! object, and in its own file.

#![cfg(target_os = "linux")]
#![allow(unsafe_code)]

mod plugin;

use std::env::{current_exe, var};
use std::ffi::CString;
use std::path::Path;
use std::process::Command;

/// Tells a test that it is the host. It names the plugin's file, or is empty if that is linked in.
const PLUGIN: &str = "MZT_TEST_PLUGIN";

fn be_the_host_if_asked() {
    let Ok(path) = var(PLUGIN) else { return };
    if path.is_empty() {
        plugin::plugin_run();
    } else {
        let path = CString::new(path).unwrap();
        // SAFETY: the file is our plugin, whose function has this type.
        unsafe {
            let plugin = libc::dlopen(path.as_ptr(), libc::RTLD_NOW);
            assert!(!plugin.is_null());
            let run: extern "C" fn() =
                std::mem::transmute(libc::dlsym(plugin, c"plugin_run".as_ptr()));
            run();
        }
    }
    std::process::exit(0);
}

/// Starts the calling test again as the host, since the last of it happens when the process ends.
fn printed_by_the_host_of(plugin: &Path) -> String {
    be_the_host_if_asked();
    let test = std::thread::current();
    let host = Command::new(current_exe().unwrap())
        .args(["--exact", "--nocapture", test.name().unwrap()])
        .env(PLUGIN, plugin)
        .output()
        .unwrap();
    assert!(host.status.success(), "{host:?}");
    String::from_utf8(host.stderr).unwrap()
}

fn printed_by_the_plugin_as(file_name: &str) -> String {
    be_the_host_if_asked();
    let built = current_exe().unwrap();
    let built = built.with_file_name("../examples/libplugin.so");
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let named = folder.path().join(file_name);
    std::fs::copy(built, &named).expect("`cargo test` or `cargo build --examples` builds it");
    printed_by_the_host_of(&named)
}

#[test]
fn in_a_host_s_program_the_library_leaves_the_hook_and_the_collector_alone() {
    assert_eq!(
        printed_by_the_host_of(Path::new("")),
        "the host's hook ran\n"
    );
}

#[test]
fn in_a_host_s_shared_object_the_library_leaves_the_hook_and_the_collector_alone() {
    for name in ["libhost.so", "libmaszyna_track_host.so"] {
        assert_eq!(printed_by_the_plugin_as(name), "the host's hook ran\n");
    }
}

#[test]
fn in_its_own_file_the_library_silences_panics_and_frees_the_collector() {
    let printed = printed_by_the_plugin_as("libmaszyna_track.so.1");
    assert_eq!(printed, "the collector was dropped\n");
}
