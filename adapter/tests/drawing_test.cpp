// The adapter: what reaches the OpenGL renderers.
#include "simulator_fixture.hpp"

#include <doctest/doctest.h>

using doctest::Approx;
using track_adapter::Pass;

TEST_CASE_FIXTURE(Simulator, "plain track is drawn as indexed strips, with tangents and sleepers") {
    TTrack &track = entry(tt_Normal, {straight({0, 0, 0}, {0, 0, 30})});
    track.m_sleeper_enabled = true;
    look_at(add(track));
    CHECK(is_drawn({-2.3175, -0.2, 0}));
    REQUIRE(all_batches(Pass::pick).size() == 2);
    for (const Batch &batch : all_batches(Pass::pick)) {
        const StandInRenderer::Chunk &chunk = GfxRenderer->draw(batch.chunk);
        CHECK(chunk.type == GL_TRIANGLE_STRIP);
        CHECK(std::ranges::max(chunk.uploaded_indices) == chunk.uploaded_vertices.size() - 1);
        CHECK(std::abs(chunk.uploaded_vertices.front().tangent.w) == 1);
    }
    REQUIRE(sleepers().size() == 50);
    CHECK(sleepers().front()[3].z == Approx(0.3));
}

TEST_CASE_FIXTURE(Simulator, "a road takes its material's length and its texture's shape") {
    GfxRenderer->Material(1)->size = {5, 5};
    GfxRenderer->Material(1)->width = 512;
    TTrack &road = entry(tt_Normal, {straight({0, 0, 0}, {0, 0, 10})});
    road.iCategoryFlag = 2;
    road.fTrackWidth = 6;
    look_at(add(road));
    CHECK(GfxRenderer->Vertices(all_batches().at(0).chunk).front().texture.x ==
          Approx(0.5 - 3.0 / 10));
}

TEST_CASE_FIXTURE(Simulator, "a river's banks rise, though the simulator negates them") {
    TTrack &river = entry(tt_Normal, {straight({0, 0, 0}, {0, 0, 10})});
    river.iCategoryFlag = 4;
    river.fTexHeight1 = -0.8F;
    look_at(add(river));
    CHECK(drawn(2).front().y == Approx(0.8));
}

TEST_CASE_FIXTURE(Simulator, "without its sleeper model, a track keeps its ballast up") {
    const auto ballast_top_m = [this](const char *model) {
        TTrack &track = entry(tt_Normal, {straight({0, 0, 0}, {0, 0, 30})});
        track.m_sleeper_enabled = true;
        track.m_sleeper_ballast_z = -0.1F;
        track.m_sleeper_model_name = model;
        look_at(add(track));
        CHECK(track.m_sleeper_enabled);
        CHECK(sleepers().empty() == (track.m_sleeper_model == nullptr));
        const double top_m = std::ranges::max(drawn(2), {}, &glm::dvec3::y).y;
        track_adapter::remove(track);
        return top_m;
    };
    CHECK(ballast_top_m("sleeper") == Approx(0.01 - 0.1));
    CHECK(ballast_top_m("lost") == Approx(0.01));
    CHECK(logged_errors.back().find("\"lost\" is missing") != std::string::npos);
}

TEST_CASE_FIXTURE(Simulator, "the pass's place, lens and range choose what is built") {
    TTrack &track = entry(tt_Normal, {straight({0, 0, 0}, {0, 0, 100})}, "18");
    track.m_sleeper_enabled = true;
    look_at(add(track));
    const std::size_t close_count = drawn().size();
    CHECK(close_count > 1400);

    look_from({0, 2, 500});
    const std::size_t distant_count = drawn().size();
    CHECK(distant_count < close_count / 10);
    CHECK(sleepers().empty());

    look(camera_at({0, 2, 500}, true, 40));
    CHECK(drawn().size() <= distant_count);
    look(camera_at({0, 2, 500}, false, 40));
    CHECK(drawn().size() > 4 * distant_count);

    look_from({0, 2, 5000});
    CHECK(GfxRenderer->bytes() == 0);
    range_m = 5000;
    look_from({0, 2, 5000});
    CHECK(!drawn().empty());
}

TEST_CASE_FIXTURE(Simulator, "a mirror gets detail of its own, for as long as it is drawn") {
    plain(0, 100, "18");
    look_from({0, 2, 9000});
    const int mirror = 0;
    for (int count = 0; count < 4; ++count) {
        frame();
        track_adapter::update_view(&mirror, false, camera_at({0, 1, 50}), {320, 180}, 100);
    }
    CHECK(drawn().size() > 200);
    look(camera);
    CHECK(drawn().empty());
}

TEST_CASE_FIXTURE(Simulator, "a pass gets only the batches that reach into its picture") {
    look_at(plain(0, 100));
    const auto count = [](const opengl_camera &through) {
        return all_batches(Pass::colour, through).size();
    };
    CHECK(count(camera_at({0, 2, 120})) == 2);
    CHECK(count(camera_at({0, 2, 120}, true)) == 0);
    CHECK(count(camera_at({80, 2, 120})) == 2);
    CHECK(count(camera_at({100, 2, 120})) == 0);
    CHECK(count(camera_at({0, 60, 120})) == 0);
}

TEST_CASE_FIXTURE(Simulator, "tracks share a batch only if they are lit and cast shadows alike") {
    const auto lay = [this](double x, TEnvironmentType environment, float height_m) {
        TTrack &track = entry(tt_Normal, {straight({x, 0, 0}, {x, 0, 20})});
        track.eEnvironment = environment;
        track.fTexHeight1 = height_m;
        add(track);
    };
    lay(0, e_flat, 0.2F);
    lay(5, e_bridge, 0.2F);
    look_from({0, 2, 500});
    CHECK(all_batches().size() == 2);
    CHECK(all_batches(Pass::shadow).empty());

    lay(10, e_flat, 0.4F);
    lay(15, e_tunnel, 0.2F);
    frame();
    CHECK(all_batches().size() == 5);
    CHECK(std::ranges::count(all_batches(), e_tunnel, &Batch::environment) == 2);
    REQUIRE(all_batches(Pass::shadow).size() == 1);
    const Batch tall = all_batches(Pass::shadow).front();
    CHECK(points(tall.origin, tall.chunk).at(2).x == Approx(10));
}

TEST_CASE_FIXTURE(Simulator, "an event hides a track and shows it again, and a click finds it") {
    TTrack &left = add(entry(tt_Normal, {straight({-4, 0, 0}, {-4, 0, 50})}));
    const TTrack &right = add(entry(tt_Normal, {straight({4, 0, 0}, {4, 0, 50})}));
    look_from({0, 3, 40});
    const auto click = [this](double x_px) {
        Global.cursor_pos = {x_px, 800};
        return track_adapter::pick(camera);
    };
    CHECK((click(610) == &left && click(960) == nullptr && click(1310) == &right));

    left.visible(false);
    track_adapter::refresh(left);
    track_adapter::refresh(scene::basic_node{});
    frame();
    CHECK((!is_drawn({-4, 0, 0}, 2) && is_drawn({4, 0, 0}, 2) && click(610) == nullptr));
    left.visible(true);
    track_adapter::refresh(left);
    frame();
    CHECK(is_drawn({-4, 0, 0}, 2));
}

TEST_CASE_FIXTURE(Simulator, "a minimised window and a camera that is nowhere end nothing") {
    const TTrack &track = plain(0, 100);
    logged_errors.clear();
    size = {0, 0};
    look_at(track);
    CHECK(logged_errors.empty());
    look_from({NAN, 0, 0});
    CHECK(logged_errors.size() == 1);
    CHECK(is_drawn({0, 0, 0}, 1));
}

TEST_CASE_FIXTURE(Simulator, "edits and journeys use the same banks again, and buffers' names") {
    TTrack &track = plain(0, 100, "18");
    // With one buffer, each new one gets the name that was bound last.
    track.m_material2 = 0;
    const auto round_trip = [&] {
        for (const char *value : {"0", "18"}) {
            track_adapter::read_uneven(track, value);
            track_adapter::update(track);
            look_at(track);
        }
        for (const double z : {300, 9000, 50}) {
            look_from({0, 2, z});
        }
    };
    round_trip();
    const std::size_t bytes = GfxRenderer->bytes();
    for (int trip = 0; trip < 20; ++trip) {
        round_trip();
    }
    CHECK(GfxRenderer->bytes() == bytes);
    CHECK(GfxRenderer->banks.size() <= 2);
}

TEST_CASE_FIXTURE(Simulator, "a blade is drawn where its drive stands in the same frame") {
    TTrack &track = turnout();
    look_from({0, 2, 105});
    const glm::dvec3 open_tip{0.7175 - 0.15, 0.18, 100};
    CHECK_FALSE(is_drawn(open_tip));
    throw_over(track);
    frame();
    CHECK(is_drawn(open_tip));
}

TEST_CASE_FIXTURE(Simulator, "a turntable turns in place, and joins the track it locks to") {
    TTrack &table = add(entry(tt_Table, {straight({0, 0, -11}, {0, 0, 11})}));
    TTrack &side = add(entry(tt_Normal, {straight({11.01, 0, 0}, {60, 0, 0})}, "30"));
    glm::dvec3 eye;
    SUBCASE("seen from near") {}
    SUBCASE("seen from far") {
        eye.z = 2400;
    }
    look_from(eye);
    turn_across(table);
    frame();
    CHECK(distance(table.Segment->FastGetPoint_1(), {11, 0.18, 0}) < 1e-9);
    CHECK((is_drawn({-11, 0, 0}, 0.1) && !is_drawn({0, 0, -11}, 3)));

    table.trNext = &side;
    track_adapter::link(table);
    CHECK(distance(axle_at(*table.Segment, 22), axle_at(*side.Segment, 0)) < 1e-5);
}
