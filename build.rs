//! Names the shared library and, with the feature `header`, writes the C header.

use std::env::var;

fn main() {
    // Without a line like this, cargo would compile the package again after an edit to any file.
    println!("cargo::rerun-if-changed=build.rs");
    if is_elf() {
        give_soname();
    }
    #[cfg(feature = "header")]
    write_header().expect("the header can be written");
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

/// Each `mod` of `src/ffi/mod.rs` that has a comment starts a chapter, with that comment as its heading.
/// Left to itself, cbindgen would put all the types first, and then all the calls.
#[cfg(feature = "header")]
fn write_header() -> Result<(), Box<dyn std::error::Error>> {
    use std::fs::{read_to_string, write};

    const HEADER: &str = "include/maszyna_track.h";
    for path in ["cbindgen.toml", "src/ffi", HEADER] {
        println!("cargo::rerun-if-changed={path}");
    }
    let mut config = cbindgen::Config::from_file("cbindgen.toml")?;
    let (start, end) = (config.header.take(), config.trailer.take());
    let (mut contents, mut body) = (String::new(), String::new());
    let modules = read_to_string("src/ffi/mod.rs")?;
    let lines = modules
        .lines()
        .skip_while(|line| !line.starts_with("/// # "));
    for line in lines.take_while(|line| !line.starts_with("// ")) {
        if let Some(title) = line.strip_prefix("/// # ") {
            let title = format!("{}. {title}", contents.lines().count() + 1);
            contents += &format!("//   {title}\n");
            body += &format!("\n// {0}\n// {title}\n// {0}\n", "=".repeat(97));
        } else if line.starts_with("///") {
            body += &format!("{}\n", &line[1..]);
        } else if let Some(name) = line.strip_prefix("mod ") {
            let path = format!("src/ffi/{}.rs", name.trim_end_matches(';'));
            let source = read_to_string(&path)?;
            let words = source.split(|c: char| !c.is_alphanumeric() && c != '_');
            config.export.include = words
                .filter(|word| word.starts_with("mzt_"))
                .map(String::from)
                .collect();
            let (builder, mut text) = (
                cbindgen::Builder::new().with_config(config.clone()),
                Vec::new(),
            );
            builder.with_src(path).generate()?.write(&mut text);
            let text = String::from_utf8(text)?;
            let is_bracket = |item: &&str| item.starts_with("#ifdef __cplusplus");
            for item in text.trim().split("\n\n").filter(|item| !is_bracket(item)) {
                body += &format!("\n{item}\n");
            }
        }
    }
    let start = start.unwrap_or_default().replace("CONTENTS\n", &contents);
    let header = format!("{start}{body}\n{}", end.unwrap_or_default());
    // Writing it unchanged would have cargo run this again each time.
    if read_to_string(HEADER).ok().as_ref() != Some(&header) {
        write(HEADER, header)?;
    }
    Ok(())
}
