// The adapter's own state, shared by its source files. MPL-2.0.
#pragma once

#include "track_adapter.hpp"

#include <maszyna_track_host.hpp>

#include <map>
#include <unordered_map>

namespace track_adapter {

// The places under which the region lists a track.
struct Filing {
    glm::dvec3 location;
    std::vector<glm::dvec3> ends;
    bool operator==(const Filing &) const = default;
};

// The adapter's record of a TTrack.
struct Entry {
    // 0 until the track is added.
    mzt_track id = 0;
    // The attributes that the library reads, as it writes them.
    std::string attributes;
    // The settings as they stood when it was entered; 0 until then.
    float spline_fidelity = 0;
    bool has_roll_fix = false;
    // What the adapter has put into the track's own fields, and must not take as entered.
    int inherited_ballast = 0;
    float entered_height_m = 0, lifted_height_m = 0;
    // Whether the model that the renderer repeats is the track's `sleepermodel`, or a timber.
    bool has_sleeper_model = false;
    std::optional<Filing> filing;
};

// The library's name for a TSegment.
struct Path {
    mzt_track track = 0;
    std::uint32_t path = 0;
    double length_m = 0;
};

// The adapter's record of a TTrackFollower.
struct Pivot {
    mzt_axle axle{};
    // It holds if the axle has not moved since, and the network has had as many edits as this.
    mzt_pose pose{};
    std::optional<std::uint64_t> posed_at;
    // A vehicle's front pivot remembers the rail joints for all its wheelsets.
    std::map<int, mzt::Clatter> wheelsets;
};

// The adapter's own settings, which come before there is a scene.
struct Choices {
    bool is_uneven = true;
    mzt_turnouts turnouts = MZT_TURNOUTS_OFF;
    std::string timber_model;
    std::optional<std::string> waves;
};

struct Scene;

Choices &choices();
// From those, and from the simulator's own settings.
void apply_settings(Scene &to);
// Puts into a description the settings that the simulator reads as a track is entered.
void set_as_entered(Entry &entry, mzt_track_desc &desc);
// Follows `createswitchtrackbeds`, which a `config` block may change after the tracks are linked.
void follow_trackbeds();
// Only the OpenGL 3.3 renderer does, and only if `sleeperdistance` is over 0.
bool draws_sleepers();
// Null if none is set, if it is missing, or if the renderer would not draw it.
TModel3d *default_timber();

class Drawing;

struct Scene {
    Scene();
    ~Scene();

    mzt::Network &edit() {
        is_edited = true;
        ++edits;
        return live.edit();
    }

    void update_starting_at(mzt_track track, const mzt_track_desc &desc, const glm::dvec3 &start) {
        edit();
        live.update_starting_at(track, desc, {start.x, start.y, start.z});
    }

    mzt::LiveNetwork live;
    // Whether the drawing lags behind the network.
    bool is_edited = true;
    std::uint64_t edits = 0;
    // `createswitchtrackbeds` as the network has it, and as it stood when the tracks were linked.
    bool has_trackbeds = true;
    std::optional<bool> inherits_ballast;
    std::unordered_map<const TTrack *, Entry> entries;
    std::unordered_map<mzt_track, TTrack *> tracks;
    std::unordered_map<const TSegment *, Path> paths;
    std::unordered_map<const TTrackFollower *, Pivot> pivots;
    // By name; empty for a file that could not be read.
    std::map<std::string, mzt::Profile> profiles;
    std::unique_ptr<Drawing> drawing;
    std::string last_refusal;
};

// Made on first use.
Scene &scene();
// Null before that and after `shut_down`, when destructors may still call.
Scene *existing_scene();

// 0 for a track that has not been added.
mzt_track id_of(const TTrack &track);
// A negative `direction` faces against the path.
mzt_axle axle_on(const TSegment &segment, double s_m, double direction = 1);

// From the foot of the rails to their top, where a railway's paths run.
constexpr float rail_height_m = 0.18F;

mzt_kind kind_of(const TTrack &track);
// The track as it stands, for the library. `attributes` holds what the result points to.
mzt_track_desc describe(TTrack &track, mzt::Attributes &attributes);
// Its ballast's height without the lift of the roll fix.
float entered_height_m(const TTrack &track);
// Gives the track's segments the library's paths, and the track its location.
void bind(TTrack &track);
void bind(TSegment &segment, mzt_track track, std::uint32_t path);
// False if the library refused the description, and the track got an empty one.
bool add(TTrack &track, const mzt_track_desc &desc);

// Brings the meshes and the inherited materials up to date with the edits so far.
void redraw();

void complain(const TTrack &track, const std::string &what);
void log_refusal(const std::exception &error);

// Runs `action`, and logs what the library refuses, so that one bad number does not end the game.
template <class Action>
void guarded(Action action) {
    try {
        action();
    } catch (const mzt::Error &error) {
        log_refusal(error);
    } catch (const std::invalid_argument &error) {
        log_refusal(error);
    }
}

inline glm::dvec3 to_glm(const double (&v)[3]) {
    return {v[0], v[1], v[2]};
}

inline glm::vec3 to_floats(double x, double y, double z) {
    return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
}

// Where to draw an axle, unevenness included. The angles are roll, pitch and yaw.
inline void draw_at(const mzt_pose &pose, glm::dvec3 &position, glm::vec3 &angles) {
    position = to_glm(pose.design_position) + to_glm(pose.displacement);
    angles = to_floats(pose.cant_rad + pose.roll_offset_rad, pose.pitch_rad, pose.yaw_rad);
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
