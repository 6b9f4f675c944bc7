// The adapter: what reaches the renderer.
#include "simulator_fixture.hpp"

#include <doctest/doctest.h>

using doctest::Approx;

namespace {

std::size_t vertex_count(const TTrack &track) {
    std::size_t count = 0;
    for (const gfx::geometry_handle &chunk : Simulator::chunks(track)) {
        count += GfxRenderer->draw(chunk).uploaded_vertices.size();
    }
    return count;
}

// 51 rings of two 12-point rails and 5-point ballast.
constexpr std::size_t full_100_m = std::size_t{51} * 29;

void throw_over(TTrack &track) {
    track.SwitchExtension->fOffset = 0.15F;
    track_adapter::move_blades(track);
}

// Across the track, for the blade of the first path.
double tip_x(const TTrack &track) {
    const std::vector<glm::dvec3> blade = Simulator::points(track, track.Geometry1.at(0));
    return blade.front().x;
}

void turn_across(TTrack &table) {
    table.Segment->Init({-11, 0.18, 0}, {11, 0.18, 0}, 10);
    track_adapter::move_turntable(table);
}

// What NVRHI does with a whole scenery.
void batch(std::initializer_list<TTrack *> tracks) {
    const gfx::geometrybank_handle bank = GfxRenderer->Create_Bank();
    for (TTrack *track : tracks) {
        track_adapter::draw(*track, bank);
    }
}

} // namespace

TEST_CASE_FIXTURE(Simulator,
                  "plain track is drawn from its cell's centre, indexed, with tangents") {
    TTrack &track = entry(tt_Normal, {straight({0, 0, 0}, {0, 0, 30})});
    track.m_sleeper_enabled = true;
    look_at(add(track));
    REQUIRE(track.Geometry1.size() == 2);
    REQUIRE(track.Geometry2.size() == 1);
    CHECK(distance(points(track, track.Geometry2[0]).front(), {-2.3175, -0.2, 0}) < 1e-4);
    for (const gfx::geometry_handle &handle : chunks(track)) {
        const StandInRenderer::Chunk &chunk = GfxRenderer->draw(handle);
        CHECK(std::ranges::max(chunk.uploaded_indices) == chunk.uploaded_vertices.size() - 1);
        CHECK(std::abs(chunk.uploaded_vertices.front().tangent.w) == 1);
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
    look_at(add(road));
    CHECK(GfxRenderer->Vertices(road.Geometry1.at(0)).front().texture.x == Approx(0.5 - 3.0 / 10));
    CHECK(road.Geometry2.size() == 2);
}

TEST_CASE_FIXTURE(Simulator, "a river's banks rise, though the simulator negates them") {
    TTrack &river = entry(tt_Normal, {straight({0, 0, 0}, {0, 0, 10})});
    river.iCategoryFlag = 4;
    river.fTexHeight1 = -0.8F;
    look_at(add(river));
    CHECK(points(river, river.Geometry2.at(0)).front().y == Approx(0.8));
}

TEST_CASE_FIXTURE(Simulator, "every chunk of a crossing is a list of triangles") {
    const segment_data through{{{{0, 0, -12}, {0, 0, 6}, {0, 0, -6}, {0, 0, 12}}}};
    const segment_data across{{{{12, 0, 0}, {-6, 0, 0}, {6, 0, 0}, {-12, 0, 0}}}};
    TTrack &crossing = entry(tt_Cross, {through, across});
    crossing.iCategoryFlag = 2;
    crossing.fTrackWidth = 6;
    look_at(add(crossing));
    REQUIRE(chunks(crossing).size() == 5);
    for (const gfx::geometry_handle &handle : chunks(crossing)) {
        const std::size_t count = GfxRenderer->Indices(handle).size();
        CHECK((count > 0 && count % 3 == 0));
    }
}

TEST_CASE_FIXTURE(Simulator, "without its sleeper model, a track keeps its ballast up") {
    const auto ballast_top_m = [this](double z, const char *model) {
        TTrack &track = entry(tt_Normal, {straight({0, 0, z}, {0, 0, z + 30})});
        track.m_sleeper_enabled = true;
        track.m_sleeper_ballast_z = -0.1F;
        track.m_sleeper_model_name = model;
        look_at(add(track));
        CHECK(track.m_sleeper_enabled);
        CHECK(track.m_sleeper_local_transforms.empty() == (track.m_sleeper_model == nullptr));
        return std::ranges::max(points(track, track.Geometry2.at(0)), {}, &glm::dvec3::y).y;
    };
    CHECK(ballast_top_m(0, "sleeper") == Approx(0.01 - 0.1));
    CHECK(ballast_top_m(100, "lost") == Approx(0.01));
    CHECK(logged_errors.back().find("\"lost\" is missing") != std::string::npos);
}

TEST_CASE_FIXTURE(Simulator, "the simulator's camera, lens and ranges choose what is drawn") {
    TTrack &track = entry(tt_Normal, {straight({0, 0, 0}, {0, 0, 100})}, "18");
    track.m_sleeper_enabled = true;
    look_at(add(track));
    CHECK(vertex_count(track) == full_100_m);

    look_from({0, 2, 500});
    const std::size_t far_count = vertex_count(track);
    CHECK(far_count < full_100_m / 10);
    CHECK(track.m_sleeper_local_transforms.empty());

    Global.ZoomFactor = 20;
    look_from({0, 2, 500});
    CHECK(vertex_count(track) > 2 * far_count);
    Global.pCamera.is_turned = true;
    look_from({0, 2, 500});
    CHECK(vertex_count(track) < 2 * far_count);

    look_from({0, 2, 5000});
    CHECK(GfxRenderer->bytes() == 0);
    Global.fDistanceFactor = 2;
    look_from({0, 2, 5000});
    CHECK(chunks(track).size() == 3);
}

TEST_CASE_FIXTURE(Simulator, "a minimised window and a camera that is nowhere end nothing") {
    const TTrack &track = plain(0, 100);
    logged_errors.clear();
    Global.fb_size = {0, 0};
    look_at(track);
    CHECK(logged_errors.empty());
    look_from({NAN, 0, 0});
    CHECK(logged_errors.size() == 1);
    CHECK(chunks(track).size() == 3);
}

TEST_CASE_FIXTURE(Simulator, "refining one track uploads no other") {
    const TTrack &near = plain(0, 100, "18");
    add(entry(tt_Normal, {straight({900, 0, 900}, {900, 0, 910})}, "18"));
    Global.fb_size = {160, 90};
    look_from({-3000, 2, 0});
    const std::size_t uploads = GfxRenderer->uploads;
    CHECK(uploads == 6);
    look_at(near);
    CHECK(GfxRenderer->uploads == uploads + 3);
}

TEST_CASE_FIXTURE(Simulator, "edits and journeys use the same banks and chunks again") {
    TTrack &track = plain(0, 100, "18");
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
    CHECK(vertex_count(track) == full_100_m);
    CHECK(GfxRenderer->bytes() == bytes);
    REQUIRE(GfxRenderer->banks.size() == 2);
    CHECK(GfxRenderer->banks[0].chunks.size() == 3);
    CHECK(GfxRenderer->banks[1].chunks.size() == 3);
}

TEST_CASE_FIXTURE(Simulator, "a moving switch uploads its two blades and nothing else") {
    for (const double away_m : {0, 150, 2400}) {
        TTrack &track = turnout();
        look_from({away_m, 2, 110});
        const double closed_x = tip_x(track);
        const std::size_t uploads = GfxRenderer->uploads;
        throw_over(track);
        look_from({away_m, 2, 110});
        CHECK(tip_x(track) - closed_x == Approx(-0.15).epsilon(1e-4));
        CHECK(GfxRenderer->uploads == uploads + 2);
        track_adapter::remove(track);
    }
}

TEST_CASE_FIXTURE(Simulator, "an edit redraws the tracks that it reshapes at once, and no other") {
    TTrack &edited = plain(0, 100);
    const TTrack &next = plain(100, 200, "30");
    const TTrack &beyond = plain(200, 300, "30");
    look_from({0, 2, 100});
    track_adapter::read_uneven(edited, "30");
    track_adapter::update(edited);
    CHECK(vertex_count(edited) == full_100_m);
    CHECK_FALSE(GfxRenderer->chunk(next.Geometry2[0]).is_uploaded);
    CHECK(GfxRenderer->chunk(beyond.Geometry2[0]).is_uploaded);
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
    CHECK(distance(table.Segment->FastGetPoint_1(), {11, 0.18, 0}) < 1e-9);
    CHECK(points(table, table.Geometry1[0]).front().x == Approx(-11));

    table.trNext = &side;
    track_adapter::link(table);
    look_from(eye);
    CHECK(distance(axle_at(*table.Segment, 22), axle_at(*side.Segment, 0)) < 1e-5);
    CHECK(GfxRenderer->chunk(side.Geometry1[0]).replacements == 0);
}

TEST_CASE_FIXTURE(Simulator, "under NVRHI, the whole scenery takes the finest form that fits") {
    Global.NvRenderer = true;
    TTrack &near = plain(0, 100, "18");
    TTrack &far = plain(90'000, 90'100, "18");
    SUBCASE("the full mesh") {
        batch({&near, &far});
        CHECK(vertex_count(far) == full_100_m);
    }
    SUBCASE("less") {
        constexpr std::size_t budget_bytes = 100'000;
        track_adapter::scene().drawing = track_adapter::batched_drawing(budget_bytes);
        batch({&near, &far});
        CHECK(GfxRenderer->bytes() <= budget_bytes);
        CHECK(GfxRenderer->bytes() > budget_bytes / 3);
    }
    const std::size_t bytes = GfxRenderer->bytes();
    look_from({50'000, 0, 0});
    CHECK(GfxRenderer->bytes() == bytes);
}

TEST_CASE_FIXTURE(Simulator, "under NVRHI, parts move, and an edit that does not fit is logged") {
    Global.NvRenderer = true;
    track_adapter::scene().drawing = track_adapter::batched_drawing(0);
    TTrack &table = add(entry(tt_Table, {straight({0, 0, -11}, {0, 0, 11})}));
    TTrack &points_track = turnout();
    TTrack &track = plain(500, 600);
    batch({&table, &points_track, &track});
    logged_errors.clear();

    const double closed_x = tip_x(points_track);
    throw_over(points_track);
    CHECK(tip_x(points_track) - closed_x == Approx(-0.15).epsilon(1e-4));
    turn_across(table);
    CHECK(points(table, table.Geometry1[0]).front().x == Approx(-11));
    CHECK(logged_errors.empty());

    track_adapter::read_uneven(track, "100");
    track_adapter::update(track);
    CHECK(logged_errors.size() == 1);

    const gfx::geometry_handle rail = track.Geometry1.at(0);
    track_adapter::remove(track);
    CHECK(points(track, rail).front() == points(track, rail).back());
}
