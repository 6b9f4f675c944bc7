// A wheelset knocks once where it crosses a frog's gap, whichever way it faces and runs. It does
// not without turnouts, nor on a movable nose.

#include "support/fixtures.h"

#include <math.h>

static line a_switch(mzt_turnouts turnouts, uint32_t movable_nose) {
    mzt_track_desc desc = straight_desc(0, 27);
    desc.kind = MZT_KIND_SWITCH;
    desc.movable_nose = movable_nose;
    desc.paths[1] = (mzt_path_desc){
        .start_control = {0, 0, 9}, .end_control = {1.27, 0, -8.9}, .end = {-1.91, 0, 26.9}};
    mzt_settings settings = default_settings();
    settings.turnouts = turnouts;
    return line_of(desc, &settings);
}

// Rolls over the last 6 m of the main path, and gives how often the wheelset knocks. That is too
// short for a rail joint, and each knock must be at the frog.
static int knocks(mzt_turnouts turnouts, uint32_t movable_nose, int towards_toe, int reversed) {
    line one = a_switch(turnouts, movable_nose);
    mzt_turnout turnout;
    mzt_clatter clatter;
    CHECK_OK(mzt_snapshot_turnout(one.snapshot, one.track, 0, &turnout));
    CHECK((turnout.heel_m == MZT_ABSENT) == (turnouts == MZT_TURNOUTS_OFF));
    const double step_m = towards_toe ? -0.2 : 0.2;
    const double moved_m = reversed ? -step_m : step_m;
    CHECK_OK(mzt_clatter_init(&clatter, moved_m > 0 ? 1 : 9));
    int count = 0;
    for (int step = 1; step <= 30; ++step) {
        const mzt_axle axle = {one.track, (towards_toe ? 27 : 21) + step * step_m, 0,
                               reversed ? MZT_AXLE_REVERSED : 0};
        uint32_t passed;
        CHECK_OK(mzt_clatter_step(&clatter, one.snapshot, &axle, moved_m, &passed));
        CHECK(!passed || fabs(axle.s_m - step_m / 2 - turnout.frog_m) <= 0.1);
        count += (int)passed;
    }
    line_destroy(&one);
    return count;
}

int main(void) {
    for (int way = 0; way < 4; ++way) {
        CHECK(knocks(MZT_TURNOUTS_ALL, 0, way / 2, way % 2) == 1);
        CHECK(knocks(MZT_TURNOUTS_ALL, 1, way / 2, way % 2) == 0);
        CHECK(knocks(MZT_TURNOUTS_OFF, 0, way / 2, way % 2) == 0);
    }
    return 0;
}
