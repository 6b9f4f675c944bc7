// All that the simulator calls to run on maszyna-track. docs/integration.md says where. MPL-2.0.
// Everything here is for the main thread. What the library refuses is logged, never thrown.
#pragma once

#include "stdafx.h"

#include "rendering/geometrybank.h"

#include <maszyna_track.hpp>

#include <optional>
#include <string>
#include <vector>

class cParser;
class TTrack;

// One path of a track. It stands in for the simulator's class of this name, and keeps the names of
// the methods that code outside the track geometry calls.
class TSegment {
public:
    explicit TSegment(const TTrack * /*owner*/) {}

    void bind(mzt_track track, std::uint32_t path, const mzt_outline &outline);

    // Never 0, since the simulator divides by it.
    double GetLength() const { return length_m_; }
    glm::dvec3 FastGetPoint_0() const { return start_; }
    glm::dvec3 FastGetPoint_1() const { return end_; }

    // These two count in shares of the length, from 0 to 1.
    glm::dvec3 FastGetPoint(double share) const;
    double find_nearest_point(const glm::dvec3 &point) const;

    glm::dvec3 get_nearest_point(const glm::dvec3 &point) const;
    // Appends pairs of vertices for the map.
    void render_lines(gfx::vertex_array &lines, float quality) const;
    // Where to draw an axle, unevenness included. The angles are roll, pitch and yaw.
    void RaPositionGet(double s_m, glm::dvec3 &position, glm::vec3 &angles) const;

    // A negative `direction` faces against the path.
    mzt_axle axle(double s_m, double direction = 1) const;

private:
    mzt_track track_ = 0;
    std::uint32_t path_ = 0;
    double length_m_ = 1;
    glm::dvec3 start_{};
    glm::dvec3 end_{};
};

namespace track_adapter {

// What a TTrack holds for the adapter, as its member `m_entry`.
struct Entry {
    mzt_track id = 0;
    // The values of the attributes `uneven` and `railprofile`, as entered.
    std::string uneven;
    std::string rail_profile;
};

// Loading and editing.

// Reads the value that follows the keyword `uneven`.
void read_uneven(TTrack &track, cParser &parser);
// The attribute for an export, with a space after it; empty if the track has none.
std::string uneven_text(const TTrack &track);
// Gives the library a track whose entry has been read, and sets its segments and its location.
void add(TTrack &track);
// Tells the library the links that the simulator has made or broken at a track's ends.
void link(const TTrack &track);
// Takes in a change to a track's fields, and redraws every track that it reshapes.
void update(TTrack &track);
// Forgets all tracks and ends the library's threads.
void shut_down();

// Tracks made during play. `end` is 0 for the start of `from`, and 1 for its end.

void add_run_off(TTrack &track, const TSegment &from, int end);
void add_turning_loop(TTrack &out, TTrack &back, const TSegment &from, int end);

// Drawing.

// Call once a frame: builds sections in the background before they come into view.
void look_ahead(const glm::dvec3 &camera, double draw_range_m);
// Hands a track's meshes to the renderer, and fills in its sleepers.
void draw(TTrack &track, const gfx::geometrybank_handle &bank);
// Follows the switch's drive.
void move_blades(TTrack &track);
// The ends are at rail-top height.
void move_turntable(TTrack &track, const glm::dvec3 &start, const glm::dvec3 &end);

// Riding.

// The track under a vehicle as designed, without unevenness, in the simulator's signs.
struct Shape {
    double radius_m = 0;
    double grade = 0;
    double cant_rad = 0;
};

// What the track adds to the input of the cab's spring, and which made-up shake is still wanted.
struct Shake {
    double sideways = 0;
    double vertical = 0;
    bool keeps_sway = true;
    bool keeps_jolts = true;
};

// What a wheelset remembers of the rail joints.
using Wheelset = std::optional<mzt::Clatter>;

// A vehicle on its two pivots.
struct Ride {
    mzt_axle front;
    mzt_axle rear;
    double pivot_distance_m;

    Shape shape() const;
    Shake shake(double speed_m_s, double dt_s) const;
    // Whether the wheelset `offset_m` ahead of the middle has just passed a rail joint.
    bool passed_joint(Wheelset &wheelset, double offset_m, double moved_m) const;
};

} // namespace track_adapter
