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
    timeout-minutes: 60
    strategy:
      matrix:
        script: [run, slow]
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
      - run: bash .ci/${{ matrix.script }}
      - if: matrix.script == 'slow'
        uses: actions/upload-artifact@v4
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
