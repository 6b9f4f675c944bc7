// The adapter: what vehicles, the AI and the map get.
#include "simulator_fixture.hpp"

#include <doctest/doctest.h>

#include <limits>

using doctest::Approx;

namespace {

TTrackShape shape_under(const TDynamicObject &vehicle) {
    TTrackShape shape;
    track_adapter::set_shape(vehicle, shape);
    return shape;
}

// 60 m of a curve of 300 m to the left, which climbs at 1 %.
segment_data climbing_curve() {
    return {{{{0, 0, 0}, {0, 0.2, 20.017}, {-3.977, -0.2, -19.618}, {5.980, 0.6, 59.601}}},
            {-2, -2}};
}

} // namespace

TEST_CASE_FIXTURE(Simulator, "physics gets the design, and drawing the unevenness") {
    TTrack &track = add(entry(tt_Normal, {climbing_curve()}));
    const TTrackShape even = shape_under(wagon(track, 30));
    const glm::dvec3 design = axle_at(*track.Segment, 30);
    CHECK(even.R == Approx(300).epsilon(0.002));
    CHECK(even.dHtrack * 1000 == Approx(-10).epsilon(0.002));
    CHECK(track_adapter::grade(wagon(track, 30)) == -even.dHtrack);
    CHECK(even.dHrail == Approx(-0.0349066));

    track_adapter::read_uneven(track, "40");
    track_adapter::update(track);
    const TTrackShape uneven = shape_under(wagon(track, 30));
    CHECK(uneven.R == even.R);
    CHECK(uneven.dHtrack == even.dHtrack);
    CHECK(uneven.dHrail == even.dHrail);
    CHECK(distance(axle_at(*track.Segment, 30), design) > 0.002);

    const TTrackShape turned = shape_under(wagon(track, 30, -1));
    CHECK(turned.R == Approx(-even.R));
    CHECK(turned.dHtrack == Approx(-even.dHtrack));
    CHECK(turned.dHrail == Approx(-even.dHrail));
}

TEST_CASE_FIXTURE(Simulator, "each component replaces its own part of the made-up shake") {
    using namespace track_adapter;
    const TDynamicObject &vehicle = wagon(plain(0, 100), 50);
    CHECK((sway_share(vehicle) == 1 && keeps_jolts(vehicle)));
    CHECK(shake(vehicle, 0.02) == glm::dvec3{});
    wagon(plain(200, 300, "18;18;0"), 50);
    CHECK((sway_share(vehicle) == 1 && !keeps_jolts(vehicle) && shake(vehicle, 0.02).y != 0));
    wagon(plain(400, 500, "18"), 50);
    CHECK((sway_share(vehicle) == 0 && !keeps_jolts(vehicle) && shake(vehicle, 0.02).x != 0));
}

TEST_CASE_FIXTURE(Simulator, "the shake takes the speed in km/h, and the user's multipliers") {
    const TTrack &track = plain(0, 100, "18");
    const auto pose = [&track](double s_m) {
        mzt_axle axle = track_adapter::axle_on(*track.Segment, s_m);
        axle.flags = MZT_AXLE_BEND;
        return track_adapter::scene().live.snapshot().pose(axle);
    };
    const mzt_cab_input input = mzt::cab_input(mzt::body(pose(53), pose(47)), 20, 0.02);
    Global.ShakingMultiplierRL = 2;
    Global.ShakingMultiplierUD = 3;
    const glm::dvec3 shake = track_adapter::shake(wagon(track, 50), 0.02);
    CHECK(shake.x / input.sideways == Approx(2));
    CHECK(shake.y / input.vertical == Approx(3));
}

TEST_CASE_FIXTURE(Simulator, "a vehicle that stands nowhere feels nothing, and leaves no record") {
    const TDynamicObject &vehicle = wagon(add(entry(tt_Normal, {climbing_curve()})), 30);
    track_adapter::forget(vehicle.Axle0);
    track_adapter::forget(vehicle.Axle1);
    CHECK(shape_under(vehicle).R == 0);
    CHECK(track_adapter::scene().pivots.empty());
    track_adapter::shut_down();
    track_adapter::forget(vehicle.Axle0);
    CHECK(track_adapter::existing_scene() == nullptr);
}

TEST_CASE_FIXTURE(Simulator, "a wheelset clatters on the dips, whichever way it faces") {
    const TTrack &track = plain(0, 100, "18");
    int wheelset = 0;
    for (const double direction : {1, -1}) {
        for (const double offset_m : {4, -2}) {
            ++wheelset;
            std::vector<long> joints_dm;
            for (int step = 500; step < 4500; ++step) {
                const double s_m = step * 0.02;
                if (track_adapter::passed_joint(wagon(track, s_m, direction), wheelset, offset_m,
                                                0.02 * direction)) {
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
    const glm::vec3 nearest = segment.get_nearest_point({3, 2, 25});
    CHECK(distance({nearest.x, nearest.y, nearest.z}, {0, 0.18, 25}) < 1e-6);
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

TEST_CASE_FIXTURE(Simulator, "a vehicle's pivots are posed once for each place and each edit") {
    TTrack &track = add(entry(tt_Normal, {climbing_curve()}, "30"));
    TDynamicObject &vehicle = wagon(track, 30, -1);
    track_adapter::locate(vehicle);
    glm::dvec3 position;
    glm::vec3 angles;
    track.Segment->RaPositionGet(27, position, angles);
    CHECK(vehicle.Axle0.pPosition == position);
    CHECK((vehicle.Axle0.vAngles.x == -angles.x && vehicle.Axle0.vAngles.y == -angles.y));
    CHECK(std::cos(vehicle.Axle0.vAngles.z - angles.z) == Approx(-1));

    // A pose that is asked for again would lose this mark.
    mzt_pose &kept = track_adapter::scene().pivots.at(&vehicle.Axle0).pose;
    kept.cant_rad = 1;
    CHECK(shape_under(wagon(track, 30, -1)).dHrail > 0.5);
    CHECK(shape_under(wagon(track, 31, -1)).dHrail < 0.1);
    kept.cant_rad = 1;
    track_adapter::update(track);
    CHECK(shape_under(vehicle).dHrail < 0.1);
}
