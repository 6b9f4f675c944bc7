// The demo scenery's poses and meshes are the recorded bits, whatever the threads, the vector
// instructions, the order of insertion or the system. Multiplayer compares positions exactly.
//
// After a deliberate change of the results or of the scenery, run `make record-hash`.

#include "support/fixtures.h"

#include <inttypes.h>

#define RECORD MZT_SOURCE_DIR "/ffi-tests/golden_hash.txt"

// FNV-1a.
static void mix(uint64_t *hash, const void *data, size_t size) {
    const unsigned char *bytes = data;
    for (size_t i = 0; i < size; ++i) {
        *hash = (*hash ^ bytes[i]) * UINT64_C(0x100000001b3);
    }
}

static void mix_poses(uint64_t *hash, const demo *world, int batched) {
    enum { steps = 37 };
    for (size_t i = 0; i < world->count; ++i) {
        mzt_track_info track;
        CHECK_OK(mzt_snapshot_track(world->snapshot, world->tracks[i], &track));
        for (uint32_t path = 0; path < track.path_count; ++path) {
            mzt_path_info info;
            mzt_axle axles[steps + 1];
            mzt_pose poses[steps + 1];
            CHECK_OK(mzt_snapshot_path(world->snapshot, world->tracks[i], path, &info));
            for (uint32_t step = 0; step <= steps; ++step) {
                // The flags take each of their four combinations in turn.
                axles[step] = (mzt_axle){world->tracks[i], info.outline.length_m * step / steps,
                                         path, step % 4};
                if (!batched) {
                    CHECK_OK(mzt_snapshot_pose(world->snapshot, &axles[step], &poses[step]));
                }
            }
            if (batched) {
                CHECK_OK(mzt_snapshot_poses(world->snapshot, axles, steps + 1, poses));
            }
            mix(hash, poses, sizeof poses);
        }
    }
}

typedef struct {
    uint32_t workers, portable_vectors;
    size_t insertion_stride;
    int background, batched;
} way;

static void mix_meshes(uint64_t *hash, const demo *world, way how, mzt_layout layout,
                       mzt_topology topology, float tolerance_mm) {
    mzt_mesh_options options;
    CHECK_OK(mzt_mesh_options_init(&options, sizeof options));
    CHECK_OK(mzt_vertex_layout_init(&options.layout, layout));
    options.topology = topology;
    options.tolerance_mm = tolerance_mm;
    meshes mesh = meshes_create(world->snapshot, world->tracks, world->count, &options, 0);

    mzt_context *context;
    CHECK_OK(mzt_context_create(how.workers, &context));
    if (how.background) {
        mzt_build *build;
        CHECK_OK(mzt_plan_start(mesh.plan, context, mesh.buffers, mesh.count, &build));
        CHECK_OK(mzt_build_collect(build));
    } else {
        CHECK_OK(mzt_plan_build(mesh.plan, context, mesh.buffers, mesh.count));
    }
    mzt_context_destroy(context);

    for (size_t i = 0; i < mesh.count; ++i) {
        mix(hash, mesh.buffers[i].data, mesh.buffers[i].size_bytes);
    }
    meshes_destroy(&mesh);
}

static uint64_t hash_of(way how) {
    mzt_settings settings;
    CHECK_OK(mzt_settings_init(&settings, sizeof settings));
    settings.portable_vectors = how.portable_vectors;
    demo world = demo_create(&settings, how.insertion_stride);
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    mix_poses(&hash, &world, how.batched);
    mix_meshes(&hash, &world, how, MZT_LAYOUT_FLOAT_48, MZT_TOPOLOGY_STRIPS, 0);
    mix_meshes(&hash, &world, how, MZT_LAYOUT_FLOAT_64, MZT_TOPOLOGY_STRIPS, 5);
    mix_meshes(&hash, &world, how, MZT_LAYOUT_PACKED_24, MZT_TOPOLOGY_INDEXED, 0);
    demo_destroy(&world);
    return hash;
}

int main(int count, char **arguments) {
    const uint64_t hash = hash_of((way){.insertion_stride = 1});
    CHECK(hash_of((way){.insertion_stride = 1, .batched = 1}) == hash);
    CHECK(hash_of((way){.insertion_stride = 1, .workers = 1}) == hash);
    CHECK(hash_of((way){.insertion_stride = 1, .workers = 5, .background = 1}) == hash);
    CHECK(hash_of((way){.insertion_stride = 1, .portable_vectors = 1}) == hash);
    CHECK(hash_of((way){.insertion_stride = 7, .portable_vectors = 1, .batched = 1}) == hash);
    // A stride past the end adds the entries backwards.
    CHECK(hash_of((way){.insertion_stride = 1000, .workers = 3}) == hash);

    const int recording = count == 2 && strcmp(arguments[1], "--record") == 0;
    char text[32];
    char recorded[32];
    snprintf(text, sizeof text, "%016" PRIx64 "\n", hash);
    fputs(text, stdout);
    FILE *record = fopen(RECORD, recording ? "w" : "r");
    CHECK(record != NULL);
    if (recording) {
        CHECK(fputs(text, record) >= 0);
    } else {
        CHECK(fgets(recorded, sizeof recorded, record) != NULL && strcmp(recorded, text) == 0);
    }
    CHECK(fclose(record) == 0);
    return 0;
}
