// Assertions for the C tests. The first one that fails ends the program, and says where.
#ifndef FFI_TESTS_CHECK_H
#define FFI_TESTS_CHECK_H

#include <maszyna_track.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DEMO_SCENERY MZT_SOURCE_DIR "/demo/demo.scn"

#define CHECK(condition) check_at((condition), #condition, __FILE__, __LINE__)

static inline void check_at(int holds, const char *text, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: failed: %s\n", file, line, text);
        exit(EXIT_FAILURE);
    }
}

// Whether a sanitizer or valgrind is watching, so that a long test should make fewer rounds.
static inline int is_instrumented(void) {
    return getenv("MZT_INSTRUMENTED") != NULL;
}

// Zeroed memory, never null.
static inline void *allocate(size_t count, size_t size) {
    void *memory = calloc(count > 0 ? count : 1, size);
    CHECK(memory != NULL);
    return memory;
}

// Whether every byte is `value`.
static inline int is_filled(const void *data, size_t size, int value) {
    const unsigned char *bytes = data;
    return size == 0 || (bytes[0] == value && memcmp(bytes, bytes + 1, size - 1) == 0);
}

#endif
