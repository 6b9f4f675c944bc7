// A scenery, read and settled.
#pragma once

#include <maszyna_track.hpp>

#include <filesystem>
#include <functional>
#include <vector>

namespace host {

inline constexpr const char *demo_scenery = MZT_SOURCE_DIR "/demo/demo.scn";
inline constexpr const char *hot_day_scenery = MZT_SOURCE_DIR "/demo/hot_day.scn";

struct World {
    /// Tracks that have no `uneven` value get 18, and switches 18;35.
    explicit World(const std::filesystem::path &file, mzt_turnouts turnouts = MZT_TURNOUTS_OFF);
    static World parse(std::string_view text, mzt_turnouts turnouts = MZT_TURNOUTS_OFF);

    /// Plain tracks, switches and turntables, in reading order.
    [[nodiscard]] std::vector<mzt_track> rail_tracks() const;

    /// Changes the description of every rail track, and commits.
    /// Settles all the tracks anew, so that nothing of the snapshot has been drawn yet.
    void renew();
    void edit_rails(const std::function<void(mzt_track_desc &)> &edit);

    mzt::Scenery scenery;
    /// The scenery's, with the turnouts that were asked for.
    mzt_settings settings;
    mzt::Network network;
    /// One for each entry of the scenery; 0 for an entry that the library refused.
    std::vector<mzt_track> tracks;
    mzt::Snapshot snapshot;

private:
    World(mzt::Scenery read, mzt_turnouts turnouts);
};

} // namespace host
