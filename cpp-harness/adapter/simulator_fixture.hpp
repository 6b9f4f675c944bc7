// Plays the simulator's part for the adapter's tests.
#pragma once

#include "simulation/simulation.h"
#include "track_adapter/drawing.hpp"
#include "utilities/Globals.h"
#include "utilities/Logs.h"
#include "vehicle/DynObj.h"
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
        simulation::Region = std::make_unique<StandInRegion>();
        Global = {};
        logged_errors.clear();
    }
    Simulator(const Simulator &) = delete;
    Simulator &operator=(const Simulator &) = delete;
    ~Simulator() { track_adapter::shut_down(); }

    // A track as it stands when its entry has been read.
    TTrack &entry(TTrackType type, std::vector<segment_data> paths, std::string_view uneven = "") {
        TTrack &track = tracks_.emplace_back();
        track.eType = type;
        track.m_paths = std::move(paths);
        if (!uneven.empty()) {
            track_adapter::read_uneven(track, uneven);
        }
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
        simulation::Region->insert_and_register(&track);
        track_adapter::Scene &scene = track_adapter::scene();
        if (!scene.drawing && !Global.NvRenderer) {
            // Without workers, what one frame starts is ready in the next.
            mzt::StreamSettings settings;
            settings.workers = 0;
            scene.drawing = track_adapter::streamed_drawing(settings);
        }
        return track;
    }

    // Plain track along z.
    TTrack &plain(double from_z, double to_z, std::string_view uneven = "") {
        return add(entry(tt_Normal, {straight({0, 0, from_z}, {0, 0, to_z})}, uneven));
    }

    // A switch from z = 100 that branches to the left.
    TTrack &turnout() {
        const segment_data branch{{{{0, 0, 100}, {0, 0, 11}, {-1.2, 0, -11}, {1.8, 0, 133}}}};
        return add(entry(tt_Switch, {straight({0, 0, 100}, {0, 0, 133}), branch}));
    }

    // Runs frames until the camera has all that it needs, and draws every track in each.
    void look_from(const glm::dvec3 &eye) {
        Global.pCamera.Pos = eye;
        for (int frame = 0; frame < 5; ++frame) {
            track_adapter::update_view();
            for (const TTrack &track : tracks_) {
                for (const gfx::geometry_handle &chunk : chunks(track)) {
                    GfxRenderer->draw(chunk);
                }
            }
        }
    }

    // From so near that the track has its full mesh.
    void look_at(const TTrack &track) { look_from(track.location()); }

    static std::vector<gfx::geometry_handle> chunks(const TTrack &track) {
        std::vector<gfx::geometry_handle> all = track.Geometry1;
        all.insert(all.end(), track.Geometry2.begin(), track.Geometry2.end());
        if (track.SwitchExtension && track.SwitchExtension->Geometry3.chunk != 0) {
            all.push_back(track.SwitchExtension->Geometry3);
        }
        return all;
    }

    // A wagon with pivots 6 m apart, whose middle is at `s_m`.
    const TDynamicObject &wagon(const TTrack &track, double s_m, double direction = 1) {
        wagon_.Axle0 = {s_m + 3 * direction, direction};
        wagon_.Axle1 = {s_m - 3 * direction, direction};
        track_adapter::place(wagon_.Axle0, *track.Segment);
        track_adapter::place(wagon_.Axle1, *track.Segment);
        return wagon_;
    }

    // The scenery positions of a chunk's vertices, as they are drawn.
    static std::vector<glm::dvec3> points(const TTrack &track, const gfx::geometry_handle &chunk) {
        std::vector<glm::dvec3> result;
        for (const gfx::basic_vertex &vertex : GfxRenderer->draw(chunk).uploaded_vertices) {
            const glm::vec3 &position = vertex.position;
            result.push_back(track.m_origin + glm::dvec3{position.x, position.y, position.z});
        }
        return result;
    }

private:
    std::deque<TTrack> tracks_;
    TDynamicObject wagon_;
};
