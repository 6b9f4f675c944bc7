// A scenery's settings reach the network that it is added to, and each track has those of its
// entry.

#include "support/fixtures.h"

#define CANTED                                                                                     \
    "node -1 0 none track normal 50 1.435 0.15 25 20 0 flat unvis "                                \
    "0 0 0 5  0 0 0  0 0 0  0 0 50 5  0 endtrack "
#define NO_ROLL_FIX "config rollfix no endconfig "

// Gives the scenery's tracks, of which there are two at most.
static void add(mzt_network *network, const char *text, mzt_track tracks[2]) {
    mzt_scenery *scenery;
    CHECK_OK(mzt_scenery_parse(text, strlen(text), NULL, &scenery));
    CHECK_OK(mzt_network_add_scenery(network, scenery, tracks, 2));
    mzt_scenery_destroy(scenery);
}

// The rails' top lies at 0.18 m, and the roll fix adds 65 mm.
static int is_lifted(const mzt_network *network, mzt_track track) {
    mzt_outline outline;
    CHECK_OK(mzt_network_outline(network, track, 0, &outline));
    return outline.controls[0][1] > 0.2;
}

static void the_scenery_s_settings_hold_for_the_tracks_after_them(void) {
    mzt_network *network = network_create(NULL);
    mzt_track tracks[2];
    mzt_track later;
    add(network, CANTED NO_ROLL_FIX CANTED, tracks);
    CHECK(is_lifted(network, tracks[0]) && !is_lifted(network, tracks[1]));

    mzt_track_desc desc = straight_desc(0, 1);
    CHECK_OK(mzt_network_desc(network, tracks[0], &desc));
    CHECK(desc.roll_fix == MZT_CHOICE_YES && desc.spline_fidelity == 0);
    CHECK_OK(mzt_network_add(network, &desc, &later));
    CHECK(is_lifted(network, later));
    desc.roll_fix = MZT_CHOICE_NETWORK;
    CHECK_OK(mzt_network_update(network, later, &desc));
    CHECK(!is_lifted(network, later));
    mzt_network_destroy(network);
}

static void a_second_scenery_leaves_the_first_its_shape(void) {
    mzt_network *network = network_create(NULL);
    mzt_track first[2];
    mzt_track second[2];
    add(network, CANTED, first);
    add(network, NO_ROLL_FIX CANTED, second);
    CHECK(is_lifted(network, first[0]) && !is_lifted(network, second[0]));
    mzt_network_destroy(network);
}

static void what_the_host_has_set_stays(void) {
    mzt_settings settings = default_settings();
    settings.roll_fix = 0;
    settings.turnouts = MZT_TURNOUTS_ALL;
    mzt_network *network = network_create(&settings);
    mzt_track tracks[2];
    add(network,
        "config splinefidelity 2 endconfig " CANTED
        "node -1 0 none track switch 27 1.435 0.15 25 20 0 flat vis rail 6 rail 0.2 0.5 1.1 "
        "50 0 0 0  0 0 0  0 0 0  50 0 27 0  0 "
        "50 0 0 0  0 0 9  1.27 0 -8.9  48.09 0 26.9 0  0 endtrack",
        tracks);
    CHECK(!is_lifted(network, tracks[0]));

    mzt_snapshot *snapshot = commit(network);
    mzt_turnout turnout;
    CHECK_OK(mzt_snapshot_turnout(snapshot, tracks[1], 0, &turnout));
    CHECK(turnout.frog_m > 0);
    mzt_snapshot_destroy(snapshot);
    mzt_network_destroy(network);
}

int main(void) {
    the_scenery_s_settings_hold_for_the_tracks_after_them();
    a_second_scenery_leaves_the_first_its_shape();
    what_the_host_has_set_stays();
    return 0;
}
