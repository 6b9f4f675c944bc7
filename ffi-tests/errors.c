// Refusals and lifetimes that sweep.c, which gives each call one flaw at a time, does not reach.

#include "support/fixtures.h"

static void a_header_from_another_major_or_a_newer_minor_release_is_refused(void) {
    CHECK(mzt_version() == MZT_VERSION);
    CHECK_OK(mzt_version_check(MZT_VERSION));
    CHECK_STATUS(mzt_version_check(MZT_VERSION + 10000), MZT_ERROR_INVALID);
    CHECK_STATUS(mzt_version_check(MZT_VERSION + 100), MZT_ERROR_INVALID);
}

static void null_is_an_empty_array_and_nothing_to_free(void) {
    line one = line_create();
    CHECK_OK(mzt_snapshot_poses(one.snapshot, NULL, 0, NULL));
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
    CHECK_OK(mzt_network_remove(one.network, one.track));
    CHECK_OK(mzt_network_add(one.network, &desc, &successor));
    mzt_snapshot *after = commit(one.network);
    CHECK(successor != one.track);

    mzt_track_info info;

    CHECK_STATUS(mzt_snapshot_track(after, one.track, &info), MZT_ERROR_UNKNOWN_TRACK);
    CHECK_STATUS(mzt_snapshot_track(one.snapshot, successor, &info), MZT_ERROR_UNKNOWN_TRACK);
    CHECK_OK(mzt_snapshot_track(one.snapshot, one.track, &info));
    mzt_snapshot_destroy(after);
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
    meshes blocking = meshes_built(one.snapshot, &one.track, 1, NULL);
    meshes background = meshes_create(one.snapshot, &one.track, 1, NULL);
    line_destroy(&one);

    mzt_context *context;
    mzt_build *build;
    CHECK_OK(mzt_context_create(1, &context));
    CHECK_OK(
        mzt_plan_start(background.plan, context, background.buffers, background.count, &build));
    mzt_plan_destroy(background.plan);
    background.plan = NULL;
    mzt_context_destroy(context);
    CHECK_OK(mzt_build_collect(build));

    CHECK(meshes_equal(&background, &blocking));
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
    null_is_an_empty_array_and_nothing_to_free();
    a_removed_track_is_stale_for_ever_but_lives_on_in_older_snapshots();
    limits_and_files_have_statuses_of_their_own();
    a_build_outlives_every_handle_that_it_came_from();
    return 0;
}
