// The cab's input from two axles is that of their poses with bends, whatever their flags ask.

#include "support/fixtures.h"

static mzt_cab_input from_poses(const line *world, const mzt_axle axles[2]) {
    mzt_pose poses[2];
    mzt_body body;
    mzt_cab_input input;
    CHECK_OK(mzt_snapshot_poses(world->snapshot, axles, 2, poses));
    CHECK_OK(mzt_body_from_poses(&poses[0], &poses[1], &body));
    CHECK_OK(mzt_body_cab_input(&body, 20, 0.01, &input));
    return input;
}

static void check_facing(const line *world, double front_m, double rear_m, uint32_t flags) {
    mzt_axle axles[2] = {{world->track, front_m, 0, flags}, {world->track, rear_m, 0, flags}};
    mzt_cab_input input;
    CHECK_OK(mzt_snapshot_cab_input(world->snapshot, &axles[0], &axles[1], 20, 0.01, &input));
    CHECK(input.sideways != 0 && input.vertical != 0);

    axles[0].flags = axles[1].flags = flags | MZT_AXLE_BEND;
    const mzt_cab_input wanted = from_poses(world, axles);
    CHECK(input.sideways == wanted.sideways && input.vertical == wanted.vertical);
}

int main(void) {
    line world = line_create();
    check_facing(&world, 53, 47, 0);
    check_facing(&world, 47, 53, MZT_AXLE_REVERSED);
    line_destroy(&world);
    return 0;
}
