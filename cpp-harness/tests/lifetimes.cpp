// A build in the background keeps the memory that it writes to.

#include "support.hpp"

#include <algorithm>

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
