// The life of the adapter's state. MPL-2.0.
#include "scene.hpp"

#include "drawing.hpp"
#include "utilities/Logs.h"
#include "world/Track.h"

namespace track_adapter {
namespace {

// A plain pointer, since the destructors of the simulator's globals ask for it in any order.
Scene *current = nullptr;

} // namespace

Scene::Scene() = default;

Scene::~Scene() = default;

Scene &scene() {
    if (current == nullptr) {
        current = new Scene;
        apply_settings(*current);
    }
    return *current;
}

Scene *existing_scene() {
    return current;
}

void shut_down() {
    delete std::exchange(current, nullptr);
    choices() = {};
}

mzt_track id_of(const TTrack &track) {
    const auto entry = scene().entries.find(&track);
    return entry != scene().entries.end() ? entry->second.id : 0;
}

void complain(const TTrack &track, const std::string &what) {
    ErrorLog("Bad track: \"" + track.name() + "\": " + what);
}

void log_refusal(const std::exception &error) {
    // What is refused in one frame is usually refused in the next.
    if (std::exchange(scene().last_refusal, error.what()) != error.what()) {
        ErrorLog(std::string("Track geometry: ") + error.what());
    }
}

} // namespace track_adapter
