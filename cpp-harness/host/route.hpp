// A way through the network for a train, by the library's links.
#pragma once

#include "world.hpp"

#include <vector>

namespace host {

class Route {
public:
    /// The longest run from a free end, straight on at every switch. Throws if there is no track.
    explicit Route(const World &world);

    [[nodiscard]] double length_m() const { return legs_.back().end_m; }
    /// An axle that faces along the route.
    [[nodiscard]] mzt_axle axle_at(double along_m) const;
    [[nodiscard]] double speed_limit_kmh(double along_m) const;

private:
    struct Leg {
        mzt_track track = 0;
        std::uint32_t path = 0;
        bool reversed = false;
        double start_m = 0, end_m = 0;
        double speed_limit_kmh = 0;
    };

    static std::vector<Leg> follow(const mzt::Snapshot &snapshot, mzt_link entry);
    void read_speed_limits(const World &world);
    [[nodiscard]] const Leg &leg_at(double along_m) const;

    std::vector<Leg> legs_;
};

} // namespace host
