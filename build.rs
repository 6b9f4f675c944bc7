//! Names the shared library and, with the feature `header`, writes the C header.

use std::env::var;

fn main() {
    // Without a line like this, cargo would compile the package again after an edit to any file.
    println!("cargo::rerun-if-changed=build.rs");
    if is_elf() {
        give_soname();
    }
    #[cfg(feature = "header")]
    write_header();
}

fn is_elf() -> bool {
    var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "unix")
        && var("CARGO_CFG_TARGET_VENDOR").is_ok_and(|vendor| vendor != "apple")
}

fn give_soname() {
    const FILE: &str = "libmaszyna_track.so";
    let soname = format!("{FILE}.{}", env!("CARGO_PKG_VERSION_MAJOR"));
    // Not `rustc-link-arg-cdylib`: cargo passes that on to the shared library of any crate that
    // depends on this one. In our own programs, the name does nothing.
    println!("cargo::rustc-link-arg=-Wl,-soname,{soname}");

    // A host asks the loader for the SONAME, so it takes this link to run one from cargo's folder.
    #[cfg(unix)]
    if option_env!("CARGO_PRIMARY_PACKAGE").is_some()
        && let Some(out_dir) = std::env::var_os("OUT_DIR")
        && let Some(folder) = std::path::Path::new(&out_dir).ancestors().nth(3)
    {
        // It may be there already, and the library is whole without it.
        let _ = std::os::unix::fs::symlink(FILE, folder.join(soname));
    }
}

#[cfg(feature = "header")]
fn write_header() {
    const HEADER: &str = "include/maszyna_track.h";
    for path in ["cbindgen.toml", "src/ffi", HEADER] {
        println!("cargo::rerun-if-changed={path}");
    }
    let config = cbindgen::Config::from_file("cbindgen.toml").expect("cbindgen.toml is valid");
    let builder = cbindgen::Builder::new().with_config(config);
    match builder.with_src("src/ffi/mod.rs").generate() {
        Ok(header) => drop(header.write_to_file(HEADER)),
        Err(error) => println!("cargo::error={HEADER} cannot be generated: {error}"),
    }
}
