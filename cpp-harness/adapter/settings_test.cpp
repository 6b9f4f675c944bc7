// The adapter: its own settings.
#include "simulator_fixture.hpp"

#include "utilities/parser.h"

#include <doctest/doctest.h>

TEST_CASE_FIXTURE(Simulator, "a table of waves moves wheels and rails, and a bad one nothing") {
    const TTrack &track = plain(0, 100, "18");
    look_at(track);
    const glm::dvec3 built_in = axle_at(*track.Segment, 50);
    const std::vector<glm::dvec3> rail = points(track, track.Geometry1.at(0));

    CHECK(track_adapter::set("trackwaves", MZT_SOURCE_DIR "/demo/longer_waves.txt"));
    const glm::dvec3 longer = axle_at(*track.Segment, 50);
    CHECK(distance(longer, built_in) > 0.002);
    look_at(track);
    CHECK(points(track, track.Geometry1.at(0)) != rail);

    logged_errors.clear();
    track_adapter::set("trackwaves", "no_such_file.txt");
    track_adapter::set("trackwaves", MZT_SOURCE_DIR "/demo/hot_day.scn");
    CHECK(logged_errors.size() == 2);
    CHECK(axle_at(*track.Segment, 50) == longer);

    cParser none("none");
    CHECK_FALSE(track_adapter::read_setting("rollfix", none));
    CHECK(track_adapter::read_setting("trackwaves", none));
    CHECK(axle_at(*track.Segment, 50) == built_in);
}

TEST_CASE_FIXTURE(Simulator, "settings that come before the first track hold for it") {
    const glm::dvec3 built_in = axle_at(*plain(0, 100, "18").Segment, 50);
    track_adapter::shut_down();
    track_adapter::set("trackwaves", MZT_SOURCE_DIR "/demo/longer_waves.txt");
    CHECK(track_adapter::existing_scene() == nullptr);
    CHECK(distance(axle_at(*plain(0, 100, "18").Segment, 50), built_in) > 0.002);
}

TEST_CASE_FIXTURE(Simulator, "a marked switch is a real turnout from near, and plain from far") {
    TTrack &track = turnout();
    look_at(track);
    const std::size_t plain_chunks = chunks(track).size();
    track_adapter::set("turnouts", "marked");
    CHECK_FALSE(track_adapter::turnout(track, 0));
    track_adapter::read_attributes(track, "frogs");
    track_adapter::update(track);
    const auto parts = track_adapter::turnout(track, 0).value_or(track_adapter::Turnout{});
    CHECK((0 < parts.tip_m && parts.tip_m < parts.heel_m && parts.heel_m < parts.frog_m));
    // A check rail for each path, in that path's material.
    CHECK(track.Geometry1.size() == 4);
    CHECK(track.Geometry2.size() == 4);
    look_from({400, 2, 110});
    CHECK(chunks(track).size() == plain_chunks);

    logged_errors.clear();
    track_adapter::set("turnouts", "yes");
    CHECK(logged_errors.size() == 1);
    CHECK(track_adapter::turnout(track, 0));
}

TEST_CASE_FIXTURE(Simulator, "a movable nose moves with the blades, and nothing else does") {
    track_adapter::set("turnouts", "all");
    TTrack &track = turnout();
    track_adapter::read_attributes(track, "movablenose");
    track_adapter::update(track);
    look_at(track);
    const auto all_points = [&track] {
        std::vector<std::vector<glm::dvec3>> all;
        for (const gfx::geometry_handle &chunk : chunks(track)) {
            all.push_back(points(track, chunk));
        }
        return all;
    };
    const auto before = all_points();
    track.SwitchExtension->fOffset = 0.15F;
    track_adapter::move_blades(track);
    const auto after = all_points();
    int moved = 0;
    for (std::size_t chunk = 0; chunk < before.size(); ++chunk) {
        moved += before[chunk] != after.at(chunk) ? 1 : 0;
    }
    CHECK(moved == 4);
}

TEST_CASE_FIXTURE(Simulator, "timbers are the track's one model, stretched, and never exported") {
    track_adapter::set("turnouts", "all");
    const auto laid = [this](double z, bool has_sleeper_model) -> const TTrack & {
        TTrack &track = entry(tt_Normal, {straight({0, 0, z}, {0, 0, z + 30})});
        track.m_sleeper_enabled = has_sleeper_model;
        track.m_sleeper_model_name = has_sleeper_model ? "sleeper" : "";
        look_at(add(track));
        return track;
    };
    SUBCASE("without a model, the painted sleepers stay") {
        const TTrack &track = laid(0, false);
        CHECK_FALSE(track.m_sleeper_enabled);
        CHECK(track.m_sleeper_local_transforms.empty());
    }
    SUBCASE("the default timber lies under the rails") {
        track_adapter::set("timbermodel", "timber");
        const TTrack &track = laid(0, false);
        CHECK((track.m_sleeper_enabled && track.m_sleeper_model_name.empty()));
        REQUIRE(track.m_sleeper_local_transforms.size() == 50);
        const glm::mat4 &timber = track.m_sleeper_local_transforms[0];
        CHECK(timber[0].x == doctest::Approx(1).epsilon(0.002));
        CHECK(timber[3].y == doctest::Approx(0));
    }
    SUBCASE("a sleeper model lies as high in a switch as on plain track") {
        const float plain_y = laid(0, true).m_sleeper_local_transforms.at(0)[3].y;
        TTrack &track = turnout();
        track.m_sleeper_enabled = true;
        track_adapter::update(track);
        look_at(track);
        float longest = 0;
        for (const glm::mat4 &timber : track.m_sleeper_local_transforms) {
            CHECK(timber[3].y == doctest::Approx(plain_y));
            longest = std::max(longest, std::abs(timber[0].x));
        }
        CHECK(longest > 1.5);
    }
}
