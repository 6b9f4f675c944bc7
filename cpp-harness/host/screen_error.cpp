#include "screen_error.hpp"

#include "baseline/import.hpp"
#include "picture.hpp"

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
    /// Adds the triangles of some indices, which count from the start of the vertices. A triangle
    /// starts at each `step` of them: 1 in a strip, and 3 in a list.
    void add(std::span<const baseline::Vertex> vertices, std::span<const std::uint32_t> indices,
             std::size_t step, Vec3 origin) {
        const auto corner = [&](std::size_t index) {
            const auto [x, y, z] = vertices[index].position;
            return origin + Vec3{x, y, z};
        };
        const auto [first, last] = std::ranges::minmax(indices);
        for (std::size_t index = first; index <= last; ++index) {
            corners_.push_back(corner(index));
        }
        for (std::size_t at = 0; at + 2 < indices.size(); at += step) {
            const Triangle one(corner(indices[at]), corner(indices[at + 1]),
                               corner(indices[at + 2]));
            // The faces that lead from one strand or strip to the next are lines, and draw nothing.
            if (length(cross(one.b - one.a, one.c - one.a)) > 0) {
                triangles_.push_back(one);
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
    explicit Gauge(const mzt::Camera &camera) : picture_(camera) {}

    void compare(const Surface &from, Surface &to) {
        from.for_each_point([&](Vec3 point) {
            const std::optional<double> pixel_m = picture_.pixel_m(point);
            // Only a point that raises the result needs its exact distance.
            if (pixel_m && !to.is_within(worst_px * *pixel_m + rounding_m, point)) {
                worst_px = std::max(worst_px, to.distance_m(point) / *pixel_m);
            }
        });
    }

    double worst_px = 0;

private:
    /// Of a float some hundred metres from its origin.
    static constexpr double rounding_m = 3e-5;
    Picture picture_;
};

/// The full mesh, in which a switch has as many pieces as keep it within 5 mm of the true rails.
Surface finest(const mzt::Snapshot &snapshot, mzt_track track, double drive_m) {
    mzt_mesh_request request = snapshot.request(track);
    request.parts = MZT_PARTS_MESHES;
    request.drive_m = drive_m;
    mzt_mesh_options options = mzt::mesh_options(MZT_LAYOUT_FLOAT_48, MZT_TOPOLOGY_INDEXED);
    options.tolerance_mm = snapshot.track(track).kind == MZT_KIND_SWITCH ? 5 : 0;
    Surface surface;
    const auto built =
        mzt::build_meshes<baseline::Vertex, baseline::Matrix>(snapshot, {&request, 1}, options);
    for (const auto &mesh : built.front().meshes) {
        surface.add(mesh.vertices, mesh.indices, 3, baseline::vec3(request.origin));
    }
    return surface;
}

} // namespace

double screen_error_px(const mzt::Snapshot &snapshot, Display &display, const mzt::Camera &camera,
                       double enough_px) {
    const std::map<mzt_track, std::vector<Display::Part>> parts = display.parts();
    const Picture picture(camera);
    Gauge gauge(camera);
    for (const mzt_track track : snapshot.tracks()) {
        const mzt_look look = display.look(track);
        const mzt_outline outline = snapshot.path(track).outline;
        constexpr double width_m = 100;
        const Vec3 middle = baseline::vec3(outline.middle);
        const Vec3 reach = Vec3{1, 1, 1} * (outline.length_m + width_m);
        if (look.hidden != 0 || !picture.meets({middle - reach, middle + reach})) {
            continue;
        }
        Surface drawn;
        if (const auto found = parts.find(track); found != parts.end()) {
            for (const auto &[batch, part] : found->second) {
                if (part.index_count > 0) {
                    drawn.add(batch->vertices,
                              std::span(batch->indices).subspan(part.first_index, part.index_count),
                              1, batch->origin);
                }
            }
        }
        Surface full = finest(snapshot, track, look.drive_m);
        gauge.compare(full, drawn);
        gauge.compare(drawn, full);
        if (gauge.worst_px > enough_px || gauge.worst_px == endless) {
            break;
        }
    }
    return gauge.worst_px;
}

} // namespace host
