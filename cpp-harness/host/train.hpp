// All that a train asks of the library in a frame.
#pragma once

#include "route.hpp"

#include <vector>

namespace host {

inline constexpr double frame_s = 1.0 / 60;

/// Bogie wagons of 14 m, with a cab in the first.
class Train {
public:
    static constexpr std::size_t wagons = 40;
    /// Where the head stands when the first wagon is just on the route.
    static constexpr double wagon_m = 14;

    /// What the driver feels and hears.
    struct Cab {
        mzt_pose pivot;
        mzt_body body;
        mzt_cab_input shake;
        bool on_joint;
    };

    Train();

    /// Each wagon's two pivots, front first. Finding them is the host's work, not the library's.
    /// Wagons that have yet to enter the route wait on its straight continuation.
    static std::vector<mzt_axle> pivots(const Route &route, double head_m);

    /// The poses of all pivots, the bodies of all wagons, the clatter of all wheelsets, and the
    /// shake of the cab.
    Cab ride(const mzt::Snapshot &snapshot, const std::vector<mzt_axle> &pivots, double speed_m_s);

private:
    std::vector<mzt_pose> poses_;
    std::vector<mzt_body> bodies_;
    std::vector<mzt::Clatter> wheelsets_;
};

} // namespace host
