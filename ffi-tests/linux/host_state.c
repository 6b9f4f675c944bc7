// The host's locale, floating-point mode and stack size change no result, and its signals stay its
// own.

#include "../support/fixtures.h"

#include <locale.h>
#include <math.h>
#include <pthread.h>
#include <signal.h>
#include <unistd.h>

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

enum { small_stack_bytes = 64 << 10 };

// All that a host gets of the demo scenery. The test's own code does no arithmetic on floats.
typedef struct {
    meshes mesh;
    mzt_pose pose;
    mzt_text attribute, refusal;
    double tiny_phase_m;
} results;

static void *work(void *into) {
    results *got = into;
    demo world = demo_create();
    mzt_mesh_options options = default_options();
    options.tolerance_mm = 2;
    got->mesh = meshes_create(world.snapshot, world.tracks, world.count, &options);
    mzt_context *context;
    CHECK_OK(mzt_context_create(2, &context));
    CHECK_OK(mzt_plan_build(got->mesh.plan, context, got->mesh.buffers, got->mesh.count));
    mzt_context_destroy(context);

    const mzt_axle axle = {world.tracks[3], 33, 0, MZT_AXLE_BEND};
    CHECK_OK(mzt_snapshot_pose(world.snapshot, &axle, &got->pose));
    demo_destroy(&world);

    mzt_uneven uneven;
    CHECK_OK(mzt_uneven_parse("12.3;4,5", 8, MZT_KIND_PLAIN, &uneven, NULL));
    CHECK_OK(mzt_uneven_format(&uneven, MZT_KIND_PLAIN, &got->attribute));
    CHECK_OK(mzt_dip_phase(0x1p-1060, 25, &got->tiny_phase_m));
    CHECK_STATUS(mzt_dip_phase(NAN, 25, &got->tiny_phase_m), MZT_ERROR_INVALID);
    CHECK_STATUS(mzt_dip_phase(1, -2.5, &got->tiny_phase_m), MZT_ERROR_INVALID);
    snprintf(got->refusal.text, sizeof got->refusal.text, "%s", mzt_error_message());
    return NULL;
}

static results wanted;

static int same_bits(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

static void check_and_free(results *got) {
    CHECK(meshes_equal(&got->mesh, &wanted.mesh));
    CHECK(same_bits(&got->pose, &wanted.pose, sizeof got->pose));
    CHECK(same_bits(&got->tiny_phase_m, &wanted.tiny_phase_m, sizeof(double)));
    CHECK(strcmp(got->attribute.text, "uneven 12.3;4 ") == 0);
    CHECK(strstr(got->refusal.text, "-2.5") != NULL);
    meshes_destroy(&got->mesh);
}

static void check_the_work(void) {
    results got;
    work(&got);
    check_and_free(&got);
}

static void a_polish_locale_changes_nothing(void) {
    CHECK(setenv("LOCPATH", LOCALES_DIR, 1) == 0 && setlocale(LC_ALL, "pl_PL.CP1250") != NULL);
    CHECK(strcmp(localeconv()->decimal_point, ",") == 0);
    check_the_work();
    CHECK(setlocale(LC_ALL, "C") != NULL);
}

#ifdef __x86_64__
static void the_floating_point_mode_changes_nothing_and_is_kept(void) {
    enum { flags = 0x3f, subnormals_are_zero = 0x40 };
    const unsigned standard = _mm_getcsr() & ~flags;
    const unsigned modes[] = {
        standard | _MM_FLUSH_ZERO_ON | subnormals_are_zero,
        standard | _MM_ROUND_UP,
        standard | _MM_ROUND_TOWARD_ZERO,
        standard & ~(_MM_MASK_INVALID | _MM_MASK_DIV_ZERO | _MM_MASK_OVERFLOW),
    };
    for (size_t i = 0; i < sizeof modes / sizeof *modes; ++i) {
        _mm_setcsr(modes[i]);
        // Valgrind emulates only some modes.
        const unsigned mode = _mm_getcsr() & ~flags;
        check_the_work();
        CHECK((_mm_getcsr() & ~flags) == mode);
    }
    _mm_setcsr(standard);
}
#endif

// A long line too, since settling and freeing must not recurse along it.
static void *work_and_settle_a_long_line(void *into) {
    line one = line_create();
    for (int i = 1; i < (is_instrumented() ? 100 : 20000); ++i) {
        const mzt_track_desc desc = straight_desc(100.0 * i, 100.0 * (i + 1));
        CHECK_OK(mzt_network_add(one.network, &desc, &one.track));
    }
    mzt_snapshot_destroy(one.snapshot);
    CHECK_OK(mzt_network_commit(one.network, &one.snapshot));
    line_destroy(&one);
    return work(into);
}

static void a_small_stack_is_enough(void) {
    pthread_attr_t attributes;
    pthread_t thread;
    results got;
    CHECK(pthread_attr_init(&attributes) == 0);
    CHECK(pthread_attr_setstacksize(&attributes, small_stack_bytes) == 0);
    // So that a large frame cannot step over the guard.
    CHECK(pthread_attr_setguardsize(&attributes, 1 << 20) == 0);
    CHECK(pthread_create(&thread, &attributes, work_and_settle_a_long_line, &got) == 0);
    CHECK(pthread_join(thread, NULL) == 0 && pthread_attr_destroy(&attributes) == 0);
    check_and_free(&got);
}

// On a worker, this signal would end the process.
static void a_signal_that_the_host_waits_for_never_goes_to_a_worker(void) {
    mzt_context *context;
    sigset_t awaited;
    sigset_t before;
    int received;
    CHECK_OK(mzt_context_create(2, &context));
    usleep(50000);
    CHECK(sigemptyset(&awaited) == 0 && sigaddset(&awaited, SIGUSR1) == 0);
    CHECK(pthread_sigmask(SIG_BLOCK, &awaited, &before) == 0 && !sigismember(&before, SIGUSR1));
    CHECK(kill(getpid(), SIGUSR1) == 0 && sigwait(&awaited, &received) == 0);
    mzt_context_destroy(context);
}

int main(void) {
    work(&wanted);
    a_polish_locale_changes_nothing();
#ifdef __x86_64__
    the_floating_point_mode_changes_nothing_and_is_kept();
#endif
    a_small_stack_is_enough();
    a_signal_that_the_host_waits_for_never_goes_to_a_worker();
    meshes_destroy(&wanted.mesh);
    return 0;
}
