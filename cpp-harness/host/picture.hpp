// What a camera's picture shows, worked out apart from the library.
#pragma once

#include "baseline/vec3.hpp"

#include <maszyna_track_streamer.hpp>

#include <algorithm>
#include <array>
#include <optional>

namespace host {

struct Box {
    void enclose(baseline::Vec3 at) {
        low = {std::min(low.x, at.x), std::min(low.y, at.y), std::min(low.z, at.z)};
        high = {std::max(high.x, at.x), std::max(high.y, at.y), std::max(high.z, at.z)};
    }

    baseline::Vec3 low{1e30, 1e30, 1e30}, high{-1e30, -1e30, -1e30};
};

/// The camera has a direction, and that is not straight up or down.
class Picture {
public:
    explicit Picture(const mzt::Camera &camera)
        : eye_{camera.position.x, camera.position.y, camera.position.z},
          ahead_(
              baseline::normalised({camera.direction.x, camera.direction.y, camera.direction.z})),
          range_m_(camera.range_m),
          pixel_rad_(2 * std::tan(camera.field_of_view_rad / 2) / camera.height_px) {
        const baseline::Vec3 right = normalised(cross(ahead_, {0, 1, 0}));
        const baseline::Vec3 up = cross(right, ahead_);
        const baseline::Vec3 wide = ahead_ * (pixel_rad_ * camera.width_px / 2);
        const baseline::Vec3 high = ahead_ * (pixel_rad_ * camera.height_px / 2);
        sides_ = {wide + right, wide - right, high + up, high - up};
    }

    /// The least distance at a point that covers a pixel; nothing for a point that is not shown.
    [[nodiscard]] std::optional<double> pixel_m(baseline::Vec3 point) const {
        const baseline::Vec3 way = point - eye_;
        const auto is_outside = [way](baseline::Vec3 side) { return dot(way, side) <= 0; };
        if (std::ranges::any_of(sides_, is_outside) || length(way) > range_m_) {
            return std::nullopt;
        }
        return pixel_rad_ * dot(way, ahead_) * dot(way, ahead_) / length(way);
    }

    /// As a renderer culls: a box is out only if it lies wholly beyond one plane.
    [[nodiscard]] bool meets(const Box &box) const {
        const auto furthest = [&](baseline::Vec3 way) {
            const baseline::Vec3 corner{way.x > 0 ? box.high.x : box.low.x,
                                        way.y > 0 ? box.high.y : box.low.y,
                                        way.z > 0 ? box.high.z : box.low.z};
            return dot(corner - eye_, way);
        };
        return -furthest(ahead_ * -1) <= range_m_ &&
               std::ranges::all_of(sides_, [&](baseline::Vec3 side) { return furthest(side) > 0; });
    }

private:
    baseline::Vec3 eye_, ahead_;
    double range_m_, pixel_rad_;
    /// The normals of its four sides, which point inwards.
    std::array<baseline::Vec3, 4> sides_;
};

} // namespace host
