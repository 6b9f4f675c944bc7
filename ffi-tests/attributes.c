// The attributes' way through the C ABI: from text to a description, into a network, and back.

#include "support/fixtures.h"

#include <math.h>
#include <stddef.h>

// The branch goes 10 m straight on, and then 20 m at an angle. The model's name is in Windows-1250.
#define SWITCH_TEXT                                                                                \
    "frogs movablenose blades 5.5 0.16 uneven 14;35 timbermodel tory/D\xb9x.e3d none "             \
    "pieces2 2 0 0 0 0 0 0 0 0 0 0 0 0 10 0 0 0 0 10 0 0 0 0 0 0 0 2 0 30 0 0 "

static void check_text(const mzt_track_desc *desc, const char *wanted) {
    char text[256];
    size_t count;
    CHECK_OK(mzt_attributes_format(desc, text, sizeof text, &count));
    CHECK(count == strlen(wanted) && memcmp(text, wanted, count) == 0);
}

// Adds a switch, and frees all that its description pointed to.
static mzt_track add_switch(mzt_network *network) {
    mzt_track_desc desc = straight_desc(0, 30);
    desc.kind = MZT_KIND_SWITCH;
    desc.paths[1].end[0] = 2;
    desc.paths[1].end[2] = 30;
    mzt_attributes *storage;
    mzt_text warnings;
    CHECK_OK(
        mzt_attributes_parse(SWITCH_TEXT, strlen(SWITCH_TEXT), NULL, &desc, &storage, &warnings));
    CHECK(warnings.text[0] == '\0' && desc.frogs == 1 && desc.blade_heel_m == 5.5F);
    CHECK(desc.piece_counts[1] == 2 && desc.pieces[1][1].end[0] == 2 && desc.pieces[0] == NULL);
    mzt_track track;
    CHECK_OK(mzt_network_add(network, &desc, &track));
    mzt_attributes_destroy(storage);
    return track;
}

static void a_track_keeps_its_attributes_and_follows_its_pieces(void) {
    mzt_network *network = network_create(NULL);
    const mzt_track track = add_switch(network);
    mzt_snapshot *snapshot = commit(network);
    mzt_network_destroy(network);

    mzt_track_desc desc = straight_desc(0, 1);
    mzt_place place;
    CHECK_OK(mzt_snapshot_desc(snapshot, track, &desc));
    check_text(&desc, SWITCH_TEXT);
    CHECK_OK(mzt_snapshot_place(snapshot, track, 1, 9, &place));
    CHECK(place.position[0] == 0 && fabs(place.position[2] - 9) < 1e-6);
    mzt_snapshot_destroy(snapshot);
}

// Valgrind and the sanitizers tell whether what was lent is still there.
static void a_description_that_was_kept_undoes_any_later_edits(void) {
    mzt_network *network = network_create(NULL);
    mzt_track track = add_switch(network);
    mzt_track_desc kept = straight_desc(0, 1);
    CHECK_OK(mzt_network_desc(network, track, &kept));

    mzt_track_desc edited = kept;
    edited.frogs = 0;
    CHECK_OK(mzt_network_update(network, track, &edited));
    CHECK_OK(mzt_network_desc(network, track, &edited));
    CHECK(edited.pieces[1] == kept.pieces[1]);
    edited.piece_counts[1] = 1;
    edited.timber_model = NULL;
    mzt_text warnings;
    CHECK_OK(mzt_track_desc_warnings(&edited, &warnings));
    CHECK(strstr(warnings.text, "piece 1 ends 20.100 m from the path's end") != NULL);
    CHECK_OK(mzt_network_update(network, track, &edited));
    CHECK_OK(mzt_network_remove(network, track));

    CHECK_OK(mzt_network_add(network, &kept, &track));
    CHECK_OK(mzt_network_desc(network, track, &edited));
    check_text(&edited, SWITCH_TEXT);
    mzt_network_destroy(network);
}

static void a_description_is_refused_once_its_storage_is_gone(void) {
    mzt_track_desc desc = straight_desc(0, 30);
    desc.kind = MZT_KIND_SWITCH;
    mzt_track_desc other = desc;
    mzt_attributes *storage;
    mzt_text warnings;
    CHECK_OK(mzt_attributes_parse(SWITCH_TEXT, strlen(SWITCH_TEXT), NULL, &desc, &storage, NULL));
    mzt_attributes_destroy(storage);
    // A new storage, which may well lie where the old one did.
    CHECK_OK(mzt_attributes_parse(SWITCH_TEXT, strlen(SWITCH_TEXT), NULL, &other, &storage, NULL));
    CHECK_STATUS(mzt_track_desc_warnings(&desc, &warnings), MZT_ERROR_INVALID);
    check_text(&other, SWITCH_TEXT);
    mzt_attributes_destroy(storage);

    desc.piece_counts[1] = 0;
    desc.timber_model = "oak";
    desc.timber_skin = NULL;
    check_text(&desc, "frogs movablenose blades 5.5 0.16 uneven 14;35 timbermodel oak none ");
}

static void values_are_written_as_the_simulator_writes_them(void) {
    mzt_track_desc desc = straight_desc(0, 100);
    check_text(&desc, "uneven 18 ");
    desc.buckle = (mzt_buckle){250, MZT_ABSENT, MZT_ABSENT, -1};
    desc.cwr.worked = 1;
    desc.timber_model = "tory\\oak";
    check_text(&desc, "uneven 18 buckle 250;;;-1 cwr 26;1;1 timbermodel tory/oak none ");
}

static void a_host_s_tokenizer_learns_what_follows_each_keyword(void) {
    const struct {
        const char *keyword;
        mzt_syntax syntax;
    } rows[] = {{"Buckle", {1, 1, 0, 1}},
                {"frogs", {1, 0, 0, 0}},
                {"blendrails", {1, 2, 0, 0}},
                {"pieces2", {1, 1, 15, 0}},
                {"velocity", {0, 0, 0, 0}}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; ++i) {
        mzt_syntax syntax;
        CHECK_OK(mzt_attribute_syntax(rows[i].keyword, strlen(rows[i].keyword), &syntax));
        CHECK(memcmp(&syntax, &rows[i].syntax, sizeof syntax) == 0);
    }
}

static void a_host_of_the_first_release_gets_none_of_them(void) {
    mzt_track_desc desc = straight_desc(0, 100);
    const size_t first_size = offsetof(mzt_track_desc, name_key);
    desc.struct_size = (uint32_t)first_size;
    memset((char *)&desc + first_size, filler, sizeof desc - first_size);
    check_text(&desc, "uneven 18 ");

    mzt_text warnings;
    desc.struct_size = offsetof(mzt_track_desc, reserved);
    CHECK_STATUS(mzt_track_desc_warnings(&desc, &warnings), MZT_ERROR_INVALID);
}

int main(void) {
    a_track_keeps_its_attributes_and_follows_its_pieces();
    a_description_that_was_kept_undoes_any_later_edits();
    a_description_is_refused_once_its_storage_is_gone();
    values_are_written_as_the_simulator_writes_them();
    a_host_s_tokenizer_learns_what_follows_each_keyword();
    a_host_of_the_first_release_gets_none_of_them();
    return 0;
}
