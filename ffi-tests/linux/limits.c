// Input past a stated limit is refused within 1 GB and 10 s of processor time, and the costliest
// input below one fits there too. Each case runs in a process of its own, which the system ends
// past the cap.

#include "../support/fixtures.h"

#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define CHECK_REFUSED(call, cause)                                                                 \
    CHECK_STATUS(call, MZT_ERROR_LIMIT);                                                           \
    CHECK(strstr(mzt_error_message(), cause) != NULL)

static mzt_network *network;
static mzt_snapshot *snapshot;
static mzt_track track;

// Its rails are a profile of the most points.
static mzt_track_desc detailed_desc(double length_m) {
    static mzt_profile_point points[258];
    mzt_profile *profile;
    CHECK_REFUSED(mzt_profile_create(points, 258, &profile), "128");
    CHECK_OK(mzt_profile_create(points, 256, &profile));
    mzt_track_desc desc = straight_desc(0, length_m);
    desc.profile = profile;
    return desc;
}

static void one_track_past_each_limit(void) {
    mzt_track_desc desc = straight_desc(0, 1e12);
    CHECK_REFUSED(mzt_network_add(network, &desc, &track), "10000000");
    desc = straight_desc(-9e6, 9e6);
    CHECK_REFUSED(mzt_network_add(network, &desc, &track), "length");
    desc = straight_desc(0, 50000);
    desc.sleepers.step_m = 0.011F;
    CHECK_REFUSED(mzt_network_add(network, &desc, &track), "sleepers");
    desc = detailed_desc(50000);
    CHECK_REFUSED(mzt_network_add(network, &desc, &track), "vertices");
    desc = straight_desc(0, 10);
    for (int i = 0; i < 128; ++i) {
        CHECK_OK(mzt_network_add(network, &desc, &track));
    }
    CHECK_REFUSED(mzt_network_add(network, &desc, &track), "track ends");
}

// Lines of a thousand tracks each, side by side.
static mzt_status add_numbered(int number, double apart_m) {
    const int row = number / 1000;
    mzt_track_desc desc = straight_desc(number % 1000 * 25.0, (number % 1000 + 1) * 25.0);
    desc.paths[0].start[0] = desc.paths[0].end[0] = row * apart_m;
    return mzt_network_add(network, &desc, &track);
}

static void the_most_tracks_and_one_more(void) {
    for (int i = 0; i < 200000; ++i) {
        CHECK_OK(add_numbered(i, 4));
    }
    CHECK_REFUSED(add_numbered(200000, 4), "200000 tracks");
    CHECK_OK(mzt_network_commit(network, &snapshot));
}

static void a_network_in_which_every_joint_is_crowded(void) {
    for (int i = 0; i < 64000; ++i) {
        CHECK_OK(add_numbered(i, 0));
    }
    CHECK_OK(mzt_network_commit(network, &snapshot));
}

static mzt_status plan_finely(mzt_track_desc desc, size_t times) {
    mzt_mesh_options options = default_options();
    mzt_mesh_request *requests = allocate(times, sizeof *requests);
    mzt_plan *plan;
    desc.uneven.overall_mm = 100;
    CHECK_OK(mzt_network_add(network, &desc, &track));
    CHECK_OK(mzt_network_commit(network, &snapshot));
    options.tolerance_mm = 0.1F;
    for (size_t i = 0; i < times; ++i) {
        CHECK_OK(mzt_mesh_request_init(&requests[i], snapshot, track));
    }
    const mzt_status status = mzt_plan_create(snapshot, requests, times, &options, &plan);
    free(requests);
    return status;
}

static void a_tolerance_that_needs_too_many_vertices(void) {
    CHECK_REFUSED(plan_finely(detailed_desc(15000), 1), "vertices");
}

static void the_most_requests_and_one_more(void) {
    CHECK_OK(plan_finely(straight_desc(0, 0.5), 500000));
    CHECK_REFUSED(plan_finely(straight_desc(0, 0.5), 500001), "requests");
}

static void a_plan_with_too_many_rings(void) {
    CHECK_REFUSED(plan_finely(straight_desc(0, 5000), 100000), "rings");
}

static void comparing_the_largest_track_in_the_widest_layout(void) {
    mzt_track_desc desc = detailed_desc(15000);
    mzt_snapshot *after;
    mzt_changes *changes;
    mzt_mesh_options options = default_options();
    options.layout.stride = 1024;
    CHECK_OK(mzt_network_add(network, &desc, &track));
    CHECK_OK(mzt_network_commit(network, &snapshot));
    desc.uneven.overall_mm += 1;
    CHECK_OK(mzt_network_update(network, track, &desc));
    CHECK_OK(mzt_network_commit(network, &after));
    CHECK_OK(mzt_changes_create(snapshot, after, &options, &changes));
}

static mzt_status read_file(const char *name) {
    mzt_scenery *scenery;
    return mzt_scenery_read(name, NULL, &scenery);
}

// The files "0" to `depth`, of which each includes the next twice, and the last holds `leaf`.
static mzt_status read_doubling(int depth, const char *leaf) {
    for (int level = 0; level <= depth; ++level) {
        char name[16];
        snprintf(name, sizeof name, "%d", level);
        FILE *file = fopen(name, "w");
        CHECK(file != NULL);
        if (level < depth) {
            fprintf(file, "include %d (p1)a end include %d (p1)b end", level + 1, level + 1);
        } else {
            fputs(leaf, file);
        }
        CHECK(fclose(file) == 0);
    }
    return read_file("0");
}

#define TRACK(name)                                                                                \
    "node 1 0 " name " track normal 1 1 1 1 1 1 flat unvis 0 0 0 0 0 0 0 0 0 0 0 0 9 0 0 endtrack"

static void includes_without_end(void) {
    CHECK_REFUSED(read_doubling(0, "include 0 end"), "cycle");
    CHECK_REFUSED(read_doubling(40, ""), "nested deeper");
    CHECK_REFUSED(read_doubling(30, ""), "includes");
    CHECK_REFUSED(read_doubling(0, "include /dev/zero end"), "device or a pipe");
    unlink("pipe");
    CHECK(mkfifo("pipe", 0600) == 0);
    CHECK_REFUSED(read_doubling(0, "include pipe end"), "device or a pipe");
}

static void includes_that_multiply_a_track(void) {
    CHECK_REFUSED(read_doubling(30, TRACK("(p1)")), "200000 tracks");
}

// The ABI keeps a C string of each name, beside the reader's.
static void a_scenery_that_is_mostly_names(void) {
    static char leaf[4000];
    snprintf(leaf, sizeof leaf, TRACK("(p1)%03000d"), 0);
    CHECK_OK(read_doubling(16, leaf));
}

static int failures;

static void run_capped(void (*test)(void), const char *name) {
    CHECK(fflush(stdout) == 0);
    const pid_t child = fork();
    CHECK(child >= 0);
    if (child == 0) {
        const struct rlimit memory = {1000000000, 1000000000};
        const struct rlimit seconds = {10, 10};
        CHECK(setrlimit(RLIMIT_AS, &memory) == 0 && setrlimit(RLIMIT_CPU, &seconds) == 0);
        CHECK_OK(mzt_network_create(NULL, &network));
        test();
        _exit(0);
    }
    int status;
    struct rusage used;
    CHECK(wait4(child, &status, 0, &used) == child);
    const long used_ms = 1000 * (used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
                         (used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1000;
    printf("%s %s: %ld MB, %ld ms\n", status == 0 ? "ok" : "FAILED", name, used.ru_maxrss / 1000,
           used_ms);
    failures += status != 0;
}

#define RUN(test) run_capped(test, #test)

int main(void) {
    mkdir(SCRATCH_DIR, 0700);
    CHECK(chdir(SCRATCH_DIR) == 0);
    RUN(one_track_past_each_limit);
    RUN(the_most_tracks_and_one_more);
    RUN(a_network_in_which_every_joint_is_crowded);
    RUN(a_tolerance_that_needs_too_many_vertices);
    RUN(the_most_requests_and_one_more);
    RUN(a_plan_with_too_many_rings);
    RUN(comparing_the_largest_track_in_the_widest_layout);
    RUN(includes_without_end);
    RUN(includes_that_multiply_a_track);
    RUN(a_scenery_that_is_mostly_names);
    return failures > 0;
}
