// The adapter: its own settings.
#include "simulator_fixture.hpp"

#include "utilities/parser.h"

#include <doctest/doctest.h>

TEST_CASE_FIXTURE(Simulator, "a table of waves moves wheels and rails, and a bad one nothing") {
    const TTrack &track = plain(0, 100, "18");
    look_at(track);
    const glm::dvec3 built_in = axle_at(*track.Segment, 50);
    const std::vector<glm::dvec3> rail = drawn(1);

    CHECK(track_adapter::set("trackwaves", MZT_SOURCE_DIR "/demo/longer_waves.txt"));
    const glm::dvec3 longer = axle_at(*track.Segment, 50);
    CHECK(distance(longer, built_in) > 0.002);
    look_at(track);
    CHECK(drawn(1) != rail);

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
    // Along the straight path's outer rail, past the blades, only a check rail lies inside the
    // gauge.
    const auto has_check_rail = [] {
        return std::ranges::any_of(drawn(1), [](const glm::dvec3 &at) {
            return at.z > 124 && at.y > 0.15 && -0.68 < at.x && at.x < -0.55;
        });
    };
    CHECK_FALSE(has_check_rail());
    track_adapter::set("turnouts", "marked");
    CHECK_FALSE(track_adapter::turnout(track, 0));
    track_adapter::read_attributes(track, "frogs");
    track_adapter::update(track);
    const auto parts = track_adapter::turnout(track, 0).value_or(track_adapter::Turnout{});
    CHECK((0 < parts.tip_m && parts.tip_m < parts.heel_m && parts.heel_m < parts.frog_m));
    frame();
    CHECK(has_check_rail());
    look_from({0, 2, 2000});
    CHECK_FALSE(has_check_rail());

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
    const std::vector<glm::dvec3> before = drawn();
    throw_over(track);
    frame();
    const auto parts = track_adapter::turnout(track, 0).value_or(track_adapter::Turnout{});
    int blades = 0;
    int noses = 0;
    for (const glm::dvec3 &point : drawn()) {
        if (std::ranges::count(before, point) == 0) {
            const bool is_nose = std::abs(point.z - 100 - parts.frog_m.value_or(0)) < 6;
            ++(is_nose ? noses : blades);
            CHECK((is_nose || point.z - 100 <= parts.heel_m + 0.1));
        }
    }
    CHECK((blades > 0 && noses > 0));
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
        laid(0, false);
        CHECK(sleepers().empty());
    }
    SUBCASE("with `sleeperdistance 0`, the ballast stays as it is without timbers") {
        track_adapter::set("timbermodel", "timber");
        Global.SleeperDistance = 0;
        track_adapter::set("turnouts", "all");
        const mzt_track track = track_adapter::id_of(laid(0, false));
        const mzt::Snapshot &snapshot = track_adapter::scene().live.snapshot();
        CHECK(snapshot.path(track).ends[0].top_m == doctest::Approx(-0.18));
        CHECK(sleepers().empty());
    }
    SUBCASE("the default timber lies under the rails") {
        track_adapter::set("timbermodel", "timber");
        const TTrack &track = laid(0, false);
        CHECK_FALSE(track.m_sleeper_enabled);
        REQUIRE(sleepers().size() == 50);
        const glm::mat4 timber = sleepers().front();
        CHECK(timber[0].x == doctest::Approx(1).epsilon(0.002));
        CHECK(timber[3].y == doctest::Approx(0));
    }
    SUBCASE("a sleeper model lies as high in a switch as on plain track") {
        laid(0, true);
        const float plain_y = sleepers().at(0)[3].y;
        TTrack &track = turnout();
        track.m_sleeper_enabled = true;
        track_adapter::update(track);
        look_at(track);
        float longest = 0;
        for (const glm::mat4 &timber : sleepers()) {
            CHECK(timber[3].y == doctest::Approx(plain_y));
            longest = std::max(longest, std::abs(timber[0].x));
        }
        CHECK(longest > 1.5);
    }
}

TEST_CASE_FIXTURE(Simulator, "with `trackuneven no` the track is even, and keeps its attribute") {
    const TTrack &before = plain(0, 100, "30");
    const glm::dvec3 uneven = axle_at(*before.Segment, 50);
    CHECK(track_adapter::set("trackuneven", "no"));
    const TTrack &after = plain(200, 300, "30");
    CHECK(distance(axle_at(*before.Segment, 50), {0, 0.18, 50}) < 1e-9);
    CHECK(distance(axle_at(*after.Segment, 50), {0, 0.18, 250}) < 1e-9);
    CHECK(track_adapter::attributes_text(after) == "uneven 30 ");

    track_adapter::set("trackuneven", "yes");
    CHECK(axle_at(*before.Segment, 50) == uneven);
    CHECK(distance(axle_at(*after.Segment, 50), {0, 0.18, 250}) > 0.002);
    logged_errors.clear();
    track_adapter::set("trackuneven", "off");
    CHECK(logged_errors.size() == 1);
}

TEST_CASE_FIXTURE(Simulator, "a `config` block changes the roll fix of later tracks alone") {
    const auto canted = [this](double x) -> TTrack & {
        return add(entry(tt_Normal, {{{{{x, 0, 0}, {}, {}, {x, 0, 100}}}, {4, 4}}}));
    };
    TTrack &first = canted(0);
    const double fixed_m = axle_at(*first.Segment, 50).y;
    Global.bRollFix = false;
    const TTrack &second = canted(10);
    track_adapter::set("turnouts", "marked");
    track_adapter::update(first);
    CHECK(fixed_m > 0.22);
    CHECK(axle_at(*first.Segment, 50).y == fixed_m);
    CHECK(axle_at(*second.Segment, 50).y == doctest::Approx(0.18));
}

TEST_CASE_FIXTURE(Simulator, "a switch inherits its bed as it is linked, and may draw it later") {
    TTrack &source = plain(-100, 0);
    TTrack &before = plain(0, 100);
    before.m_material2 = 0;
    track_adapter::update(before);
    TTrack &points_track = turnout();
    points_track.m_material2 = 1;
    track_adapter::update(points_track);
    const auto has_bed = [] { return std::ranges::max(drawn(2), {}, &glm::dvec3::z).z > 130; };
    bool is_inherited = true;
    SUBCASE("on when linked") {}
    SUBCASE("off when linked") {
        is_inherited = false;
    }
    Global.CreateSwitchTrackbeds = is_inherited;
    track_adapter::link({&source, &before, &points_track});
    Global.CreateSwitchTrackbeds = false;
    look_at(points_track);
    CHECK_FALSE(has_bed());
    Global.CreateSwitchTrackbeds = true;
    look_at(points_track);
    CHECK(has_bed() == is_inherited);
}
