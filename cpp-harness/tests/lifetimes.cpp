// What outlives the memory that it points to either keeps that memory, or is refused.

#include "support.hpp"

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
