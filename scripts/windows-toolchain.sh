# Sourced by .ci/windows: what it takes to build for Windows and run the result, on Linux.
# shellcheck shell=bash

windows_dir=$PWD/build/windows

# conda-forge has a built standard library for MSVC, and the sources of one for MinGW.
make_private_sysroot() {
    local sysroot=$1 version host own name
    version=$(rustc -vV | sed -n 's/^release: //p')
    host=$(rustc -vV | sed -n 's/^host: //p')
    own=$(rustc --print sysroot)
    rm -rf "$sysroot"
    micromamba create --quiet --yes --prefix "$sysroot" --channel conda-forge --no-deps \
        "rust-src=$version" "rust-std-x86_64-pc-windows-msvc=$version"
    ln -s "$own/lib/rustlib/$host" "$sysroot/lib/rustlib/$host"

    # The linker wants these two objects, which cargo does not build with the rest.
    local objects=$sysroot/lib/rustlib/x86_64-pc-windows-gnu/lib
    mkdir -p "$objects" "$sysroot/bin"
    for name in rsbegin rsend; do
        RUSTC_BOOTSTRAP=1 rustc --target x86_64-pc-windows-gnu --emit obj -o "$objects/$name.o" \
            "$sysroot/lib/rustlib/src/rust/library/rtstartup/$name.rs"
    done

    printf '#!/bin/sh\nexec "%s" --sysroot "%s" "$@"\n' "$own/bin/rustc" "$sysroot" >"$sysroot/bin/rustc"
    chmod +x "$sysroot/bin/rustc"
}

# Usage: with_rust_target TARGET COMMAND...
# Runs the command so that cargo finds a standard library for the target: the one that rustup
# installed, or else conda-forge's.
with_rust_target() {
    local target=$1 sysroot
    shift
    if [[ -d $(rustc --print target-libdir --target "$target") ]]; then
        "$@"
        return
    fi
    if ! command -v micromamba >/dev/null; then
        echo "Rust's standard library for $target is missing. Run: rustup target add $target" >&2
        return 1
    fi
    sysroot=$windows_dir/sysroot-$(rustc -vV | sed -n 's/^release: //p')
    [[ -x $sysroot/bin/rustc ]] || make_private_sysroot "$sysroot"
    if [[ $target == *-gnu ]]; then
        RUSTC=$sysroot/bin/rustc RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=std,panic_unwind "$@"
    else
        RUSTC=$sysroot/bin/rustc "$@"
    fi
}

# Gives Wine a prefix of its own under build/.
prepare_wine() {
    export WINEPREFIX=$windows_dir/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
    export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine
    mkdir -p "$WINEPREFIX"
    # Left to itself, the server stops and starts between programs, and may kill one that comes just
    # then. It fails to start if it is running already. The caller ends it with `wineserver --kill`.
    wineserver --persistent || true
    wine wineboot >/dev/null 2>&1
    local dll=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
    [[ -f $dll ]] || x86_64-w64-mingw32-gcc -shared -O2 -o "$dll" scripts/bcryptprimitives.c -ladvapi32
}
