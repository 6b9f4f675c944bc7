// Every function of the header, with every flaw that each of its arguments can have. A refused call
// gives the status that fits, says why, and changes nothing.

#include "support/arguments.h"

enum { most_functions = 256 };

static const char *swept[most_functions];
static int swept_count, call_count, failure_count;
// The message that stands before each call, so that one of the call's own can be told from it.
static char old_message[1024];

static void note(const char *function) {
    CHECK(swept_count < most_functions);
    swept[swept_count++] = function;
    attempt.wanted = -1;
    attempt.flaw = "";
}

// Readies the next call, until one has been made without a flaw.
static int next(void) {
    if (attempt.flaw == NULL) {
        return 0;
    }
    host_create();
    ++attempt.wanted;
    attempt.offered = 0;
    attempt.flaw = NULL;
    attempt.status = MZT_OK;
    CHECK_STATUS(mzt_version_check(0), MZT_ERROR_INVALID);
    snprintf(old_message, sizeof old_message, "%s", mzt_error_message());
    return 1;
}

static void expect(int holds, const char *rule) {
    if (!holds) {
        fprintf(stderr, "%s with %s (flaw %d): %s. The message: %s\n", swept[swept_count - 1],
                attempt.flaw ? attempt.flaw : "no flaw", attempt.wanted, rule, mzt_error_message());
        ++failure_count;
    }
}

static void finish(void) {
    if (attempt.status == MZT_OK) {
        look_at_every_lent_byte();
    } else {
        expect(lent_is_unchanged(), "it wrote to the host's memory");
        expect(host_is_unchanged(), "it changed something");
    }
    take_back();
    host_destroy();
    ++call_count;
}

static void judge(mzt_status status) {
    expect(status == attempt.status, "the status is wrong");
    expect(status == MZT_OK || strcmp(mzt_error_message(), old_message) != 0, "it did not say why");
    finish();
}

#define SWEEP(function, ...)                                                                       \
    for (note(#function); next();) {                                                               \
        judge(function(__VA_ARGS__));                                                              \
    }

// These have no status. Valgrind and the sanitizers tell whether they free what they should.
#define SWEEP_FREE(function, kind)                                                                 \
    for (note(#function); next(); finish()) {                                                      \
        function(GIVEN_UP(kind));                                                                  \
    }

// The last three arguments of a call that lists exactly `count` things.
#define LIST(type, count) OUT_ARRAY(type, count), room(count), OUT(size_t)
#define TEXT(literal) text(literal), elements(strlen(literal))

#define WAVES_TEXT                                                                                 \
    "set x 1\n9 1\nset y 0\n9 1\nset z 2\n9 1\nset tilt_x 1\n30 1\nset tilt_z 2\n30 1"

static void sweep_the_model(void) {
    note("mzt_version");
    note("mzt_error_message");
    SWEEP(mzt_version_check, invalid("no release") ? UINT32_MAX : MZT_VERSION)
    SWEEP(mzt_uneven_init, OUT(mzt_uneven), (float)number(18))
    SWEEP(mzt_uneven_parse, TEXT("18;;;25,5"), a_kind(), OUT(mzt_uneven),
          pointer(lend(NULL, sizeof(mzt_text)), 1, optional))
    SWEEP(mzt_uneven_format, an_uneven(required), a_kind(), OUT(mzt_text))
    SWEEP(mzt_uneven_amounts, an_uneven(required), a_kind(), code(0, 0), OUT(mzt_amounts),
          OUT(float))
    SWEEP(mzt_id14_limit, number(80), code(0, MZT_ID14_CLASS_C), OUT(double))
    SWEEP(mzt_field_sample, number(1), number(2), number(1), number(0), number(1), OUT(mzt_field))
    SWEEP(mzt_amounts_min, some_amounts(), some_amounts(), OUT(mzt_amounts))
    SWEEP(mzt_amounts_fade, some_amounts(), some_amounts(), some_amounts(), number(50), number(5),
          OUT(mzt_amounts))
    SWEEP(mzt_amounts_shake, some_amounts(), OUT(uint32_t))
    SWEEP(mzt_dip_share, number(1), OUT(double))
    SWEEP(mzt_dip_phase, number(30), number(25), OUT(double))
}

static void sweep_attributes(void) {
    SWEEP(mzt_name_key, TEXT("tor_1"), OUT(uint64_t))
    SWEEP(mzt_attribute_syntax, TEXT("pieces1"), OUT(mzt_syntax))
    const mzt_vec3 origin = {1, 2, 3};
    SWEEP(mzt_attributes_parse, TEXT("blades 5 -1 odd"),
          pointer(lend(&origin, sizeof origin), 4, optional), a_desc(), NEW(attributes),
          pointer(lend(NULL, sizeof(mzt_text)), 1, optional))
    SWEEP_FREE(mzt_attributes_destroy, attributes)
    SWEEP(mzt_attributes_format, a_desc(), OUT_ARRAY(char, 256),
          elements(flawed("too little room", MZT_ERROR_SHORT_BUFFER) ? 3 : 256), OUT(size_t))
    SWEEP(mzt_track_desc_warnings, a_desc(), OUT(mzt_text))
}

static void sweep_profiles(void) {
    SWEEP(mzt_profile_create, four_profile_points(),
          flawed("too many points", MZT_ERROR_LIMIT) ? SIZE_MAX - 1 : 4, NEW(profile))
    SWEEP(mzt_profile_parse, TEXT(PROFILE_TEXT), NEW(profile))
    SWEEP(mzt_profile_read, file(PROFILE_FILE), NEW(profile))
    size_t built_in;
    CHECK_OK(mzt_profile_points(NULL, NULL, 0, &built_in));
    SWEEP(mzt_profile_points, OPTIONAL_HANDLE(host.has.profile),
          OUT_ARRAY(mzt_profile_point, built_in),
          elements(flawed("too little room", MZT_ERROR_SHORT_BUFFER) ? 3 : built_in), OUT(size_t))
    SWEEP_FREE(mzt_profile_destroy, profile)
}

static void sweep_networks(void) {
    SWEEP(mzt_track_desc_init, INIT(mzt_track_desc))
    SWEEP(mzt_settings_init, INIT(mzt_settings))
    SWEEP(mzt_network_create, some_settings(), NEW(network))
    SWEEP(mzt_network_configure, THE(network), some_settings())
    SWEEP(mzt_network_set_waves, THE(network), TEXT(WAVES_TEXT))
    SWEEP(mzt_network_add, THE(network), a_desc(), OUT(mzt_track))
    SWEEP(mzt_network_update, THE(network), id(host.track), a_desc())
    SWEEP(mzt_network_remove, THE(network), id(host.track))
    SWEEP(mzt_network_link, THE(network), id(host.track), code(MZT_END_P2, MZT_END_P2),
          id(host.neighbour), code(MZT_END_P2, MZT_END_P4))
    SWEEP(mzt_network_unlink, THE(network), id(host.track), code(MZT_END_P2, MZT_END_P2))
    SWEEP(mzt_network_open_end, THE(network), id(host.track), code(MZT_END_P2, MZT_END_P2))
    SWEEP(mzt_network_desc, THE(network), id(host.track), OUT_GROWING(mzt_track_desc))
    SWEEP(mzt_network_outline, THE(network), id(host.track), code(0, 0), OUT(mzt_outline))
    SWEEP(mzt_network_commit, THE(network), NEW(snapshot))
    SWEEP_FREE(mzt_network_destroy, network)
}

static void sweep_snapshots(void) {
    SWEEP(mzt_snapshot_clone, THE(snapshot), NEW(snapshot))
    SWEEP(mzt_snapshot_tracks, THE(snapshot), LIST(mzt_track, 2))
    SWEEP(mzt_snapshot_track, THE(snapshot), id(host.track), OUT(mzt_track_info))
    SWEEP(mzt_snapshot_desc, THE(snapshot), id(host.track), OUT_GROWING(mzt_track_desc))
    SWEEP(mzt_snapshot_path, THE(snapshot), id(host.track), code(0, 0), OUT(mzt_path_info))
    SWEEP(mzt_snapshot_place, THE(snapshot), id(host.track), code(0, 0), number(5), OUT(mzt_place))
    SWEEP(mzt_snapshot_nearest, THE(snapshot), id(host.track), code(0, 0), a_point(),
          OUT(mzt_place))
    SWEEP(mzt_snapshot_polyline, THE(snapshot), id(host.track), code(0, 0), number(1),
          LIST(mzt_vec3, 2))
    SWEEP(mzt_snapshot_buckle, THE(snapshot), id(host.track), a_buckle(), 7, OUT(mzt_buckle_shape))
    SWEEP(mzt_snapshot_buckle_curvature, THE(snapshot), axles(1), number(2.5), OUT(double))
    SWEEP(mzt_snapshot_heat_limits, THE(snapshot), id(host.track), OUT(mzt_heat_limits))
    SWEEP(mzt_snapshot_turnout, THE(snapshot), id(host.track), code(0, 0), OUT(mzt_turnout))
    SWEEP(mzt_snapshot_draw, THE(snapshot), id(host.track), 7, 1, 3, OUT(double))
    SWEEP_FREE(mzt_snapshot_destroy, snapshot)
    SWEEP(mzt_changes_create, THE(snapshot), THE(snapshot), some_options(), NEW(changes))
    SWEEP(mzt_changes_list, THE(changes), LIST(mzt_change, 3))
    SWEEP_FREE(mzt_changes_destroy, changes)
}

static void sweep_the_ride(void) {
    SWEEP(mzt_snapshot_pose, THE(snapshot), axles(1), OUT(mzt_pose))
    SWEEP(mzt_snapshot_poses, THE(snapshot), axles(2), elements(2), OUT_ARRAY(mzt_pose, 2))
    SWEEP(mzt_snapshot_displacements, THE(snapshot), a_point(), elements(1), number(2), number(4),
          OUT(mzt_vec3))
    SWEEP(mzt_body_from_poses, a_pose(10), a_pose(0), OUT(mzt_body))
    SWEEP(mzt_snapshot_cab_input, THE(snapshot), axles(1), axles(1), number(20), number(0.01),
          OUT(mzt_cab_input))
    SWEEP(mzt_body_cab_input, a_body(), number(20), number(0.01), OUT(mzt_cab_input))
    SWEEP(mzt_clatter_init, OUT(mzt_clatter), number(3))
    SWEEP(mzt_clatter_step, a_clatter(), THE(snapshot), axles(1), number(0.2), OUT(uint32_t))
}

static size_t index_count(void) {
    size_t count;
    CHECK_OK(mzt_plan_indices(host.mesh.plan, 2, NULL, 0, &count));
    return count;
}

static void sweep_meshes(void) {
    SWEEP(mzt_context_create, flawed("too many workers", MZT_ERROR_LIMIT) ? 257 : 1, NEW(context))
    SWEEP(mzt_context_workers, THE(context), OUT(uint32_t))
    SWEEP_FREE(mzt_context_destroy, context)
    SWEEP(mzt_vertex_layout_init, OUT(mzt_vertex_layout), code(0, MZT_LAYOUT_PACKED_24))
    SWEEP(mzt_mesh_options_init, INIT(mzt_mesh_options))
    SWEEP(mzt_mesh_request_init, OUT(mzt_mesh_request), THE(snapshot), id(host.track))
    SWEEP(mzt_plan_create, THE(snapshot), a_request(), elements(1), some_options(), NEW(plan))
    SWEEP(mzt_plan_chunks, HANDLE(host.mesh.plan), LIST(mzt_chunk, 3))
    SWEEP(mzt_plan_indices, HANDLE(host.mesh.plan), code(2, 2), LIST(uint16_t, index_count()))
    SWEEP(mzt_plan_indices, HANDLE(host.mesh.plan), code(4, 4), LIST(uint32_t, index_count()))
    SWEEP(mzt_plan_build, HANDLE(host.mesh.plan), OPTIONAL_HANDLE(host.has.context),
          three_buffers(), buffer_count())
    SWEEP(mzt_plan_start, HANDLE(host.mesh.plan), OPTIONAL_HANDLE(host.has.context),
          three_buffers(), buffer_count(), NEW(build))
    SWEEP_FREE(mzt_plan_destroy, plan)
    SWEEP(mzt_build_poll, THE(build), OUT(uint32_t))
    SWEEP(mzt_build_collect, GIVEN_UP(build))
    SWEEP_FREE(mzt_build_cancel, build)
}

static void sweep_streamers(void) {
    SWEEP(mzt_stream_settings_init, INIT(mzt_stream_settings))
    SWEEP(mzt_streamer_create, some_stream_settings(), NEW(streamer))
    SWEEP(mzt_streamer_follow, THE(streamer), THE(snapshot))
    SWEEP(mzt_streamer_set_look, THE(streamer),
          flawed("no id", MZT_ERROR_UNKNOWN_TRACK) ? 0 : host.track, a_look())
    SWEEP(mzt_streamer_update, THE(streamer), a_camera(), elements(1))
    SWEEP(mzt_streamer_next, THE(streamer), OUT(mzt_batch))
    SWEEP(mzt_streamer_status, THE(streamer), OUT(mzt_stream_status))
    SWEEP(mzt_streamer_pick, THE(streamer), a_point(), a_point(), OUT(mzt_track))
    SWEEP_FREE(mzt_streamer_destroy, streamer)
}

static void sweep_sceneries(void) {
    SWEEP(mzt_read_options_init, INIT(mzt_read_options))
    SWEEP(mzt_scenery_read, file(MZT_SOURCE_DIR "/tests/data/reference/flat_plain.scn"),
          some_read_options(), NEW(scenery))
    SWEEP(mzt_scenery_parse, TEXT(SCENERY_TEXT), some_read_options(), NEW(scenery))
    SWEEP(mzt_scenery_settings, THE(scenery), OUT_GROWING(mzt_settings))
    SWEEP(mzt_scenery_entries, THE(scenery), LIST(mzt_entry, 1))
    SWEEP(mzt_scenery_desc, THE(scenery), code(0, 0), OUT_GROWING(mzt_track_desc))
    SWEEP(mzt_scenery_materials, THE(scenery), LIST(const char *, 2))
    SWEEP(mzt_scenery_warnings, THE(scenery), LIST(mzt_warning, 1))
    SWEEP(mzt_network_add_scenery, THE(network), THE(scenery), OUT(mzt_track), room(1))
    SWEEP_FREE(mzt_scenery_destroy, scenery)
}

static void results_may_not_overwrite_inputs_that_are_still_to_be_read(void) {
    host_create();
    const mzt_snapshot *snapshot = host.has.snapshot;
    mzt_vec3 points[4] = {{0, 0, 1}, {0, 0, 2}, {0, 0, 3}, {0, 0, 4}};
    CHECK_STATUS(mzt_snapshot_displacements(snapshot, points, 2, 1, 2, points + 1),
                 MZT_ERROR_INVALID);
    CHECK_OK(mzt_snapshot_displacements(snapshot, points, 2, 1, 2, points + 2));
    CHECK_OK(mzt_snapshot_displacements(snapshot, points, 2, 1, 2, points));
    CHECK(points[1].y != 0 && points[1].y == points[3].y);
    union {
        mzt_axle axles[2];
        mzt_pose poses[2];
    } both = {{{host.track, 1, 0, 0}, {host.track, 2, 0, 0}}};
    CHECK_STATUS(mzt_snapshot_poses(snapshot, both.axles, 2, both.poses), MZT_ERROR_INVALID);
    host_destroy();
}

// Outside its comments, the header has a parenthesis after a name only where it declares a
// function.
static void every_function_of_the_header_is_swept(void) {
    FILE *header = fopen(MZT_SOURCE_DIR "/include/maszyna_track.h", "r");
    CHECK(header != NULL);
    int declared = 0;
    for (char row[512]; fgets(row, sizeof row, header) != NULL;) {
        char *end = strchr(row, '(');
        if (end == NULL || strchr("/#", row[strspn(row, " ")]) != NULL) {
            continue;
        }
        *end = '\0';
        const char *name = end;
        while (name > row && strchr(" *", name[-1]) == NULL) {
            --name;
        }
        int found = 0;
        for (int i = 0; i < swept_count; ++i) {
            found |= strcmp(swept[i], name) == 0;
        }
        if (!found) {
            fprintf(stderr, "%s is not swept\n", name);
            ++failure_count;
        }
        ++declared;
    }
    CHECK(fclose(header) == 0 && declared > 0);
    printf("%d calls of %d functions\n", call_count, declared);
}

int main(void) {
    sweep_the_model();
    sweep_attributes();
    sweep_profiles();
    sweep_networks();
    sweep_snapshots();
    sweep_the_ride();
    sweep_meshes();
    sweep_streamers();
    sweep_sceneries();
    results_may_not_overwrite_inputs_that_are_still_to_be_read();
    every_function_of_the_header_is_swept();
    return failure_count > 0;
}
