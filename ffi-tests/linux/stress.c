// Edits, queries, blocking and background builds, cancels, and contexts that are destroyed under
// their builds, all at once. Each gives the bits that it would give alone.

#include "../support/fixtures.h"

#include <pthread.h>
#include <sched.h>

enum { track_count = 24, value_count = 3 };

// The editor gives every track one of three values, so each snapshot is one of three known states.
static const float values_mm[value_count] = {0, 12, 40};

typedef struct {
    mzt_snapshot *snapshot;
    mzt_track tracks[track_count];
    int value;
} state;

static struct {
    meshes mesh;
    mzt_pose poses[track_count];
} alone[value_count];

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static state published;
static int builders_at_work;
static mzt_network *network;
static mzt_context *shared_context;

// Takes the latest state, and tells whether the test goes on.
static int take_latest(state *taken) {
    CHECK(pthread_mutex_lock(&lock) == 0);
    *taken = published;
    CHECK_OK(mzt_snapshot_clone(published.snapshot, &taken->snapshot));
    const int goes_on = builders_at_work > 0;
    CHECK(pthread_mutex_unlock(&lock) == 0);
    return goes_on;
}

// Updates all tracks, and replaces one with a new one.
static void edit(int round) {
    state next = published;
    next.value = round % value_count;
    for (int i = 0; i < track_count; ++i) {
        mzt_track_desc desc = straight_desc(100.0 * i, 100.0 * (i + 1));
        desc.uneven.overall_mm = values_mm[next.value];
        desc.sleepers.step_m = 0.6F;
        if (next.tracks[i] != 0 && i != round % track_count) {
            CHECK_OK(mzt_network_update(network, next.tracks[i], &desc));
            continue;
        }
        CHECK(next.tracks[i] == 0 || mzt_network_remove(network, next.tracks[i]) == MZT_OK);
        CHECK_OK(mzt_network_add(network, &desc, &next.tracks[i]));
    }
    CHECK_OK(mzt_network_commit(network, &next.snapshot));
    mzt_snapshot *old = published.snapshot;
    CHECK(pthread_mutex_lock(&lock) == 0);
    published = next;
    CHECK(pthread_mutex_unlock(&lock) == 0);
    mzt_snapshot_destroy(old);
}

static void ask_poses(const state *of, mzt_pose *poses) {
    mzt_axle axles[track_count];
    for (int i = 0; i < track_count; ++i) {
        axles[i] = (mzt_axle){of->tracks[i], 4.0 * i, 0, MZT_AXLE_BEND};
    }
    CHECK_OK(mzt_snapshot_poses(of->snapshot, axles, track_count, poses));
}

// Each thread also fails calls with a number of its own, and must get its own message.
static void *query(void *number) {
    for (int goes_on = 1; goes_on; sched_yield()) {
        state now;
        mzt_pose poses[track_count];
        goes_on = take_latest(&now);
        CHECK_STATUS(mzt_version_check(strtoul(number, NULL, 10)), MZT_ERROR_INVALID);
        ask_poses(&now, poses);
        CHECK(memcmp((void *)poses, (void *)alone[now.value].poses, sizeof poses) == 0);
        CHECK(strstr(mzt_error_message(), number) != NULL);
        mzt_snapshot_destroy(now.snapshot);
    }
    return NULL;
}

typedef enum { blocking, collected, polled, cancelled, orphaned, way_count } way;

// Tells whether the buffers should be full.
static int build_in(way how, meshes *mesh) {
    if (how == blocking) {
        CHECK_OK(mzt_plan_build(mesh->plan, shared_context, mesh->buffers, mesh->count));
        return 1;
    }
    mzt_context *context = shared_context;
    mzt_build *build;
    CHECK(how != orphaned || mzt_context_create(2, &context) == MZT_OK);
    CHECK_OK(mzt_plan_start(mesh->plan, context, mesh->buffers, mesh->count, &build));
    mzt_plan_destroy(mesh->plan);
    mesh->plan = NULL;
    sched_yield();
    if (how == cancelled) {
        mzt_build_cancel(build);
        return 0;
    }
    if (how == orphaned) {
        mzt_context_destroy(context);
    }
    for (uint32_t done = how == collected; !done; sched_yield()) {
        CHECK_OK(mzt_build_poll(build, &done));
    }
    CHECK_OK(mzt_build_collect(build));
    return 1;
}

static void *build(void *unused) {
    for (int round = 0; round < (is_instrumented() ? 2 : 60) * way_count; ++round) {
        state now;
        take_latest(&now);
        meshes mesh = meshes_create(now.snapshot, now.tracks, track_count, NULL);
        mzt_snapshot_destroy(now.snapshot);
        if (build_in(round % way_count, &mesh)) {
            CHECK(meshes_equal(&mesh, &alone[now.value].mesh));
        } else {
            // The buffers are the host's again, so no worker may write to them.
            for (size_t i = 0; i < mesh.count; ++i) {
                memset(mesh.buffers[i].data, filler, mesh.buffers[i].size_bytes);
            }
            sched_yield();
            CHECK(meshes_are_blank(&mesh));
        }
        meshes_destroy(&mesh);
    }
    CHECK(pthread_mutex_lock(&lock) == 0);
    --builders_at_work;
    CHECK(pthread_mutex_unlock(&lock) == 0);
    return unused;
}

int main(void) {
    CHECK_OK(mzt_network_create(NULL, &network));
    CHECK_OK(mzt_context_create(3, &shared_context));
    for (int value = 0; value < value_count; ++value) {
        edit(value);
        alone[value].mesh = meshes_built(published.snapshot, published.tracks, track_count, NULL);
        ask_poses(&published, alone[value].poses);
    }

    pthread_t threads[5];
    builders_at_work = 3;
    CHECK(pthread_create(&threads[0], NULL, query, "777") == 0);
    CHECK(pthread_create(&threads[1], NULL, query, "888") == 0);
    for (int i = 2; i < 5; ++i) {
        CHECK(pthread_create(&threads[i], NULL, build, NULL) == 0);
    }
    for (int round = 0, goes_on = 1; goes_on; ++round, sched_yield()) {
        state now;
        edit(round);
        goes_on = take_latest(&now);
        mzt_snapshot_destroy(now.snapshot);
    }
    for (int i = 0; i < 5; ++i) {
        CHECK(pthread_join(threads[i], NULL) == 0);
    }

    for (int value = 0; value < value_count; ++value) {
        meshes_destroy(&alone[value].mesh);
    }
    mzt_snapshot_destroy(published.snapshot);
    mzt_network_destroy(network);
    mzt_context_destroy(shared_context);
    return 0;
}
