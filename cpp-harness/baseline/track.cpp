#include "track.hpp"

#include <algorithm>
#include <numbers>

namespace baseline {
namespace {

constexpr double fade_m = 20;
constexpr double dip_reach_m = 3;

double smoothstep(double x) {
    const double c = std::clamp(x, 0.0, 1.0);
    return c * c * (3 - 2 * c);
}

/// Blends a path's own value into those of its ends.
class Fade {
public:
    Fade(double distance_m, double length_m)
        : along_(length_m > 0 ? smoothstep(distance_m / length_m) : 0),
          own_(smoothstep(std::min(distance_m, length_m - distance_m) / fade_m)) {}

    double operator()(double own, double start, double end) const {
        return mix(mix(start, end, along_), own, own_);
    }

private:
    double along_, own_;
};

} // namespace

Amounts Path::amounts_at(double distance_m) const {
    const Fade fade(distance_m, curve.length_m());
    return {fade(amounts.up_mm, start.amounts.up_mm, end.amounts.up_mm),
            fade(amounts.side_mm, start.amounts.side_mm, end.amounts.side_mm),
            fade(amounts.cross_mm, start.amounts.cross_mm, end.amounts.cross_mm)};
}

double Path::joint_phase_m(double distance_m) const {
    if (!joints) {
        return -1;
    }
    const double along_m = joints->phase_at_start_m + joints->sign * distance_m;
    return along_m - joints->spacing_m * std::floor(along_m / joints->spacing_m);
}

double Path::dip_m(double distance_m) const {
    if (!joints) {
        return 0;
    }
    const double phase_m = joint_phase_m(distance_m);
    const double from_joint_m = std::min(phase_m, joints->spacing_m - phase_m);
    if (from_joint_m >= dip_reach_m) {
        return 0;
    }
    const double root = std::cos(std::numbers::pi / 2 * from_joint_m / dip_reach_m);
    const Fade fade(distance_m, curve.length_m());
    return 0.001 * root * root * fade(dip_mm, start.dip_mm, end.dip_mm);
}

} // namespace baseline
