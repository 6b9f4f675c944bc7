// The baseline's input, read through the C ABI. Linking and settling are the library's; the curve,
// the waves and every vertex and pose are the baseline's own.
#pragma once

#include "track.hpp"

#include <maszyna_track.hpp>

#include <span>

namespace baseline {

inline Vec3 vec3(const double *xyz) {
    return {xyz[0], xyz[1], xyz[2]};
}

/// `tracks` are plain tracks, switches and turntables.
std::vector<Track> import_tracks(const mzt::Snapshot &snapshot, std::span<const mzt_track> tracks);

} // namespace baseline
