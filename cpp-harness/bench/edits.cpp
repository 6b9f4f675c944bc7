#include "edits.hpp"

#include "host/stopwatch.hpp"

#include <maszyna_track_host.hpp>

#include <algorithm>
#include <cmath>
#include <memory>
#include <numbers>
#include <utility>

namespace bench {
namespace {

constexpr std::size_t track_count = 400;
constexpr double track_m = 100;

mzt_track_desc jointed(double from_z_m, double to_z_m) {
    mzt_track_desc desc = mzt::track_desc();
    desc.paths[0].start[2] = from_z_m;
    desc.paths[0].end[2] = to_z_m;
    desc.materials[0].id = 1;
    desc.materials[1].id = 2;
    desc.joint_spacing_m = 25;
    desc.uneven = mzt::uneven(18);
    return desc;
}

} // namespace

Edit measure_edit(unsigned rounds) {
    mzt::Network network;
    const mzt_track first = network.add(jointed(0, track_m));
    for (std::size_t index = 1; index < track_count; ++index) {
        const double from_m = static_cast<double>(index) * track_m;
        network.add(jointed(from_m, from_m + track_m));
    }
    mzt::Snapshot before = network.commit();

    Edit best{host::never_ms, host::never_ms};
    for (unsigned edit = 1; edit <= 10 * rounds; ++edit) {
        network.update(first, jointed(-static_cast<double>(edit), track_m));
        mzt::Snapshot after;
        best.commit_ms = std::min(best.commit_ms, host::time_ms([&] { after = network.commit(); }));
        std::vector<mzt_change> changes;
        best.changes_ms = std::min(best.changes_ms,
                                   host::time_ms([&] { changes = after.changes_since(before); }));
        if (std::cmp_not_equal(std::ranges::count(changes, MZT_CHANGE_MESHES, &mzt_change::kind),
                               track_count)) {
            throw std::runtime_error("the edit did not reshape every track of the run");
        }
        before = std::move(after);
    }
    return best;
}

Work edit_crossing() {
    constexpr int crossing = 64;
    const auto spoke = [](double step) {
        const double angle_rad = std::numbers::pi * step / crossing;
        const double half_m = track_m / 2;
        mzt_track_desc desc = jointed(-half_m * std::cos(angle_rad), half_m * std::cos(angle_rad));
        desc.paths[0].start[0] = -half_m * std::sin(angle_rad);
        desc.paths[0].end[0] = half_m * std::sin(angle_rad);
        return desc;
    };
    mzt_settings settings = mzt::settings();
    settings.turnouts = MZT_TURNOUTS_ALL;
    const auto live = std::make_shared<mzt::LiveNetwork>(settings);
    const mzt_track first = live->edit().add(spoke(0));
    for (int step = 1; step < crossing; ++step) {
        live->edit().add(spoke(step));
    }
    live->snapshot();
    return {1, [=, step = 0.0]() mutable {
                step = 0.2 - step;
                live->edit().update(first, spoke(step));
                live->snapshot();
            }};
}

} // namespace bench
