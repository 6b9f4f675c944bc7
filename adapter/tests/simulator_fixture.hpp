// Plays the simulator's part for the adapter's tests.
#pragma once

#include "rendering/openglcamera.h"
#include "simulation/simulation.h"
#include "track_adapter/drawing.hpp"
#include "utilities/Globals.h"
#include "utilities/Logs.h"
#include "vehicle/DynObj.h"
#include "world/Track.h"

#include <doctest/doctest.h>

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

inline void throw_over(TTrack &track) {
    track.SwitchExtension->fOffset = 0.15F;
    track_adapter::move_blades(track);
}

inline void turn_across(TTrack &table) {
    table.Segment->Init({-11, 0.18, 0}, {11, 0.18, 0}, 10);
    track_adapter::move_turntable(table);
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
        TTrack &track = tracks_.emplace_back(scene::node_data{});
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

    // It looks along -z, or with `is_turned` along +z, through a lens of 45° at 16:9.
    static opengl_camera camera_at(const glm::dvec3 &eye, bool is_turned = false, float zoom = 1) {
        const float focus = zoom * 2.414F;
        const float turn = is_turned ? -1 : 1;
        return {eye,
                {{{focus * 9 / 16}, {0, focus}, {0, 0, 0, -1}, {0, 0, 0.1F}}},
                {{{turn}, {0, 1}, {0, 0, turn}, {0, 0, 0, 1}}}};
    }

    // One frame, in which all that there is gets drawn.
    void frame() {
        track_adapter::update_view(this, true, camera, size, range_m);
        for (const Batch &batch : all_batches()) {
            GfxRenderer->draw(batch.chunk);
        }
    }

    // Runs frames until the camera has all that it needs.
    void look(const opengl_camera &through) {
        camera = through;
        for (int count = 0; count < 6; ++count) {
            frame();
        }
    }
    void look_from(const glm::dvec3 &eye) { look(camera_at(eye)); }
    // From so near that the track has its finest form.
    void look_at(const TTrack &track) { look_from(track.location()); }

    struct Batch {
        gfx::geometry_handle chunk;
        int material, environment;
        glm::dvec3 origin;
    };

    // Matrices of zeros cull nothing.
    static std::vector<Batch> all_batches(track_adapter::Pass pass = track_adapter::Pass::colour,
                                          const opengl_camera &through = {}) {
        std::vector<Batch> all;
        for (const auto &[chunks, material, environment, origin] :
             track_adapter::batches(pass, through)) {
            for (const auto &chunk : chunks) {
                all.push_back({chunk, material, environment, origin});
            }
        }
        return all;
    }

    // The scenery positions of all the vertices that are drawn with a material, or with any.
    static std::vector<glm::dvec3> drawn(int material = 0) {
        std::vector<glm::dvec3> all;
        for (const Batch &batch : all_batches()) {
            if (material == 0 || material == batch.material) {
                const std::vector<glm::dvec3> some = points(batch.origin, batch.chunk);
                all.insert(all.end(), some.begin(), some.end());
            }
        }
        return all;
    }

    static bool is_drawn(const glm::dvec3 &point, double within_m = 1e-4) {
        return std::ranges::any_of(
            drawn(), [&](const glm::dvec3 &vertex) { return distance(vertex, point) < within_m; });
    }

    // The matrices of the sleepers that a camera draws, in its own space and in the order of their
    // z.
    static std::vector<glm::mat4> sleepers_through(const opengl_camera &through) {
        constexpr std::size_t most = 16;
        std::vector<glm::mat4> all;
        track_adapter::draw_sleepers(through, most, [&](const track_adapter::Copies &copies) {
            CHECK((copies.model != nullptr && !copies.modelviews.empty()));
            CHECK(copies.modelviews.size() <= most);
            all.insert(all.end(), copies.modelviews.begin(), copies.modelviews.end());
        });
        std::ranges::sort(all, {}, [](const glm::mat4 &matrix) { return matrix[3].z; });
        return all;
    }

    // Those around the scenery's origin, with their positions in the scenery.
    static std::vector<glm::mat4> sleepers() {
        return sleepers_through({{}, {}, camera_at({}).turn});
    }

    // A wagon with pivots 6 m apart, whose middle is at `s_m`.
    TDynamicObject &wagon(const TTrack &track, double s_m, double direction = 1) {
        wagon_.Axle0 = {s_m + 3 * direction, direction};
        wagon_.Axle1 = {s_m - 3 * direction, direction};
        track_adapter::place(wagon_.Axle0, *track.Segment);
        track_adapter::place(wagon_.Axle1, *track.Segment);
        return wagon_;
    }

    // The scenery positions of a chunk's vertices, as they are drawn.
    static std::vector<glm::dvec3> points(const glm::dvec3 &origin,
                                          const gfx::geometry_handle &chunk) {
        std::vector<glm::dvec3> result;
        for (const gfx::basic_vertex &vertex : GfxRenderer->draw(chunk).uploaded_vertices) {
            const glm::vec3 &position = vertex.position;
            result.push_back(origin + glm::dvec3{position.x, position.y, position.z});
        }
        return result;
    }

    opengl_camera camera;
    glm::ivec2 size{1920, 1080};
    float range_m = 2500;

private:
    std::deque<TTrack> tracks_;
    TDynamicObject wagon_;
};
