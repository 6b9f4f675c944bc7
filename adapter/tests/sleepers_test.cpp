// Sleepers on their way from the streamer to the renderer's instanced draws.
#include "simulator_fixture.hpp"

namespace {

// 3 km of track with sleepers, along -z from the origin.
struct Line : Simulator {
    Line() {
        TTrack &track = entry(tt_Normal, {straight({0, 0, 0}, {0, 0, -3000})});
        track.m_sleeper_enabled = true;
        add(track);
    }

    std::vector<glm::mat4> seen(const opengl_camera &through) {
        look(through);
        look(through);
        return sleepers_through(through);
    }
};

} // namespace

TEST_CASE_FIXTURE(Line, "sleepers shrink away without a step, and further off in a long lens") {
    for (const float zoom : {1.0F, 8.0F}) {
        const std::vector<glm::mat4> all = seen(camera_at({0, 2, 10}, false, zoom));
        const float reach_m = zoom * Global.SleeperDistance;
        REQUIRE_FALSE(all.empty());
        CHECK(-all.front()[3].z == doctest::Approx(reach_m).epsilon(0.01));
        float scale = 0;
        float z_m = all.front()[3].z;
        float worst_step = 0;
        float widest_gap_m = 0;
        for (const glm::mat4 &matrix : all) {
            const float next = std::abs(matrix[0].x);
            worst_step = std::max(worst_step, std::abs(next - std::exchange(scale, next)));
            widest_gap_m = std::max(widest_gap_m, matrix[3].z - std::exchange(z_m, matrix[3].z));
        }
        CHECK(worst_step < 0.02);
        CHECK(widest_gap_m < 0.61);
        CHECK(scale == doctest::Approx(1));
    }
}

TEST_CASE_FIXTURE(Line, "sleepers behind the camera are not drawn, but for the nearest row") {
    const std::vector<glm::mat4> all = seen(camera_at({0, 2, -1000}));
    REQUIRE(all.size() > 400);
    CHECK(all.back()[3].z < 20);
    CHECK(all.back()[3].y == doctest::Approx(0.18 - 2));
}
