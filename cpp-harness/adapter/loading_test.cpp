// The adapter: from entries to paths, and tracks made during play.
#include "simulator_fixture.hpp"

#include "utilities/parser.h"
#include "utilities/utilities.h"

#include <doctest/doctest.h>

#include <utility>

using doctest::Approx;

TEST_CASE_FIXTURE(Simulator, "a track has its ends, middle and length before any link") {
    const TTrack &track = plain(10, 110);
    CHECK(track.Segment->GetLength() == Approx(100));
    CHECK(distance(track.Segment->FastGetPoint_0(), {0, 0.18, 10}) < 1e-6);
    CHECK(distance(track.Segment->FastGetPoint_1(), {0, 0.18, 110}) < 1e-6);
    CHECK(distance(track.location(), {0, 0.18, 60}) < 1e-6);
}

TEST_CASE_FIXTURE(Simulator, "the simulator's settings reach the library") {
    TTrack &track = entry(tt_Normal, {straight({0, 0, 0}, {0, 0, 50})});
    track.m_paths[0].rolls = {30, 30};
    Global.bRollFix = false;
    CHECK(add(track).Segment->FastGetPoint_0().y == Approx(0.18));
    track_adapter::shut_down();
    Global.bRollFix = true;
    CHECK(add(track).Segment->FastGetPoint_0().y == Approx(0.18 + 0.375));
}

TEST_CASE_FIXTURE(Simulator, "the attribute is exported as read, and never eats endtrack") {
    const std::pair<const char *, const char *> cases[] = {
        {"18;;;25;6 endtrack", "uneven 18;;;25;6 "},
        {"18;endtrack node", "uneven 18 "},
        {"endtrack node", ""}};
    for (const auto &[entered, exported] : cases) {
        cParser parser(entered);
        TTrack &track = entry(tt_Normal, {straight({0, 0, 0}, {0, 0, 50})});
        track_adapter::read_uneven(track, parser);
        CHECK(parser.getToken<std::string>() == "endtrack");
        CHECK(track_adapter::uneven_text(add(track)) == exported);
    }
    CHECK(logged_errors.front().find("railprofile_default") != std::string::npos);
    CHECK(logged_errors.back().find("has no value") != std::string::npos);
}

TEST_CASE_FIXTURE(Simulator, "a refused track is logged by name, and stays usable") {
    TTrack &track = plain(0, 1e30);
    CHECK(logged_errors.back().starts_with("Bad track: \"stand_in\""));
    CHECK(track.Segment->GetLength() > 0);
    CHECK(std::isfinite(axle_at(*track.Segment, 0.005).z));
    draw(track);
    CHECK(GfxRenderer->chunks.empty());
}

TEST_CASE_FIXTURE(Simulator, "a named rail profile is read, and a missing one falls back") {
    const char *const models =
        std::exchange(paths::models, MZT_SOURCE_DIR "/cpp-harness/adapter/stand_ins/models/");
    for (const auto &[name, points] : {std::pair{"square", 4U}, {"missing", 12U}}) {
        TTrack &track = entry(tt_Normal, {straight({0, 0, 0}, {0, 0, 10})});
        track.m_entry.rail_profile = name;
        draw(add(track));
        CHECK(GfxRenderer->Vertices(track.Geometry1.at(0)).size() == 2 * points);
    }
    paths::models = models;
}

TEST_CASE_FIXTURE(Simulator, "where three ends meet, the simulator's link holds") {
    TTrack &track = plain(0, 100, "30");
    plain(100, 200);
    TTrack &chosen = plain(100.01, 200, "30");
    const auto lift_m = [&track] { return std::abs(axle_at(*track.Segment, 100).y - 0.18); };
    CHECK(lift_m() < 1e-6);
    track.trNext = &chosen;
    track_adapter::link(track);
    CHECK(lift_m() > 1e-3);
    CHECK(distance(axle_at(*track.Segment, 100), axle_at(*chosen.Segment, 0)) < 1e-5);
}

TEST_CASE_FIXTURE(Simulator, "a crossing has the simulator's routes and end codes") {
    const segment_data through{{{{0, 0, -12}, {0, 0, 6}, {0, 0, -6}, {0, 0, 12}}}};
    segment_data across{{{{12, 0, 0}, {-6, 0, 0}, {6, 0, 0}, {-12, 0, 0}}}};
    TTrack &four = entry(tt_Cross, {through, across});
    four.iCategoryFlag = 2;
    add(four);
    CHECK(four.SwitchExtension->iRoads == 4);
    CHECK(four.SwitchExtension->Segments[1]->FastGetPoint_0() == across.points[3]);
    CHECK(four.SwitchExtension->Segments[5]->FastGetPoint_1() == through.points[3]);

    // Code 2 is the start of the second route, which is the entry's last point.
    TTrack &road = entry(tt_Normal, {straight({-40, 0, 0}, {-12.1, 0, 0})});
    road.iCategoryFlag = 2;
    road.trNext = &four;
    road.iNextDirection = 2;
    track_adapter::link(add(road));
    CHECK(distance(axle_at(*road.Segment, road.Segment->GetLength()),
                   axle_at(*four.SwitchExtension->Segments[1], 0)) < 1e-5);

    across.points[0] = through.points[0];
    TTrack &three = entry(tt_Cross, {through, across});
    CHECK(add(three).SwitchExtension->iRoads == 3);
}

TEST_CASE_FIXTURE(Simulator, "a run-off track starts under the axle and moves nothing") {
    TTrack &track = entry(tt_Normal, {straight({0, 0, 0}, {0, 0, 100})}, "30");
    track.m_paths[0].rolls = {2, 4};
    draw(add(track));
    plain(100.1, 200, "30"); // The library links this; the simulator does not.
    for (const int end : {0, 1}) {
        const double s_m = end * track.Segment->GetLength();
        const glm::dvec3 last = axle_at(*track.Segment, s_m);
        TTrack &run_off = entry(tt_Normal, {});
        track_adapter::add_run_off(run_off, *track.Segment, end);
        CHECK(axle_at(*track.Segment, s_m) == last);
        CHECK(distance(axle_at(*run_off.Segment, 0), last) < 1e-6);
        CHECK(run_off.Segment->FastGetPoint_1().z == Approx(end == 0 ? -450 : 550).epsilon(1e-3));
    }
}

TEST_CASE_FIXTURE(Simulator, "a turning loop leaves the road and comes back to it") {
    TTrack &road = entry(tt_Normal, {straight({0, 0, 0}, {0, 0, 100})});
    TTrack &out = entry(tt_Normal, {});
    TTrack &back = entry(tt_Normal, {});
    road.iCategoryFlag = out.iCategoryFlag = back.iCategoryFlag = 2;
    track_adapter::add_turning_loop(out, back, *add(road).Segment, 1);
    for (const TTrack *half : {&out, &back}) {
        CHECK(distance(half->Segment->FastGetPoint_0(), {0, 0, 100}) < 1e-6);
        CHECK(distance(half->Segment->FastGetPoint_1(), {0, 0, 140}) < 1e-6);
    }
    CHECK(out.Segment->FastGetPoint(0.5).x < -5);
    CHECK(back.Segment->FastGetPoint(0.5).x > 5);
}
