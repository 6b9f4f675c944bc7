// The adapter's own state, shared by its source files. MPL-2.0.
#pragma once

#include "track_adapter.hpp"

#include <maszyna_track_host.hpp>

#include <map>
#include <unordered_map>

namespace track_adapter {

struct Scene {
    Scene();

    using Builder = mzt::SectionBuilder<gfx::basic_vertex, glm::mat4>;

    mzt::LiveNetwork live;
    mzt_mesh_options options;
    Builder builder;
    std::unordered_map<mzt_track, TTrack *> tracks;
    // Of the tracks that have been drawn.
    std::unordered_map<mzt_track, gfx::geometrybank_handle> banks;
    // By name; empty for a file that could not be read.
    std::map<std::string, mzt::Profile> profiles;
    std::string last_refusal;
};

// Made on first use, which is after the scenery's `config` block has set the settings.
Scene &scene();

// What to ask of the library to draw a track as it stands.
mzt_mesh_request request_of(const TTrack &track);

// Brings the meshes up to date with the edits so far.
void redraw_reshaped();

void log_refusal(const mzt::Error &error);

// Runs `action`, and logs what the library refuses, so that one bad number does not end the game.
template <class Action>
void guarded(Action action) {
    try {
        action();
    } catch (const mzt::Error &error) {
        log_refusal(error);
    }
}

inline glm::dvec3 to_glm(const double (&v)[3]) {
    return {v[0], v[1], v[2]};
}

inline mzt_vec3 to_mzt(const glm::dvec3 &v) {
    return {v.x, v.y, v.z};
}

inline void assign(double (&to)[3], const glm::dvec3 &from) {
    to[0] = from.x;
    to[1] = from.y;
    to[2] = from.z;
}

} // namespace track_adapter
