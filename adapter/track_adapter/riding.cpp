// What a vehicle feels of the track. MPL-2.0.
#include "scene.hpp"

#include "utilities/Globals.h"
#include "vehicle/DynObj.h"

#include <array>

namespace track_adapter {
namespace {

// Runs `action` on a vehicle's front and rear pivots, unless it has not been placed yet.
template <class Action>
void with_pivots(const TDynamicObject &vehicle, Action action) {
    auto &pivots = scene().pivots;
    const auto front = pivots.find(&vehicle.Axle0);
    const auto rear = pivots.find(&vehicle.Axle1);
    if (front != pivots.end() && rear != pivots.end()) {
        guarded([&] { action(front->second, rear->second); });
    }
}

// The same for their poses. The library is asked once for each place of the vehicle.
template <class Action>
void with_poses(const TDynamicObject &vehicle, Action action) {
    with_pivots(vehicle, [&](Pivot &front, Pivot &rear) {
        if (front.posed_at != scene().edits || rear.posed_at != scene().edits) {
            const std::array axles{front.axle, rear.axle};
            std::array<mzt_pose, 2> poses{};
            mzt::check(mzt_snapshot_poses(scene().live.snapshot().get(), axles.data(), axles.size(),
                                          poses.data()));
            front.pose = poses[0];
            rear.pose = poses[1];
            front.posed_at = rear.posed_at = scene().edits;
        }
        action(front.pose, rear.pose);
    });
}

bool replaces(const TDynamicObject &vehicle, mzt_shake made_up) {
    bool result = false;
    with_poses(vehicle, [&](const mzt_pose &front, const mzt_pose &rear) {
        result = ((front.replaced_shake | rear.replaced_shake) & made_up) != 0;
    });
    return result;
}

} // namespace

void place(const TTrackFollower &pivot, const TSegment &segment) {
    Pivot &record = scene().pivots[&pivot];
    const mzt_axle now = axle_on(segment, pivot.GetTranslation(), pivot.GetDirection());
    const mzt_axle before = std::exchange(record.axle, now);
    if (now.track != before.track || now.path != before.path || now.s_m != before.s_m ||
        now.flags != before.flags) {
        record.posed_at.reset();
    }
}

void locate(TDynamicObject &vehicle) {
    with_poses(vehicle, [&](const mzt_pose &front, const mzt_pose &rear) {
        draw_at(front, vehicle.Axle0.pPosition, vehicle.Axle0.vAngles);
        draw_at(rear, vehicle.Axle1.pPosition, vehicle.Axle1.vAngles);
    });
}

void forget(const TTrackFollower &pivot) {
    if (Scene *all = existing_scene()) {
        all->pivots.erase(&pivot);
    }
}

std::optional<Turnout> turnout(const TTrack &track, int path) {
    std::optional<Turnout> result;
    guarded([&] {
        const mzt_turnout found =
            scene().live.snapshot().turnout(id_of(track), static_cast<std::uint32_t>(path));
        if (found.heel_m != MZT_ABSENT) {
            result = {found.tip_m, found.heel_m,
                      found.frog_m != MZT_ABSENT ? std::optional(found.frog_m) : std::nullopt};
        }
    });
    return result;
}

void set_shape(const TDynamicObject &vehicle, TTrackShape &shape) {
    with_poses(vehicle, [&](const mzt_pose &front, const mzt_pose &rear) {
        const mzt_body body = mzt::body(front, rear);
        // The simulator's radius is positive to the left, and its grade downhill.
        shape.R = -body.radius_m;
        shape.dHtrack = -body.grade * shape.Len;
        shape.dHrail = (front.cant_rad + rear.cant_rad) / 2;
    });
}

double grade(const TDynamicObject &vehicle) {
    double result = 0;
    with_poses(vehicle, [&](const mzt_pose &front, const mzt_pose &rear) {
        result = mzt::body(front, rear).grade;
    });
    return result;
}

bool passed_joint(const TDynamicObject &vehicle, int wheelset, double offset_m, double moved_m) {
    bool passed = false;
    with_pivots(vehicle, [&](Pivot &front, const Pivot &rear) {
        mzt::Clatter &clatter = front.wheelsets.try_emplace(wheelset, offset_m).first->second;
        const mzt_axle axle = mzt::wheelset(front.axle, rear.axle, vehicle.fAxleDist, offset_m);
        passed = clatter.step(scene().live.snapshot(), axle, moved_m);
    });
    return passed;
}

double buckle_curvature(const TDynamicObject &vehicle) {
    // Without bogies, the pivots are the axles themselves.
    const auto &build = *vehicle.MoverParameters;
    const double wheelbase_m = build.BDist > build.ADist ? build.ADist : 0;
    double result = 0;
    with_pivots(vehicle, [&](const Pivot &front, const Pivot &rear) {
        const mzt::Snapshot &snapshot = scene().live.snapshot();
        result = (snapshot.buckle_curvature(front.axle, wheelbase_m) +
                  snapshot.buckle_curvature(rear.axle, wheelbase_m)) /
                 2;
    });
    return result;
}

glm::dvec3 shake(const TDynamicObject &vehicle, double dt_s) {
    constexpr double kmh_per_m_s = 3.6;
    glm::dvec3 result{};
    with_pivots(vehicle, [&](const Pivot &front, const Pivot &rear) {
        const mzt_cab_input input = scene().live.snapshot().cab_input(
            front.axle, rear.axle, vehicle.GetVelocity() / kmh_per_m_s, dt_s);
        result = {input.sideways * Global.ShakingMultiplierRL,
                  input.vertical * Global.ShakingMultiplierUD, 0};
    });
    return result;
}

double sway_share(const TDynamicObject &vehicle) {
    return replaces(vehicle, MZT_SHAKE_SWAY) ? 0 : 1;
}

bool keeps_jolts(const TDynamicObject &vehicle) {
    return !replaces(vehicle, MZT_SHAKE_JOLTS);
}

} // namespace track_adapter
