// Queries for vehicles, the AI and the map. MPL-2.0.
#include "scene.hpp"

using track_adapter::guarded;
using track_adapter::to_glm;
using track_adapter::to_mzt;

namespace {

const mzt::Snapshot &snapshot() {
    return track_adapter::scene().live.snapshot();
}

glm::vec3 to_floats(double x, double y, double z) {
    return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
}

} // namespace

void TSegment::bind(mzt_track track, std::uint32_t path, const mzt_outline &outline) {
    track_ = track;
    path_ = path;
    length_m_ = outline.length_m > 0 ? outline.length_m : 0.01;
    start_ = to_glm(outline.controls[0]);
    end_ = to_glm(outline.controls[3]);
}

glm::dvec3 TSegment::FastGetPoint(double share) const {
    glm::dvec3 point = start_;
    guarded([&] { point = to_glm(snapshot().place(track_, path_, share * length_m_).position); });
    return point;
}

double TSegment::find_nearest_point(const glm::dvec3 &point) const {
    double s_m = 0;
    guarded([&] { s_m = snapshot().nearest(track_, path_, to_mzt(point)).s_m; });
    return s_m / length_m_;
}

glm::dvec3 TSegment::get_nearest_point(const glm::dvec3 &point) const {
    return FastGetPoint(find_nearest_point(point));
}

void TSegment::render_lines(gfx::vertex_array &lines, float quality) const {
    guarded([&] {
        const std::vector<mzt_vec3> points = snapshot().polyline(track_, path_, 0.025 / quality);
        for (std::size_t index = 1; index < points.size(); ++index) {
            for (const mzt_vec3 &point : {points[index - 1], points[index]}) {
                lines.emplace_back().position = to_floats(point.x, point.y, point.z);
            }
        }
    });
}

void TSegment::RaPositionGet(double s_m, glm::dvec3 &position, glm::vec3 &angles) const {
    guarded([&] {
        const mzt_pose pose = snapshot().pose(axle(s_m));
        position = to_glm(pose.design_position) + to_glm(pose.displacement);
        angles = to_floats(pose.cant_rad + pose.roll_offset_rad, pose.pitch_rad, pose.yaw_rad);
    });
}

mzt_axle TSegment::axle(double s_m, double direction) const {
    return {track_, s_m, path_, direction < 0 ? std::uint32_t{MZT_AXLE_REVERSED} : 0};
}

namespace track_adapter {

Shape Ride::shape() const {
    Shape result;
    guarded([&] {
        const mzt_pose ahead = snapshot().pose(front);
        const mzt_pose behind = snapshot().pose(rear);
        const mzt_body body = mzt::body(ahead, behind);
        // The simulator's radius is positive to the left.
        result = {-body.radius_m, body.grade, (ahead.cant_rad + behind.cant_rad) / 2};
    });
    return result;
}

Shake Ride::shake(double speed_m_s, double dt_s) const {
    const auto with_bend = [](mzt_axle axle) {
        axle.flags |= MZT_AXLE_BEND;
        return snapshot().pose(axle);
    };
    Shake result;
    guarded([&] {
        const mzt_pose ahead = with_bend(front);
        const mzt_pose behind = with_bend(rear);
        const mzt_cab_input input = mzt::cab_input(mzt::body(ahead, behind), speed_m_s, dt_s);
        const std::uint32_t replaced = ahead.replaced_shake | behind.replaced_shake;
        result = {input.sideways, input.vertical, (replaced & MZT_SHAKE_SWAY) == 0,
                  (replaced & MZT_SHAKE_JOLTS) == 0};
    });
    return result;
}

bool Ride::passed_joint(Wheelset &wheelset, double offset_m, double moved_m) const {
    bool passed = false;
    guarded([&] {
        if (!wheelset) {
            wheelset.emplace(offset_m);
        }
        const mzt_axle axle = mzt::wheelset(front, rear, pivot_distance_m, offset_m);
        passed = wheelset->step(snapshot(), axle, moved_m);
    });
    return passed;
}

} // namespace track_adapter
