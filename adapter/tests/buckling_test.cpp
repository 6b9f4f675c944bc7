// The adapter: buckles set during play.
#include "simulator_fixture.hpp"

#include <doctest/doctest.h>

using doctest::Approx;

TEST_CASE_FIXTURE(Simulator,
                  "a buckle moves the wheels and the rails at once, and can be cleared") {
    TTrack &track = plain(0, 200);
    TDynamicObject standing;
    track.Dynamics = {&standing};
    look_at(track);
    const TDynamicObject &vehicle = wagon(track, 97);
    const auto rightmost_m = [this] {
        frame();
        return -std::ranges::min(drawn(1), {}, &glm::dvec3::x).x;
    };
    const double straight_m = rightmost_m();

    CHECK(track_adapter::set_buckle(track, "400;14;100;1"));
    CHECK(axle_at(*track.Segment, 100).x == Approx(-0.4));
    CHECK(rightmost_m() - straight_m == Approx(0.4).epsilon(0.002));
    CHECK(standing.moved_m > 0);
    CHECK(track_adapter::attributes_text(track) == "buckle 400;14;100;1 ");
    const double rear_per_m = track_adapter::scene().live.snapshot().buckle_curvature(
        track_adapter::axle_on(*track.Segment, 94), 2.5);
    CHECK(2 * track_adapter::buckle_curvature(vehicle) - rear_per_m == Approx(-0.0239817));

    CHECK(track_adapter::set_buckle(track, "0"));
    CHECK(rightmost_m() == straight_m);
    CHECK(track_adapter::buckle_curvature(vehicle) == 0);
    CHECK(track_adapter::attributes_text(track).empty());
}

TEST_CASE_FIXTURE(Simulator, "a buckle that does not fit is logged, and the old one stays") {
    TTrack &track = plain(0, 50);
    TTrack &points_track = turnout();
    CHECK(track_adapter::set_buckle(track, "100;5;25;1"));
    logged_errors.clear();
    CHECK_FALSE(track_adapter::set_buckle(track, "400;18"));
    CHECK_FALSE(track_adapter::set_buckle(points_track, "100;5"));
    CHECK(logged_errors.size() == 2);
    CHECK(axle_at(*track.Segment, 25).x == Approx(-0.1));
}

TEST_CASE_FIXTURE(Simulator, "heat gives a long plain track the buckle that the seed places") {
    TTrack &track = entry(tt_Normal, {straight({0, 0, -200}, {0, 0, 0})});
    track_adapter::read_attributes(track, "cwr 20;2");
    const auto heat =
        track_adapter::heat_limits(add(track), 7).value_or(track_adapter::HeatLimits{});
    CHECK(heat.low_c == 42);
    CHECK(heat.high_c == 52);
    CHECK(track_adapter::set_buckle(track, heat.buckle));
    const double centre_m = 23 + 154 * track_adapter::chance(track, 7, 3);
    CHECK(std::abs(axle_at(*track.Segment, centre_m).x) == Approx(0.4));
    CHECK_FALSE(track_adapter::heat_limits(plain(10, 40), 7));
    CHECK_FALSE(track_adapter::heat_limits(turnout(), 7));
}
