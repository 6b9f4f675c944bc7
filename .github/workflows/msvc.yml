# Apart from ci.yml, which a release waits for: no archive is built with Microsoft's compiler.
name: MSVC

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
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
