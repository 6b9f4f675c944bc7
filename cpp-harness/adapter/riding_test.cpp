// The adapter: what vehicles, the AI and the map get.
#include "simulator_fixture.hpp"

#include <doctest/doctest.h>

#include <limits>

using doctest::Approx;

namespace {

// A vehicle with pivots 6 m apart, whose middle is at `s_m`.
track_adapter::Ride wagon(const TTrack &track, double s_m, double direction = 1) {
    return {track.Segment->axle(s_m + 3 * direction, direction),
            track.Segment->axle(s_m - 3 * direction, direction), 6};
}

// 60 m of a curve of 300 m to the left, which climbs at 1 %.
segment_data climbing_curve() {
    return {{{{0, 0, 0}, {0, 0.2, 20.017}, {-3.977, -0.2, -19.618}, {5.980, 0.6, 59.601}}},
            {-2, -2}};
}

} // namespace

TEST_CASE_FIXTURE(Simulator, "physics gets the design, and drawing the unevenness") {
    TTrack &track = add(entry(tt_Normal, {climbing_curve()}));
    const track_adapter::Shape even = wagon(track, 30).shape();
    const glm::dvec3 design = axle_at(*track.Segment, 30);
    CHECK(even.radius_m == Approx(300).epsilon(0.002));
    CHECK(even.grade * 1000 == Approx(10).epsilon(0.002));
    CHECK(even.cant_rad == Approx(-0.0349066));

    track.m_entry.uneven = "40";
    track_adapter::update(track);
    const track_adapter::Shape uneven = wagon(track, 30).shape();
    CHECK(uneven.radius_m == even.radius_m);
    CHECK(uneven.grade == even.grade);
    CHECK(uneven.cant_rad == even.cant_rad);
    CHECK(distance(axle_at(*track.Segment, 30), design) > 0.002);

    const track_adapter::Shape turned = wagon(track, 30, -1).shape();
    CHECK(turned.radius_m == Approx(-even.radius_m));
    CHECK(turned.grade == Approx(-even.grade));
    CHECK(turned.cant_rad == Approx(-even.cant_rad));
}

TEST_CASE_FIXTURE(Simulator, "each component replaces its own part of the made-up shake") {
    const auto shake_on = [this](double z, const char *uneven) {
        return wagon(plain(z, z + 100, uneven), 50).shake(20, 0.02);
    };
    const track_adapter::Shake even = shake_on(0, "");
    CHECK((even.keeps_sway && even.keeps_jolts && even.sideways == 0 && even.vertical == 0));
    const track_adapter::Shake vertical = shake_on(200, "18;18;0");
    CHECK((vertical.keeps_sway && !vertical.keeps_jolts && vertical.vertical != 0));
    const track_adapter::Shake all = shake_on(400, "18");
    CHECK((!all.keeps_sway && !all.keeps_jolts && all.sideways != 0));
}

TEST_CASE_FIXTURE(Simulator, "a wheelset clatters on the dips, whichever way it faces") {
    const TTrack &track = plain(0, 100, "18");
    for (const double direction : {1, -1}) {
        for (const double offset_m : {4, -2}) {
            track_adapter::Wheelset wheelset;
            std::vector<long> joints_dm;
            for (int step = 500; step < 4500; ++step) {
                const double s_m = step * 0.02;
                if (wagon(track, s_m, direction)
                        .passed_joint(wheelset, offset_m, 0.02 * direction)) {
                    joints_dm.push_back(std::lround((s_m + offset_m * direction) * 10));
                }
            }
            CHECK(joints_dm == std::vector<long>{250, 500, 750});
        }
    }
}

TEST_CASE_FIXTURE(Simulator, "the AI and the map get design points") {
    const TSegment &segment = *plain(0, 100, "40").Segment;
    CHECK(segment.find_nearest_point({3, 2, 25}) == Approx(0.25));
    CHECK(distance(segment.get_nearest_point({3, 2, 25}), {0, 0.18, 25}) < 1e-6);
    CHECK(distance(segment.FastGetPoint(1.01), {0, 0.18, 101}) < 1e-6);

    gfx::vertex_array lines;
    add(entry(tt_Normal, {climbing_curve()})).Segment->render_lines(lines, 0.5F);
    REQUIRE(lines.size() > 4);
    CHECK(lines[1].position.z == lines[2].position.z);
    CHECK(lines.back().position.z == Approx(59.601));
}

TEST_CASE_FIXTURE(Simulator, "an axle at no distance stays put, and is logged once") {
    const TSegment &segment = *plain(0, 100).Segment;
    logged_errors.clear();
    glm::dvec3 position{1, 2, 3};
    glm::vec3 angles;
    for (int frame = 0; frame < 3; ++frame) {
        segment.RaPositionGet(std::numeric_limits<double>::quiet_NaN(), position, angles);
    }
    CHECK(position == glm::dvec3{1, 2, 3});
    CHECK(logged_errors.size() == 1);
}
