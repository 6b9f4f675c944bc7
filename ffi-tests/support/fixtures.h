// For the tests that link to the library: checks of statuses, tracks to try things on, and memory
// for their meshes.
#ifndef FFI_TESTS_FIXTURES_H
#define FFI_TESTS_FIXTURES_H

#include "check.h"

// What memory holds until the library writes to it.
enum { filler = 0xA5 };

// A release number that no library accepts, and that the refusal quotes.
#define NO_RELEASE "424242"

// The call returns this status, and a failed one leaves a message of its own.
#define CHECK_STATUS(call, status)                                                                 \
    (mzt_version_check(strtoul(NO_RELEASE, NULL, 10)),                                             \
     check_status_at((call), (status), #call, __FILE__, __LINE__))
#define CHECK_OK(call) check_status_at((call), MZT_OK, #call, __FILE__, __LINE__)

static inline int has_new_message(void) {
    return *mzt_error_message() != '\0' && strstr(mzt_error_message(), NO_RELEASE) == NULL;
}

static inline void check_status_at(mzt_status status, mzt_status wanted, const char *text,
                                   const char *file, int line) {
    if (status != wanted) {
        fprintf(stderr, "status %d, not %d; the last message: %s\n", (int)status, (int)wanted,
                mzt_error_message());
    }
    check_at(status == wanted && (status == MZT_OK || has_new_message()), text, file, line);
}

static inline mzt_settings default_settings(void) {
    mzt_settings settings;
    CHECK_OK(mzt_settings_init(&settings, sizeof settings));
    return settings;
}

static inline mzt_mesh_options default_options(void) {
    mzt_mesh_options options;
    CHECK_OK(mzt_mesh_options_init(&options, sizeof options));
    return options;
}

static inline mzt_network *network_create(const mzt_settings *settings) {
    mzt_network *network;
    CHECK_OK(mzt_network_create(settings, &network));
    return network;
}

static inline mzt_snapshot *commit(mzt_network *network) {
    mzt_snapshot *snapshot;
    CHECK_OK(mzt_network_commit(network, &snapshot));
    return snapshot;
}

// Plain track along +z, with rails and ballast, at `uneven 18`.
static inline mzt_track_desc straight_desc(double from_z_m, double to_z_m) {
    mzt_track_desc desc;
    CHECK_OK(mzt_track_desc_init(&desc, sizeof desc));
    desc.paths[0].start[2] = from_z_m;
    desc.paths[0].end[2] = to_z_m;
    desc.materials[0].id = 1;
    desc.materials[1].id = 2;
    desc.joint_spacing_m = 25;
    desc.uneven.overall_mm = 18;
    return desc;
}

// A committed network of one track.
typedef struct {
    mzt_network *network;
    mzt_snapshot *snapshot;
    mzt_track track;
} line;

static inline line line_of(mzt_track_desc desc, const mzt_settings *settings) {
    line made = {network_create(settings), NULL, 0};
    CHECK_OK(mzt_network_add(made.network, &desc, &made.track));
    made.snapshot = commit(made.network);
    return made;
}

static inline line line_create(void) {
    return line_of(straight_desc(0, 100), NULL);
}

static inline void line_destroy(line *made) {
    mzt_snapshot_destroy(made->snapshot);
    mzt_network_destroy(made->network);
}

// A demo scenery, committed. `tracks` is in reading order.
typedef struct {
    mzt_snapshot *snapshot;
    mzt_track *tracks;
    size_t count;
} demo;

// Adds every `stride`th entry, in as many passes, so each stride is another order of insertion.
// `settings` and `waves` may be null.
static inline demo demo_read(const char *file, const mzt_settings *settings, const char *waves,
                             size_t stride) {
    mzt_scenery *scenery;
    mzt_network *network = network_create(settings);
    size_t count;
    CHECK_OK(mzt_scenery_read(file, NULL, &scenery));
    CHECK_OK(mzt_scenery_entries(scenery, NULL, 0, &count));
    CHECK_OK(mzt_network_set_waves(network, waves, waves ? strlen(waves) : 0));
    mzt_track *tracks = allocate(count, sizeof *tracks);
    for (size_t first = stride; first-- > 0;) {
        for (size_t entry = first; entry < count; entry += stride) {
            mzt_track_desc desc;
            CHECK_OK(mzt_track_desc_init(&desc, sizeof desc));
            CHECK_OK(mzt_scenery_desc(scenery, entry, &desc));
            CHECK_OK(mzt_network_add(network, &desc, &tracks[entry]));
        }
    }
    mzt_snapshot *snapshot = commit(network);
    mzt_network_destroy(network);
    mzt_scenery_destroy(scenery);
    return (demo){snapshot, tracks, count};
}

static inline demo demo_create(void) {
    return demo_read(DEMO_SCENERY, NULL, NULL, 1);
}

static inline void demo_destroy(demo *made) {
    mzt_snapshot_destroy(made->snapshot);
    free(made->tracks);
}

// A plan, and a buffer of exactly the right size for each of its chunks.
typedef struct {
    mzt_plan *plan;
    mzt_chunk *chunks;
    mzt_buffer *buffers;
    size_t count;
} meshes;

// Every byte of the buffers starts as `filler`. `options` may be null.
static inline meshes meshes_create(const mzt_snapshot *snapshot, const mzt_track *tracks,
                                   size_t track_count, const mzt_mesh_options *options) {
    mzt_mesh_request *requests = allocate(track_count, sizeof *requests);
    for (size_t i = 0; i < track_count; ++i) {
        CHECK_OK(mzt_mesh_request_init(&requests[i], snapshot, tracks[i]));
    }
    meshes made;
    CHECK_OK(mzt_plan_create(snapshot, requests, track_count, options, &made.plan));
    free(requests);

    size_t count;
    CHECK_OK(mzt_plan_chunks(made.plan, NULL, 0, &count));
    CHECK(count > 0);
    made.count = count;
    made.chunks = allocate(count, sizeof *made.chunks);
    made.buffers = allocate(count, sizeof *made.buffers);
    CHECK_OK(mzt_plan_chunks(made.plan, made.chunks, count, &count));
    for (size_t i = 0; i < made.count; ++i) {
        const size_t size = made.chunks[i].size_bytes;
        made.buffers[i] = (mzt_buffer){memset(allocate(size, 1), filler, size), size};
    }
    return made;
}

// The same, built on this thread.
static inline meshes meshes_built(const mzt_snapshot *snapshot, const mzt_track *tracks,
                                  size_t track_count, const mzt_mesh_options *options) {
    const meshes made = meshes_create(snapshot, tracks, track_count, options);
    CHECK_OK(mzt_plan_build(made.plan, NULL, made.buffers, made.count));
    return made;
}

static inline int meshes_are_blank(const meshes *mesh) {
    int blank = 1;
    for (size_t i = 0; i < mesh->count; ++i) {
        blank &= is_filled(mesh->buffers[i].data, mesh->chunks[i].size_bytes, filler);
    }
    return blank;
}

static inline int meshes_equal(const meshes *a, const meshes *b) {
    int equal = a->count == b->count;
    for (size_t i = 0; equal && i < a->count; ++i) {
        const size_t size = a->buffers[i].size_bytes;
        equal = size == b->buffers[i].size_bytes &&
                memcmp(a->buffers[i].data, b->buffers[i].data, size) == 0;
    }
    return equal;
}

static inline void meshes_destroy(meshes *made) {
    for (size_t i = 0; i < made->count; ++i) {
        free(made->buffers[i].data);
    }
    free(made->buffers);
    free(made->chunks);
    mzt_plan_destroy(made->plan);
}

#endif
