# Short names for the cargo and CMake commands; docs/building.md and CONTRIBUTING.md describe them.

PREFIX ?= /usr/local
BUILD ?= build/native
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
# SCENERY is the scenery of `demo` and `bench`, and ARGS their further arguments.
scenery = $(if $(SCENERY),"$(SCENERY)")
cargo_output = $(abspath $(or $(CARGO_TARGET_DIR),target)/$(CARGO_BUILD_TARGET))
program = $(cargo_output)/release/maszyna-track
target = $(or $(CARGO_BUILD_TARGET),$$(rustc --print host-tuple))

MAKEFLAGS += --no-print-directory
configure = cmake -S . --log-level=WARNING -DCMAKE_BUILD_TYPE=RelWithDebInfo \
	-DCMAKE_INSTALL_LIBDIR=lib -DCMAKE_RULE_MESSAGES=OFF -DCMAKE_TARGET_MESSAGES=OFF $(CMAKE_FLAGS)
build = cmake --build "$(BUILD)" --parallel $(JOBS)
ctest = ctest --parallel $(JOBS) --output-on-failure --no-tests=error --test-dir
c_sources = $(shell find adapter cpp-harness ffi-tests scripts include tests/release -name '*.[ch]' -o -name '*.[ch]pp' \
	| grep -vx include/maszyna_track.h)

.PHONY: all library program demo bench bench-view instructions test test-rust test-native lint lint-rust lint-native \
	test-library test-release test-sanitizers test-valgrind format install clean configure configure-tests \
	header check-abi record-hash check-releases dist pack check-dist check-packages
# The targets share build folders, and each is parallel inside.
.NOTPARALLEL:

all: library program

configure:
	@scripts/need g++ cmake
	@$(configure) -B "$(BUILD)" >/dev/null

configure-tests:
	@scripts/need g++ cmake doctest-dev locales
	@$(configure) -B "$(BUILD)" -DMZT_BUILD_TESTS=ON >/dev/null

library: configure
	@$(build) --target maszyna_track_cargo

program:
	@scripts/need g++
	cargo build --release --locked

demo bench: configure
	@$(build) --target mzt-$@
	@"$(BUILD)/bin/mzt-$@" $(ARGS) $(scenery)

bench-view: program
	@tool/tests/browser/run "$(program)" --bench $(or $(scenery),demo/demo.scn)

instructions: configure
	@$(build) --target mzt-bench
	@scripts/count-instructions "$(BUILD)/bin/mzt-bench" $(or $(scenery),demo/demo.scn) $(ARGS)

test: test-native test-rust

test-library test-rust: export RUSTC_WORKSPACE_WRAPPER ?= $(CURDIR)/scripts/quick-rustc

test-rust:
	@scripts/need g++
	cargo test --locked $(ARGS)

# One build of the library serves the tests in all three languages. With an example, cargo gives the
# dependencies the features that they have under `cargo test`.
test-library:
	@scripts/need g++ cmake doctest-dev locales
	cargo build --locked --lib --example plugin
	@$(configure) -B build/test -DMZT_BUILD_TESTS=ON -DMZT_PREBUILT="$(cargo_output)/debug" >/dev/null
	@cmake --build build/test --target maszyna_track_cargo

test-native: test-library
	@cmake --build build/test --parallel $(JOBS)
	$(ctest) build/test

test-release: configure-tests
	@$(build)
	$(ctest) "$(BUILD)"

test-sanitizers: library
	@scripts/need doctest-dev locales
	BUILD="$(BUILD)" scripts/check-memory sanitizers

test-valgrind: configure-tests
	@$(build)
	BUILD="$(BUILD)" scripts/check-memory valgrind

lint: lint-native lint-rust

lint-rust:
	@scripts/need g++
	cargo fmt --check
	cargo fmt --check --manifest-path fuzz/Cargo.toml
	cargo clippy --locked --all-targets -- -D warnings
	cargo clippy --locked --no-default-features -- -D warnings

# clang-tidy spends most of its time in the standard headers, so it gets each C++ target as one file.
lint-native:
	@scripts/need g++ cmake doctest-dev locales clang-format clang-tidy shellcheck
	@cmake -S . -B build/lint -DMZT_BUILD_TESTS=ON -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 >/dev/null
	shellcheck --external-sources $$(grep -rlE '^#!.*sh$$|shellcheck shell' .ci scripts) tool/tests/browser/run
	@clang-format --dry-run --Werror $(c_sources)
	sed -n 's/^ *"file": "\(.*\)".*/\1/p' build/lint/compile_commands.json | sort -u \
		| xargs -d '\n' -n 1 -P $(JOBS) clang-tidy --quiet -p build/lint --extra-arg=-fno-caret-diagnostics

header:
	cargo check --quiet --locked --no-default-features --features header

check-abi: test-library
	scripts/check-abi build/test/lib/libmaszyna_track.so

record-hash: test-library
	@cmake --build build/test --target ffi_golden_hash
	build/test/bin/ffi_golden_hash --record

check-releases: test-library
	scripts/check-releases build/test "$(cargo_output)/debug"

# In folders of its own, since cargo builds everything anew for another linker.
dist:
	@bash -ec 'source scripts/old-glibc.sh; CARGO_TARGET_DIR=build/archive/program $(MAKE) pack BUILD=build/archive'

pack: all
	@scripts/package "$(BUILD)" "$(program)" $(target)

check-dist: dist
	scripts/check-archive build/dist/*.tar.gz

check-packages:
	BUILD="$(BUILD)" scripts/check-packages

format:
	cargo fmt
	@clang-format -i $(c_sources)

# Under sudo, cargo is rarely root's to run: `make && sudo make install` installs what is built.
install: $(if $(SUDO_USER),,all)
	DESTDIR="$(DESTDIR)" cmake --install "$(BUILD)" --prefix "$(PREFIX)"
	install -D "$(program)" "$(DESTDIR)$(PREFIX)/bin/maszyna-track"

clean:
	rm -rf build
	cargo clean
