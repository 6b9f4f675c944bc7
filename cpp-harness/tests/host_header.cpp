// The C++ headers keep a host from the mistakes that are easy to make.

#include "support.hpp"

#include <maszyna_track_host.hpp>

namespace {

using Floats48 = std::array<float, 12>;
using Matrix = std::array<float, 16>;

struct Yard {
    mzt::LiveNetwork live;
    mzt_track first = live.edit().add(straight({0, 0, 0}, {0, 0, 50}, "18"));
};

template <class Scenery>
constexpr bool gives_warnings = requires {
    std::declval<Scenery>().warnings();
};
static_assert(gives_warnings<mzt::Scenery &> && !gives_warnings<mzt::Scenery>);

} // namespace

TEST_CASE_FIXTURE(Yard, "a vertex of another size than the layout's is refused") {
    const mzt_mesh_request request = live.snapshot().request(first);
    const auto build_64 = mzt::build_meshes<std::array<float, 16>, Matrix>;
    CHECK_THROWS_AS(build_64(live.snapshot(), {&request, 1}, mzt::mesh_options(), nullptr),
                    std::invalid_argument);
}

TEST_CASE_FIXTURE(Yard, "indexed meshes come with indices that reach every vertex") {
    const mzt_mesh_request request = live.snapshot().request(first);
    const auto options = mzt::mesh_options(MZT_LAYOUT_FLOAT_48, MZT_TOPOLOGY_INDEXED);
    const auto built =
        mzt::build_meshes<Floats48, Matrix>(live.snapshot(), {&request, 1}, options).front();
    REQUIRE(built.meshes.size() == 3);
    for (const auto &mesh : built.meshes) {
        REQUIRE(!mesh.indices.empty());
        CHECK(std::ranges::max(mesh.indices) + 1 == mesh.vertices.size());
    }
}

TEST_CASE("a description kept from a network undoes a removal, with its profile") {
    mzt::Network network;
    std::vector<mzt_profile_point> points = mzt::profile_points(nullptr);
    points[0].x_m = 0.25F;
    const mzt_track track = [&] {
        const mzt::Profile profile(points);
        mzt_track_desc desc = straight({0, 0, 0}, {0, 0, 50});
        desc.profile = profile.get();
        return network.add(desc);
    }();
    const mzt_track_desc kept = network.desc(track);
    network.remove(track);
    const mzt::Profile takes_freed_memory(mzt::profile_points(nullptr));
    CHECK(mzt::profile_points(network.desc(network.add(kept)).profile)[0].x_m == 0.25F);
}

TEST_CASE("a value made from one number is that of the attribute") {
    CHECK(mzt::format_uneven(mzt::uneven(18), MZT_KIND_PLAIN) == "uneven 18 ");
}
