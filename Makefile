# Short names for the cargo and CMake commands; docs/building.md describes them.

PREFIX ?= /usr/local
BUILD ?= build/native
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
# SCENERY is the scenery of `demo` and `bench`, and ARGS their further arguments.
scenery = $(if $(SCENERY),"$(SCENERY)")
program = $(or $(CARGO_TARGET_DIR),target)/$(CARGO_BUILD_TARGET)/release/maszyna-track

MAKEFLAGS += --no-print-directory
configure = cmake -S . -B "$(BUILD)" --log-level=WARNING -DCMAKE_BUILD_TYPE=RelWithDebInfo \
	-DCMAKE_INSTALL_LIBDIR=lib -DCMAKE_RULE_MESSAGES=OFF -DCMAKE_TARGET_MESSAGES=OFF $(CMAKE_FLAGS)
build = cmake --build "$(BUILD)" --parallel $(JOBS)
c_sources = $(shell find adapter cpp-harness ffi-tests scripts include -name '*.[ch]' -o -name '*.[ch]pp' \
	| grep -vx include/maszyna_track.h)

.PHONY: all library program demo bench bench-view instructions test test-rust test-native lint lint-rust lint-native \
	test-sanitizers test-valgrind format install clean \
	configure configure-tests header check-abi record-abi record-hash check-releases dist check-dist check-packages
# The targets share build folders, and each is parallel inside.
.NOTPARALLEL:

all: library program

configure:
	@scripts/need g++ cmake
	@$(configure) >/dev/null

configure-tests:
	@scripts/need g++ cmake doctest-dev locales
	@$(configure) -DMZT_BUILD_TESTS=ON >/dev/null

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

test-rust:
	@scripts/need g++
	cargo test --locked

test-native: configure-tests
	@$(build)
	ctest --test-dir "$(BUILD)" --parallel $(JOBS) --output-on-failure --no-tests=error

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

check-abi: library
	scripts/check-abi "$(BUILD)/lib/libmaszyna_track.so"

record-abi: header
	abi=$$(scripts/describe-abi include/maszyna_track.h) && echo "$$abi" >ffi-tests/abi.txt

record-hash: configure-tests
	@$(build) --target ffi_golden_hash
	"$(BUILD)/bin/ffi_golden_hash" --record

check-releases: library
	scripts/check-releases "$(BUILD)"

dist: all
	@scripts/package "$(BUILD)" "$(program)" $(or $(CARGO_BUILD_TARGET),$$(rustc --print host-tuple))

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
