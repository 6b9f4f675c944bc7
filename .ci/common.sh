# Sourced by .ci/run and .ci/slow, in the checkout's top folder.
# shellcheck shell=bash

step() {
    printf '\n==> [%d:%02d] %s\n' $((SECONDS / 60)) $((SECONDS % 60)) "$*"
    local TIMEFORMAT="<== %1U s user, %1S s system: ${*//%/%%}"
    # In a subshell, or it would count the background jobs that end meanwhile.
    (time "$@")
}

# Compilers use one core for long stretches, so independent checks run side by side. `start NAME`
# runs that function in the background, and `finish NAME` waits for it and shows what it printed.
declare -A running=()
start() {
    # In a process group of its own, so that a failure elsewhere can end all of it.
    set -m
    "$1" >"build/ci/$1.log" 2>&1 </dev/null &
    set +m
    running[$1]=$!
}
finish() {
    local status=0
    wait "${running[$1]}" || status=$?
    unset "running[$1]"
    cat "build/ci/$1.log"
    return $status
}
trap '((${#running[@]} == 0)) || kill -- "${running[@]/#/-}" 2>/dev/null || true' EXIT

scripts/need make g++ cmake doctest-dev locales pkg-config git python3 npm chromium
export CMAKE_FLAGS=-DMZT_WARNINGS_AS_ERRORS=ON
# Nothing here is edited and built again, or debugged.
export CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=false
mkdir -p build/ci
cargo fetch --quiet --locked

# Real sceneries and the simulator's own tables may not be published, so they are optional.
# shellcheck disable=SC2034
shared=${MZT_SHARED:-$PWD/../shared}
unset MZT_SHARED
