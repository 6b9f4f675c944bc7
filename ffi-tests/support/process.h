// What this process holds, on Linux with glibc.
#ifndef FFI_TESTS_PROCESS_H
#define FFI_TESTS_PROCESS_H

#include "check.h"

#include <dirent.h>
#include <limits.h>
#include <malloc.h>
#include <pthread.h>
#include <unistd.h>

static inline int thread_count(void) {
    DIR *tasks = opendir("/proc/self/task");
    CHECK(tasks != NULL);
    int count = 0;
    for (const struct dirent *task; (task = readdir(tasks)) != NULL;) {
        count += task->d_name[0] != '.';
    }
    CHECK(closedir(tasks) == 0);
    return count;
}

// The kernel lists a thread for a moment after it has been joined.
static inline int threads_fall_to(int count) {
    for (int waited_ms = 0; waited_ms < 5000 && thread_count() != count; ++waited_ms) {
        usleep(1000);
    }
    return thread_count() == count;
}

static inline int free_thread_keys(void) {
    pthread_key_t keys[PTHREAD_KEYS_MAX];
    int count = 0;
    while (count < PTHREAD_KEYS_MAX && pthread_key_create(&keys[count], NULL) == 0) {
        ++count;
    }
    for (int i = 0; i < count; ++i) {
        CHECK(pthread_key_delete(keys[i]) == 0);
    }
    return count;
}

// The few freed blocks that glibc caches for each size count too.
static inline size_t heap_in_use(void) {
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

#endif
