// Arguments that take turns at being wrong.
//
// Each function here gives a sound argument, and offers some flaws. A call that is written with
// them is made once for each flaw on offer, with that flaw alone, and at last with none.
#ifndef FFI_TESTS_FLAWS_H
#define FFI_TESTS_FLAWS_H

#include "fixtures.h"

#include <math.h>

enum { most_blocks = 16, newer_bytes = 16 };

// Memory that the call is given, and a copy of it.
typedef struct {
    unsigned char *data, *before;
    size_t size;
} block;

static struct {
    int wanted, offered;
    // Null if the call has none.
    const char *flaw;
    mzt_status status;
    block blocks[most_blocks];
    int block_count;
} attempt;

// Whether it is this flaw's turn. The call must then answer `status`.
static inline int flawed(const char *flaw, mzt_status status) {
    if (attempt.offered++ != attempt.wanted) {
        return 0;
    }
    attempt.flaw = flaw;
    attempt.status = status;
    return 1;
}

static inline int invalid(const char *flaw) {
    return flawed(flaw, MZT_ERROR_INVALID);
}

static inline double number(double value) {
    value = invalid("NaN") ? NAN : value;
    value = invalid("infinity") ? INFINITY : value;
    return invalid("minus infinity") ? -INFINITY : value;
}

static inline float single(double value) {
    return (float)number(value);
}

static inline void numbers(double *values, int count) {
    for (int i = 0; i < count; ++i) {
        values[i] = number(values[i]);
    }
}

// One of the values from 0 to `last`: an enum, a flag or an index.
static inline uint32_t code(uint32_t value, uint32_t last) {
    value = invalid("one past the last value") ? last + 1 : value;
    return invalid("the largest value") ? UINT32_MAX : value;
}

static inline size_t elements(size_t count) {
    return invalid("more elements than there are addresses") ? SIZE_MAX : count;
}

static inline size_t room(size_t count) {
    return elements(flawed("too little room", MZT_ERROR_SHORT_BUFFER) ? count - 1 : count);
}

typedef enum { required, optional } need;

static inline void *pointer(void *sound, size_t alignment, need how) {
    char *given = sound;
    given += alignment > 1 && invalid("a misaligned pointer");
    return flawed("null", how == optional ? MZT_OK : MZT_ERROR_INVALID) ? NULL : given;
}

// A copy of `value`, or unwritten memory for null. A sanitizer sees any access past its end.
static inline void *lend(const void *value, size_t size) {
    CHECK(attempt.block_count < most_blocks);
    block *lent = &attempt.blocks[attempt.block_count++];
    *lent = (block){allocate(size, 1), allocate(size, 1), size};
    if (value != NULL) {
        memcpy(lent->data, value, size);
    } else {
        memset(lent->data, filler, size);
    }
    memcpy(lent->before, lent->data, size);
    return lent->data;
}

#define HANDLE(handle) pointer(handle, 8, required)
#define OPTIONAL_HANDLE(handle) pointer(handle, 8, optional)
#define IN(value) pointer(lend(&(value), sizeof(value)), 4, required)
#define OUT_ARRAY(type, count)                                                                     \
    pointer(lend(NULL, (count) * sizeof(type)), __alignof__(type), required)
#define OUT(type) OUT_ARRAY(type, 1)

static inline const char *text(const char *value) {
    return pointer(lend(value, strlen(value) + 1), 1, required);
}

// The size of a struct that may grow, as hosts of other releases would give it.
static inline size_t struct_size(size_t size) {
    size = invalid("a struct size that was never set") ? 0 : size;
    size = invalid("a struct older than the first release") ? 8 : size;
    size = invalid("a struct size made of filler") ? 0xCDCDCDCD : size;
    return flawed("a newer struct", MZT_OK) ? size + newer_bytes : size;
}

typedef enum { is_input, is_output } direction;

static inline void *growing(const void *value, size_t size, direction way, need how) {
    unsigned char bytes[sizeof(mzt_track_desc) + newer_bytes] = {0};
    CHECK(size + newer_bytes <= sizeof bytes);
    memcpy(bytes, value, size);
    uint32_t declared = (uint32_t)struct_size(size);
    if (flawed("a newer struct with a new field set",
               way == is_input ? MZT_ERROR_INVALID : MZT_OK)) {
        declared += newer_bytes;
        bytes[size + newer_bytes - 1] = 1;
    }
    memcpy(bytes, &declared, sizeof declared);
    return pointer(lend(bytes, declared == size + newer_bytes ? declared : size), 4, how);
}

static inline int lent_is_unchanged(void) {
    int same = 1;
    for (int i = 0; i < attempt.block_count; ++i) {
        const block *lent = &attempt.blocks[i];
        same &= memcmp(lent->data, lent->before, lent->size) == 0;
    }
    return same;
}

// Under valgrind, this fails on any byte that the call has left undefined.
static inline void look_at_every_lent_byte(void) {
    static volatile size_t written;
    for (int i = 0; i < attempt.block_count; ++i) {
        const block *lent = &attempt.blocks[i];
        for (size_t n = 0; n < lent->size; ++n) {
            if (lent->data[n] != lent->before[n]) {
                written = written + 1;
            }
        }
    }
}

static inline void take_back(void) {
    while (attempt.block_count > 0) {
        const block *lent = &attempt.blocks[--attempt.block_count];
        free(lent->data);
        free(lent->before);
    }
}

#endif
