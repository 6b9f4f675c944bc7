// Plays the simulator's part for the adapter's tests.
#pragma once

#include "utilities/Globals.h"
#include "utilities/Logs.h"
#include "world/Track.h"

#include <cmath>
#include <deque>

inline double distance(const glm::dvec3 &a, const glm::dvec3 &b) {
    return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z);
}

inline segment_data straight(const glm::dvec3 &start, const glm::dvec3 &end) {
    return {{start, {}, {}, end}};
}

inline glm::dvec3 axle_at(const TSegment &segment, double s_m) {
    glm::dvec3 position;
    glm::vec3 angles;
    segment.RaPositionGet(s_m, position, angles);
    return position;
}

class Simulator {
public:
    Simulator() {
        GfxRenderer = std::make_unique<StandInRenderer>();
        Global = {};
        logged_errors.clear();
    }
    Simulator(const Simulator &) = delete;
    Simulator &operator=(const Simulator &) = delete;
    ~Simulator() { track_adapter::shut_down(); }

    // A track as it stands when its entry has been read.
    TTrack &entry(TTrackType type, std::vector<segment_data> paths, std::string uneven = "") {
        TTrack &track = tracks_.emplace_back();
        track.eType = type;
        track.m_paths = std::move(paths);
        track.m_entry.uneven = std::move(uneven);
        if (type != tt_Normal) {
            track.SwitchExtension = std::make_shared<TSwitchExtension>();
            for (auto &segment : track.SwitchExtension->Segments) {
                segment = std::make_shared<TSegment>(&track);
            }
        }
        track.Segment = type == tt_Switch || type == tt_Cross ? track.SwitchExtension->Segments[0]
                                                              : std::make_shared<TSegment>(&track);
        return track;
    }

    static TTrack &add(TTrack &track) {
        track_adapter::add(track);
        return track;
    }

    // Plain track along z.
    TTrack &plain(double from_z, double to_z, std::string uneven = "") {
        return add(entry(tt_Normal, {straight({0, 0, from_z}, {0, 0, to_z})}, std::move(uneven)));
    }

    // A switch from z = 100 that branches to the left.
    TTrack &turnout() {
        const segment_data branch{{{{0, 0, 100}, {0, 0, 11}, {-1.2, 0, -11}, {1.8, 0, 133}}}};
        return add(entry(tt_Switch, {straight({0, 0, 100}, {0, 0, 133}), branch}));
    }

    static void draw(TTrack &track) { track_adapter::draw(track, {1, 0}); }

    // The scenery positions of a chunk's vertices.
    static std::vector<glm::dvec3> points(const TTrack &track, const gfx::geometry_handle &chunk) {
        std::vector<glm::dvec3> result;
        for (const gfx::basic_vertex &vertex : GfxRenderer->Vertices(chunk)) {
            const glm::vec3 &position = vertex.position;
            result.push_back(track.m_origin + glm::dvec3{position.x, position.y, position.z});
        }
        return result;
    }

private:
    std::deque<TTrack> tracks_;
};
