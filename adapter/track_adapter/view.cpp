// From the matrices of a pass to planes, rays and a camera for the streamer. MPL-2.0.
#include "view.hpp"

#include "rendering/openglcamera.h"

namespace track_adapter {

View::View(const opengl_camera &camera) : position_(camera.position()), turn_(camera.modelview()) {
    // The renderers draw from the camera's place, so of its matrix only the rotation counts.
    const auto row = [&camera](int index) {
        Row result{{}, camera.projection()[3][index]};
        for (int axis = 0; axis < 3; ++axis) {
            const auto turned = [&](int column) { return camera.modelview()[column][axis]; };
            const double factor = camera.projection()[axis][index];
            result.slope = result.slope + glm::dvec3{turned(0), turned(1), turned(2)} * factor;
        }
        return result;
    };
    x_ = row(0);
    y_ = row(1);
    w_ = row(3);
    const auto side = [this](const Row &across, double sign) {
        return Row{w_.slope + across.slope * sign, w_.offset + across.offset * sign};
    };
    sides_ = {side(x_, 1), side(x_, -1), side(y_, 1), side(y_, -1)};
    const double usual_focus = 1 / std::tan(std::numbers::pi / 8);
    zoom_ = std::max(std::abs(camera.projection()[1][1]) / usual_focus, 1.0);
}

glm::mat4 View::modelview(const glm::dvec3 &origin) const {
    const glm::dvec3 way = origin - position_;
    const glm::vec3 offset = to_floats(way.x, way.y, way.z);
    glm::mat4 result = turn_;
    result[3] = turn_[0] * offset.x + turn_[1] * offset.y + turn_[2] * offset.z;
    result[3].w = 1;
    return result;
}

mzt::Camera View::camera(glm::ivec2 size, double range_m) const {
    const double depth = glm::length(w_.slope);
    const glm::dvec3 ahead = w_.slope * (1 / depth);
    // A picture that is off centre counts as part of a larger one that is not. A minimised window
    // has no size.
    const auto half = [&](const Row &across, int size_px, double &whole_px) {
        const double shift = glm::dot(across.slope, ahead);
        whole_px = std::max(size_px, 1) * (1 + std::abs(shift) / depth);
        return (depth + std::abs(shift)) / glm::length(across.slope - ahead * shift);
    };
    mzt::Camera result;
    const double half_width = half(x_, size.x, result.width_px);
    const double half_height = half(y_, size.y, result.height_px);
    result.position = to_mzt(position_);
    result.direction = to_mzt(ahead);
    result.field_of_view_rad = 2 * std::atan(half_height);
    // The range is that of a plane, whose corners lie further off than its middle.
    result.range_m = range_m * std::hypot(1.0, half_width, half_height);
    return result;
}

glm::dvec3 View::ray(double x, double y) const {
    const glm::dvec3 line = glm::cross(x_.slope - w_.slope * x, y_.slope - w_.slope * y);
    return line * (glm::dot(line, w_.slope) < 0 ? -1.0 : 1.0);
}

} // namespace track_adapter
