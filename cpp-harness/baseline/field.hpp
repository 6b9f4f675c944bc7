// The waves that displace the track, one `std::sin` at a time.
#pragma once

#include "vec3.hpp"

namespace baseline {

/// How uneven a place is.
struct Amounts {
    double up_mm = 0, side_mm = 0, cross_mm = 0;
};

/// How far the waves lift a point: 8 sines.
double lift_m(Vec3 point, const Amounts &amounts);

/// How far the waves move a point: 24 sines.
Vec3 displacement_m(Vec3 point, const Amounts &amounts);

/// How much lower the rail on the side `right` lies than the other: 6 sines.
double cross_level_m(Vec3 centre, Vec3 right, const Amounts &amounts);

} // namespace baseline
