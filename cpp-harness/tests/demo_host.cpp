// The demo scenery is sound, and the demo host's figures are about the work that they claim.

#include "host/flight.hpp"
#include "host/train.hpp"
#include "support.hpp"

TEST_CASE("the demo scenery reads without a warning, and its railway has three free ends") {
    const host::World world(host::demo_scenery);
    CHECK(world.scenery.warnings().empty());
    int free_ends = 0;
    for (const mzt_track track : world.rail_tracks()) {
        for (std::uint32_t path = 0; path < world.snapshot.track(track).path_count; ++path) {
            for (const mzt_path_end &end : world.snapshot.path(track, path).ends) {
                free_ends += end.shared ? 0 : 1;
            }
        }
    }
    CHECK(free_ends == 3);
}

TEST_CASE("a route is continuous and faces one way, however its tracks are laid") {
    const host::World world(host::demo_scenery);
    const host::Route route(world);
    CHECK(route.length_m() == Near{3240, 0.1});
    for (int m = 0; m < 3239; ++m) {
        const mzt_pose rear = world.snapshot.pose(route.axle_at(m));
        const mzt_pose front = world.snapshot.pose(route.axle_at(m + 1));
        const Vec3 step = vec3(front.design_position) - vec3(rear.design_position);
        const Vec3 heading{-std::sin(rear.yaw_rad), 0, std::cos(rear.yaw_rad)};
        REQUIRE(dot(step, heading) == Near{1, 0.001});
    }
}

TEST_CASE("a train's first wheelset sounds once for each 25 m rail") {
    const host::World world(host::demo_scenery);
    const host::Route route(world);
    host::Train train;
    constexpr double speed_m_s = 30;
    int joints = 0;
    // 500 m of the descent.
    for (int frame = 0; frame < 1000; ++frame) {
        const auto pivots = host::Train::pivots(route, 1800 + frame * speed_m_s * host::frame_s);
        joints += train.ride(world.snapshot, pivots, speed_m_s).on_joint ? 1 : 0;
    }
    CHECK(joints == 20);
}

TEST_CASE("every kind of flight builds every rail vertex once") {
    const host::World world(host::demo_scenery);
    const std::size_t vertices =
        host::totals(host::plan_tracks(world.snapshot, world.rail_tracks()).chunks()).vertices;
    CHECK(host::fly_with_baseline(world).vertices == vertices);
    for (const std::uint32_t workers : {0U, 1U}) {
        const mzt::Context context(workers);
        CHECK(host::fly_blocking(world, context).vertices == vertices);
        CHECK(host::fly_in_background(world, context).vertices == vertices);
    }
}
