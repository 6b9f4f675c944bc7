// A host with one handle of each kind, and its arguments with the flaws that each can have.
#ifndef FFI_TESTS_ARGUMENTS_H
#define FFI_TESTS_ARGUMENTS_H

#include "flaws.h"

// One track, with two materials and one warning.
#define SCENERY_TEXT                                                                               \
    "node -1 0 a track normal 9 1.435 0.15 25 20 0 flat vis rail 6 stone 0.2 0.5 1.1 "             \
    "0 0 500 0  0 0 0  0 0 0  0 0 509 0  0 uneven 7,5 endtrack"
#define PROFILE_TEXT "0.1 0 1 0 0  0 0 -1 0 1  0.01 0 1 0 0  0 0 -1 0 1"
#define PROFILE_FILE MZT_SOURCE_DIR "/tests/data/reference/models/tory/railprofile_test.txt"

typedef struct {
    mzt_network *network;
    mzt_snapshot *snapshot;
    mzt_profile *profile;
    mzt_scenery *scenery;
    mzt_context *context;
    mzt_changes *changes;
    mzt_plan *plan;
    mzt_build *build;
    mzt_attributes *attributes;
    mzt_streamer *streamer;
} handles;

static struct {
    // What the host has, and what the call under test has made.
    handles has, made;
    mzt_track track, neighbour, stale, foreign;
    meshes mesh, building;
} host;

static inline void host_create(void) {
    memset(&host, 0, sizeof host);
    handles *has = &host.has;
    line other = line_create();
    host.foreign = other.track;

    const mzt_track_desc first = straight_desc(0, 10);
    const mzt_track_desc second = straight_desc(10, 20);
    CHECK_OK(mzt_network_create(NULL, &has->network));
    CHECK_OK(mzt_network_add(has->network, &first, &host.stale));
    CHECK_OK(mzt_network_remove(has->network, host.stale));
    CHECK_OK(mzt_network_add(has->network, &first, &host.track));
    CHECK_OK(mzt_network_add(has->network, &second, &host.neighbour));
    CHECK_OK(mzt_network_link(has->network, host.track, MZT_END_P2, host.neighbour, MZT_END_P1));
    CHECK_OK(mzt_network_commit(has->network, &has->snapshot));
    CHECK_OK(mzt_changes_create(other.snapshot, has->snapshot, NULL, &has->changes));
    line_destroy(&other);

    CHECK_OK(mzt_profile_parse(PROFILE_TEXT, strlen(PROFILE_TEXT), &has->profile));
    CHECK_OK(mzt_scenery_parse(SCENERY_TEXT, strlen(SCENERY_TEXT), NULL, &has->scenery));
    CHECK_OK(mzt_context_create(0, &has->context));
    mzt_track_desc parsed = first;
    CHECK_OK(mzt_attributes_parse("cwr 20", 6, NULL, &parsed, &has->attributes, NULL));

    mzt_mesh_options indexed = default_options();
    indexed.topology = MZT_TOPOLOGY_INDEXED;
    host.mesh = meshes_create(has->snapshot, &host.track, 1, &indexed);
    host.building = meshes_create(has->snapshot, &host.neighbour, 1, NULL);
    CHECK_OK(mzt_plan_start(host.building.plan, NULL, host.building.buffers, host.building.count,
                            &has->build));
    CHECK_OK(mzt_plan_create(has->snapshot, NULL, 0, NULL, &has->plan));

    // With batches that wait to be taken.
    mzt_stream_settings settings;
    CHECK_OK(mzt_stream_settings_init(&settings, sizeof settings));
    settings.workers = 0;
    CHECK_OK(mzt_streamer_create(&settings, &has->streamer));
    CHECK_OK(mzt_streamer_follow(has->streamer, has->snapshot));
    const mzt_camera camera = {{0, 0, 2000}, {0, 0, 0}, 1, 100, 100, 3000, 0};
    CHECK_OK(mzt_streamer_update(has->streamer, &camera, 1));
    CHECK_OK(mzt_streamer_update(has->streamer, &camera, 1));
}

// Whether the network is as it was committed, and no handle was made and no mesh written.
static inline int host_is_unchanged(void) {
    mzt_snapshot *now = commit(host.has.network);
    mzt_changes *changes;
    size_t count;
    CHECK_OK(mzt_changes_create(host.has.snapshot, now, NULL, &changes));
    CHECK_OK(mzt_changes_list(changes, NULL, 0, &count));
    mzt_changes_destroy(changes);
    mzt_snapshot_destroy(now);
    return count == 0 && is_filled(&host.made, sizeof host.made, 0) && meshes_are_blank(&host.mesh);
}

static inline void handles_destroy(const handles *all) {
    mzt_network_destroy(all->network);
    mzt_snapshot_destroy(all->snapshot);
    mzt_profile_destroy(all->profile);
    mzt_scenery_destroy(all->scenery);
    mzt_context_destroy(all->context);
    mzt_changes_destroy(all->changes);
    mzt_plan_destroy(all->plan);
    mzt_build_cancel(all->build);
    mzt_attributes_destroy(all->attributes);
    mzt_streamer_destroy(all->streamer);
}

static inline void host_destroy(void) {
    handles_destroy(&host.has);
    handles_destroy(&host.made);
    meshes_destroy(&host.mesh);
    meshes_destroy(&host.building);
}

// The host's handle of a kind, a place for a new one, and one that the call is to free.
#define THE(kind) HANDLE(host.has.kind)
#define NEW(kind) pointer(&host.made.kind, 8, required)
#define GIVEN_UP(kind) given_up(&host.has.kind, host.has.kind)

static inline void *given_up(void *place, void *handle) {
    void *given = HANDLE(handle);
    if (given == handle) {
        memset(place, 0, sizeof handle);
    }
    return given;
}

static inline mzt_track id(mzt_track track) {
    const mzt_status unknown = MZT_ERROR_UNKNOWN_TRACK;
    track = flawed("no id", unknown) ? 0 : track;
    track = flawed("a stale id", unknown) ? host.stale : track;
    track = flawed("another network's id", unknown) ? host.foreign : track;
    return flawed("a made-up id", unknown) ? UINT64_MAX : track;
}

static inline uint32_t a_kind(void) {
    return code(MZT_KIND_PLAIN, MZT_KIND_TRIBUTARY);
}

static inline float millimetres(double value) {
    value = invalid("a negative amount") ? -2 : value;
    return single(invalid("an amount over 100") ? 101 : value);
}

static inline mzt_uneven uneven_value(void) {
    return (mzt_uneven){millimetres(9), millimetres(8), millimetres(7), millimetres(6),
                        millimetres(5), millimetres(4), millimetres(3), millimetres(MZT_ABSENT)};
}

static inline const mzt_uneven *an_uneven(need how) {
    const mzt_uneven value = uneven_value();
    return pointer(lend(&value, sizeof value), 4, how);
}

static inline const mzt_amounts *some_amounts(void) {
    const mzt_amounts amounts = {millimetres(1), millimetres(2), millimetres(3)};
    return IN(amounts);
}

static inline const mzt_buckle *a_buckle(void) {
    const mzt_buckle buckle = {invalid("too great an amplitude") ? 1001.0F : 400.0F,
                               invalid("too short a lobe") ? 3.0F : 14.0F,
                               invalid("an endless distance") ? INFINITY : 50.0F,
                               invalid("no side") ? 2 : 1};
    return pointer(lend(&buckle, sizeof buckle), 4, optional);
}

static inline mzt_material a_material(void) {
    return (mzt_material){7, single(4), single(1)};
}

static inline float within(double value, double least, double most) {
    value = invalid("a value below its range") ? least - 0.5 : value;
    return single(most < INFINITY && invalid("a value above its range") ? most + 0.5 : value);
}

static inline const char *a_timber_name(void) {
    static char too_long[2000];
    memset(too_long, 'x', sizeof too_long - 1);
    const char *name = invalid("an empty name") ? "" : "oak";
    return flawed("a name too long", MZT_ERROR_LIMIT) ? too_long : name;
}

static inline void add_later_attributes(mzt_track_desc *desc) {
    desc->buckle = (mzt_buckle){within(400, 0, 1000), within(5, 4, 60), within(15, 0, INFINITY),
                                invalid("a side of 2") ? 2 : -1};
    desc->cwr = (mzt_cwr){within(20, -20, 60), code(1, 2), code(0, 1)};
    desc->frogs = code(1, 1);
    desc->movable_nose = code(1, 1);
    desc->blade_heel_m = within(5, 0, INFINITY);
    desc->blade_throw_m = within(0.16, 0, INFINITY);
    desc->reserved2 = code(0, 0);
    desc->timber_model = a_timber_name();
    desc->timber_skin = a_timber_name();
    desc->spline_fidelity = within(2, 1, 4);
    desc->roll_fix = code(MZT_CHOICE_YES, MZT_CHOICE_NO);
    desc->inherits_ballast = code(MZT_CHOICE_YES, MZT_CHOICE_NO);

    mzt_path_desc piece;
    memcpy(&piece, &desc->paths[1], sizeof piece);
    piece.end[1] = number(0);
    piece.end[0] = flawed("a piece that does not join", MZT_OK) ? 9 : piece.end[0];
    desc->pieces[1] = IN(piece);
    desc->piece_counts[1] = flawed("too many pieces", MZT_ERROR_LIMIT) ? UINT32_MAX : 1;
}

static inline mzt_track_desc *a_desc(void) {
    mzt_track_desc desc = straight_desc(100, 130);
    desc.kind = code(MZT_KIND_SWITCH, MZT_KIND_TRIBUTARY);
    // Their padding too, since the bytes are compared after the call.
    memset(desc.paths, 0, sizeof desc.paths);
    desc.paths[1].end[0] = 2;
    for (int i = 0; i < 2; ++i) {
        mzt_path_desc *path = &desc.paths[i];
        path->start[2] = 100;
        path->end[2] = 130;
        numbers(path->start, 3);
        numbers(path->start_control, 3);
        numbers(path->end_control, 3);
        numbers(path->end, 3);
        path->start_roll_deg = single(1);
        path->end_roll_deg = single(1);
        path->radius_m = single(0);
        desc.materials[i] = a_material();
    }
    desc.trackbed = a_material();
    desc.profile = OPTIONAL_HANDLE(host.has.profile);
    desc.width_m = single(1.435);
    desc.joint_spacing_m = single(25);
    desc.texture_length_m = single(4);
    desc.ballast_height_m = single(0.2);
    desc.ballast_shoulder_m = single(0.5);
    desc.ballast_slope_m = single(1.1);
    desc.uneven = uneven_value();
    desc.sleepers = (mzt_sleepers){single(0.6), {single(0), single(0), single(0)}, single(0)};
    desc.visible = code(1, 1);
    desc.passive = code(0, 1);
    desc.reserved = code(0, 0);
    add_later_attributes(&desc);
    return growing(&desc, sizeof desc, is_input, required);
}

static inline const mzt_settings *some_settings(void) {
    const float fidelity = single(invalid("a fidelity of zero") ? 0 : 2);
    const mzt_settings settings = {0,          fidelity,   code(1, 1),
                                   code(1, 1), code(0, 1), code(MZT_TURNOUTS_ALL, MZT_TURNOUTS_ALL),
                                   code(1, 1)};
    return growing(&settings, sizeof settings, is_input, optional);
}

// A struct that may grow, for the call to fill in.
#define OUT_GROWING(type) growing(&(type){0}, sizeof(type), is_output, required)
// The two arguments of an init function.
#define INIT(type)                                                                                 \
    pointer(lend(NULL, sizeof(type) + newer_bytes), 4, required), struct_size(sizeof(type))

static inline const mzt_profile_point *four_profile_points(void) {
    const mzt_profile_point first = {0.1F, 0, {1, 0}, 0};
    const mzt_profile_point last = {single(0), single(0), {single(-1), single(0)}, single(1)};
    const mzt_profile_point points[4] = {first, first, first, last};
    return IN(points);
}

static inline const mzt_vec3 *a_point(void) {
    const mzt_vec3 point = {number(1), number(0), number(5)};
    return IN(point);
}

// One axle or two. Only the last has flaws.
static inline const mzt_axle *axles(int count) {
    const mzt_axle both[2] = {{host.track, 1, 0, 0},
                              {id(host.track), number(5), code(0, 0), code(MZT_AXLE_BEND, 3)}};
    return pointer(lend(&both[2 - count], count * sizeof *both), 8, required);
}

static inline const mzt_pose *a_pose(double z_m) {
    mzt_pose pose = {.design_position = {number(0), number(0), number(z_m)},
                     .yaw_rad = number(0),
                     .pitch_rad = number(0),
                     .cant_rad = number(0),
                     .curvature_per_m = number(0),
                     .roll_offset_rad = number(0)};
    numbers(pose.displacement, 3);
    numbers(pose.bend_per_m, 3);
    return IN(pose);
}

static inline const mzt_body *a_body(void) {
    mzt_body body = {{0}, {0, 0, 1}, {1, 0, 0}, {0, 1, 0}, number(0), number(0), number(0), {0}};
    numbers(body.position, 3);
    numbers(body.forward, 3);
    numbers(body.left, 3);
    numbers(body.up, 3);
    numbers(body.bend_per_m, 3);
    return IN(body);
}

static inline mzt_clatter *a_clatter(void) {
    const mzt_clatter clatter = {number(25), number(1), number(2)};
    return IN(clatter);
}

static inline int32_t offset(int32_t sound) {
    sound = invalid("a negative offset") ? -2 : sound;
    sound = invalid("an attribute past the stride") ? 60 : sound;
    sound = invalid("the largest offset") ? INT32_MAX : sound;
    return invalid("an attribute on another") ? (sound + 17) % 48 : sound;
}

static inline const mzt_mesh_options *some_options(void) {
    mzt_mesh_options options = {
        0,
        code(MZT_TOPOLOGY_STRIPS, MZT_TOPOLOGY_INDEXED),
        single(invalid("a tolerance too fine") ? 0.01 : 5),
        {64, offset(0), offset(16), offset(32), offset(48), code(0, 1), code(0, 1)},
        single(invalid("a negative error") ? -1 : 0)};
    mzt_vertex_layout *layout = &options.layout;
    layout->position = invalid("no position") ? MZT_ABSENT : layout->position;
    layout->stride = invalid("no stride") ? 0 : layout->stride;
    layout->stride = flawed("the largest stride", MZT_ERROR_LIMIT) ? UINT32_MAX : layout->stride;
    return growing(&options, sizeof options, is_input, optional);
}

static inline const mzt_mesh_request *a_request(void) {
    const mzt_mesh_request request = {id(host.track),
                                      {number(0), number(0), number(0)},
                                      number(0),
                                      code(MZT_PARTS_ALL, MZT_PARTS_SLEEPERS),
                                      code(0, 0)};
    return IN(request);
}

static inline const mzt_stream_settings *some_stream_settings(void) {
    const mzt_stream_settings settings = {
        0,
        flawed("too many workers", MZT_ERROR_LIMIT) ? 257 : 0,
        invalid("no error") ? 0 : number(1),
        invalid("no size of tile") ? 0 : number(1),
        invalid("no budget") ? 0 : 1000000,
        invalid("too low a ceiling") ? 1 : 0,
        {64, offset(0), offset(16), offset(32), offset(48), code(0, 1), code(0, 0)},
        code(MZT_TOPOLOGY_STRIPS, MZT_TOPOLOGY_INDEXED)};
    return growing(&settings, sizeof settings, is_input, optional);
}

static inline const mzt_camera *a_camera(void) {
    const mzt_camera camera = {{number(0), number(3), number(0)},
                               {number(0), number(0), number(1)},
                               invalid("no field of view") ? 0 : number(1),
                               invalid("no width") ? 0 : number(640),
                               invalid("no height") ? 0 : number(480),
                               invalid("a negative range") ? -1 : number(1000),
                               number(0)};
    return IN(camera);
}

static inline const mzt_look *a_look(void) {
    const mzt_look look = {{1, 2, 3}, number(0), code(0, 1), code(0, 0)};
    return IN(look);
}

// The buffers of `host.mesh`.
static inline const mzt_buffer *three_buffers(void) {
    mzt_buffer buffers[3];
    CHECK(host.mesh.count == 3);
    memcpy(buffers, host.mesh.buffers, sizeof buffers);
    mzt_buffer *last = &buffers[2];
    last->size_bytes -= flawed("a short buffer", MZT_ERROR_SHORT_BUFFER);
    last->data = invalid("a null buffer") ? NULL : last->data;
    last->data = invalid("one buffer twice") ? buffers[0].data : last->data;
    if (flawed("a misaligned buffer", MZT_OK)) {
        last->data = (char *)lend(NULL, last->size_bytes + 1) + 1;
    }
    return IN(buffers);
}

static inline size_t buffer_count(void) {
    return elements(invalid("too few buffers") ? 2 : 3);
}

static inline const mzt_read_options *some_read_options(void) {
    mzt_read_options options;
    CHECK_OK(mzt_read_options_init(&options, sizeof options));
    options.settings = some_settings();
    options.uneven = an_uneven(optional);
    options.uneven_switch = an_uneven(optional);
    return growing(&options, sizeof options, is_input, optional);
}

static inline const char *file(const char *path) {
    path = flawed("a missing file", MZT_ERROR_IO) ? MZT_SOURCE_DIR "/absent" : path;
    return text(flawed("an empty path", MZT_ERROR_IO) ? "" : path);
}

#endif
