// Axle poses and what is made of them.
#pragma once

#include "track.hpp"

#include <array>
#include <cstddef>

namespace baseline {

struct Pose {
    Vec3 position;
    double yaw_rad = 0, pitch_rad = 0, roll_rad = 0;
};

/// A column-major 4 x 4 matrix.
using Matrix = std::array<float, 16>;

/// 46 sines on uneven track.
Pose pose(const Track &track, const Path &path, double distance_m);

/// The second difference of the displacement along the path: 72 sines on uneven track.
Vec3 bend_per_m(const Path &path, double distance_m);

std::size_t count_sleepers(const Track &track);

/// Writes the sleepers' matrices, from three poses each, and returns their end.
Matrix *place_sleepers(const Track &track, Matrix *out);

} // namespace baseline
