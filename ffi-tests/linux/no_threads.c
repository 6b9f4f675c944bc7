// Where the system will not start threads, a context works without them.

#include "../support/fixtures.h"
#include "../support/process.h"

#include <dlfcn.h>
#include <errno.h>

static int threads_allowed;

// Takes the place of the system's.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                   void *argument) {
    __typeof__(pthread_create) *real;
    void *found = dlsym(RTLD_NEXT, "pthread_create");
    memcpy(&real, &found, sizeof found);
    return threads_allowed-- > 0 ? real(thread, attributes, run, argument) : EAGAIN;
}

int main(void) {
    demo world = demo_create();
    meshes wanted = meshes_built(world.snapshot, world.tracks, world.count, NULL);

    for (int allowed = 0; allowed <= 3; ++allowed) {
        mzt_context *context;
        uint32_t workers;
        threads_allowed = allowed;
        CHECK_OK(mzt_context_create(3, &context));
        CHECK_OK(mzt_context_workers(context, &workers));
        CHECK(workers == (allowed == 3 ? 3 : 0) && threads_fall_to(1 + (int)workers));

        meshes mesh = meshes_create(world.snapshot, world.tracks, world.count, NULL);
        mzt_build *build;
        CHECK_OK(mzt_plan_start(mesh.plan, context, mesh.buffers, mesh.count, &build));
        for (uint32_t done = 0; !done; usleep(100)) {
            CHECK_OK(mzt_build_poll(build, &done));
        }
        CHECK(meshes_equal(&mesh, &wanted));
        CHECK_OK(mzt_build_collect(build));
        meshes_destroy(&mesh);
        mzt_context_destroy(context);
        CHECK(threads_fall_to(1));
    }
    meshes_destroy(&wanted);
    demo_destroy(&world);
    return 0;
}
