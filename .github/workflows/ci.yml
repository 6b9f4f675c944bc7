name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  # The image pins the compilers and linters, whose findings change from version to version.
  linux:
    runs-on: ubuntu-latest
    container: rust:1.95-bookworm
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
        with:
          # The releases' programs come from the history, and `cargo install --git` needs it too.
          fetch-depth: 0
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: rustup component add clippy rustfmt
      - run: bash .ci/run
      - uses: actions/upload-artifact@v4
        with:
          name: archive-linux
          path: build/dist
          if-no-files-found: error

  portability:
    runs-on: ubuntu-latest
    container: rust:1.95-bookworm
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - run: bash .ci/portability

  windows-mingw:
    runs-on: ubuntu-latest
    container: rust:1.95-bookworm
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - run: rustup target add x86_64-pc-windows-gnu x86_64-pc-windows-msvc
      - run: bash .ci/windows
      - uses: actions/upload-artifact@v4
        with:
          name: archive-windows
          path: build/dist
          if-no-files-found: error

  windows-msvc:
    runs-on: windows-latest
    timeout-minutes: 40
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: vcpkg install doctest:x64-windows
      - run: >-
          cmake -S . -B build/native -DMZT_BUILD_TESTS=ON
          -DMZT_DOCTEST_DIR="$VCPKG_INSTALLATION_ROOT/installed/x64-windows/include"
      - run: cmake --build build/native --config Release --parallel
      - run: ctest --test-dir build/native --build-config Release --output-on-failure --no-tests=error
      - run: cargo test --locked
      - run: cargo build --release --locked
      - run: cmake --install build/native --config Release --prefix build/installed
      - run: cp target/release/maszyna-track.exe build/installed/bin
      - uses: actions/upload-artifact@v4
        with:
          name: maszyna-track-windows-msvc
          path: build/installed
