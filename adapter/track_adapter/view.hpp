// What one pass of a renderer sees. MPL-2.0.
#pragma once

#include "scene.hpp"

#include <array>

namespace track_adapter {

struct Box {
    glm::dvec3 low, high;

    // Around both.
    Box with(const Box &other) const {
        return {glm::min(low, other.low), glm::max(high, other.high)};
    }
};

// It goes by the pass's matrices, so it holds for mirrors, further windows and VR eyes too.
class View {
public:
    explicit View(const opengl_camera &camera);

    const glm::dvec3 &position() const { return position_; }
    // Whether a box reaches between the four sides of the picture.
    bool meets(const Box &box) const {
        return std::ranges::all_of(sides_, [&](const Row &side) {
            const glm::dvec3 furthest{side.slope.x > 0 ? box.high.x : box.low.x,
                                      side.slope.y > 0 ? box.high.y : box.low.y,
                                      side.slope.z > 0 ? box.high.z : box.low.z};
            return glm::dot(side.slope, furthest - position_) + side.offset >= 0;
        });
    }

    double distance_m(const Box &box) const {
        return glm::length(glm::min(glm::max(position_, box.low), box.high) - position_);
    }
    // From positions that are given from a point, to the camera.
    glm::mat4 modelview(const glm::dvec3 &origin) const;

    // The rest are for a perspective view.
    // How many times larger it shows things than a lens of 45° does, and at least 1.
    double zoom() const { return zoom_; }
    mzt::Camera camera(glm::ivec2 size, double range_m) const;
    // Through a place in the picture, from -1 at its left and its bottom to 1.
    glm::dvec3 ray(double x, double y) const;

private:
    // One of the clip coordinates of a point that is given from the camera.
    struct Row {
        glm::dvec3 slope;
        double offset = 0;
    };

    glm::dvec3 position_;
    glm::mat4 turn_;
    double zoom_ = 1;
    Row x_, y_, w_;
    std::array<Row, 4> sides_;
};

} // namespace track_adapter
