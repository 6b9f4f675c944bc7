#include "world.hpp"

namespace host {
namespace {

template <class Read>
mzt::Scenery with_unevenness(Read read) {
    const mzt_uneven plain = mzt::parse_uneven("18", MZT_KIND_PLAIN);
    const mzt_uneven switches = mzt::parse_uneven("18;35", MZT_KIND_SWITCH);
    mzt_read_options options = mzt::read_options();
    options.uneven = &plain;
    options.uneven_switch = &switches;
    return read(options);
}

mzt_settings with_turnouts(mzt_settings settings, mzt_turnouts turnouts) {
    settings.turnouts = turnouts;
    return settings;
}

bool is_rail(std::uint32_t kind) {
    return kind == MZT_KIND_PLAIN || kind == MZT_KIND_SWITCH || kind == MZT_KIND_TURNTABLE;
}

} // namespace

World::World(const std::filesystem::path &file, mzt_turnouts turnouts)
    : World(with_unevenness([&](const auto &options) { return mzt::Scenery::read(file, options); }),
            turnouts) {}

World World::parse(std::string_view text, mzt_turnouts turnouts) {
    return {
        with_unevenness([&](const auto &options) { return mzt::Scenery::parse(text, options); }),
        turnouts};
}

World::World(mzt::Scenery read, mzt_turnouts turnouts)
    : scenery(std::move(read)), settings(with_turnouts(scenery.settings(), turnouts)),
      network(settings), tracks(network.add(scenery)), snapshot(network.commit()) {}

std::vector<mzt_track> World::rail_tracks() const {
    std::vector<mzt_track> rails = snapshot.tracks();
    std::erase_if(rails, [&](mzt_track track) { return !is_rail(snapshot.track(track).kind); });
    return rails;
}

void World::renew() {
    mzt_settings other = settings;
    other.portable_vectors ^= 1U;
    for (const mzt_settings &next : {other, settings}) {
        network.configure(next);
        snapshot = network.commit();
    }
}

void World::edit_rails(const std::function<void(mzt_track_desc &)> &edit) {
    for (const mzt_track track : rail_tracks()) {
        mzt_track_desc desc = snapshot.desc(track);
        edit(desc);
        network.update(track, desc);
    }
    snapshot = network.commit();
}

} // namespace host
