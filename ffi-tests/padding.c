// The padding of a struct that a call fills in is zero, and so holds nothing of the library's
// stack. Under valgrind, sweep.c shows for every call that no byte of an output is undefined.

#include "support/fixtures.h"

#define FILL(value) memset(&(value), filler, sizeof(value))
#define CHECK_ZERO_AFTER(value, last_field)                                                        \
    CHECK(is_filled(&(value).last_field + 1,                                                       \
                    (char *)(&(value) + 1) - (char *)(&(value).last_field + 1), 0))

// Leaves something other than zeros where the next call's frames will be.
static void soil_the_stack(void) {
    volatile unsigned char stack[32 << 10];
    for (size_t i = 0; i < sizeof stack; ++i) {
        stack[i] = filler;
    }
}

// Through a pointer, so that it is not inlined.
static void (*volatile soil)(void) = soil_the_stack;
#define CHECK_OK_ON_SOIL(call) (soil(), CHECK_OK(call))

int main(void) {
    line one = line_create();
    line other = line_create();
    size_t count;

    mzt_track_desc desc;
    FILL(desc);
    CHECK_OK_ON_SOIL(mzt_track_desc_init(&desc, sizeof desc));
    CHECK_ZERO_AFTER(desc.paths[0], radius_m);
    CHECK_OK_ON_SOIL(mzt_snapshot_desc(one.snapshot, one.track, &desc));
    CHECK_ZERO_AFTER(desc.paths[0], radius_m);
    CHECK_ZERO_AFTER(desc.paths[1], radius_m);

    mzt_track_info info;
    FILL(info);
    CHECK_OK_ON_SOIL(mzt_snapshot_track(one.snapshot, one.track, &info));
    CHECK_ZERO_AFTER(info, hand);

    meshes mesh = meshes_create(one.snapshot, &one.track, 1, NULL);
    mzt_chunk chunks[3];
    FILL(chunks);
    CHECK_OK_ON_SOIL(mzt_plan_chunks(mesh.plan, chunks, 3, &count));
    CHECK_ZERO_AFTER(chunks[2], primitive);
    meshes_destroy(&mesh);

    mzt_changes *changes;
    mzt_change list[2];
    FILL(list);
    CHECK_OK(mzt_changes_create(one.snapshot, other.snapshot, NULL, &changes));
    CHECK_OK_ON_SOIL(mzt_changes_list(changes, list, 2, &count));
    CHECK_ZERO_AFTER(list[1], kind);
    mzt_changes_destroy(changes);

    mzt_scenery *scenery;
    static mzt_entry entries[512];
    FILL(entries);
    CHECK_OK(mzt_scenery_read(DEMO_SCENERY, NULL, &scenery));
    CHECK_OK_ON_SOIL(mzt_scenery_entries(scenery, entries, 512, &count));
    CHECK_ZERO_AFTER(entries[0], line);
    mzt_scenery_destroy(scenery);

    line_destroy(&other);
    line_destroy(&one);
    return 0;
}
