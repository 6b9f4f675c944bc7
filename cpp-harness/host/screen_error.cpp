#include "screen_error.hpp"

#include "baseline/import.hpp"

#include <maszyna_track_host.hpp>

#include <limits>

namespace host {
namespace {

using baseline::Vec3;

constexpr double endless = std::numeric_limits<double>::infinity();

double distance_to_edge(Vec3 point, Vec3 a, Vec3 b) {
    const double square = dot(b - a, b - a);
    const double share = square > 0 ? std::clamp(dot(point - a, b - a) / square, 0.0, 1.0) : 0;
    return length(point - a - (b - a) * share);
}

struct Triangle {
    Triangle(Vec3 first, Vec3 second, Vec3 third)
        : a(first), b(second), c(third), middle((a + b + c) * (1.0 / 3)),
          radius_m(std::max({length(a - middle), length(b - middle), length(c - middle)})) {}

    [[nodiscard]] bool may_be_within(double range_m, Vec3 point) const {
        return dot(point - middle, point - middle) <= (radius_m + range_m) * (radius_m + range_m);
    }

    [[nodiscard]] double distance_m(Vec3 point) const {
        const Vec3 normal = cross(b - a, c - a);
        const auto is_inside = [&](Vec3 from, Vec3 to) {
            return dot(cross(to - from, point - from), normal) > 0;
        };
        if (is_inside(a, b) && is_inside(b, c) && is_inside(c, a)) {
            return std::abs(dot(point - a, normal)) / length(normal);
        }
        return std::min({distance_to_edge(point, a, b), distance_to_edge(point, b, c),
                         distance_to_edge(point, c, a)});
    }

    Vec3 a, b, c, middle;
    double radius_m;
};

class Surface {
public:
    template <class Chunk>
    Surface(std::span<const Chunk> meshes, Vec3 origin) {
        for (const Chunk &mesh : meshes) {
            const std::size_t first = corners_.size();
            for (const baseline::Vertex &vertex : mesh.vertices) {
                const auto [x, y, z] = vertex.position;
                corners_.push_back(origin + Vec3{x, y, z});
            }
            const auto corner = [&](std::size_t at) {
                return corners_.at(first + mesh.indices[at]);
            };
            for (std::size_t at = 0; at + 2 < mesh.indices.size(); at += 3) {
                triangles_.emplace_back(corner(at), corner(at + 1), corner(at + 2));
            }
        }
    }

    template <class Visit>
    void for_each_point(Visit visit) const {
        constexpr double step_m = 4;
        std::ranges::for_each(corners_, visit);
        for (const Triangle &one : triangles_) {
            visit(one.middle);
            for (const auto &[from, to] :
                 {std::pair{one.a, one.b}, {one.b, one.c}, {one.c, one.a}}) {
                const int steps = static_cast<int>(std::ceil(length(to - from) / step_m));
                for (int step = 1; step < steps; ++step) {
                    visit(from + (to - from) * (static_cast<double>(step) / steps));
                }
            }
        }
    }

    /// Points come in order, so the search spreads from the triangle that it last found.
    bool is_within(double range_m, Vec3 point) {
        const std::size_t count = triangles_.size();
        for (std::size_t away = 0; away < count; ++away) {
            for (const std::size_t at : {last_ + away, last_ - away - 1}) {
                if (at < count && triangles_[at].may_be_within(range_m, point) &&
                    triangles_[at].distance_m(point) <= range_m) {
                    last_ = at;
                    return true;
                }
            }
        }
        return false;
    }

    [[nodiscard]] double distance_m(Vec3 point) const {
        double least_m = endless;
        for (const Triangle &triangle : triangles_) {
            least_m = std::min(least_m, triangle.distance_m(point));
        }
        return least_m;
    }

private:
    std::vector<Vec3> corners_;
    std::vector<Triangle> triangles_;
    std::size_t last_ = 0;
};

class Gauge {
public:
    explicit Gauge(const mzt::Camera &camera)
        : eye_{camera.position.x, camera.position.y, camera.position.z},
          direction_{camera.direction.x, camera.direction.y, camera.direction.z},
          range_m_(camera.range_m), pixel_rad_(camera.pixel_rad()),
          cone_(std::cos(camera.corner_rad()) * length(direction_)) {}

    /// Whether any of a track can be in range.
    [[nodiscard]] bool reaches(const mzt::Snapshot &snapshot, mzt_track track) const {
        constexpr double width_m = 100;
        const mzt_outline outline = snapshot.path(track).outline;
        return length(baseline::vec3(outline.middle) - eye_) <
               range_m_ + outline.length_m + width_m;
    }

    void compare(const Surface &from, Surface &to) {
        from.for_each_point([&](Vec3 point) {
            const double away_m = length(point - eye_);
            if (away_m > range_m_ || dot(point - eye_, direction_) < cone_ * away_m) {
                return;
            }
            // Only a point that raises the result needs its exact distance.
            const double pixel_m = away_m * pixel_rad_;
            if (!to.is_within(worst_px * pixel_m + rounding_m, point)) {
                worst_px = std::max(worst_px, to.distance_m(point) / pixel_m);
            }
        });
    }

    double worst_px = 0;

private:
    static constexpr double rounding_m = 1e-7;
    Vec3 eye_, direction_;
    double range_m_, pixel_rad_, cone_;
};

} // namespace

double screen_error_px(const mzt::Snapshot &snapshot, Display &display, const mzt::Camera &camera) {
    Gauge gauge(camera);
    for (const mzt_track track : snapshot.tracks()) {
        if (!gauge.reaches(snapshot, track)) {
            continue;
        }
        mzt_mesh_request request = display.request(snapshot, track);
        request.parts = MZT_PARTS_MESHES;
        const auto built = mzt::build_meshes<baseline::Vertex, baseline::Matrix>(
            snapshot, {&request, 1}, streamed_form());
        const Vec3 origin = baseline::vec3(request.origin);
        const auto compare = [&](auto full_meshes, auto drawn_meshes) {
            Surface full(full_meshes, origin);
            Surface drawn(drawn_meshes, origin);
            gauge.compare(full, drawn);
            gauge.compare(drawn, full);
        };
        const std::span full(built.front().meshes);
        const std::span drawn(display.held(track).drawn());
        const auto role = [](const auto &mesh) { return mesh.chunk.role; };
        if (std::ranges::equal(full, drawn, {}, role, role)) {
            for (std::size_t chunk = 0; chunk < full.size(); ++chunk) {
                compare(full.subspan(chunk, 1), drawn.subspan(chunk, 1));
            }
        } else {
            compare(full, drawn);
        }
        if (gauge.worst_px == endless) {
            break;
        }
    }
    return gauge.worst_px;
}

} // namespace host
