// A refused call returns the status that fits, says why, and changes nothing.

#include "support/fixtures.h"

#include <math.h>

enum { filler = 0xA5 };

static void a_header_from_another_major_or_a_newer_minor_release_is_refused(void) {
    CHECK(mzt_version() == MZT_VERSION);
    CHECK_OK(mzt_version_check(MZT_VERSION));
    CHECK_STATUS(mzt_version_check(MZT_VERSION + 10000), MZT_ERROR_INVALID);
    CHECK_STATUS(mzt_version_check(MZT_VERSION + 100), MZT_ERROR_INVALID);
}

static void null_is_an_error_except_to_free(void) {
    line one = line_create();
    const mzt_track_desc desc = straight_desc(100, 200);
    const mzt_axle axle = {one.track, 50, 0, 0};
    mzt_track track;
    mzt_pose pose;
    CHECK_STATUS(mzt_network_create(NULL, NULL), MZT_ERROR_INVALID);
    CHECK_STATUS(mzt_network_add(NULL, &desc, &track), MZT_ERROR_INVALID);
    CHECK_STATUS(mzt_network_add(one.network, NULL, &track), MZT_ERROR_INVALID);
    CHECK_STATUS(mzt_network_add(one.network, &desc, NULL), MZT_ERROR_INVALID);
    CHECK_STATUS(mzt_snapshot_pose(NULL, &axle, &pose), MZT_ERROR_INVALID);
    CHECK_STATUS(mzt_snapshot_poses(one.snapshot, NULL, 1, &pose), MZT_ERROR_INVALID);
    CHECK_OK(mzt_snapshot_poses(one.snapshot, NULL, 0, NULL));

    // The call that had nowhere to put its id added no track.
    mzt_snapshot *after;
    size_t count;
    CHECK_OK(mzt_network_commit(one.network, &after));
    CHECK_OK(mzt_snapshot_tracks(after, NULL, 0, &count));
    CHECK(count == 1);
    mzt_snapshot_destroy(after);
    line_destroy(&one);

    // These have no status, so only the message would show a refusal.
    CHECK(mzt_version_check(strtoul(NO_RELEASE, NULL, 10)) != MZT_OK);
    mzt_build_cancel(NULL);
    mzt_changes_destroy(NULL);
    mzt_context_destroy(NULL);
    mzt_network_destroy(NULL);
    mzt_plan_destroy(NULL);
    mzt_profile_destroy(NULL);
    mzt_scenery_destroy(NULL);
    mzt_snapshot_destroy(NULL);
    CHECK(!has_new_message());
}

static void a_removed_track_is_stale_for_ever_but_lives_on_in_older_snapshots(void) {
    line one = line_create();
    const mzt_track_desc desc = straight_desc(0, 100);
    mzt_track successor;
    mzt_snapshot *after;
    CHECK_OK(mzt_network_remove(one.network, one.track));
    CHECK_OK(mzt_network_add(one.network, &desc, &successor));
    CHECK_OK(mzt_network_commit(one.network, &after));
    CHECK(successor != one.track);

    mzt_track_info info;
    CHECK_STATUS(mzt_network_remove(one.network, one.track), MZT_ERROR_UNKNOWN_TRACK);
    CHECK_STATUS(mzt_network_update(one.network, one.track, &desc), MZT_ERROR_UNKNOWN_TRACK);
    CHECK_STATUS(mzt_snapshot_track(after, one.track, &info), MZT_ERROR_UNKNOWN_TRACK);
    CHECK_STATUS(mzt_snapshot_track(one.snapshot, successor, &info), MZT_ERROR_UNKNOWN_TRACK);
    CHECK_OK(mzt_snapshot_track(one.snapshot, one.track, &info));
    mzt_snapshot_destroy(after);
    line_destroy(&one);
}

static void zero_and_the_ids_of_another_network_are_unknown(void) {
    line one = line_create();
    line other = line_create();
    mzt_track_info info;
    CHECK_STATUS(mzt_snapshot_track(one.snapshot, 0, &info), MZT_ERROR_UNKNOWN_TRACK);
    CHECK_STATUS(mzt_snapshot_track(one.snapshot, other.track, &info), MZT_ERROR_UNKNOWN_TRACK);
    line_destroy(&other);
    line_destroy(&one);
}

static void one_bad_axle_leaves_every_pose_unwritten(void) {
    line one = line_create();
    const mzt_axle axles[2] = {{one.track, 50, 0, 0}, {one.track, NAN, 0, 0}};
    mzt_pose poses[2];
    memset(poses, filler, sizeof poses);
    CHECK_STATUS(mzt_snapshot_poses(one.snapshot, axles, 2, poses), MZT_ERROR_INVALID);
    CHECK(is_filled(poses, sizeof poses, filler));
    line_destroy(&one);
}

static void a_short_buffer_or_array_is_refused_before_anything_is_written(void) {
    line one = line_create();
    meshes mesh = meshes_create(one.snapshot, &one.track, 1, NULL, filler);
    CHECK(mesh.count == 3);

    mzt_chunk chunks[2];
    size_t count = 99;
    memset(chunks, filler, sizeof chunks);
    CHECK_STATUS(mzt_plan_chunks(mesh.plan, chunks, 2, &count), MZT_ERROR_SHORT_BUFFER);
    CHECK(count == 99 && is_filled(chunks, sizeof chunks, filler));

    mesh.buffers[2].size_bytes -= 1;
    CHECK_STATUS(mzt_plan_build(mesh.plan, NULL, mesh.buffers, 3), MZT_ERROR_SHORT_BUFFER);
    for (size_t i = 0; i < 3; ++i) {
        CHECK(is_filled(mesh.buffers[i].data, mesh.chunks[i].size_bytes, filler));
    }
    mesh.buffers[2].size_bytes += 1;
    CHECK_STATUS(mzt_plan_build(mesh.plan, NULL, mesh.buffers, 2), MZT_ERROR_INVALID);
    CHECK_OK(mzt_plan_build(mesh.plan, NULL, mesh.buffers, 3));
    meshes_destroy(&mesh);
    line_destroy(&one);
}

static void limits_and_files_have_statuses_of_their_own(void) {
    line one = line_create();
    const mzt_track_desc endless = straight_desc(0, 1e12);
    mzt_track track = 0;
    mzt_scenery *scenery = NULL;
    CHECK_STATUS(mzt_network_add(one.network, &endless, &track), MZT_ERROR_LIMIT);
    CHECK_STATUS(mzt_scenery_read(MZT_SOURCE_DIR "/demo/absent.scn", NULL, &scenery), MZT_ERROR_IO);
    CHECK(strstr(mzt_error_message(), "absent.scn") != NULL);
    CHECK(track == 0 && scenery == NULL);
    line_destroy(&one);
}

static void a_build_outlives_every_handle_that_it_came_from(void) {
    line one = line_create();
    meshes blocking = meshes_create(one.snapshot, &one.track, 1, NULL, 0);
    meshes background = meshes_create(one.snapshot, &one.track, 1, NULL, filler);
    line_destroy(&one);
    CHECK(background.count == blocking.count);

    mzt_context *context;
    mzt_build *build;
    CHECK_OK(mzt_context_create(1, &context));
    CHECK_OK(
        mzt_plan_start(background.plan, context, background.buffers, background.count, &build));
    mzt_plan_destroy(background.plan);
    background.plan = NULL;
    mzt_context_destroy(context);
    CHECK_OK(mzt_build_collect(build));

    CHECK_OK(mzt_plan_build(blocking.plan, NULL, blocking.buffers, blocking.count));
    for (size_t i = 0; i < blocking.count; ++i) {
        const mzt_buffer *wanted = &blocking.buffers[i];
        CHECK(memcmp(background.buffers[i].data, wanted->data, wanted->size_bytes) == 0);
    }
    meshes_destroy(&background);
    meshes_destroy(&blocking);
}

static void fields_that_only_a_newer_host_knows_become_zero(void) {
    struct {
        mzt_settings known;
        uint32_t newer[4];
    } settings;
    memset(&settings, filler, sizeof settings);
    CHECK_OK(mzt_settings_init(&settings.known, sizeof settings));
    CHECK(settings.known.struct_size == sizeof settings);
    CHECK(is_filled(settings.newer, sizeof settings.newer, 0));
}

int main(void) {
    fields_that_only_a_newer_host_knows_become_zero();
    a_header_from_another_major_or_a_newer_minor_release_is_refused();
    null_is_an_error_except_to_free();
    a_removed_track_is_stale_for_ever_but_lives_on_in_older_snapshots();
    zero_and_the_ids_of_another_network_are_unknown();
    one_bad_axle_leaves_every_pose_unwritten();
    a_short_buffer_or_array_is_refused_before_anything_is_written();
    limits_and_files_have_statuses_of_their_own();
    a_build_outlives_every_handle_that_it_came_from();
    return 0;
}
