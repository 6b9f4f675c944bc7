#include "ride.hpp"

#include <algorithm>

namespace baseline {
namespace {

/// The design point, carried straight on beyond the ends.
Vec3 extended_point(const Curve &curve, double distance_m) {
    const double inside_m = std::clamp(distance_m, 0.0, curve.length_m());
    const double t = curve.parameter_at(inside_m);
    if (inside_m == distance_m) {
        return curve.point(t);
    }
    return curve.point(t) + normalised(curve.mesh_direction(t)) * (distance_m - inside_m);
}

Vec3 centre_displacement_m(const Path &path, double distance_m) {
    return displacement_m(extended_point(path.curve, distance_m), path.amounts_at(distance_m)) -
           up * path.dip_m(distance_m);
}

template <class Visit>
void for_each_sleeper(const Track &track, Visit visit) {
    if (!track.sleepers) {
        return;
    }
    const double step_m = track.sleepers->step_m;
    for (const Path &path : track.paths) {
        const double length_m = path.curve.length_m();
        const double first_m = std::min(step_m, length_m) / 2;
        for (int i = 0; first_m + i * step_m < length_m; ++i) {
            visit(*track.sleepers, path, first_m + i * step_m);
        }
    }
}

void set_column(Matrix &matrix, std::size_t column, Vec3 value, float w) {
    matrix[4 * column] = static_cast<float>(value.x);
    matrix[4 * column + 1] = static_cast<float>(value.y);
    matrix[4 * column + 2] = static_cast<float>(value.z);
    matrix[4 * column + 3] = w;
}

} // namespace

Pose pose(const Track &track, const Path &path, double distance_m) {
    const double t = path.curve.parameter_at(distance_m);
    const Vec3 point = path.curve.point(t);
    const Vec3 ahead = path.curve.derivative(t);
    const double plan = std::sqrt(ahead.x * ahead.x + ahead.z * ahead.z);
    Pose result{point, -std::atan2(static_cast<float>(ahead.x), static_cast<float>(ahead.z)),
                std::atan(static_cast<float>(plan > 0 ? ahead.y / plan : 0)),
                mix(path.start.roll_rad, path.end.roll_rad, t)};
    if (!path.uneven) {
        return result;
    }

    const Vec3 right = right_of(ahead);
    const Amounts amounts = path.amounts_at(distance_m);
    const Vec3 moved = displacement_m(point, amounts);
    result.position = point + right * dot(moved, right) + up * (moved.y - path.dip_m(distance_m));

    const double gauge_m = std::max(track.gauge_m, 0.1);
    const Vec3 to_rail = right * (gauge_m / 2);
    result.roll_rad += (lift_m(point - to_rail, amounts) - lift_m(point + to_rail, amounts) +
                        cross_level_m(point, right, amounts)) /
                       gauge_m;
    return result;
}

Vec3 bend_per_m(const Path &path, double distance_m) {
    if (!path.uneven) {
        return {};
    }
    constexpr double reach_m = 1.5;
    return (centre_displacement_m(path, distance_m + reach_m) -
            centre_displacement_m(path, distance_m) * 2 +
            centre_displacement_m(path, distance_m - reach_m)) *
           (1 / (reach_m * reach_m));
}

std::size_t count_sleepers(const Track &track) {
    std::size_t count = 0;
    for_each_sleeper(track, [&](const Sleepers &, const Path &, double) { ++count; });
    return count;
}

Matrix *place_sleepers(const Track &track, Matrix *out) {
    for_each_sleeper(track, [&](const Sleepers &sleepers, const Path &path, double distance_m) {
        const double reach_m = std::min(0.1, sleepers.step_m / 4);
        const Pose here = pose(track, path, distance_m);
        const Pose ahead = pose(track, path, std::min(distance_m + reach_m, path.curve.length_m()));
        const Pose behind = pose(track, path, std::max(distance_m - reach_m, 0.0));

        const Vec3 z = normalised(ahead.position - behind.position);
        const Vec3 level_x = normalised(cross(up, z));
        const Vec3 level_y = cross(z, level_x);
        const double cos = std::cos(here.roll_rad);
        const double sin = std::sin(here.roll_rad);
        const Vec3 x = level_x * cos + level_y * sin;
        const Vec3 y = level_y * cos - level_x * sin;
        const Vec3 offset = x * sleepers.left_m + y * sleepers.up_m + z * sleepers.forward_m;

        set_column(*out, 0, x, 0);
        set_column(*out, 1, y, 0);
        set_column(*out, 2, z, 0);
        set_column(*out, 3, here.position + offset - track.origin, 1);
        ++out;
    });
    return out;
}

} // namespace baseline
