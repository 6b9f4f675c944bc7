// The methods of the simulator's TSegment that the AI, the map and the vehicles call, answered by
// the library. The class itself stays as world/Segment.h declares it. MPL-2.0.
#include "scene.hpp"

#include "world/Segment.h"

using track_adapter::guarded;
using track_adapter::Path;
using track_adapter::to_floats;
using track_adapter::to_glm;
using track_adapter::to_mzt;

namespace {

const mzt::Snapshot &snapshot() {
    return track_adapter::scene().live.snapshot();
}

// Until the segment is bound, this names no track, and the library refuses it.
Path path_of(const TSegment &segment) {
    const auto &paths = track_adapter::scene().paths;
    const auto path = paths.find(&segment);
    return path != paths.end() ? path->second : Path{};
}

} // namespace

TSegment::TSegment(TTrack *owner) : pOwner(owner) {}

// The two `Init`s only note the points, for the class's inline methods. The simulator calls them as
// it always has, and `bind` then calls again with the library's points.

bool TSegment::Init(glm::dvec3 start, glm::dvec3 end, double step_m, double start_roll_deg,
                    double end_roll_deg) {
    const glm::dvec3 third = (end - start) * (1.0 / 3);
    return Init(start, start + third, end - third, end, step_m, start_roll_deg, end_roll_deg);
}

bool TSegment::Init(glm::dvec3 &start, glm::dvec3 start_control, glm::dvec3 end_control,
                    glm::dvec3 &end, double /*step_m*/, double /*start_roll_deg*/,
                    double /*end_roll_deg*/, bool /*is_curve*/) {
    Point1 = start;
    CPointOut = start_control;
    CPointIn = end_control;
    Point2 = end;
    bCurve = true;
    // Never 0, since the simulator divides by it.
    const double length_m = path_of(*this).length_m;
    fLength = length_m > 0 ? length_m : 0.01;
    return true;
}

// These two count in shares of the length, from 0 to 1.

glm::dvec3 TSegment::FastGetPoint(double share) const {
    const Path on = path_of(*this);
    glm::dvec3 point = Point1;
    guarded([&] { point = to_glm(snapshot().place(on.track, on.path, share * fLength).position); });
    return point;
}

double TSegment::find_nearest_point(const glm::dvec3 &point) const {
    const Path on = path_of(*this);
    double s_m = 0;
    guarded([&] { s_m = snapshot().nearest(on.track, on.path, to_mzt(point)).s_m; });
    return s_m / fLength;
}

glm::vec3 TSegment::get_nearest_point(const glm::dvec3 &point, float /*quality*/) const {
    const glm::dvec3 nearest = FastGetPoint(find_nearest_point(point));
    return to_floats(nearest.x, nearest.y, nearest.z);
}

// Appends pairs of vertices for the map.
void TSegment::render_lines(gfx::vertex_array &lines, float quality) const {
    const Path on = path_of(*this);
    guarded([&] {
        const std::vector<mzt_vec3> points =
            snapshot().polyline(on.track, on.path, 0.025 / quality);
        for (std::size_t index = 1; index < points.size(); ++index) {
            for (const mzt_vec3 &point : {points[index - 1], points[index]}) {
                lines.emplace_back().position = to_floats(point.x, point.y, point.z);
            }
        }
    });
}

void TSegment::RaPositionGet(double s_m, glm::dvec3 &position, glm::vec3 &angles) const {
    guarded([&] {
        track_adapter::draw_at(snapshot().pose(track_adapter::axle_on(*this, s_m)), position,
                               angles);
    });
}

namespace track_adapter {

void bind(TSegment &segment, mzt_track track, std::uint32_t path) {
    const mzt_outline outline = scene().live.network().outline(track, path);
    scene().paths[&segment] = {track, path, outline.length_m};
    glm::dvec3 start = to_glm(outline.controls[0]);
    glm::dvec3 end = to_glm(outline.controls[3]);
    segment.Init(start, to_glm(outline.controls[1]), to_glm(outline.controls[2]), end, 0);
}

mzt_axle axle_on(const TSegment &segment, double s_m, double direction) {
    const Path on = path_of(segment);
    return {on.track, s_m, on.path, direction < 0 ? std::uint32_t{MZT_AXLE_REVERSED} : 0};
}

} // namespace track_adapter
