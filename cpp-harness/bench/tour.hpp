// Where the benchmark's camera goes.
#pragma once

#include "baseline/vec3.hpp"
#include "host/world.hpp"

namespace bench {

/// Each point is a driver's eye over the middle of a track.
struct Tour {
    explicit Tour(const host::World &world);

    /// The point with the most track within 250 m.
    baseline::Vec3 station;
    /// From where the camera jumps there: the farthest track, or empty land if the station is in
    /// sight of that.
    baseline::Vec3 start;
    /// One in each 100 m square that has track, from the start always on to the nearest one left.
    std::vector<baseline::Vec3> points;
};

} // namespace bench
