// Triangle strips of rails and ballast, made as the simulator makes them: a vertex at a time,
// with 30 sines for each one on uneven track.
#pragma once

#include "track.hpp"

#include <array>
#include <cstddef>

namespace baseline {

/// The simulator's vertex under GCC.
struct Vertex {
    std::array<float, 3> position, normal;
    std::array<float, 2> uv;
    /// Left zero: the simulator's renderer adds it later, and the baseline is not charged for that.
    std::array<float, 4> tangent;
};
static_assert(sizeof(Vertex) == 48);

std::size_t count_vertices(const Track &track);

/// Writes a track's strips one after the other, and returns their end. A plain track has ballast,
/// right rail and left rail. A switch, set to its first path, has blade, closure rail and stock
/// rail for each path, and then its trackbed.
Vertex *build_mesh(const Track &track, Vertex *out);

} // namespace baseline
