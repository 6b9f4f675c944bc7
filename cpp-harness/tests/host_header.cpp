// The C++ headers keep a host from the mistakes that are easy to make.

#include "support.hpp"

#include <maszyna_track_host.hpp>

#include <thread>

namespace {

using Floats48 = std::array<float, 12>;
using Matrix = std::array<float, 16>;

/// Two tracks in one section, and a builder that asks for an impossible drive for `refused`.
struct Yard {
    Yard() {
        builder.add(first, {});
        builder.add(second, {});
    }

    mzt::LiveNetwork live;
    mzt_track first = live.edit().add(straight({0, 0, 0}, {0, 0, 50}, "18"));
    mzt_track second = live.edit().add(straight({9, 0, 0}, {9, 0, 50}, "18"));
    mzt_track refused = 0;
    mzt::SectionBuilder<Floats48, Matrix> builder{mzt::mesh_options(), [this](mzt_track track) {
                                                      mzt_mesh_request request =
                                                          live.snapshot().request(track);
                                                      request.drive_m = track == refused ? 9 : 0;
                                                      return request;
                                                  }};
};

template <class Scenery>
constexpr bool gives_warnings = requires {
    std::declval<Scenery>().warnings();
};
static_assert(gives_warnings<mzt::Scenery &> && !gives_warnings<mzt::Scenery>);

} // namespace

TEST_CASE_FIXTURE(Yard, "a section builder forgets a track that was moved and then removed") {
    builder.add(second, {1500, 0, 0});
    live.edit().remove(second);
    builder.remove(second);
    for (int frame = 0; frame < 60'000 && !builder.is_ready(first); ++frame) {
        builder.look_ahead(live.snapshot(), {}, 5000);
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    CHECK(builder.is_ready(first));
    CHECK(builder.take(live.snapshot(), first).meshes.size() == 3);
}

TEST_CASE_FIXTURE(Yard, "a refused track costs no other of its section") {
    refused = second;
    SUBCASE("built at first sight") {}
    SUBCASE("built ahead") {
        builder.look_ahead(live.snapshot(), {}, 5000);
    }
    SUBCASE("built ahead, after it left the network unannounced") {
        live.edit().remove(second);
        builder.look_ahead(live.snapshot(), {}, 5000);
    }
    CHECK(builder.take(live.snapshot(), first).meshes.size() == 3);
    CHECK_THROWS_AS(builder.take(live.snapshot(), second), mzt::Error);
}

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
