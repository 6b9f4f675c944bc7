// Edits leave no memory behind, except what mzt_network_desc has lent.

#include "../support/fixtures.h"
#include "../support/process.h"

enum { edits = 2000 };

// Gives a switch pieces, timber names and a profile that no other `value` gives.
static void set_values(line *world, int value) {
    mzt_track_desc desc = straight_desc(0, 30);
    desc.kind = MZT_KIND_SWITCH;
    desc.paths[1].end[0] = 2 + value * 1e-4;
    desc.paths[1].end[2] = 30;
    desc.pieces[1] = &desc.paths[1];
    desc.piece_counts[1] = 1;

    char name[32];
    snprintf(name, sizeof name, "oak_%d", value);
    desc.timber_model = name;

    const mzt_profile_point point = {(float)value * 1e-4F, -0.18F, {1, 0}, 0};
    const mzt_profile_point points[4] = {point, point, point, point};
    mzt_profile *profile;
    CHECK_OK(mzt_profile_create(points, 4, &profile));
    desc.profile = profile;
    CHECK_OK(mzt_network_update(world->network, world->track, &desc));
    mzt_profile_destroy(profile);
}

static void drag_and_undo_from_a_snapshot(line *world, int round) {
    mzt_track_desc before = straight_desc(0, 1);
    CHECK_OK(mzt_snapshot_desc(world->snapshot, world->track, &before));
    set_values(world, round);
    CHECK_OK(mzt_network_update(world->network, world->track, &before));
    set_values(world, round);
}

static void remove_and_add(line *world, int round) {
    const mzt_track_desc desc = straight_desc(0, 30);
    CHECK_OK(mzt_network_remove(world->network, world->track));
    CHECK_OK(mzt_network_add(world->network, &desc, &world->track));
    set_values(world, round);
}

static void read_and_change_another_value(line *world, int round) {
    mzt_track_desc desc = straight_desc(0, 1);
    CHECK_OK(mzt_network_desc(world->network, world->track, &desc));
    desc.uneven.overall_mm = (float)(round % 50);
    CHECK_OK(mzt_network_update(world->network, world->track, &desc));
}

static void read_each_new_value(line *world, int round) {
    mzt_track_desc desc = straight_desc(0, 1);
    set_values(world, round);
    CHECK_OK(mzt_network_desc(world->network, world->track, &desc));
}

// The growth over `edits` rounds, after as many that fill the caches.
static size_t bytes_left_by(void (*edit)(line *, int)) {
    line world = line_create();
    size_t before = 0;
    set_values(&world, -1);
    for (int round = 0; round < 2 * edits; ++round) {
        before = round == edits ? heap_in_use() : before;
        edit(&world, round);
        mzt_snapshot_destroy(world.snapshot);
        CHECK_OK(mzt_network_commit(world.network, &world.snapshot));
    }
    const size_t after = heap_in_use();
    line_destroy(&world);
    return after > before ? after - before : 0;
}

int main(void) {
    // No block is smaller than 32 bytes, so an edit that leaked one would be far past this.
    const size_t nothing = edits;
    CHECK(bytes_left_by(drag_and_undo_from_a_snapshot) < nothing);
    CHECK(bytes_left_by(remove_and_add) < nothing);
    CHECK(bytes_left_by(read_and_change_another_value) < nothing);
    CHECK(bytes_left_by(read_each_new_value) > edits * sizeof(mzt_path_desc));
    return 0;
}
