#pragma once

#include "world/Track.h"

#include <cmath>

struct StandInCell {
    std::vector<TTrack *> m_paths;
    struct {
        std::vector<TTrack *> paths;
    } m_directories;
    TTrack *tTrackAnim = nullptr;

    void RaTrackAnimAdd(TTrack *track) {
        track->SwitchExtension->pNextAnim = std::exchange(tTrackAnim, track);
    }
};

// Cells of 250 m. It stands in for its sections too.
struct StandInRegion {
    std::map<std::pair<double, double>, StandInCell> cells;
    double half_size_m = 250'000;

    static double middle(double m) { return (std::floor(m / 250) + 0.5) * 250; }

    bool point_inside(const glm::dvec3 &point) const {
        return std::abs(point.x) < half_size_m && std::abs(point.z) < half_size_m;
    }
    StandInRegion &section(const glm::dvec3 & /*point*/) { return *this; }
    StandInCell &cell(const glm::dvec3 &point) { return cells[{middle(point.x), middle(point.z)}]; }

    void insert_and_register(TTrack *track) {
        const glm::dvec3 &location = track->location();
        track->m_origin = {middle(location.x), 0, middle(location.z)};
        cell(location).m_paths.push_back(track);
        if (track->SwitchExtension) {
            track->SwitchExtension->pOwner = &cell(location);
        }
        for (const glm::dvec3 &end : track->endpoints()) {
            cell(end).m_directories.paths.push_back(track);
        }
    }
};

namespace simulation {
inline std::unique_ptr<StandInRegion> Region;
inline bool is_ready = true;
} // namespace simulation
