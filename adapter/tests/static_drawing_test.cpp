// The adapter: what reaches NVRHI.
#include "simulator_fixture.hpp"

#include <doctest/doctest.h>

using doctest::Approx;

namespace {

// Across the track, for the blade of the first path.
double tip_x(const TTrack &track) {
    return Simulator::points(track.m_origin, track.Geometry1.at(0)).front().x;
}

// What NVRHI does with a whole scenery.
void batch(std::initializer_list<TTrack *> tracks) {
    const gfx::geometrybank_handle bank = GfxRenderer->Create_Bank();
    for (TTrack *track : tracks) {
        track_adapter::draw(*track, bank);
    }
}

} // namespace

TEST_CASE_FIXTURE(Simulator, "under NVRHI, the whole scenery takes the finest form that fits") {
    Global.NvRenderer = true;
    TTrack &first = plain(0, 100, "18");
    TTrack &second = plain(90'000, 90'100, "18");
    SUBCASE("the full mesh") {
        batch({&first, &second});
        CHECK(GfxRenderer->Vertices(second.Geometry1.at(0)).size() == 51 * 12);
    }
    SUBCASE("less") {
        constexpr std::size_t budget_bytes = 100'000;
        track_adapter::scene().drawing = track_adapter::static_drawing(budget_bytes);
        batch({&first, &second});
        CHECK(GfxRenderer->bytes() <= budget_bytes);
        CHECK(GfxRenderer->bytes() > budget_bytes / 3);
    }
    const std::size_t bytes = GfxRenderer->bytes();
    look_from({50'000, 0, 0});
    CHECK(GfxRenderer->bytes() == bytes);
}

TEST_CASE_FIXTURE(Simulator, "under NVRHI, parts move, and an edit that does not fit is logged") {
    Global.NvRenderer = true;
    track_adapter::scene().drawing = track_adapter::static_drawing(0);
    TTrack &table = add(entry(tt_Table, {straight({0, 0, -11}, {0, 0, 11})}));
    TTrack &points_track = turnout();
    TTrack &track = plain(500, 600);
    batch({&table, &points_track, &track});
    logged_errors.clear();

    const double closed_x = tip_x(points_track);
    throw_over(points_track);
    CHECK(tip_x(points_track) - closed_x == Approx(-0.15).epsilon(1e-4));
    turn_across(table);
    CHECK(points(table.m_origin, table.Geometry1[0]).front().x == Approx(-11));
    CHECK(logged_errors.empty());

    track_adapter::read_uneven(track, "100");
    track_adapter::update(track);
    CHECK(logged_errors.size() == 1);

    const gfx::geometry_handle rail = track.Geometry1.at(0);
    track_adapter::remove(track);
    CHECK(points(track.m_origin, rail).front() == points(track.m_origin, rail).back());
}
