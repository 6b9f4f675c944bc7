// The tracks that the simulator makes when a vehicle runs off a free end. MPL-2.0.
#include "scene.hpp"

#include "world/Track.h"

#include <numbers>

namespace track_adapter {
namespace {

// Where an axle leaves a path.
struct Exit {
    glm::dvec3 position{};
    glm::dvec3 direction{0, 0, 1};
    float roll_deg = 0;
};

Exit exit_of(const TSegment &from, int end) {
    Exit result;
    guarded([&] {
        const mzt_axle axle = end == 0 ? axle_on(from, 0, -1) : axle_on(from, from.GetLength());
        const mzt::Snapshot &snapshot = scene().live.snapshot();
        const mzt_pose pose = snapshot.pose(axle);
        const glm::dvec3 along = to_glm(snapshot.place(axle.track, axle.path, axle.s_m).direction);
        result.position = to_glm(pose.design_position) + to_glm(pose.displacement);
        result.direction = along * (end == 0 ? -1.0 : 1.0);
        result.roll_deg =
            static_cast<float>((pose.cant_rad + pose.roll_offset_rad) * 180 / std::numbers::pi);
    });
    return result;
}

// Both ends are declared free: a link could take the place of one that the library has found there,
// and so move the track under the train. Starting at the axle's last pose makes the joint smooth.
void add_detached(TTrack &track, const Exit &exit, mzt_path_desc path) {
    assign(path.start, exit.position);
    path.start_roll_deg = exit.roll_deg;
    mzt_track_desc desc = mzt::track_desc(kind_of(track));
    desc.paths[0] = path;
    desc.visible = 0;
    desc.passive = 1;
    set_as_entered(scene().entries[&track], desc);
    add(track, desc);
    guarded([&] {
        const mzt_track id = id_of(track);
        scene().edit().unlink(id, MZT_END_P1);
        scene().edit().unlink(id, MZT_END_P2);
        scene().update_starting_at(id, desc, exit.position);
        bind(track);
    });
}

} // namespace

void add_run_off(const TTrack &from, int direction, TTrack &out, TTrack *back) {
    // 0 and 1 are the ends of the current path, and 3 is the end of a switch's second path.
    const TSegment &segment = direction == 3 ? *from.SwitchExtension->Segments[1] : *from.Segment;
    const Exit exit = exit_of(segment, direction % 2);
    mzt_path_desc path{};
    if (back == nullptr) {
        assign(path.end, exit.position + exit.direction * 450.0);
        path.end_roll_deg = 70; // The vehicle falls on its side.
        add_detached(out, exit, path);
        return;
    }
    const glm::dvec3 ahead = exit.direction * 20.0;
    assign(path.start_control, ahead);
    assign(path.end, exit.position + ahead * 2.0);
    assign(path.end_control, {-ahead.z, ahead.y, ahead.x});
    add_detached(out, exit, path);
    assign(path.end_control, {ahead.z, ahead.y, -ahead.x});
    add_detached(*back, exit, path);
}

} // namespace track_adapter
