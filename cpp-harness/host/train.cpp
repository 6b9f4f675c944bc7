#include "train.hpp"

#include <array>

namespace host {
namespace {

constexpr std::array pivot_offsets_m{4.5, -4.5};
constexpr std::array wheelset_offsets_m{0.9, -0.9};

} // namespace

Train::Train() : bodies_(wagons) {
    for (std::size_t pivot = 0; pivot < 2 * wagons; ++pivot) {
        for (const double offset_m : wheelset_offsets_m) {
            wheelsets_.emplace_back(pivot_offsets_m[pivot % 2] + offset_m);
        }
    }
}

std::vector<mzt_axle> Train::pivots(const Route &route, double head_m) {
    std::vector<mzt_axle> axles;
    axles.reserve(2 * wagons);
    for (std::size_t wagon = 0; wagon < wagons; ++wagon) {
        const double middle_m = head_m - (static_cast<double>(wagon) + 0.5) * wagon_m;
        for (const double offset_m : pivot_offsets_m) {
            axles.push_back(route.axle_at(middle_m + offset_m));
        }
    }
    return axles;
}

Train::Cab Train::ride(const mzt::Snapshot &snapshot, const std::vector<mzt_axle> &pivots,
                       double speed_m_s) {
    snapshot.poses(pivots, poses_);
    for (std::size_t wagon = 0; wagon < wagons; ++wagon) {
        bodies_[wagon] = mzt::body(poses_[2 * wagon], poses_[2 * wagon + 1]);
    }

    bool on_joint = false;
    for (std::size_t i = 0; i < wheelsets_.size(); ++i) {
        mzt_axle axle = pivots[i / 2];
        const double offset_m = wheelset_offsets_m[i % 2];
        axle.s_m += (axle.flags & MZT_AXLE_REVERSED) != 0 ? -offset_m : offset_m;
        const bool passed = wheelsets_[i].step(snapshot, axle, speed_m_s * frame_s);
        on_joint = on_joint || (passed && i == 0);
    }
    const mzt_cab_input shake = snapshot.cab_input(pivots[0], pivots[1], speed_m_s, frame_s);
    return {poses_[0], bodies_[0], shake, on_joint};
}

} // namespace host
