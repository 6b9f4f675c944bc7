// All that the simulator calls to run on maszyna-track. The patch says where. MPL-2.0.
// Everything here is for the main thread. What the library refuses is logged, never thrown.
//
// The adapter keeps its own records of tracks and vehicles, so their classes stay as they are.
#pragma once

#include "stdafx.h"

#include "rendering/geometrybank.h"

#include <deque>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

class cParser;
class opengl_camera;
class TDynamicObject;
class TModel3d;
class TSegment;
class TTrack;
class TTrackFollower;
struct TTrackShape;

namespace scene {
class basic_node;
}

namespace track_adapter {

// Settings, from eu07.ini or a scenery's `config` block. For any other key, these return false.
//     trackuneven yes|no         whether the attribute `uneven` has any effect
//     turnouts off|marked|all    which switches and crossings get blades, frogs and check rails
//     timbermodel MODEL|none     the timbers of track that names no model; set it before the tracks
//     trackwaves FILE|none       a table of waves in place of the built-in one

bool read_setting(const std::string &key, cParser &parser);
bool set(std::string_view key, const std::string &value);

// Attributes: `railprofile`, `uneven`, and the others that the library knows. A later value takes
// the place of an earlier one. On a track that has been added, they take effect with `update`.

// Reads the values that follow a keyword. For a keyword that is not one of these, it reads nothing
// and returns false. `origin` is the offset of the entry's points.
bool read_attribute(TTrack &track, const std::string &keyword, cParser &parser,
                    const glm::dvec3 &origin);
// The same from plain text, such as "uneven 18;35 frogs", but for `railprofile`.
void read_attributes(TTrack &track, std::string_view text, const glm::dvec3 &origin = {});
// The value of `uneven` alone, such as "18;35".
void read_uneven(TTrack &track, std::string_view value);
// For an export, with a space after each.
std::string attributes_text(const TTrack &track);

// Loading and editing.

// Gives the library a track whose entry has been read, and sets its segments and its location.
void add(TTrack &track);
// Tells the library the links that the simulator has made or broken at a track's ends.
void link(const TTrack &track);
// The same for a whole scenery, whose tracks then get the ballast materials that they inherit.
void link(const std::deque<TTrack *> &tracks);
// Takes in a change to a track's fields or attributes, and redraws every track that it reshapes. A
// track that has moved is filed under its new place in the region.
void update(TTrack &track);
// Takes a track out of the library and the region, and frees its meshes.
void remove(TTrack &track);
// Shapes what `from.NullCreate(direction)` has made and linked: a run-off track, or with `back` the
// two halves of a road's turning loop.
void add_run_off(const TTrack &from, int direction, TTrack &out, TTrack *back);
// Forgets everything and ends the library's threads.
void shut_down();

// Buckles. They can be set and cleared under a moving train: poses and meshes change at once.

// Takes a value of the attribute `buckle`, such as "400;18;60", or "0" to clear it. If the buckle
// does not fit the track, this logs it, changes nothing and returns false.
bool set_buckle(TTrack &track, std::string_view value);

// From `low_c`, a passing train may buckle a track. From `high_c`, it buckles by itself.
struct HeatLimits {
    double low_c = 0, high_c = 0;
    // For `set_buckle`: the buckle that heat gives it, placed by the seed.
    std::string buckle;
};
// Nothing for a track that heat cannot buckle.
std::optional<HeatLimits> heat_limits(const TTrack &track, std::uint64_t seed);
// A number from 0 up to 1 that depends only on the track's name and on the three numbers.
double chance(const TTrack &track, std::uint64_t seed, std::uint64_t purpose,
              std::uint64_t number = 0);

// Drawing.

// Batches of track that are drawn with the same state, each in one call.
struct Group {
    std::vector<gfx::geometry_handle> chunks;
    int material = 0;
    // A TEnvironmentType.
    int environment = 0;
    // The point from which their vertices are given.
    glm::dvec3 origin;
};

// Sleepers or timbers of one model, for one instanced draw.
struct Copies {
    TModel3d *model = nullptr;
    int skin = 0;
    // About how far away they seem through the lens, to choose the model's level of detail.
    float distance_m = 0;
    // From the model to the camera.
    std::span<const glm::mat4> modelviews;
};

enum class Pass { colour, shadow, pick };

// Call in each colour pass, before `batches`. `viewport` tells one view from another, and `size` is
// in pixels. The main view's call brings the batches up to date for all of them.
void update_view(const void *viewport, bool is_main, const opengl_camera &camera, glm::ivec2 size,
                 float range_m);
// What a pass of an OpenGL renderer draws. It holds until the next call.
std::span<Group> batches(Pass pass, const opengl_camera &camera);
// Gives `draw` the sleepers and timbers of a colour pass, at most `most` at a time.
void draw_sleepers(const opengl_camera &camera, std::size_t most,
                   const std::function<void(const Copies &)> &draw);
// The track under the cursor, or null. The pass that picks draws all batches in its colour.
TTrack *pick(const opengl_camera &camera);
// Under NVRHI, puts a track's meshes in its section's bank.
void draw(TTrack &track, const gfx::geometrybank_handle &bank);
// Follows a node that was hidden or shown. Any node but a track is passed over.
void refresh(const ::scene::basic_node &node);
// Follows the switch's drive.
void move_blades(const TTrack &track);
// Follows the ends that the turntable's segment has been given.
void move_turntable(TTrack &track);

// Riding.

// Notes where a pivot stands. The calls below go by a vehicle's two pivots.
void place(const TTrackFollower &pivot, const TSegment &segment);
// Sets the positions and the angles of a vehicle's pivots, once both have moved.
void locate(TDynamicObject &vehicle);
void forget(const TTrackFollower &pivot);

// Distances along a path of a switch that is built as a real turnout.
struct Turnout {
    double tip_m = 0, heel_m = 0;
    std::optional<double> frog_m;
};
// Nothing for any other track. A wheel that trails the switch forces it at the heel.
std::optional<Turnout> turnout(const TTrack &track, int path);

// Sets the radius, the grade and the cant that the physics takes: as designed, without unevenness.
void set_shape(const TDynamicObject &vehicle, TTrackShape &shape);
// The design rise for each metre towards the vehicle's front.
double grade(const TDynamicObject &vehicle);
// Whether a wheelset, `offset_m` ahead of the middle, has passed a rail joint in a step that moved
// the vehicle by `moved_m` towards its front.
bool passed_joint(const TDynamicObject &vehicle, int wheelset, double offset_m, double moved_m);
// The curvature that a buckle adds under a vehicle's bogies, in 1/m, for its check of derailment.
// It is positive where it tightens the track's own curve, or on straight track to the right.
double buckle_curvature(const TDynamicObject &vehicle);

// What the track adds to the input of the cab's spring, with the user's multipliers.
glm::dvec3 shake(const TDynamicObject &vehicle, double dt_s);
// 0 where the track's own sway takes the place of that from lateral acceleration, and else 1.
double sway_share(const TDynamicObject &vehicle);
// False where the track's own jolts take the place of the random ones.
bool keeps_jolts(const TDynamicObject &vehicle);

} // namespace track_adapter
