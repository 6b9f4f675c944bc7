// The adapter: what reaches the renderer.
#include "simulator_fixture.hpp"

#include "track_adapter/scene.hpp"

#include <doctest/doctest.h>

#include <thread>

using doctest::Approx;

namespace {

bool is_ready(const TTrack &track) {
    return track_adapter::scene().builder.is_ready(track.m_entry.id);
}

void look_ahead_until_ready(const TTrack &track) {
    // Far more turns than a build needs, so that a fault fails instead of hanging.
    for (int turn = 0; turn < 30'000 && !is_ready(track); ++turn) {
        track_adapter::look_ahead({}, 100);
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    REQUIRE(is_ready(track));
}

} // namespace

TEST_CASE_FIXTURE(Simulator, "plain track is drawn from its cell's centre, with tangents") {
    TTrack &track = entry(tt_Normal, {straight({0, 0, 0}, {0, 0, 30})});
    track.m_sleeper_enabled = true;
    add(track).m_origin = {125, 0, 125};
    draw(track);
    REQUIRE(track.Geometry1.size() == 2);
    REQUIRE(track.Geometry2.size() == 1);
    CHECK(distance(points(track, track.Geometry2[0]).front(), {-2.3175, -0.2, 0}) < 1e-4);
    for (const auto &chunk : GfxRenderer->chunks) {
        CHECK(chunk.type == GL_TRIANGLE_STRIP);
        CHECK(std::abs(chunk.vertices.front().tangent.w) == 1);
    }
    REQUIRE(track.m_sleeper_local_transforms.size() == 50);
    CHECK(track.m_sleeper_local_transforms[0][3].z == Approx(0.3 - 125));
}

TEST_CASE_FIXTURE(Simulator, "a road takes its material's length and its texture's shape") {
    GfxRenderer->Material(1)->size = {5, 5};
    GfxRenderer->Material(1)->width = 512;
    TTrack &road = entry(tt_Normal, {straight({0, 0, 0}, {0, 0, 10})});
    road.iCategoryFlag = 2;
    road.fTrackWidth = 6;
    draw(add(road));
    CHECK(GfxRenderer->Vertices(road.Geometry1.at(0)).front().texture.x == Approx(0.5 - 3.0 / 10));
    CHECK(road.Geometry2.size() == 2);
}

TEST_CASE_FIXTURE(Simulator, "a river's banks rise, though the simulator negates them") {
    TTrack &river = entry(tt_Normal, {straight({0, 0, 0}, {0, 0, 10})});
    river.iCategoryFlag = 4;
    river.fTexHeight1 = -0.8F;
    draw(add(river));
    CHECK(points(river, river.Geometry2.at(0)).front().y == Approx(0.8));
}

TEST_CASE_FIXTURE(Simulator, "a switch takes its neighbour's ballast material") {
    TTrack &approach = entry(tt_Normal, {straight({0, 0, 0}, {0, 0, 100})});
    approach.m_material2 = 7;
    add(approach);
    TTrack &track = turnout();
    draw(track);
    CHECK(track.Geometry1.size() == 3);
    CHECK(track.Geometry2.size() == 3);
    CHECK(track.SwitchExtension->Geometry3.chunk != 0);
    CHECK(track.SwitchExtension->m_material3 == 7);
}

TEST_CASE_FIXTURE(Simulator, "a moving switch replaces its two blades and nothing else") {
    TTrack &track = turnout();
    draw(track);
    const double tip_x = points(track, track.Geometry1[0]).front().x;
    track.SwitchExtension->fOffset = 0.15F;
    track_adapter::move_blades(track);
    CHECK(points(track, track.Geometry1[0]).front().x - tip_x == Approx(-0.15));
    CHECK(GfxRenderer->chunks.size() == 6);
    for (const auto &handles : {track.Geometry1, track.Geometry2}) {
        for (std::size_t index = 0; index < handles.size(); ++index) {
            CHECK(GfxRenderer->chunk(handles[index]).replacements == (index == 0 ? 1 : 0));
        }
    }
}

TEST_CASE_FIXTURE(Simulator, "a switch thrown before it is seen is drawn thrown") {
    TTrack &track = turnout();
    SUBCASE("while its section is being built") {
        track_adapter::look_ahead({}, 100);
    }
    SUBCASE("after its section was built") {
        look_ahead_until_ready(track);
    }
    track.SwitchExtension->fOffset = 0.15F;
    track_adapter::move_blades(track);
    draw(track);
    const auto drawn = points(track, track.Geometry1.at(0));
    track_adapter::move_blades(track);
    CHECK(drawn == points(track, track.Geometry1.at(0)));
}

TEST_CASE_FIXTURE(Simulator, "looking ahead builds near sections only, to the same bits") {
    TTrack &near = plain(0, 100, "18");
    TTrack &far = plain(9000, 9100, "18");
    const TTrack &beside_far = plain(9100, 9200, "18");
    look_ahead_until_ready(near);
    track_adapter::look_ahead({}, 100);
    CHECK_FALSE(is_ready(far));
    draw(near);
    const auto in_background = points(near, near.Geometry1.at(0));
    draw(near);
    CHECK(in_background == points(near, near.Geometry1.at(0)));
    draw(far);
    CHECK(is_ready(beside_far));
}

TEST_CASE_FIXTURE(Simulator, "an edit redraws the tracks that it reshapes, and no other") {
    TTrack &edited = plain(0, 100);
    TTrack &next = plain(100, 200, "30");
    TTrack &beyond = plain(200, 300, "30");
    for (TTrack *track : {&edited, &next, &beyond}) {
        draw(*track);
    }
    edited.m_entry.uneven = "30";
    track_adapter::update(edited);
    CHECK(GfxRenderer->Vertices(edited.Geometry2.at(0)).size() == 50 * 10);
    CHECK(GfxRenderer->chunk(next.Geometry2[0]).replacements == 1);
    CHECK(GfxRenderer->chunk(beyond.Geometry2[0]).replacements == 0);
}

TEST_CASE_FIXTURE(Simulator, "a turntable turns in place, and joins the track it locks to") {
    TTrack &table = add(entry(tt_Table, {straight({0, 0, -11}, {0, 0, 11})}));
    TTrack &side = add(entry(tt_Normal, {straight({11.01, 0, 0}, {60, 0, 0})}, "30"));
    draw(table);
    draw(side);
    track_adapter::move_turntable(table, {-11, 0.18, 0}, {11, 0.18, 0});
    CHECK(distance(table.Segment->FastGetPoint_1(), {11, 0.18, 0}) < 1e-9);
    CHECK(points(table, table.Geometry1[0]).front().x == Approx(-11));
    CHECK(GfxRenderer->chunks.size() == 6);

    table.trNext = &side;
    track_adapter::link(table);
    track_adapter::look_ahead({}, 100);
    CHECK(distance(axle_at(*table.Segment, 22), axle_at(*side.Segment, 0)) < 1e-5);
    CHECK(GfxRenderer->chunk(side.Geometry1[0]).replacements == 0);
}
