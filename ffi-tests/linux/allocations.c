// Queries allocate nothing, and a build allocates nothing for each track.

#include "../support/fixtures.h"

static int allocations;

// These take the place of the C library's, through which Rust allocates.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name)
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *memory, size_t size);
void *__libc_memalign(size_t alignment, size_t size);

static void *counted(void *memory) {
    __atomic_add_fetch(&allocations, 1, __ATOMIC_SEQ_CST);
    return memory;
}
void *malloc(size_t size) {
    return counted(__libc_malloc(size));
}
void *calloc(size_t count, size_t size) {
    return counted(__libc_calloc(count, size));
}
void *realloc(void *memory, size_t size) {
    return counted(__libc_realloc(memory, size));
}
int posix_memalign(void **memory, size_t alignment, size_t size) {
    *memory = counted(__libc_memalign(alignment, size));
    return *memory == NULL;
}
// NOLINTEND(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name)

// The number since the last time that this was asked.
static int new_allocations(void) {
    return __atomic_exchange_n(&allocations, 0, __ATOMIC_SEQ_CST);
}

static void query_a_path(const mzt_snapshot *snapshot, mzt_track track, uint32_t path) {
    static mzt_vec3 points[4096];
    mzt_path_info info;
    mzt_place place;
    size_t count;
    CHECK_OK(mzt_snapshot_path(snapshot, track, path, &info));
    CHECK_OK(mzt_snapshot_place(snapshot, track, path, 3, &place));
    CHECK_OK(mzt_snapshot_polyline(snapshot, track, path, 0.01, points, 4096, &count));
    CHECK_OK(mzt_snapshot_nearest(snapshot, track, path, points, &place));
    CHECK_OK(mzt_snapshot_displacements(snapshot, points, count, 2, 4, points));

    const mzt_axle axles[2] = {{track, 9, path, MZT_AXLE_BEND}, {track, 1, path, 0}};
    mzt_pose poses[2];
    mzt_body body;
    mzt_cab_input cab;
    mzt_clatter clatter;
    uint32_t passed;
    CHECK_OK(mzt_snapshot_pose(snapshot, axles, poses));
    CHECK_OK(mzt_snapshot_poses(snapshot, axles, 2, poses));
    CHECK_OK(mzt_body_from_poses(&poses[0], &poses[1], &body));
    CHECK_OK(mzt_body_cab_input(&body, 20, 0.01, &cab));
    CHECK_OK(mzt_snapshot_cab_input(snapshot, &axles[0], &axles[1], 20, 0.01, &cab));
    CHECK_OK(mzt_clatter_init(&clatter, 2));
    CHECK_OK(mzt_clatter_step(&clatter, snapshot, axles, 0.2, &passed));
}

static void queries_allocate_nothing(const demo *world) {
    size_t count;
    mzt_track *tracks = allocate(world->count, sizeof *tracks);
    CHECK(new_allocations() > 0);
    CHECK_OK(mzt_snapshot_tracks(world->snapshot, tracks, world->count, &count));
    for (size_t i = 0; i < count; ++i) {
        mzt_track_info info;
        mzt_track_desc desc;
        mzt_mesh_request request;
        CHECK_OK(mzt_track_desc_init(&desc, sizeof desc));
        CHECK_OK(mzt_snapshot_desc(world->snapshot, tracks[i], &desc));
        CHECK_OK(mzt_snapshot_track(world->snapshot, tracks[i], &info));
        CHECK_OK(mzt_mesh_request_init(&request, world->snapshot, tracks[i]));
        for (uint32_t path = 0; path < info.path_count; ++path) {
            query_a_path(world->snapshot, tracks[i], path);
        }
    }
    CHECK(new_allocations() == 0);
    free(tracks);
}

static int allocations_to_build(const demo *world, size_t count, const mzt_mesh_options *options) {
    meshes mesh = meshes_create(world->snapshot, world->tracks, count, options);
    new_allocations();
    CHECK_OK(mzt_plan_build(mesh.plan, NULL, mesh.buffers, mesh.count));
    const int made = new_allocations();
    meshes_destroy(&mesh);
    return made;
}

// The job, its list of buffers, and a sorted copy of that if they are out of order.
static void a_build_allocates_the_same_few_times_for_any_number_of_tracks(const demo *world) {
    for (uint32_t form = 0; form < 16; ++form) {
        mzt_mesh_options options = default_options();
        CHECK_OK(mzt_vertex_layout_init(&options.layout, form % 4));
        options.topology = form / 4 % 2;
        options.tolerance_mm = form < 8 ? 0 : 3;
        CHECK(allocations_to_build(world, 1, &options) > 0);
        CHECK(allocations_to_build(world, world->count, &options) <= 3);
    }
}

int main(void) {
    demo world = demo_create();
    queries_allocate_nothing(&world);
    a_build_allocates_the_same_few_times_for_any_number_of_tracks(&world);
    demo_destroy(&world);
    return 0;
}
