#include "route.hpp"

#include <algorithm>
#include <stdexcept>
#include <unordered_map>
#include <unordered_set>

namespace host {

Route::Route(const World &world) {
    const std::vector<mzt_track> rails = world.rail_tracks();
    if (rails.empty()) {
        throw std::runtime_error("the scenery has no railway track");
    }
    // The first track stands in where no end is free, as on a closed loop.
    legs_ = follow(world.snapshot, {rails.front(), MZT_END_P1, 0});
    for (const mzt_track track : rails) {
        const mzt_track_info info = world.snapshot.track(track);
        for (std::uint32_t end = 0; end < 2 * info.path_count; ++end) {
            if (info.links[end].track != 0) {
                continue;
            }
            std::vector<Leg> legs = follow(world.snapshot, {track, end, 0});
            // The margin keeps rounding from preferring the same route backwards.
            if (legs.back().end_m > length_m() + 1) {
                legs_ = std::move(legs);
            }
        }
    }
    read_speed_limits(world);
}

std::vector<Route::Leg> Route::follow(const mzt::Snapshot &snapshot, mzt_link entry) {
    std::vector<Leg> legs;
    std::unordered_set<mzt_track> passed;
    double along_m = 0;
    while (entry.track != 0 && passed.insert(entry.track).second) {
        const std::uint32_t path = entry.end == MZT_END_P4 ? 1 : 0;
        const bool reversed = entry.end == MZT_END_P2 || entry.end == MZT_END_P4;
        const mzt_path_info info = snapshot.path(entry.track, path);
        legs.push_back({entry.track, path, reversed, along_m, along_m + info.outline.length_m, 0});
        along_m = legs.back().end_m;
        entry = snapshot.track(entry.track).links[info.ends[reversed ? 0 : 1].end];
    }
    return legs;
}

// A limit holds until the next one. Those under walking pace mark buffer stops, not the line.
void Route::read_speed_limits(const World &world) {
    std::unordered_map<mzt_track, double> entered_kmh;
    const std::vector<mzt_entry> entries = world.scenery.entries();
    for (std::size_t i = 0; i < entries.size(); ++i) {
        entered_kmh[world.tracks[i]] = entries[i].velocity_kmh;
    }
    double limit_kmh = 60;
    for (Leg &leg : legs_) {
        if (const double kmh = entered_kmh[leg.track]; kmh >= 10) {
            limit_kmh = std::min(kmh, 200.0);
        }
        leg.speed_limit_kmh = limit_kmh;
    }
}

const Route::Leg &Route::leg_at(double along_m) const {
    return *std::partition_point(legs_.begin(), legs_.end() - 1,
                                 [&](const Leg &leg) { return leg.end_m < along_m; });
}

mzt_axle Route::axle_at(double along_m) const {
    const Leg &leg = leg_at(along_m);
    if (leg.reversed) {
        return {leg.track, leg.end_m - along_m, leg.path, MZT_AXLE_REVERSED};
    }
    return {leg.track, along_m - leg.start_m, leg.path, 0};
}

double Route::speed_limit_kmh(double along_m) const {
    return leg_at(along_m).speed_limit_kmh;
}

} // namespace host
