// A host can load the library, build on its workers, unload it, and do so again and again. Nothing
// is left behind.

#include "support/loader.h"

#ifdef __GLIBC__
#include "support/process.h"
#endif

static void *build_demo(void *opened) {
    enum { room = 512 };
    static mzt_track tracks[room];
    static mzt_mesh_request requests[room];
    static mzt_chunk chunks[room];
    static mzt_buffer buffers[room];
    mzt_scenery *scenery;
    mzt_network *network;
    mzt_snapshot *snapshot;
    size_t count;
    CHECK(FIND(opened, mzt_scenery_read)(DEMO_SCENERY, NULL, &scenery) == MZT_OK);
    CHECK(FIND(opened, mzt_scenery_entries)(scenery, NULL, 0, &count) == MZT_OK && count <= room);
    CHECK(FIND(opened, mzt_network_create)(NULL, &network) == MZT_OK);
    CHECK(FIND(opened, mzt_network_add_scenery)(network, scenery, tracks, count) == MZT_OK);
    CHECK(FIND(opened, mzt_network_commit)(network, &snapshot) == MZT_OK);
    for (size_t i = 0; i < count; ++i) {
        CHECK(FIND(opened, mzt_mesh_request_init)(&requests[i], snapshot, tracks[i]) == MZT_OK);
    }

    mzt_plan *plan;
    size_t total = 0;
    CHECK(FIND(opened, mzt_plan_create)(snapshot, requests, count, NULL, &plan) == MZT_OK);
    CHECK(FIND(opened, mzt_plan_chunks)(plan, chunks, room, &count) == MZT_OK);
    for (size_t i = 0; i < count; ++i) {
        buffers[i] = (mzt_buffer){allocate(chunks[i].size_bytes, 1), chunks[i].size_bytes};
        total += chunks[i].size_bytes;
    }

    mzt_context *context;
    mzt_build *build;
    CHECK(FIND(opened, mzt_context_create)(2, &context) == MZT_OK);
    CHECK(FIND(opened, mzt_plan_start)(plan, context, buffers, count, &build) == MZT_OK);
    CHECK(FIND(opened, mzt_build_collect)(build) == MZT_OK);
    // A failed call leaves its message on this thread.
    CHECK(FIND(opened, mzt_build_collect)(NULL) == MZT_ERROR_INVALID);

    for (size_t i = 0; i < count; ++i) {
        free(buffers[i].data);
    }
    FIND(opened, mzt_plan_destroy)(plan);
    FIND(opened, mzt_snapshot_destroy)(snapshot);
    FIND(opened, mzt_network_destroy)(network);
    FIND(opened, mzt_scenery_destroy)(scenery);
    FIND(opened, mzt_context_destroy)(context);
    CHECK(total > 1000000);
    return NULL;
}

static void load_use_and_unload(int rounds) {
    for (int round = 0; round < rounds; ++round) {
        library opened = library_open();
        CHECK(opened != NULL);
        build_demo(opened);
        CHECK(library_close(opened));
        CHECK(!library_is_loaded());
    }
}

#ifdef __GLIBC__
static void *make_rounds(void *rounds) {
    load_use_and_unload(is_instrumented() ? 1 : *(int *)rounds);
    return NULL;
}

// What the allocator keeps ready for a thread counts as in use until the thread ends.
static size_t heap_after(int rounds) {
    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, make_rounds, &rounds) == 0);
    CHECK(pthread_join(thread, NULL) == 0);
    return heap_in_use();
}

static void a_thousand_rounds_leave_no_thread_key_or_memory_behind(void) {
    const int keys = free_thread_keys();
    const size_t before = heap_after(10);
    const size_t after = heap_after(1000);
    printf("the heap went from %zu to %zu bytes\n", before, after);
    CHECK(threads_fall_to(1));
    CHECK(free_thread_keys() == keys);
    // The loader's own blocks vary a little. The smallest leak would be 32 bytes a round.
    CHECK(after < before + 8000);
}

static pthread_barrier_t barrier;

static void *use_and_linger(void *opened) {
    build_demo(opened);
    pthread_barrier_wait(&barrier);
    pthread_barrier_wait(&barrier);
    return NULL;
}

static void a_thread_that_used_the_library_may_end_after_it_is_gone(void) {
    library opened = library_open();
    pthread_t thread;
    CHECK(opened != NULL && pthread_barrier_init(&barrier, NULL, 2) == 0);
    CHECK(pthread_create(&thread, NULL, use_and_linger, opened) == 0);
    pthread_barrier_wait(&barrier);
    CHECK(library_close(opened) && !library_is_loaded());
    pthread_barrier_wait(&barrier);
    CHECK(pthread_join(thread, NULL) == 0);
}
#endif

int main(void) {
    load_use_and_unload(is_instrumented() ? 1 : 10);
#ifdef __GLIBC__
    a_thousand_rounds_leave_no_thread_key_or_memory_behind();
    a_thread_that_used_the_library_may_end_after_it_is_gone();
#endif
    return 0;
}
