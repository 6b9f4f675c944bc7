// What outlives the memory that it points to either keeps that memory, or is refused.

#include "support.hpp"

#include <algorithm>

TEST_CASE("a description that has outlived its attributes is refused") {
    mzt::Network network;
    mzt_track_desc desc = straight({0, 0, 0}, {0, 0, 50});
    mzt_track track = 0;
    {
        const auto attributes = mzt::Attributes::parse("timbermodel oak none", desc);
        track = network.add(desc);
    }
    CHECK_THROWS_AS(network.add(desc), mzt::Error);
    CHECK_THROWS_AS(network.update(track, desc), mzt::Error);
    CHECK_THROWS_AS(mzt::format_attributes(desc), mzt::Error);
    CHECK(mzt::format_attributes(network.desc(track)) == "timbermodel oak none ");
}

namespace {

template <class Plan>
constexpr bool starts_without_an_owner = requires(Plan plan, mzt::Context context,
                                                  std::span<const mzt_buffer> buffers) {
    plan.start(context, buffers);
};
static_assert(!starts_without_an_owner<mzt::Plan>);

} // namespace

TEST_CASE("a build keeps its buffers until it ends") {
    const Tracks tracks({straight({0, 0, 0}, {0, 0, 5000}, "18")});
    const mzt::Plan plan = host::plan_tracks(tracks.snapshot, tracks.ids);
    const mzt::Context context(1);
    auto storage = std::make_shared<host::Storage>(plan.chunks());
    CHECK_THROWS_AS((void)plan.start(context, storage->buffers(), nullptr), std::invalid_argument);

    mzt::Build build = plan.start(context, storage->buffers(), storage);
    const std::weak_ptr watched = std::exchange(storage, nullptr);
    REQUIRE(!watched.expired());
    SUBCASE("collected") {
        storage = watched.lock();
        build.collect();
        CHECK(
            std::ranges::equal(std::exchange(storage, nullptr)->bytes(),
                               ::build<std::byte>(tracks.snapshot, tracks.ids[0], MZT_PARTS_ALL)));
    }
    SUBCASE("cancelled") {
        build.cancel();
    }
    SUBCASE("moved, and then destroyed") {
        const mzt::Build moved = std::move(build);
        CHECK(!watched.expired());
    }
    CHECK(watched.expired());
}
