// What a camera can tell apart: the measures by which the streamer chooses levels of detail.
// MPL-2.0.
#ifndef MASZYNA_TRACK_VIEW_HPP
#define MASZYNA_TRACK_VIEW_HPP

#include <maszyna_track.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <optional>

namespace mzt {

struct Camera {
    mzt_vec3 position{};
    // Where it looks, at any length. Far track outside the picture may then come a few frames
    // later, and a lens longer than 45° refines just what lies ahead. With zero, all round counts
    // as seen.
    mzt_vec3 direction{};
    // From the bottom of the screen to its top.
    double field_of_view_rad = std::numbers::pi / 4;
    double width_px = 1920;
    double height_px = 1080;
    // How far track is drawn, and how far sleepers are; 0 for none.
    double range_m = 7500;
    double sleeper_range_m = 250;

    // The width of a pixel in the middle of the screen, for each metre of distance.
    [[nodiscard]] double pixel_rad() const {
        return 2 * std::tan(field_of_view_rad / 2) / height_px;
    }
    // The angle between the middle of the screen and a corner.
    [[nodiscard]] double corner_rad() const {
        return std::atan(pixel_rad() * std::hypot(width_px, height_px) / 2);
    }
};

namespace detail {

inline void require(bool holds, const char *rule) {
    if (!holds) {
        throw std::invalid_argument(rule);
    }
}

inline mzt_vec3 between(const mzt_vec3 &from, const mzt_vec3 &to) {
    return {to.x - from.x, to.y - from.y, to.z - from.z};
}
inline double dot(const mzt_vec3 &a, const mzt_vec3 &b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
inline double length(const mzt_vec3 &v) {
    return std::sqrt(dot(v, v));
}

struct Ball {
    static Ball around(const mzt_vec3 &a, const mzt_vec3 &b, double margin_m) {
        return {{(a.x + b.x) / 2, (a.y + b.y) / 2, (a.z + b.z) / 2},
                length(between(a, b)) / 2 + margin_m};
    }

    mzt_vec3 middle{};
    double radius_m = 0;
};

// All the points within a radius of a line: the bounds of a track's meshes and sleepers.
struct Capsule {
    Capsule() = default;

    Capsule(const Snapshot &snapshot, mzt_track track) {
        constexpr double tolerance_m = 0.1;
        // Waves and a buckle move a mesh off the design line by less than this.
        constexpr double displacement_m = 1.5;
        const std::uint32_t paths = snapshot.track(track).path_count;
        double off_line_m = 0;
        double section_m = 0;
        for (std::uint32_t path = 0; path < paths; ++path) {
            const std::vector<mzt_vec3> points = snapshot.polyline(track, path, tolerance_m);
            if (path == 0) {
                start = points.front();
                end = points.back();
            }
            for (const mzt_vec3 &point : points) {
                off_line_m = std::max(off_line_m, distance_from_line_m(point));
            }
            const mzt_path_info info = snapshot.path(track, path);
            for (const mzt_path_end &at : info.ends) {
                const double side_m =
                    std::abs(at.width_m) / 2 + std::abs(at.shoulder_m) + std::abs(at.slope_m);
                section_m = std::max(
                    section_m, std::hypot(side_m, std::abs(at.height_m) + std::abs(at.top_m)));
            }
        }
        radius_m = off_line_m + tolerance_m + section_m + displacement_m;
    }

    [[nodiscard]] double length_m() const { return length(between(start, end)); }

    [[nodiscard]] double distance_from_line_m(const mzt_vec3 &point) const {
        const mzt_vec3 line = between(start, end);
        const mzt_vec3 way = between(start, point);
        const double square = dot(line, line);
        const double share = square > 0 ? std::clamp(dot(way, line) / square, 0.0, 1.0) : 0;
        return length(between({line.x * share, line.y * share, line.z * share}, way));
    }

    [[nodiscard]] double distance_m(const mzt_vec3 &point) const {
        return std::max(distance_from_line_m(point) - radius_m, 0.0);
    }

    mzt_vec3 start{}, end{};
    double radius_m = 0;
};

// The bounds of a section.
class Box {
public:
    void enclose(const Capsule &capsule) {
        const double radius_m = capsule.radius_m;
        for (const mzt_vec3 &at : {capsule.start, capsule.end}) {
            low_ = {std::min(low_.x, at.x - radius_m), std::min(low_.y, at.y - radius_m),
                    std::min(low_.z, at.z - radius_m)};
            high_ = {std::max(high_.x, at.x + radius_m), std::max(high_.y, at.y + radius_m),
                     std::max(high_.z, at.z + radius_m)};
        }
    }

    // On the map: height does not count.
    [[nodiscard]] double distance_m(const mzt_vec3 &point) const {
        return length({std::max({low_.x - point.x, point.x - high_.x, 0.0}), 0,
                       std::max({low_.z - point.z, point.z - high_.z, 0.0})});
    }

    [[nodiscard]] Ball ball() const { return Ball::around(low_, high_, 0); }

private:
    static constexpr double endless = std::numeric_limits<double>::infinity();
    mzt_vec3 low_{endless, endless, endless}, high_{-endless, -endless, -endless};
};

// One frame's camera, and the errors that it accepts. A moving camera is taken to be as near as it
// can come while a build is under way.
class Eye {
public:
    Eye(const Camera &now, const std::optional<mzt_vec3> &before, double error_px) : camera(now) {
        require(std::isfinite(length(now.position)) && std::isfinite(length(now.direction)),
                "the camera's position and direction must be finite");
        require(now.field_of_view_rad > 0 && now.field_of_view_rad < std::numbers::pi,
                "the camera's field of view must be between 0 and pi");
        require(now.width_px >= 1 && now.height_px >= 1, "the screen must have a pixel or more");
        require(now.range_m >= 0 && now.sleeper_range_m >= 0, "a range must not be negative");

        constexpr double frames_ahead = 4;
        constexpr double jump_m = 100;
        const double step_m = before ? length(between(*before, now.position)) : 0;
        ahead_m_ = step_m < jump_m ? frames_ahead * step_m : 0;

        Camera usual = now;
        usual.field_of_view_rad = Camera{}.field_of_view_rad;
        seen_rad_ = error_px * now.pixel_rad();
        unseen_rad_ = length(now.direction) > 0 ? std::max(seen_rad_, error_px * usual.pixel_rad())
                                                : seen_rad_;
        corner_rad_ = now.corner_rad();
    }

    // For anything that far away.
    [[nodiscard]] double least_error_m(double distance_m) const {
        return std::max(distance_m - ahead_m_, 0.0) * seen_rad_;
    }

    [[nodiscard]] double error_m(const Capsule &bounds, double distance_m) const {
        // Twice the picture, so that a turning camera finds the track refined.
        const bool is_seen =
            unseen_rad_ == seen_rad_ ||
            touches_cone(Ball::around(bounds.start, bounds.end, bounds.radius_m), 2 * corner_rad_);
        return least_error_m(distance_m) * (is_seen ? 1 : unseen_rad_ / seen_rad_);
    }

    [[nodiscard]] bool sees(const Box &box) const {
        // What is near may cast a shadow into the picture.
        constexpr double near_m = 300;
        return length(camera.direction) == 0 || box.distance_m(camera.position) < near_m ||
               touches_cone(box.ball(), corner_rad_);
    }

    [[nodiscard]] bool sees_sleepers(double distance_m) const {
        return camera.sleeper_range_m > 0 && distance_m - ahead_m_ <= camera.sleeper_range_m;
    }

    Camera camera;

private:
    [[nodiscard]] bool touches_cone(const Ball &ball, double cone_rad) const {
        const mzt_vec3 way = between(camera.position, ball.middle);
        const double way_m = length(way);
        const double ball_m = ball.radius_m + ahead_m_;
        if (way_m <= ball_m) {
            return true;
        }
        const double cosine = dot(way, camera.direction) / (way_m * length(camera.direction));
        return std::acos(std::clamp(cosine, -1.0, 1.0)) <= cone_rad + std::asin(ball_m / way_m);
    }

    double ahead_m_ = 0;
    // The accepted error for each metre of distance, in the picture and outside it.
    double seen_rad_ = 0, unseen_rad_ = 0;
    double corner_rad_ = 0;
};

} // namespace detail
} // namespace mzt

#endif // MASZYNA_TRACK_VIEW_HPP
