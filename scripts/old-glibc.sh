# Sourced in the checkout's top folder: has cargo link for glibc 2.28, however new this system is.
# Zig's linker knows the symbols of each version of glibc, and cargo-zigbuild hands it rustc's options.
# shellcheck shell=bash

link_for_old_glibc() {
    local target=${CARGO_BUILD_TARGET:-$(rustc --print host-tuple)} zig=$PWD/build/zig variable
    [[ $target == *-linux-gnu ]] || return 0
    if [[ ! -x $zig/$target-cc ]]; then
        scripts/need python3-venv
        python3 -m venv "$zig"
        "$zig/bin/pip" install --quiet --disable-pip-version-check ziglang==0.15.2 cargo-zigbuild==0.24.0
        cat >"$zig/$target-cc" <<LINKER
#!/bin/sh
PATH="$zig/bin:\$PATH" exec cargo-zigbuild zig cc -- -target ${target%%-*}-linux-gnu.2.28 "\$@"
LINKER
        chmod +x "$zig/$target-cc"
    fi
    variable=CARGO_TARGET_${target//-/_}_LINKER
    export "${variable^^}=$zig/$target-cc"
}
link_for_old_glibc
