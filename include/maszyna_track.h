// maszyna-track: track geometry for the MaSzyna train simulator. MPL-2.0.
// Generated from src/ffi by `make header`; do not edit.
//
// Contents:
//   1. Statuses and the version
//   2. Values that many calls share
//   3. Unevenness
//   4. Describing a track
//   5. Attributes as text
//   6. The network
//   7. Asking a snapshot about tracks and paths
//   8. Vehicles
//   9. Buckles and heat
//   10. Meshes
//   11. What an edit changed
//   12. The streamer
//   13. Reading a scenery
//
// The usual way through:
//   mzt_network_create, mzt_network_add for each entry, mzt_network_commit      -> a snapshot
//   mzt_plan_create, mzt_plan_chunks, mzt_plan_build or mzt_plan_start          -> meshes
//   mzt_streamer_follow, mzt_streamer_update, mzt_streamer_next                 -> batches to draw
//   mzt_snapshot_poses, mzt_body_from_poses, mzt_snapshot_cab_input             -> the ride
//   mzt_network_update, mzt_network_commit, mzt_changes_create                  -> an edit
//
// What holds for every call:
// - Space is right-handed, in metres, with y up. Heading along +z, right is -x. A positive roll
//   lowers the right rail. Positions are in the scenery's coordinates. Those in meshes are relative
//   to an origin.
// - A distance along a path runs from 0 to its length. Beyond an end, the path goes straight on,
//   up to a distance of 100 km either way.
// - A call that fails changes nothing and writes no output, mesh buffers aside. mzt_error_message
//   says why. Pointers must not be null, unless the call says so or the array is empty.
// - A call that "lists" takes an array, its capacity, and a count that it sets. To learn only how
//   many items there are, pass a null array and a capacity of 0.
// - A struct that starts with `struct_size` may grow in later releases, so it must be set up by its
//   init function. No other struct ever changes.
// - Enums travel as uint32_t. Yes-or-no fields are 0 or 1.
// - Each handle is freed once, when no call is using it. Handles may be freed in any order, and
//   freeing null does nothing.
// - File paths are UTF-8 on Windows, and the system's bytes elsewhere.
// - The library never prints, exits or reads the locale. If memory runs out, it aborts the process.
// - A call needs 64 KB of stack at most. On x86-64 it works in any floating-point mode, and leaves the
//   mode as it was; elsewhere the mode must be the default.

// clang-format off
// NOLINTBEGIN

#ifndef MASZYNA_TRACK_H
#define MASZYNA_TRACK_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// =================================================================================================
// 1. Statuses and the version
// =================================================================================================
// Every call that can fail returns an mzt_status.

// How a call went.
enum mzt_status
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // The call did what it says.
    MZT_OK = 0,
    // An argument is null, misaligned, NaN, infinite, out of range or makes no sense.
    MZT_ERROR_INVALID = 1,
    // A track id is zero, stale, from another network, or not yet in this snapshot.
    MZT_ERROR_UNKNOWN_TRACK = 2,
    // A buffer or an array has too little room.
    MZT_ERROR_SHORT_BUFFER = 3,
    // The input is past a stated limit.
    MZT_ERROR_LIMIT = 4,
    // A file could not be read.
    MZT_ERROR_IO = 5,
    // A bug in the library. If it happened while a network was edited, that network can only be
    // destroyed. All other handles stay usable. With static linking, Rust's panic hook also prints
    // it.
    MZT_ERROR_INTERNAL = 6,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum mzt_status mzt_status;
#else
typedef uint32_t mzt_status;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The release that this header belongs to: major * 10000 + minor * 100 + patch.
#define MZT_VERSION 10200

// The release of the library that is loaded, in the form of MZT_VERSION.
uint32_t mzt_version(void);

// Fails if the loaded library is too old for the header that the host was built with. Pass
// MZT_VERSION.
mzt_status mzt_version_check(uint32_t header_version);

// Why the last failed call on this thread failed, in English and UTF-8. Never null.
// The text lasts until the thread's next failed call.
const char *mzt_error_message(void);

// =================================================================================================
// 2. Values that many calls share
// =================================================================================================

// Stands for "left out": in a field of mzt_uneven or mzt_buckle, in a vertex layout, and in
// mzt_turnout.
#define MZT_ABSENT -1

// The kind of a track entry.
typedef enum {
    // `normal`: plain railway track.
    MZT_KIND_PLAIN = 0,
    // `switch`, with two paths.
    MZT_KIND_SWITCH = 1,
    // `turn` or `table`. It never changes its neighbours, and has only the links that the host
    // declares.
    MZT_KIND_TURNTABLE = 2,
    // `road`.
    MZT_KIND_ROAD = 3,
    // `cross`, with two entered paths. Once added, it has the simulator's six: p1-p2; p4-p3, or
    // p3-p4 if that has no control vectors; p2-p4; p4-p1; p1-p3; p3-p2. With three arms (p3 within
    // 10 cm of p1) it has the first three.
    MZT_KIND_CROSSING = 4,
    // `river`.
    MZT_KIND_RIVER = 5,
    // `tributary`, with two paths and no mesh.
    MZT_KIND_TRIBUTARY = 6,
} mzt_kind;

// An end of a track, as the simulator numbers them.
typedef enum {
    // The start of the first path; a switch's toe.
    MZT_END_P1 = 0,
    // The end of the first path.
    MZT_END_P2 = 1,
    // The start of the second path. If it lies within 20 cm of p1, as at a switch's toe, a link at
    // one of the two also serves the other, unless that has its own. To free such a toe, unlink the
    // end that was linked.
    MZT_END_P3 = 2,
    // The end of the second path.
    MZT_END_P4 = 3,
} mzt_end;

// Names a track for as long as it is in its network. 0 is none. No id is given twice while the
// library is loaded, so a stale or foreign one is always refused.
typedef uint64_t mzt_track;

// A point or a vector, as an element of an array.
typedef struct {
    double x;
    double y;
    double z;
} mzt_vec3;

// A short text in UTF-8, ended by a zero.
typedef struct {
    char text[1024];
} mzt_text;

// =================================================================================================
// 3. Unevenness
// =================================================================================================
// The `uneven` attribute says how bent a track is, in millimetres. The library turns that into waves
// that depend only on the place in the scenery, and into dips at the rail joints. A host needs
// mzt_uneven_init or mzt_uneven_parse. The other calls here are for editors and tests.

// The simulator's own cab shake, which uneven track replaces. These are bits.
typedef enum {
    // The sway from lateral acceleration.
    MZT_SHAKE_SWAY = 1,
    // The random jolts at speed.
    MZT_SHAKE_JOLTS = 2,
} mzt_shake;

// The waves at one place, at unit strength. Multiply by an amount in mm and by `metres_per_mm` to
// get metres, or radians for the roll.
typedef struct {
    // x and z go by the side amount, y by the vertical one.
    double displacement[3];
    // How much lower the right rail lies, by the cross amount.
    double cross_level;
    // The roll of an axle where the vertical and cross amounts are the same.
    double roll;
    double metres_per_mm;
} mzt_field;

// How strong the vertical, sideways and cross-level waves are, in millimetres from 0 to 100.
typedef struct {
    float up_mm;
    float side_mm;
    float cross_mm;
} mzt_amounts;

// The built-in wave field at a place of the map, in full precision, under a track whose right vector is
// (`right_x`, 0, `right_z`).
// - The right vector is not zero; its length does not matter.
// - The gauge is positive.
mzt_status mzt_field_sample(double x_m,
                            double z_m,
                            double right_x,
                            double right_z,
                            double gauge_m,
                            mzt_field *field);

// The lower of each component, which is what holds where two tracks meet.
mzt_status mzt_amounts_min(const mzt_amounts *a, const mzt_amounts *b, mzt_amounts *lower);

// The amounts at `s_m` along a path. Over the 20 m next to each end, they fade from those of that
// end to the path's own.
// - The length is positive.
mzt_status mzt_amounts_fade(const mzt_amounts *own,
                            const mzt_amounts *start,
                            const mzt_amounts *end,
                            double length_m,
                            double s_m,
                            mzt_amounts *faded);

// The mzt_shake bits that a track with these amounts replaces.
mzt_status mzt_amounts_shake(const mzt_amounts *amounts, uint32_t *replaced);

// The share of a dip's depth at a distance from its joint: 1 on it, and 0 from 3 m away.
mzt_status mzt_dip_share(double from_joint_m, double *share);

// The distance since the last rail joint, at a distance along a run of tracks whose joints keep one
// spacing. It is from 0 up to that spacing.
// - The spacing is positive.
mzt_status mzt_dip_phase(double run_m, double spacing_m, double *phase_m);

// The state of a track by PKP PLK's instruction Id-14.
typedef enum {
    // Good: half the limit.
    MZT_ID14_CLASS_A = 0,
    // Fair: three quarters of it.
    MZT_ID14_CLASS_B = 1,
    // At the limit.
    MZT_ID14_CLASS_C = 2,
} mzt_id14_class;

// A value of the `uneven` attribute: millimetres from 0 to 100. Each field but the first may be
// MZT_ABSENT, and then takes its default. Fields go by meaning, not by their place in the text.
// A field of 0 switches its component off, so start from mzt_uneven_init or mzt_uneven_parse.
typedef struct {
    // How far a rail strays from a 10 m chord, at most. The other fields default to this.
    float overall_mm;
    // Vertical and sideways waves; on a switch, those of path 0.
    float up_mm;
    float side_mm;
    // Plain track only: cross level, and the depth of the dips at rail joints.
    float cross_mm;
    float dip_mm;
    // Switches only: the overall value of path 1, and its two components.
    float branch_mm;
    float branch_up_mm;
    float branch_side_mm;
} mzt_uneven;

// Sets a value to that of `uneven` with one number: every other field is MZT_ABSENT.
mzt_status mzt_uneven_init(mzt_uneven *uneven, float overall_mm);

// Reads the token after the keyword `uneven`, such as `18;;;25;6`, for an entry of an mzt_kind.
// Any text gives a value; a kind that ignores the attribute gets an empty one.
// - The token ends at white space only: it keeps its semicolons.
// - `warnings` may be null. It gets a line for each thing that was not read as it stands.
mzt_status mzt_uneven_parse(const char *text,
                            size_t length,
                            uint32_t kind,
                            mzt_uneven *uneven,
                            mzt_text *warnings);

// Writes the attribute for an entry of an mzt_kind: the keyword, the token and one space. The text
// is empty if there is nothing to write.
mzt_status mzt_uneven_format(const mzt_uneven *uneven, uint32_t kind, mzt_text *text);

// The amounts and the dip depth that a value gives to one path of a track of an mzt_kind, with the
// defaults filled in.
mzt_status mzt_uneven_amounts(const mzt_uneven *uneven,
                              uint32_t kind,
                              uint32_t path,
                              mzt_amounts *amounts,
                              float *dip_mm);

// The `uneven` value of track in an mzt_id14_class for a speed: the instruction's limit on vertical
// unevenness. It is constant below 20 km/h and above 160.
// - The speed is not negative.
mzt_status mzt_id14_limit(double speed_kmh, uint32_t id14_class, double *limit_mm);

// =================================================================================================
// 4. Describing a track
// =================================================================================================
// An mzt_track_desc holds one `node ... track` entry of a scenery. Initialise it, fill in what the entry
// says, and add it to a network. Its rail profile and its buckle are optional.

// The outline of a rail and of a blade's tip. It never changes: any thread may use it.
typedef struct mzt_profile mzt_profile;

// A point of the right rail's outline.
typedef struct {
    // Outwards from the gauge line, and up from the top of the rail.
    float x_m;
    float y_m;
    float normal[2];
    float u;
} mzt_profile_point;

// Makes a profile from the rail's points, outer foot first, and then as many of the blade's tip.
// - Each half has 2 to 128 points.
mzt_status mzt_profile_create(const mzt_profile_point *points, size_t count, mzt_profile **profile);

// Makes a profile from the text of a `railprofile_NAME.txt`.
mzt_status mzt_profile_parse(const char *text, size_t length, mzt_profile **profile);

// Makes a profile from such a file.
mzt_status mzt_profile_read(const char *path, mzt_profile **profile);

// Lists the points of a profile, or of the built-in one for null: the rail's, then the tip's.
mzt_status mzt_profile_points(const mzt_profile *profile,
                              mzt_profile_point *points,
                              size_t capacity,
                              size_t *count);

// Frees the host's handle to a profile. Tracks that use the profile keep it.
// - Pass only a profile that the host made, never one read from a description.
void mzt_profile_destroy(mzt_profile *profile);

// A value of the `buckle` attribute: a rail that heat has thrown sideways. What it leaves out, the
// library chooses.
typedef struct {
    // How far the centre is thrown, up to 1000. With 0 there is no buckle, whatever the rest says.
    float amplitude_mm;
    // The length of the middle lobe, from 4 to 60, or MZT_ABSENT. The whole is three times as long.
    float lobe_m;
    // The distance of the centre from the track's start, or MZT_ABSENT.
    float centre_m;
    // 1 for right, -1 for left, and 0 to leave it out.
    int32_t side;
} mzt_buckle;

// A value of the `cwr` attribute: the state of continuously welded rail.
typedef struct {
    // The temperature at which the rail is free of stress, from -20 to 60; by default 26.
    float neutral_c;
    // How well the ballast holds the track, from 0, the best, to 2; by default 1.
    uint32_t grade;
    // 1 if work on the track has lately disturbed the ballast.
    uint32_t worked;
} mzt_cwr;

// The `name_key` of a description: the 64-bit FNV-1a hash of the track's name as the simulator holds
// it, in lower case. An empty name gives 0.
mzt_status mzt_name_key(const char *name,
                        size_t length,
                        uint64_t *key);

// Whether one track has a yes-or-no setting of its own.
typedef enum {
    // It has its network's.
    MZT_CHOICE_NETWORK = 0,
    MZT_CHOICE_YES = 1,
    MZT_CHOICE_NO = 2,
} mzt_choice;

// A path as entered: a cubic Bezier curve, with any `origin` already added to its two points.
// The library adds the height of the rails and the roll fix.
typedef struct {
    double start[3];
    // Relative to `start`. With both control vectors zero, the path is straight.
    double start_control[3];
    // Relative to `end`.
    double end_control[3];
    double end[3];
    float start_roll_deg;
    float end_roll_deg;
    // The declared radius, or 0. It only chooses the length of the mesh's pieces.
    float radius_m;
} mzt_path_desc;

// What the geometry needs to know of one of the host's materials.
typedef struct {
    // The host's own handle, which comes back on each chunk. With 0, the part has no mesh.
    uint64_t id;
    // The material's own texture length, which overrides the entry's; 0 or less if it has none.
    float texture_length_m;
    // The texture's width over its height. Only MZT_KIND_ROAD uses it.
    float aspect;
} mzt_material;

// The geometry of a `sleepermodel` attribute.
typedef struct {
    // Over 0.01, or 0 for no sleepers.
    float step_m;
    // Offset of the model: to the left, forwards and up.
    float offset_m[3];
    // How far the ballast is raised.
    float ballast_shift_m;
} mzt_sleepers;

// A track entry, with its numbers as they stand in the scenery.
typedef struct {
    uint32_t struct_size;
    // An mzt_kind.
    uint32_t kind;
    // The second counts only for a switch, a crossing and a tributary.
    mzt_path_desc paths[2];
    // Rails and ballast; on a switch the rails of each path; on a road its surface and verges.
    mzt_material materials[2];
    // A switch's ballast. Without it, the switch takes that of the nearest track that has one.
    mzt_material trackbed;
    // Null for the built-in one. A track keeps its profile alive.
    const mzt_profile *profile;
    // The gauge, or the width of a road or river.
    float width_m;
    // Distance between rail joints; negative for none. A switch always has 10.
    float joint_spacing_m;
    // Below 0.01 it counts as 4.
    float texture_length_m;
    // The three numbers after the second material, as entered. The library negates a river's
    // height.
    float ballast_height_m;
    float ballast_shoulder_m;
    float ballast_slope_m;
    // Only plain tracks and switches heed it.
    mzt_uneven uneven;
    mzt_sleepers sleepers;
    // 0 for a track without meshes.
    uint32_t visible;
    // 1 for a track that adapts to its neighbours and never changes them, such as a run-off track
    // made during play. A neighbour is shaped as if that end of it were free.
    uint32_t passive;
    // Zero.
    uint32_t reserved;
    // The mzt_name_key of the track's name. It seeds the random place and side of a buckle that
    // states none. With 0, the track's position is the seed.
    uint64_t name_key;
    // Only plain tracks heed these two.
    mzt_buckle buckle;
    mzt_cwr cwr;
    // 1 for a switch with the attribute `frogs`, and with `movablenose`.
    uint32_t frogs;
    uint32_t movable_nose;
    // A switch's `blades` attribute. Neither is negative; 0 leaves a size to the library.
    float blade_heel_m;
    float blade_throw_m;
    // How many `pieces` each path has: 0 to 256.
    uint32_t piece_counts[2];
    // Zero.
    uint32_t reserved2;
    // The attributes `pieces1` and `pieces2`: the curves that each path is made of. A switch follows
    // them if they join within 2 cm; other kinds only keep them. A track keeps its own copy.
    const mzt_path_desc *pieces[2];
    // The names in the `timbermodel` attribute. The model is null without one, and a null skin is
    // `none`. A track keeps its own copy.
    const char *timber_model;
    const char *timber_skin;
    // The next three fields override the network's settings for this track; 0 means no override.
    // They are for a scenery whose `config` block changes a setting between two tracks.
    // `splinefidelity` as it stood at the track's entry, from 1 to 4.
    float spline_fidelity;
    // An mzt_choice: `rollfix` as it stood at the track's entry.
    uint32_t roll_fix;
    // An mzt_choice: whether the track may take its ballast's material from a neighbour. That is
    // `createswitchtrackbeds` as it stood at `FirstInit`.
    uint32_t inherits_ballast;
    // Leave these two alone. They let the library refuse a description that points into an
    // mzt_attributes which has been destroyed.
    uint32_t storage_number;
    uint64_t storage_mark;
} mzt_track_desc;

// Sets a description to visible, even, standard-gauge plain track with no materials, and with the
// sizes that the simulator gives an entry that states none. Pass `sizeof *desc`.
mzt_status mzt_track_desc_init(mzt_track_desc *desc, size_t struct_size);

// =================================================================================================
// 5. Attributes as text
// =================================================================================================
// For a host that reads and writes scenery files itself, and leaves the attributes that shape a track
// to the library.

// Holds the pieces and names that a description points to after mzt_attributes_parse.
typedef struct mzt_attributes mzt_attributes;

// The tokens that follow an attribute's keyword, for a host that has its own tokenizer.
typedef struct {
    // 1 if mzt_attributes_parse knows the keyword. If not, the other fields are 0.
    uint32_t known;
    // How many tokens follow. Read them in their own letter case.
    uint32_t values;
    // If this is not 0, the first token is a count, and count * `values_per_count` more tokens
    // follow.
    uint32_t values_per_count;
    // 1 if only white space ends the value, which keeps its semicolons.
    uint32_t keeps_semicolons;
} mzt_syntax;

// Tells what follows a keyword, in any letter case, among a track's attributes.
mzt_status mzt_attribute_syntax(const char *keyword, size_t length, mzt_syntax *syntax);

// Reads attributes, such as `uneven 18;9 buckle 400;18;60 cwr 22`, into a description whose kind is
// set. Those that the text lacks keep their values. Any text is taken. It knows `uneven`, `buckle`,
// `cwr`, `frogs`, `movablenose`, `blades`, `timbermodel`, `pieces1` and `pieces2`, and skips `blend`,
// `blendrails` and `blendballast`.
// - `origin` is added to the points of pieces. It may be null.
// - All the description's pointers then lead into `storage`. Destroy that once the track is added.
//   After that, a description that still has these pieces and names is refused.
// - `warnings` may be null. It gets a line for each thing that was not read as it stands.
mzt_status mzt_attributes_parse(const char *text,
                                size_t length,
                                const mzt_vec3 *origin,
                                mzt_track_desc *desc,
                                mzt_attributes **storage,
                                mzt_text *warnings);

// Frees that storage. Tracks that were added with it live on.
void mzt_attributes_destroy(mzt_attributes *storage);

// Lists the characters of a description's attributes, as the simulator writes them before `endtrack`.
// Each attribute ends with a space; no zero ends the list. One that has its default, or that the kind
// ignores, is left out. Names keep the bytes that they came in.
mzt_status mzt_attributes_format(const mzt_track_desc *desc,
                                 char *text,
                                 size_t capacity,
                                 size_t *count);

// Says what a network will ignore in a description, such as pieces that do not join: one line for
// each thing, or an empty text.
mzt_status mzt_track_desc_warnings(const mzt_track_desc *desc, mzt_text *warnings);

// =================================================================================================
// 6. The network
// =================================================================================================
// The network is the only thing that a host edits. A commit works out what follows from the edits, such
// as links, shared joints and turnouts, and gives a snapshot. A track in a snapshot is called settled.

// Which tracks get blades, frogs, check rails and timbers. Only visible plain track and switches
// ever do. A host that asks for any gets chunks of more roles.
typedef enum {
    // None: rails pass through one another, as in the simulator.
    MZT_TURNOUTS_OFF = 0,
    // Switches with the `frogs` attribute, and the plain track that touches them.
    MZT_TURNOUTS_MARKED = 1,
    MZT_TURNOUTS_ALL = 2,
} mzt_turnouts;

// A set of tracks, and the links declared between them. Edits show at the next commit. The result
// depends only on what then stands, never on the order of the edits.
// One thread at a time may use it. Its snapshots are safe to use meanwhile.
typedef struct mzt_network mzt_network;

// The settled tracks of a network as one commit left them. It never changes, and shares with other
// snapshots all that they have in common.
// Any number of threads may use it at once. Its queries take no lock, and allocate only to fail.
typedef struct mzt_snapshot mzt_snapshot;

// The simulator's settings that bear on track geometry.
typedef struct {
    uint32_t struct_size;
    // `splinefidelity`, from 1 to 4.
    float spline_fidelity;
    // `rollfix`.
    uint32_t roll_fix;
    // `createswitchtrackbeds`.
    uint32_t switch_trackbeds;
    // 1 to do without AVX2 even where the processor has it. The results are the same bits.
    uint32_t portable_vectors;
    // An mzt_turnouts.
    uint32_t turnouts;
    // With MZT_TURNOUTS_ALL: 1 if a track that names neither a `sleepermodel` nor a `timbermodel`
    // keeps the sleepers painted on its ballast. With 0 it gets timbers, and its ballast is lowered
    // to show them.
    uint32_t keep_painted_sleepers;
} mzt_settings;

// The design curve of a path, before it is eased into its joints. On a railway it is the centre
// line at rail-top height.
typedef struct {
    // The Bezier points, after the roll fix. The first and the last are the path's ends. A path of
    // pieces gives those of one curve with the same ends and end directions.
    double controls[4][3];
    // The mean of the two ends and the curve's point at parameter 1/2.
    double middle[3];
    // 0 for a path of no length, which answers queries and draws nothing.
    double length_m;
} mzt_outline;

// Sets the simulator's defaults. Pass `sizeof *settings`.
mzt_status mzt_settings_init(mzt_settings *settings, size_t struct_size);

// Makes an empty network.
// - `settings` may be null, for the defaults.
mzt_status mzt_network_create(const mzt_settings *settings, mzt_network **network);

// Frees a network. Its snapshots, plans and builds live on.
void mzt_network_destroy(mzt_network *network);

// Changes the settings of all its tracks, present and future.
// - `settings` may be null, for the defaults.
mzt_status mzt_network_configure(mzt_network *network, const mzt_settings *settings);

// Changes the waves of all its tracks, present and future, to those of a table. Another table bends
// each place in another way than the built-in one, against which sceneries were made. A bad table is
// refused with its line and the cause.
//
// Each of the sets x, y, z, tilt_x and tilt_z starts with a line `set NAME ANGLE`, the first wave's
// heading in radians. A line `LENGTH WEIGHT` follows for each of its 1 to 8 waves, which are 5 m long
// or longer. Two slashes start a comment.
// - `text` is null and `length` 0 for the built-in table.
mzt_status mzt_network_set_waves(mzt_network *network,
                                 const char *text,
                                 size_t length);

// Adds a track. Its ends start open, which means that the library links them: each commit pairs the
// open ends that lie within 2 cm on each axis, or within 20 cm if they face each other, nearest
// first.
mzt_status mzt_network_add(mzt_network *network, const mzt_track_desc *desc, mzt_track *track);

// Replaces a track's description, for example to change its `uneven` or to turn a turntable. The
// track keeps its id, and the links that the host declared.
mzt_status mzt_network_update(mzt_network *network, mzt_track track, const mzt_track_desc *desc);

// Removes a track. The ends that were declared linked to it become open.
mzt_status mzt_network_remove(mzt_network *network, mzt_track track);

// Declares two ends linked, wherever they lie. Their earlier partners become open. A link between
// a railway, a road and a river stands, but changes no geometry.
// - Each end is an mzt_end that its track has, and the two are not the same.
mzt_status mzt_network_link(mzt_network *network,
                            mzt_track track,
                            uint32_t end,
                            mzt_track other_track,
                            uint32_t other_end);

// Declares an mzt_end free, whatever lies there. Its earlier partner becomes open.
mzt_status mzt_network_unlink(mzt_network *network, mzt_track track, uint32_t end);

// Undoes mzt_network_link or mzt_network_unlink for an mzt_end. It and its earlier partner become
// open, so the library links them again.
mzt_status mzt_network_open_end(mzt_network *network, mzt_track track, uint32_t end);

// A track's current description, committed or not. Its pointers stay valid for as long as the
// network lives, so the network keeps a copy of each different profile, list of pieces and timber
// name that this has given. An editor should use mzt_snapshot_desc, which keeps nothing.
// - `desc` has been initialised.
mzt_status mzt_network_desc(const mzt_network *network, mzt_track track, mzt_track_desc *desc);

// A path's ends, middle and length, with no commit needed. Links never change them.
mzt_status mzt_network_outline(const mzt_network *network,
                               mzt_track track,
                               uint32_t path,
                               mzt_outline *outline);

// Applies the edits since the last commit, and makes a snapshot of the result. The time that it
// takes depends on how many tracks the edits affect, not on the size of the scenery.
mzt_status mzt_network_commit(mzt_network *network, mzt_snapshot **snapshot);

// =================================================================================================
// 7. Asking a snapshot about tracks and paths
// =================================================================================================
// A path is one way across a track: a plain track has one, and a switch has two. Its design line is
// where it would lie without unevenness.

// The side to which a switch's second path leaves its first, seen from the toe.
typedef enum {
    // Not a switch.
    MZT_HAND_NONE = 0,
    MZT_HAND_LEFT = 1,
    MZT_HAND_RIGHT = 2,
} mzt_hand;

// What an end is joined to.
typedef struct {
    // 0 at a free end.
    mzt_track track;
    // The neighbour's mzt_end.
    uint32_t end;
    // 1 if the library found the link, 0 if the host declared it.
    uint32_t found;
} mzt_link;

// A settled track.
typedef struct {
    // By mzt_end. At a toe with one link, p1 and p3 both give it.
    mzt_link links[4];
    // The centre of the 250 m cell in which the simulator files it.
    double cell_centre[3];
    // The material of its ballast or trackbed, its own or inherited.
    mzt_material ballast_material;
    // An mzt_kind.
    uint32_t kind;
    uint32_t path_count;
    // An mzt_hand.
    uint32_t hand;
} mzt_track_info;

// Makes a second handle to the same snapshot, cheaply, for another owner.
mzt_status mzt_snapshot_clone(const mzt_snapshot *snapshot, mzt_snapshot **clone);

// Frees a handle. Plans made from it live on.
void mzt_snapshot_destroy(mzt_snapshot *snapshot);

// Lists its tracks: in the order in which they were added, until one is removed.
mzt_status mzt_snapshot_tracks(const mzt_snapshot *snapshot,
                               mzt_track *tracks,
                               size_t capacity,
                               size_t *count);

// A track's links, kind, hand, cell and ballast material.
mzt_status mzt_snapshot_track(const mzt_snapshot *snapshot, mzt_track track, mzt_track_info *info);

// The description that a track was made from. Its pointers are lent for as long as the snapshot lives.
// - `desc` has been initialised.
mzt_status mzt_snapshot_desc(const mzt_snapshot *snapshot,
                             mzt_track track,
                             mzt_track_desc *desc);

// What holds at an end of a path, seen along the path.
typedef struct {
    // The design position, and the level unit vector to the right.
    double position[3];
    double right[3];
    double cant_rad;
    // The cross-section. The height includes the roll fix. `top_m` is the height of the ballast's
    // shoulders above the path.
    double width_m;
    double height_m;
    double shoulder_m;
    double slope_m;
    double top_m;
    mzt_amounts amounts;
    // The depth that a dip would have here.
    float dip_mm;
    // The mzt_end that this is.
    uint32_t end;
    // 1 if it shares its position, right vector and cant with a neighbour.
    uint32_t shared;
} mzt_path_end;

// A settled path.
typedef struct {
    mzt_outline outline;
    // Its start and its end.
    mzt_path_end ends[2];
    // Rail joints keep their spacing across a run of tracks. At the distance s along this path, the
    // distance along the run is `run_origin_m + run_sign * s`. The sign is 0 on a path without
    // dips.
    double run_origin_m;
    double run_sign;
    // Its own amounts and dip depth, which it reaches 20 m from its ends.
    mzt_amounts amounts;
    float dip_mm;
    float joint_spacing_m;
    // How many pieces its meshes have, unless they are built to a tolerance.
    uint32_t pieces;
    // 1 if it has an `uneven` value or a buckle, even where its neighbours fade the unevenness to
    // zero.
    uint32_t uneven;
    // The mzt_shake bits that it replaces.
    uint32_t replaced_shake;
} mzt_path_info;

// A place on the design line of a path.
typedef struct {
    // The distance along the path.
    double s_m;
    double position[3];
    // A unit vector.
    double direction[3];
} mzt_place;

// A path's curve, ends, unevenness and rail joints.
mzt_status mzt_snapshot_path(const mzt_snapshot *snapshot,
                             mzt_track track,
                             uint32_t path,
                             mzt_path_info *info);

// The design point and direction at a distance along a path.
mzt_status mzt_snapshot_place(const mzt_snapshot *snapshot,
                              mzt_track track,
                              uint32_t path,
                              double s_m,
                              mzt_place *place);

// The place between a path's ends that is nearest to a point.
mzt_status mzt_snapshot_nearest(const mzt_snapshot *snapshot,
                                mzt_track track,
                                uint32_t path,
                                const mzt_vec3 *point,
                                mzt_place *place);

// Lists design points from end to end, whose chords stay within a tolerance of the curve.
// - The tolerance is 0.001 or more.
mzt_status mzt_snapshot_polyline(const mzt_snapshot *snapshot,
                                 mzt_track track,
                                 uint32_t path,
                                 double tolerance_m,
                                 mzt_vec3 *points,
                                 size_t capacity,
                                 size_t *count);

// =================================================================================================
// 8. Vehicles
// =================================================================================================
// For each vehicle and step: ask for the poses of its two bogie pivots, and make its body from those.

// The bits of an axle's `flags`.
typedef enum {
    // It faces against its path: its yaw turns by pi, and its pitch, rolls and curvature change sign.
    MZT_AXLE_REVERSED = 1,
    // Fill in the pose's `bend_per_m` too. mzt_snapshot_cab_input does not need this flag.
    MZT_AXLE_BEND = 2,
} mzt_axle_flag;

// Where an axle, or a bogie's pivot, stands.
typedef struct {
    mzt_track track;
    // The distance along the path.
    double s_m;
    uint32_t path;
    // mzt_axle_flag bits.
    uint32_t flags;
} mzt_axle;

// The pose of an axle. The design values are the same bits with and without unevenness: physics
// takes those, and drawing adds `displacement` and `roll_offset_rad`.
typedef struct {
    // The middle of the axle at rail-top height.
    double design_position[3];
    // 0 along +z, growing to the right, from -pi to pi.
    double yaw_rad;
    // Positive uphill.
    double pitch_rad;
    // The design roll.
    double cant_rad;
    // One over the design radius, positive to the right.
    double curvature_per_m;
    // What unevenness adds to the position: across and up, never along the track.
    double displacement[3];
    // What it adds to the roll.
    double roll_offset_rad;
    // The second derivative of the unevenness along the track; 0 without MZT_AXLE_BEND.
    double bend_per_m[3];
    // The distance since the last dipped joint, or -1 on a path without dips.
    double joint_phase_m;
    float joint_spacing_m;
    // The mzt_shake bits that this path replaces.
    uint32_t replaced_shake;
} mzt_pose;

// A vehicle's body on its two pivots.
typedef struct {
    // Midway between the pivots, and the rolled unit axes; all with unevenness.
    double position[3];
    double forward[3];
    double left[3];
    double up[3];
    double roll_rad;
    // The design radius: positive to the right, and 0 on straight track.
    double radius_m;
    // The design rise for each metre run, positive uphill.
    double grade;
    // The pivots' mean bend.
    double bend_per_m[3];
} mzt_body;

// What the track adds to the input of the cab's spring in one step, before the user's multipliers.
typedef struct {
    double sideways;
    double vertical;
} mzt_cab_input;

// What one wheelset remembers from step to step. The host keeps it, and leaves its fields alone.
typedef struct {
    double spacing_m;
    double phase_m;
    double odometer_m;
} mzt_clatter;

// The pose of one axle: the same bits on every processor and system.
mzt_status mzt_snapshot_pose(const mzt_snapshot *snapshot, const mzt_axle *axle, mzt_pose *pose);

// The poses of `count` axles. If one axle is refused, no pose is written.
// - The two arrays do not overlap.
mzt_status mzt_snapshot_poses(const mzt_snapshot *snapshot,
                              const mzt_axle *axles,
                              size_t count,
                              mzt_pose *poses);

// How far to move `count` points of the scenery so that each stays with its nearest railway track:
// for switch drives, timbers and other models. Points within `full_m` of the centre line move as the
// track does there, easing to nothing at `zero_m`. A track that is passive and invisible does not count.
// - 0 <= `full_m` < `zero_m` <= 10.
// - The two arrays are the same, or do not overlap.
mzt_status mzt_snapshot_displacements(const mzt_snapshot *snapshot,
                                      const mzt_vec3 *points,
                                      size_t count,
                                      double full_m,
                                      double zero_m,
                                      mzt_vec3 *displacements);

// A body from the poses of its pivots.
// - Both poses face the way that the vehicle does.
mzt_status mzt_body_from_poses(const mzt_pose *front, const mzt_pose *rear, mzt_body *body);

// The cab's shake over a step of `dt_s` seconds, from the two pivots of its vehicle; zero at or below
// 0.5 km/h. The axles need no MZT_AXLE_BEND.
// - Both axles face the way that the vehicle does.
mzt_status mzt_snapshot_cab_input(const mzt_snapshot *snapshot,
                                  const mzt_axle *front,
                                  const mzt_axle *rear,
                                  double speed_m_s,
                                  double dt_s,
                                  mzt_cab_input *input);

// The cab's shake from a body, for a host that already has the poses of its pivots.
// - Those poses were asked for with MZT_AXLE_BEND. Without it, the result is zero.
mzt_status mzt_body_cab_input(const mzt_body *body,
                              double speed_m_s,
                              double dt_s,
                              mzt_cab_input *input);

// Starts a wheelset that lies `offset_m` ahead of its vehicle's middle. On track without dips, the
// offsets are what makes the wheelsets sound one after another.
mzt_status mzt_clatter_init(mzt_clatter *clatter, double offset_m);

// Sets `passed` to 1 if the wheelset has passed a rail joint since its last step, in which its vehicle
// moved forwards by `moved_m`. On track with dips the sound falls on them; elsewhere it goes by
// distance. The first step, and the first after the spacing changes, are silent. With `turnouts`, the
// gap of a frog or a crossing sounds too.
// - `axle` is on the path of the nearer pivot, with the wheelset's own offset added to `s_m`.
// - A step is shorter than half the joint spacing.
mzt_status mzt_clatter_step(mzt_clatter *clatter,
                            const mzt_snapshot *snapshot,
                            const mzt_axle *axle,
                            double moved_m,
                            uint32_t *passed);

// The distances along one path of a switch at which its parts lie. All are MZT_ABSENT unless the
// switch is built as a turnout.
typedef struct {
    // The tip of the path's blade.
    double tip_m;
    // Its heel, where a wheel that trails the switch begins to force it.
    double heel_m;
    // Where the gauge lines meet at the frog; MZT_ABSENT if that is beyond the switch's end. A wheel
    // that trails a movable nose the wrong way derails here.
    double frog_m;
} mzt_turnout;

// Where the blade and the frog lie on a path. See `turnouts` in mzt_settings.
mzt_status mzt_snapshot_turnout(const mzt_snapshot *snapshot,
                                mzt_track track,
                                uint32_t path,
                                mzt_turnout *turnout);

// =================================================================================================
// 9. Buckles and heat
// =================================================================================================

// A buckle as it lies on a track. With u the distance from its centre, the track is shifted to the
// right by amplitude * cos(pi u / lobe) * cos(pi u / 3 lobe)^2, as far as 1.5 lobes each way.
typedef struct {
    // Positive to the right. If there is no buckle, this and the rest are 0.
    double amplitude_m;
    double lobe_m;
    // The distance of the centre along the track.
    double centre_m;
} mzt_buckle_shape;

// At which heat a plain track buckles.
typedef struct {
    // From this temperature of the rail, a passing train may set a buckle off.
    double low_c;
    // From this temperature, the track buckles by itself.
    double high_c;
    // The radius in plan at the track's middle, or 0 if it is straight.
    double radius_m;
    // The buckle that heat gives it; none if the track is too short or too sharply curved for one.
    mzt_buckle natural;
} mzt_heat_limits;

// Where a buckle lies on a track, once the library has chosen the length, place and side that it
// leaves out. A track that is not plain, or is too short, has none. This changes nothing: to set or
// clear a buckle, change the description's `buckle`, and commit.
// - With a null `wanted`, it gives the track's own buckle, whose random choices use the seed 0.
// - Otherwise it says where `wanted` would lie, with random choices made from `seed`.
mzt_status mzt_snapshot_buckle(const mzt_snapshot *snapshot,
                               mzt_track track,
                               const mzt_buckle *wanted,
                               uint64_t seed,
                               mzt_buckle_shape *shape);

// The curvature that a buckle adds under a bogie, for derailment; 0 if the pivot is in none. It is
// positive where it tightens the track's own curve. On straight track it is positive to the right of
// the way that the pivot faces. A body takes the mean of its two pivots.
// - `wheelbase_m` is 0 for a single axle.
mzt_status mzt_snapshot_buckle_curvature(const mzt_snapshot *snapshot,
                                         const mzt_axle *pivot,
                                         double wheelbase_m,
                                         double *curvature_per_m);

// The heat limits of a plain track, from its `cwr`, its radius and its sideways unevenness. Any other
// kind of track is refused.
mzt_status mzt_snapshot_heat_limits(const mzt_snapshot *snapshot,
                                    mzt_track track,
                                    mzt_heat_limits *limits);

// A repeatable random number from 0 up to 1, the same on every player's machine. It depends only on
// the track's name (or its position, if it has none), `seed`, `purpose` and `number`. The library
// itself uses the purposes 3 and 4, for a buckle's place and side.
mzt_status mzt_snapshot_draw(const mzt_snapshot *snapshot,
                             mzt_track track,
                             uint64_t seed,
                             uint64_t purpose,
                             uint64_t number,
                             double *drawn);

// =================================================================================================
// 10. Meshes
// =================================================================================================
// A plan lists the chunks of some tracks, with their sizes. The host provides a buffer for each chunk,
// and the library fills those. To draw a whole scenery for a moving camera, use the streamer instead.

// A worker for each processor but the caller's, and at least one.
#define MZT_WORKERS_AUTO 4294967295

// The library's worker threads, for building meshes. Any number of threads may use it at once.
typedef struct mzt_context mzt_context;

// Starts `workers` threads: 0 to 256, or MZT_WORKERS_AUTO. If the system will not start them, the
// context works without. They take none of the host's signals.
mzt_status mzt_context_create(uint32_t workers, mzt_context **context);

// How many workers it really has.
mzt_status mzt_context_workers(const mzt_context *context, uint32_t *workers);

// Lets its builds finish, and joins its threads. Once every context is destroyed, the host may unload
// the library.
// - It is not called in the child of a `fork`, which has none of the threads.
// - It is not called from `DllMain`, where Windows lets no thread end.
void mzt_context_destroy(mzt_context *context);

// A switch's drive is the position of the rod that moves its blades, as in the simulator. This is
// the drive at rest on path 0. The blade of path 0 closes at 0.
#define MZT_DRIVE_MAIN_M -0.05

// The drive of a switch at rest on path 1. The blade of path 1 closes at 0.1.
#define MZT_DRIVE_BRANCH_M 0.15

// How normals and tangents are stored.
typedef enum {
    // Three floats for a normal, four for a tangent.
    MZT_DIRECTION_FLOAT = 0,
    // Four bytes, as normalised GL_INT_2_10_10_10_REV.
    MZT_DIRECTION_PACKED = 1,
} mzt_direction_format;

// How texture coordinates are stored.
typedef enum {
    // Two floats.
    MZT_UV_FLOAT = 0,
    // Two normalised GL_SHORTs, to be multiplied by the chunk's `uv_scale`.
    MZT_UV_SCALED = 1,
} mzt_uv_format;

// Ready-made vertex layouts.
typedef enum {
    // The simulator's with GCC: position, normal, uv and tangent at 0, 12, 24 and 32.
    MZT_LAYOUT_FLOAT_48 = 0,
    // The simulator's with MSVC: the same at 0, 16, 32 and 48.
    MZT_LAYOUT_FLOAT_64 = 1,
    // Position, packed normal, packed tangent and float uv at 0, 12, 16 and 20.
    MZT_LAYOUT_PACKED_28 = 2,
    // The same with scaled uv.
    MZT_LAYOUT_PACKED_24 = 3,
} mzt_layout;

// How vertices make triangles.
typedef enum {
    // The simulator's strips, which hold every inner ring twice.
    MZT_TOPOLOGY_STRIPS = 0,
    // Triangle lists, which hold every ring once. See mzt_plan_indices.
    MZT_TOPOLOGY_INDEXED = 1,
} mzt_topology;

// Which chunks of a track to build.
typedef enum {
    // Its meshes, sleepers and timbers.
    MZT_PARTS_ALL = 0,
    MZT_PARTS_MESHES = 1,
    // A switch's two blades and any movable nose, which have the same vertex count at any opening.
    MZT_PARTS_BLADES = 2,
    // Its sleepers and timbers.
    MZT_PARTS_SLEEPERS = 3,
} mzt_parts;

// The host's vertex, in bytes. Any attribute but the position may be MZT_ABSENT. The bytes between
// attributes are never written, and nothing needs to be aligned.
typedef struct {
    // At most 1024.
    uint32_t stride;
    // Three floats, from the request's origin.
    int32_t position;
    int32_t normal;
    // u runs across the track, and v falls along it.
    int32_t uv;
    // Along +u. Its w is 1 or -1: cross(normal, tangent) * w runs along +v.
    int32_t tangent;
    // An mzt_direction_format.
    uint32_t direction_format;
    // An mzt_uv_format.
    uint32_t uv_format;
} mzt_vertex_layout;

// The form of a plan's meshes.
typedef struct {
    uint32_t struct_size;
    // An mzt_topology.
    uint32_t topology;
    // 0 places the rings as the simulator does. From 0.1 up, it places them so that the drawn rails
    // stay this near the true ones. Neighbours built at different tolerances still meet.
    float tolerance_mm;
    mzt_vertex_layout layout;
    // 0 gives the full mesh. More asks for a level of detail: fewer rings and simpler rails, with no
    // face further than this from the full mesh. Every level keeps some of the full mesh's
    // vertices, so any two levels meet. It has the same chunks, except that from 250 on a turnout is
    // drawn as if `turnouts` were off. Sleepers are the same at every level.
    float error_mm;
} mzt_mesh_options;

// One track of a plan.
typedef struct {
    mzt_track track;
    // The point of the scenery from which its positions are given.
    double origin[3];
    // Where a switch's drive stands, at most 1 m from zero. See MZT_DRIVE_MAIN_M.
    double drive_m;
    // An mzt_parts.
    uint32_t parts;
    // Zero. A later release may give it a meaning.
    uint32_t reserved;
} mzt_mesh_request;

// Sets a layout to an mzt_layout.
mzt_status mzt_vertex_layout_init(mzt_vertex_layout *layout, uint32_t preset);

// Sets the simulator's strips and rings, in MZT_LAYOUT_FLOAT_48. Pass `sizeof *options`.
mzt_status mzt_mesh_options_init(mzt_mesh_options *options, size_t struct_size);

// Asks for all of a track, from the centre of its cell, and set to path 0 if it is a switch.
mzt_status mzt_mesh_request_init(mzt_mesh_request *request,
                                 const mzt_snapshot *snapshot,
                                 mzt_track track);

// What a chunk shows. Left and right are seen along its path.
typedef enum {
    // Of a plain track or a turntable.
    MZT_ROLE_BALLAST = 0,
    MZT_ROLE_RIGHT_RAIL = 1,
    MZT_ROLE_LEFT_RAIL = 2,
    // Of each path of a switch: the moving rail, the rail that follows it, and the other rail.
    MZT_ROLE_BLADE = 3,
    MZT_ROLE_CLOSURE_RAIL = 4,
    MZT_ROLE_STOCK_RAIL = 5,
    // The ballast under both paths of a switch.
    MZT_ROLE_TRACKBED = 6,
    // Of a road, a crossing or a river. A crossing has a left verge between each two arms.
    MZT_ROLE_SURFACE = 7,
    MZT_ROLE_RIGHT_VERGE = 8,
    MZT_ROLE_LEFT_VERGE = 9,
    // The copies of the track's `sleepermodel`, on all its paths.
    MZT_ROLE_SLEEPERS = 10,
    // Only with `turnouts`: what guides flanges beside one rail, which is its check rails and guard
    // rails, or the lip or the floor of its groove; and one leg of a movable nose.
    MZT_ROLE_CHECK_RAIL = 11,
    MZT_ROLE_MOVABLE_NOSE = 12,
    // Only with `turnouts`: the timbers that a track lays, some of which may carry its neighbours.
    // Each matrix places the middle of a top face, and its left axis is as long as the timber. So it
    // fits a box from -0.5 to 0.5 in x, -0.16 to 0 in y, and -0.13 to 0.13 in z. Where one must be
    // narrower, its forward axis is shorter than 1.
    MZT_ROLE_TIMBERS = 13,
} mzt_role;

// What a chunk's buffer holds. Front faces are counter-clockwise.
typedef enum {
    MZT_PRIMITIVE_STRIP = 0,
    MZT_PRIMITIVE_FAN = 1,
    // Vertices for a range of the plan's indices.
    MZT_PRIMITIVE_TRIANGLES = 2,
    // Column-major matrices of 16 floats: the left, up and forward axes, then the position.
    MZT_PRIMITIVE_MATRICES = 3,
} mzt_primitive;

// The chunks of some tracks and their sizes. It keeps its tracks as they were, whatever is edited or
// destroyed afterwards. It never changes: any threads may use it, and build it, at once.
typedef struct mzt_plan mzt_plan;

// One buffer of a plan, drawn with one material.
typedef struct {
    mzt_track track;
    // The id of its material; 0 for sleepers and timbers.
    uint64_t material;
    // The place of its track's request in the plan's list.
    size_t request;
    // How many vertices or matrices it has, never 0, and the size of its buffer.
    size_t count;
    size_t size_bytes;
    // Its range of the plan's indices, which count from its own first vertex.
    size_t first_index;
    size_t index_count;
    // What to multiply u and v by: 1, unless they are MZT_UV_SCALED.
    float uv_scale[2];
    // An mzt_role.
    uint32_t role;
    // The path that it follows; 0 if it covers several.
    uint32_t path;
    // An mzt_primitive.
    uint32_t primitive;
} mzt_chunk;

// Plans the meshes and sleepers of any set of tracks. It costs far less than building them,
// but the first plan that has a turnout also carves its rails and lays its timbers.
// - `options` may be null, for the defaults.
mzt_status mzt_plan_create(const mzt_snapshot *snapshot,
                           const mzt_mesh_request *requests,
                           size_t count,
                           const mzt_mesh_options *options,
                           mzt_plan **plan);

// Frees a plan. Its builds under way carry on.
void mzt_plan_destroy(mzt_plan *plan);

// Lists its chunks, request by request, each track's in the simulator's order. A part without a
// material has no chunk, nor has an invisible track or a path of no length.
mzt_status mzt_plan_chunks(const mzt_plan *plan, mzt_chunk *chunks, size_t capacity, size_t *count);

// Lists the indices from which each MZT_PRIMITIVE_TRIANGLES chunk takes a range. Chunks with the same
// section share theirs, so the list is short. `capacity` counts indices.
// - `index_bytes` is 4, or 2 if no chunk has more than 65,536 vertices.
mzt_status mzt_plan_indices(const mzt_plan *plan,
                            uint32_t index_bytes,
                            void *indices,
                            size_t capacity,
                            size_t *count);

// A build in the background, which ends with mzt_build_collect or mzt_build_cancel.
// One thread at a time may use it.
typedef struct mzt_build mzt_build;

// The host's memory for one chunk. It needs no alignment and no clearing.
typedef struct {
    void *data;
    size_t size_bytes;
} mzt_buffer;

// Fills the buffers on this thread and on the context's workers, and returns when all are full. A small
// plan does not wake a worker, and no plan waits behind a background build. The bits do not depend on
// the number of threads.
// - `context` may be null, for no workers.
// - There is one buffer for each chunk, in order, at least as large as the chunk. None overlaps another.
mzt_status mzt_plan_build(const mzt_plan *plan,
                          const mzt_context *context,
                          const mzt_buffer *buffers,
                          size_t count);

// Starts to fill the buffers on the workers alone, and returns at once.
// - The buffers must live until the build is collected or cancelled. The array that lists them need
//   not.
mzt_status mzt_plan_start(const mzt_plan *plan,
                          const mzt_context *context,
                          const mzt_buffer *buffers,
                          size_t count,
                          mzt_build **build);

// Sets `done` to 1 once collecting would not wait. Without workers, each call builds whole
// tracks until it has written a megabyte.
mzt_status mzt_build_poll(mzt_build *build, uint32_t *done);

// Builds what is left on this thread, waits for the workers and frees the build, whatever the status.
// On success, the buffers are full.
mzt_status mzt_build_collect(mzt_build *build);

// Stops a build and frees it. It waits only for the tracks that are already begun. The buffers are
// the host's again, and their contents are undefined.
void mzt_build_cancel(mzt_build *build);

// =================================================================================================
// 11. What an edit changed
// =================================================================================================

// What became of a track.
typedef enum {
    MZT_CHANGE_ADDED = 0,
    MZT_CHANGE_REMOVED = 1,
    // Its meshes or its sleepers differ, in at least one byte.
    MZT_CHANGE_MESHES = 2,
    // It draws the same, but its poses, links or description differ.
    MZT_CHANGE_OTHER = 3,
} mzt_change_kind;

// The tracks that differ between two snapshots. It never changes: any thread may use it.
typedef struct mzt_changes mzt_changes;

// A track that differs.
typedef struct {
    mzt_track track;
    // An mzt_change_kind.
    uint32_t kind;
} mzt_change;

// Compares any two snapshots of a network. The cost follows the number of tracks that differ.
// - `options` are those that the host builds with, or null for the defaults.
mzt_status mzt_changes_create(const mzt_snapshot *before,
                              const mzt_snapshot *after,
                              const mzt_mesh_options *options,
                              mzt_changes **changes);

// Lists the tracks that differ, each once.
mzt_status mzt_changes_list(const mzt_changes *changes,
                            mzt_change *list,
                            size_t capacity,
                            size_t *count);

// Frees the changes.
void mzt_changes_destroy(mzt_changes *changes);

// =================================================================================================
// 12. The streamer
// =================================================================================================
// It merges the track around the cameras into batches, each as fine as its distance needs, and tells the
// host in each frame which batches to start and to stop drawing.

// The parts of a track that a host draws in one way.
typedef enum {
    // Rails, or the surface of a road or a river.
    MZT_LAYER_SURFACE = 0,
    // Ballast, or verges and banks.
    MZT_LAYER_BED = 1,
    // Sleepers and timbers.
    MZT_LAYER_SLEEPERS = 2,
} mzt_layer;

// Keeps a host supplied with batches: all the track in range of its cameras, within a pixel, in few
// draw calls. It is for one thread at a time, and has workers of its own.
typedef struct mzt_streamer mzt_streamer;

// How a streamer works.
typedef struct {
    uint32_t struct_size;
    // As for mzt_context_create. With 0, each update builds what the last one chose.
    uint32_t workers;
    // How far the drawn track may lie from its finest form, anywhere in a picture: 0.01 to 1,000.
    double error_px;
    // From 0.1 to 100. Over 1, tiles are larger: there are fewer draw calls, and a moving camera has
    // more bytes delivered.
    double tile_factor;
    // About the most that one frame delivers: 10,000 or more.
    uint64_t frame_bytes;
    // A limit on the memory of all batches, those being built included: 500,000 or more, or 0 for
    // none. To keep under it, the streamer lowers the detail everywhere, and as a last resort the
    // range.
    uint64_t ceiling_bytes;
    // Its texture coordinates are floats.
    mzt_vertex_layout layout;
    // An mzt_topology. A batch has each vertex once, and indices. These make one strip, which takes a
    // sixth less memory, or with MZT_TOPOLOGY_INDEXED a list of triangles.
    uint32_t topology;
} mzt_stream_settings;

// What the host decides for one track. A track that was given none has keys of 0, and is set to path 0.
typedef struct {
    // For each mzt_layer, any number that stands for how it is drawn, such as its lighting, its shadow
    // or its model. Only parts with the same key and material share a batch.
    uint64_t keys[3];
    // As in mzt_mesh_request.
    double drive_m;
    uint32_t hidden;
    // Zero. A later release may give it a meaning.
    uint32_t reserved;
} mzt_look;

// One view of the scenery: the main one, a mirror, or an eye in VR.
typedef struct {
    mzt_vec3 position;
    // Where it looks, at any length. With zero, all round counts as in the picture.
    mzt_vec3 direction;
    // From the bottom of the picture to its top.
    double field_of_view_rad;
    double width_px;
    double height_px;
    // How far track is drawn.
    double range_m;
    // How far sleepers are drawn; 0 for none. Outside the picture of a lens longer than 45 degrees, the
    // range is as many times shorter, so it may be raised with the zoom.
    double sleeper_range_m;
} mzt_camera;

// What one track has in a batch, in one role.
typedef struct {
    mzt_track track;
    // An mzt_role.
    uint32_t role;
    // Its range of the batch's vertices or matrices, and of its indices.
    uint32_t first;
    uint32_t count;
    uint32_t first_index;
    uint32_t index_count;
    uint32_t reserved;
} mzt_batch_part;

// What one draw call draws: indexed triangles, or for MZT_LAYER_SLEEPERS, matrices as in
// MZT_PRIMITIVE_MATRICES.
typedef struct {
    // Never given twice by one streamer.
    uint64_t id;
    // The id of its material, or 0 for sleepers; and the key of its tracks for its layer.
    uint64_t material;
    uint64_t key;
    // The point of the scenery from which its positions are given.
    double origin[3];
    // The corners of a box around those positions.
    float low[3];
    float high[3];
    // Its vertices or matrices, which need not be aligned.
    const void *data;
    const uint32_t *indices;
    const mzt_batch_part *parts;
    // How many it has of each of those three.
    uint32_t count;
    uint32_t index_count;
    uint32_t part_count;
    // An mzt_layer.
    uint32_t layer;
} mzt_batch;

// A streamer's progress and memory.
typedef struct {
    // The error that it works to: that of the settings, unless `ceiling_bytes` has forced it up.
    double error_px;
    // The memory that the streamer itself holds: its records, and batches that the host has not yet
    // taken.
    uint64_t own_bytes;
    // Whether the last update left nothing to build.
    uint32_t settled;
    // Whether its workers have something left to do.
    uint32_t building;
} mzt_stream_status;

// Sets the defaults: an error of one pixel, a factor of 1, 1.5 MB a frame, no ceiling,
// MZT_WORKERS_AUTO, and strips of MZT_LAYOUT_FLOAT_48. Pass `sizeof *settings`.
mzt_status mzt_stream_settings_init(mzt_stream_settings *settings, size_t struct_size);

// Makes a streamer, and starts its workers.
// - `settings` may be null, for the defaults.
mzt_status mzt_streamer_create(const mzt_stream_settings *settings, mzt_streamer **streamer);

// Frees a streamer, and joins its workers as mzt_context_destroy does.
void mzt_streamer_destroy(mzt_streamer *streamer);

// Gives it a snapshot to draw: call this after loading, and after each commit. Changes to visible
// track arrive with the next update, or over several if they are more than a frame's work.
mzt_status mzt_streamer_follow(mzt_streamer *streamer, const mzt_snapshot *snapshot);

// Sets how a track is drawn, from the next update on. This is how a switch moves, and how a track is
// hidden. Set a new track's look before following the snapshot that brings it. The look of a track that
// is not in the snapshot is forgotten at the next update.
mzt_status mzt_streamer_set_look(mzt_streamer *streamer,
                                 mzt_track track,
                                 const mzt_look *look);

// Call it once a frame, with up to 64 cameras in the same order each time. Then take all the deliveries
// with mzt_streamer_next. It waits for a worker only if track would otherwise be missing from a picture.
mzt_status mzt_streamer_update(mzt_streamer *streamer,
                               const mzt_camera *cameras,
                               size_t count);

// Takes the next change to what the host draws.
// - An `id` of 0 means that there is none left.
// - A `count` of 0 means that the batch with this id is to be drawn no more.
// - Any other batch is to be drawn from now on. What it points to is lent until this is next called.
mzt_status mzt_streamer_next(mzt_streamer *streamer,
                             mzt_batch *batch);

// Its progress and its memory. It is cheap enough to ask in every frame.
mzt_status mzt_streamer_status(const mzt_streamer *streamer, mzt_stream_status *status);

// The shown track that a ray meets first, or 0. Sleepers do not count.
mzt_status mzt_streamer_pick(const mzt_streamer *streamer,
                             const mzt_vec3 *from,
                             const mzt_vec3 *direction,
                             mzt_track *track);

// =================================================================================================
// 13. Reading a scenery
// =================================================================================================
// For a host that has no reader of its own.

// What a scenery's files say about its track. It never changes: any thread may use it. The texts that
// it gives are UTF-8, and last as long as it does.
typedef struct mzt_scenery mzt_scenery;

// How to read a scenery. Each pointer may be null.
typedef struct {
    uint32_t struct_size;
    // Zero. It fills the gap before the pointers.
    uint32_t reserved;
    // The folder that includes are relative to; by default that of the file.
    const char *root;
    // The settings to start from, which a `config` block may change. Reading does not use the
    // others, such as `turnouts`, but mzt_scenery_settings gives them back.
    const mzt_settings *settings;
    // The `uneven` values for plain tracks, and for switches, whose entries have none.
    const mzt_uneven *uneven;
    const mzt_uneven *uneven_switch;
} mzt_read_options;

// A track entry of a scenery.
typedef struct {
    // In lower case; empty for `none`.
    const char *name;
    // The `sleepermodel` attribute's model and skin; empty without it.
    const char *sleeper_model;
    const char *sleeper_skin;
    const char *file;
    // The `velocity` attribute; -1 without it.
    double velocity_kmh;
    uint32_t line;
} mzt_entry;

// A flaw in a scenery that the reader got past, such as a missing include or a decimal comma.
typedef struct {
    // A short, lasting name for its kind.
    const char *code;
    const char *message;
    const char *file;
    uint32_t line;
    // How often it happened.
    uint32_t count;
} mzt_warning;

// Sets every pointer to null. Pass `sizeof *options`.
mzt_status mzt_read_options_init(mzt_read_options *options, size_t struct_size);

// Reads a scenery file with its includes and rail profiles. A flawed one still loads, with warnings:
// only a top file that cannot be read, or input past a limit, is an error.
// - `options` may be null, for the defaults.
mzt_status mzt_scenery_read(const char *path,
                            const mzt_read_options *options,
                            mzt_scenery **scenery);

// Reads a scenery from text in memory. Without a `root` in the options, it never touches the disk.
mzt_status mzt_scenery_parse(const char *text,
                             size_t length,
                             const mzt_read_options *options,
                             mzt_scenery **scenery);

// Frees a scenery. Tracks that were added from it live on.
void mzt_scenery_destroy(mzt_scenery *scenery);

// The settings as the scenery's last `config` block left them. If a track came before a change of
// settings, its description holds the earlier values.
// - `settings` has been initialised.
mzt_status mzt_scenery_settings(const mzt_scenery *scenery, mzt_settings *settings);

// Lists its track entries, of every kind, in reading order.
mzt_status mzt_scenery_entries(const mzt_scenery *scenery,
                               mzt_entry *entries,
                               size_t capacity,
                               size_t *count);

// The description of one of those entries. Its pointers are lent for as long as the scenery lives.
// - `desc` has been initialised.
mzt_status mzt_scenery_desc(const mzt_scenery *scenery, size_t entry, mzt_track_desc *desc);

// Lists the names of its materials. The first has the id 1.
mzt_status mzt_scenery_materials(const mzt_scenery *scenery,
                                 const char **names,
                                 size_t capacity,
                                 size_t *count);

// Lists its warnings, by file and position.
mzt_status mzt_scenery_warnings(const mzt_scenery *scenery,
                                mzt_warning *warnings,
                                size_t capacity,
                                size_t *count);

// Adds all the tracks of a scenery to a network, and writes their ids to `tracks`, in the order of
// mzt_scenery_entries. A track past a limit is left out and gets the id 0; the others still load.
// To learn why, pass its description to mzt_network_add.
//
// A scenery's `config` block can set `spline_fidelity`, `roll_fix` and `switch_trackbeds`. The
// network takes each of those from the scenery, unless the host has given it a value other than the
// default. Tracks that the network already has keep their `spline_fidelity` and `roll_fix`.
// - `count` is the room in `tracks`: at least the number of entries.
mzt_status mzt_network_add_scenery(mzt_network *network,
                                   const mzt_scenery *scenery,
                                   mzt_track *tracks,
                                   size_t count);

#ifdef __cplusplus
} // extern "C"
#endif

#endif // MASZYNA_TRACK_H

// NOLINTEND
