// A host can load the library, build on its workers, unload it, and do so again.

#include "support/loader.h"

static void *build_demo(void *opened) {
    IMPORT(opened, mzt_scenery_read);
    IMPORT(opened, mzt_scenery_entries);
    IMPORT(opened, mzt_scenery_destroy);
    IMPORT(opened, mzt_network_create);
    IMPORT(opened, mzt_network_add_scenery);
    IMPORT(opened, mzt_network_commit);
    IMPORT(opened, mzt_network_destroy);
    IMPORT(opened, mzt_mesh_request_init);
    IMPORT(opened, mzt_snapshot_destroy);
    IMPORT(opened, mzt_plan_create);
    IMPORT(opened, mzt_plan_chunks);
    IMPORT(opened, mzt_plan_start);
    IMPORT(opened, mzt_plan_destroy);
    IMPORT(opened, mzt_build_collect);
    IMPORT(opened, mzt_context_create);
    IMPORT(opened, mzt_context_destroy);

    enum { room = 512 };
    static mzt_track tracks[room];
    static mzt_mesh_request requests[room];
    static mzt_chunk chunks[room];
    static mzt_buffer buffers[room];
    mzt_scenery *scenery;
    mzt_network *network;
    mzt_snapshot *snapshot;
    size_t count;
    CHECK(mzt_scenery_read_pointer(DEMO_SCENERY, NULL, &scenery) == MZT_OK);
    CHECK(mzt_scenery_entries_pointer(scenery, NULL, 0, &count) == MZT_OK && count <= room);
    CHECK(mzt_network_create_pointer(NULL, &network) == MZT_OK);
    CHECK(mzt_network_add_scenery_pointer(network, scenery, tracks, count) == MZT_OK);
    CHECK(mzt_network_commit_pointer(network, &snapshot) == MZT_OK);
    for (size_t i = 0; i < count; ++i) {
        CHECK(mzt_mesh_request_init_pointer(&requests[i], snapshot, tracks[i]) == MZT_OK);
    }

    mzt_plan *plan;
    size_t total = 0;
    CHECK(mzt_plan_create_pointer(snapshot, requests, count, NULL, &plan) == MZT_OK);
    CHECK(mzt_plan_chunks_pointer(plan, chunks, room, &count) == MZT_OK);
    for (size_t i = 0; i < count; ++i) {
        buffers[i] = (mzt_buffer){allocate(chunks[i].size_bytes, 1), chunks[i].size_bytes};
        total += chunks[i].size_bytes;
    }

    mzt_context *context;
    mzt_build *build;
    CHECK(mzt_context_create_pointer(2, &context) == MZT_OK);
    CHECK(mzt_plan_start_pointer(plan, context, buffers, count, &build) == MZT_OK);
    CHECK(mzt_build_collect_pointer(build) == MZT_OK);
    // A failed call leaves its message on this thread.
    CHECK(mzt_build_collect_pointer(NULL) == MZT_ERROR_INVALID);

    for (size_t i = 0; i < count; ++i) {
        free(buffers[i].data);
    }
    mzt_plan_destroy_pointer(plan);
    mzt_snapshot_destroy_pointer(snapshot);
    mzt_network_destroy_pointer(network);
    mzt_scenery_destroy_pointer(scenery);
    mzt_context_destroy_pointer(context);
    CHECK(total > 1000000);
    return NULL;
}

int main(void) {
    for (int round = 0; round < 10; ++round) {
        library opened = library_open();
        CHECK(opened != NULL);
        use_and_let_go(build_demo, opened);
        CHECK(library_close(opened));
        CHECK(!library_is_loaded());
    }

    // Used from a thread that lives on, the library may stay mapped, but closing it is as safe.
    library opened = library_open();
    CHECK(opened != NULL);
    build_demo(opened);
    CHECK(library_close(opened));
    return 0;
}
