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
        {"18;EndTrack node", "uneven 18 "},
        {"endtrack node", ""}};
    for (const auto &[entered, exported] : cases) {
        cParser parser(entered);
        TTrack &track = entry(tt_Normal, {straight({0, 0, 0}, {0, 0, 50})});
        CHECK(track_adapter::read_attribute(track, "uneven", parser, {}));
        CHECK(parser.getToken<std::string>() == "endtrack");
        CHECK(track_adapter::attributes_text(add(track)) == exported);
    }
    REQUIRE(logged_errors.size() == 1);
    CHECK(logged_errors.back().find("lacks a value") != std::string::npos);
}

TEST_CASE_FIXTURE(Simulator, "a refused track is logged by name, and stays usable") {
    TTrack &track = plain(0, 1e30);
    CHECK(logged_errors.back().starts_with("Bad track: \"stand_in\""));
    CHECK(track.Segment->GetLength() > 0);
    CHECK(std::isfinite(axle_at(*track.Segment, 0.005).z));
    look_at(track);
    CHECK(drawn().empty());
}

TEST_CASE_FIXTURE(Simulator, "a named rail profile is read, and a missing one falls back") {
    const char *const models =
        std::exchange(paths::models, MZT_SOURCE_DIR "/adapter/tests/stand_ins/models/");
    for (const auto &[name, points] : {std::pair{"square", 4U}, {"missing", 12U}}) {
        TTrack &track = entry(tt_Normal, {straight({0, 0, 0}, {0, 0, 10})});
        cParser parser(name);
        CHECK(track_adapter::read_attribute(track, "railprofile", parser, {}));
        look_at(add(track));
        CHECK(track_adapter::attributes_text(track) == "railprofile " + std::string(name) + " ");
        CHECK(drawn(1).size() == 4 * points);
        track_adapter::remove(track);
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
    look_at(add(track));
    plain(100.1, 200, "30"); // The library links this; the simulator does not.
    for (const int end : {0, 1}) {
        const double s_m = end * track.Segment->GetLength();
        const glm::dvec3 last = axle_at(*track.Segment, s_m);
        TTrack &run_off = entry(tt_Normal, {});
        track_adapter::add_run_off(track, end, run_off, nullptr);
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
    track_adapter::add_run_off(add(road), 1, out, &back);
    for (const TTrack *half : {&out, &back}) {
        CHECK(distance(half->Segment->FastGetPoint_0(), {0, 0, 100}) < 1e-6);
        CHECK(distance(half->Segment->FastGetPoint_1(), {0, 0, 140}) < 1e-6);
    }
    CHECK(out.Segment->FastGetPoint(0.5).x < -5);
    CHECK(back.Segment->FastGetPoint(0.5).x > 5);
}

TEST_CASE_FIXTURE(Simulator, "the third direction runs off the end of a switch's second path") {
    const TTrack &track = turnout();
    TTrack &run_off = entry(tt_Normal, {});
    track_adapter::add_run_off(track, 3, run_off, nullptr);
    CHECK(distance(axle_at(*run_off.Segment, 0), {1.8, 0.18, 133}) < 1e-6);
    CHECK(run_off.Segment->FastGetPoint_1().x > 45);
}

TEST_CASE_FIXTURE(Simulator,
                  "canted ballast has the height of the roll fix, however often edited") {
    TTrack &track = entry(tt_Normal, {straight({0, 0, 0}, {0, 0, 50})});
    track.m_paths[0].rolls = {30, 0};
    add(track);
    for (int edit = 0; edit < 3; ++edit) {
        CHECK(track.fTexHeight1 == Approx(0.2 + 0.375));
        CHECK(track.fTexHeight1 - track.fTexHeightOffset == Approx(0.2));
        const mzt::Network &network = track_adapter::scene().live.network();
        CHECK(network.desc(track_adapter::id_of(track)).ballast_height_m == 0.2F);
        track_adapter::update(track);
    }
    track.fTexHeight1 += 0.1F;
    track.m_paths[0].rolls = {0, 0};
    track_adapter::update(track);
    CHECK(track.fTexHeight1 == Approx(0.3));
}

TEST_CASE_FIXTURE(Simulator, "inherited ballast is set at load, and follows its source") {
    TTrack &approach = entry(tt_Normal, {straight({0, 0, 0}, {0, 0, 100})});
    approach.m_material2 = 7;
    add(approach);
    TTrack &track = turnout();
    track_adapter::link({&approach, &track});
    CHECK(GfxRenderer->banks.empty());
    CHECK(track.SwitchExtension->m_material3 == 7);

    track_adapter::update(track);
    approach.m_material2 = 8;
    track_adapter::update(approach);
    CHECK(track.SwitchExtension->m_material3 == 8);

    track.SwitchExtension->m_material3 = 9;
    track_adapter::update(track);
    track_adapter::update(approach);
    CHECK(track.SwitchExtension->m_material3 == 9);
}

TEST_CASE_FIXTURE(Simulator, "a moved track is filed, and drawn, in its new place") {
    TTrack &track = turnout();
    look_at(track);
    const StandInCell &old_cell = simulation::Region->cell(track.location());
    track.SwitchExtension->fDesiredOffset = 0.15F;
    track.SwitchExtension->pOwner->RaTrackAnimAdd(&track);
    track.m_area.radius = 17;
    for (segment_data &path : track.m_paths) {
        path.points[0].x += 1200;
        path.points[3].x += 1200;
    }
    track_adapter::update(track);
    CHECK(distance(track.location(), {1200, 0.18, 116.5}) < 1e-6);
    CHECK(track.m_area.radius == -1);
    CHECK((old_cell.m_paths.empty() && old_cell.m_directories.paths.empty()));
    CHECK(old_cell.tTrackAnim == nullptr);
    const StandInCell &new_cell = simulation::Region->cell(track.location());
    CHECK(new_cell.m_paths == std::vector{&track});
    CHECK(new_cell.tTrackAnim == &track);
    look_at(track);
    CHECK((is_drawn({1200, 0, 100}, 1) && !is_drawn({0, 0, 100}, 100)));
}

TEST_CASE_FIXTURE(Simulator,
                  "a removed track leaves nothing behind, and frees its neighbour's end") {
    TTrack &first = plain(0, 100, "30");
    TTrack &second = plain(100, 200, "30");
    look_from({0, 2, 100});
    CHECK(std::abs(axle_at(*second.Segment, 0).y - 0.18) > 1e-3);
    track_adapter::remove(first);
    frame();
    CHECK(!is_drawn({0, 0, 0}, 90));
    CHECK(simulation::Region->cell({0, 0, 50}).m_paths == std::vector{&second});
    CHECK(axle_at(*second.Segment, 0).y == Approx(0.18));
    track_adapter::remove(second);
    frame();
    CHECK(GfxRenderer->bytes() == 0);
    const track_adapter::Scene &scene = track_adapter::scene();
    CHECK((scene.entries.empty() && scene.tracks.empty() && scene.paths.empty()));
}

TEST_CASE_FIXTURE(Simulator, "each attribute takes its own tokens, and is exported as read") {
    const std::string attributes = "frogs movablenose blades 12.5 0.16 uneven 18;35 "
                                   "timbermodel Quark/Timber none ";
    cParser parser("blendrails 1 3 " + attributes + "velocity 40 endtrack");
    TTrack &track = turnout();
    logged_errors.clear();
    std::string keyword;
    do {
        keyword = parser.getToken<std::string>();
    } while (track_adapter::read_attribute(track, keyword, parser, {}));
    CHECK(keyword == "velocity");
    CHECK(parser.getToken<std::string>() == "40");
    CHECK(track_adapter::attributes_text(track) == attributes);
    CHECK(logged_errors.empty());
}

TEST_CASE_FIXTURE(Simulator, "a switch follows its pieces, which move with the entry's origin") {
    TTrack &track = turnout();
    const auto read = [&track](const std::string &values) {
        cParser parser(values + " endtrack");
        track_adapter::read_attribute(track, "pieces2", parser, {0, 0, 100});
        CHECK(parser.getToken<std::string>() == "endtrack");
        logged_errors.clear();
        track_adapter::update(track);
    };
    const std::string first = "0 0 0 0  0 0 0  0 0 0  0.5 0 12 0  0 ";
    const TSegment &branch = *track.SwitchExtension->Segments[1];
    const double curve_x = axle_at(branch, 6).x;

    read("2 " + first + "0.5 0 12 0  0 0 0  0 0 0  1.8 0 33 0  0");
    CHECK(logged_errors.empty());
    CHECK(branch.GetLength() == Approx(std::hypot(0.5, 12) + std::hypot(1.3, 21)));
    CHECK(axle_at(branch, std::hypot(0.25, 6)).x == Approx(0.25));

    read("2 " + first + "0.9 0 12 0  0 0 0  0 0 0  1.8 0 33 0  0");
    CHECK(logged_errors.size() == 1);
    CHECK(axle_at(branch, 6).x == curve_x);

    read("4000000000 " + first);
}
