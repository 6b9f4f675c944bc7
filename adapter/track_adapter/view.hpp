// What one pass of a renderer sees. MPL-2.0.
#pragma once

#include "scene.hpp"

#include <array>

namespace track_adapter {

struct Box {
    glm::dvec3 low, high;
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

    // These two are for a perspective view.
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
    Row x_, y_, w_;
    std::array<Row, 4> sides_;
};

} // namespace track_adapter
