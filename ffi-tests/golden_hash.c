// The demo sceneries' poses and meshes are the recorded bits, whatever the threads, the vector
// instructions, the order of insertion or the system. Multiplayer compares positions exactly.
//
// There is a hash for the poses, and one for each role in each form of mesh, so that a change shows
// what it touched. After correcting a result, run `make record-hash`.

#include "support/fixtures.h"

#include <inttypes.h>

#define RECORD MZT_SOURCE_DIR "/ffi-tests/golden_hash.txt"

// One form of one scenery's meshes. A sample that names a file starts on that scenery.
typedef struct {
    const char *name;
    mzt_layout layout;
    mzt_topology topology;
    float tolerance_mm, error_mm;
    const char *file, *waves;
    mzt_turnouts turnouts;
} sample;

#define OTHER_WAVES                                                                                \
    "set x 1\n7 .2\n31 .4\nset y 0\n9 .3\nset z 2\n6 .1\nset tilt_x 1\n30 1\nset tilt_z 3\n20 1"

static const sample samples[] = {
    {.name = "float_48_strips", .file = DEMO_SCENERY},
    {.name = "float_64_strips_to_5_mm", .layout = MZT_LAYOUT_FLOAT_64, .tolerance_mm = 5},
    {.name = "packed_24_indexed", .layout = MZT_LAYOUT_PACKED_24, .topology = MZT_TOPOLOGY_INDEXED},
    {.name = "level_of_80_mm", .topology = MZT_TOPOLOGY_INDEXED, .error_mm = 80},
    {.name = "hot_day_with_other_waves",
     .file = MZT_SOURCE_DIR "/demo/hot_day.scn",
     .waves = OTHER_WAVES},
    {.name = "turnouts", .file = MZT_SOURCE_DIR "/demo/turnouts.scn", .turnouts = MZT_TURNOUTS_ALL},
};

// In the order of mzt_role.
static const char *const roles[] = {
    "ballast", "right_rail",  "left_rail",  "blade",    "closure_rail", "stock_rail",   "trackbed",
    "surface", "right_verge", "left_verge", "sleepers", "check_rail",   "movable_nose", "timbers"};

enum { sample_count = sizeof samples / sizeof *samples, role_count = sizeof roles / sizeof *roles };

typedef struct {
    uint64_t poses[sample_count];
    uint64_t meshes[sample_count][role_count];
} hashes;

#define NOTHING_HASHED UINT64_C(0xcbf29ce484222325)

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

static void hash_meshes(uint64_t by_role[role_count], const demo *world, way how, sample shape) {
    mzt_mesh_options options = default_options();
    CHECK_OK(mzt_vertex_layout_init(&options.layout, shape.layout));
    options.topology = shape.topology;
    options.tolerance_mm = shape.tolerance_mm;
    options.error_mm = shape.error_mm;
    meshes mesh = meshes_create(world->snapshot, world->tracks, world->count, &options);
    // The record has zeros between a vertex's attributes.
    for (size_t i = 0; i < mesh.count; ++i) {
        memset(mesh.buffers[i].data, 0, mesh.buffers[i].size_bytes);
    }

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

    for (size_t role = 0; role < role_count; ++role) {
        by_role[role] = NOTHING_HASHED;
    }
    for (size_t i = 0; i < mesh.count; ++i) {
        CHECK(mesh.chunks[i].role < role_count);
        mix(&by_role[mesh.chunks[i].role], mesh.buffers[i].data, mesh.buffers[i].size_bytes);
    }
    meshes_destroy(&mesh);
}

static hashes hashes_of(way how) {
    mzt_settings settings = default_settings();
    settings.portable_vectors = how.portable_vectors;
    demo world = {0};
    hashes found;
    for (size_t i = 0; i < sample_count; ++i) {
        found.poses[i] = NOTHING_HASHED;
        if (samples[i].file != NULL) {
            demo_destroy(&world);
            settings.turnouts = samples[i].turnouts;
            world = demo_read(samples[i].file, &settings, samples[i].waves, how.insertion_stride);
            mix_poses(&found.poses[i], &world, how.batched);
        }
        hash_meshes(found.meshes[i], &world, how, samples[i]);
    }
    demo_destroy(&world);
    return found;
}

static int gives(way how, const hashes *wanted) {
    const hashes found = hashes_of(how);
    return memcmp(&found, wanted, sizeof found) == 0;
}

// Writes a line of the record, or reads one. Returns 1 if that differs.
static int differs(FILE *record, int recording, uint64_t hash, const char *what, const char *part) {
    char text[96];
    char recorded[96] = "";
    if (hash == NOTHING_HASHED) {
        return 0;
    }
    snprintf(text, sizeof text, "%016" PRIx64 " %s %s\n", hash, what, part);
    if (recording) {
        CHECK(fputs(text, record) >= 0);
        return 0;
    }
    if (fgets(recorded, sizeof recorded, record) != NULL && strcmp(recorded, text) == 0) {
        return 0;
    }
    fprintf(stderr, "not as recorded: %s", text);
    return 1;
}

int main(int count, char **arguments) {
    const hashes all = hashes_of((way){.insertion_stride = 1});
    const int recording = count == 2 && strcmp(arguments[1], "--record") == 0;
    FILE *record = fopen(RECORD, recording ? "w" : "r");
    CHECK(record != NULL);
    int changed = 0;
    for (size_t i = 0; i < sample_count; ++i) {
        changed += differs(record, recording, all.poses[i], samples[i].name, "poses");
        for (size_t role = 0; role < role_count; ++role) {
            changed +=
                differs(record, recording, all.meshes[i][role], samples[i].name, roles[role]);
        }
    }
    CHECK(recording || fgetc(record) == EOF);
    CHECK(fclose(record) == 0);
    CHECK(changed == 0);

    CHECK(gives((way){.insertion_stride = 1, .batched = 1}, &all));
    CHECK(gives((way){.insertion_stride = 1, .workers = 1}, &all));
    CHECK(gives((way){.insertion_stride = 1, .workers = 5, .background = 1}, &all));
    CHECK(gives((way){.insertion_stride = 1, .portable_vectors = 1}, &all));
    CHECK(gives((way){.insertion_stride = 7, .portable_vectors = 1, .batched = 1}, &all));
    // A stride past the end adds the entries backwards.
    CHECK(gives((way){.insertion_stride = 1000, .workers = 3}, &all));
    return 0;
}
