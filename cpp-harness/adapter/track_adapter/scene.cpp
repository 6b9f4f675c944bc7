// The life of the adapter's state. MPL-2.0.
#include "scene.hpp"

#include "utilities/Globals.h"
#include "utilities/Logs.h"

namespace track_adapter {
namespace {

std::optional<Scene> current;

mzt_settings settings() {
    mzt_settings result = mzt::settings();
    result.spline_fidelity = std::clamp(Global.SplineFidelity, 1.0F, 4.0F);
    result.roll_fix = Global.bRollFix ? 1 : 0;
    result.switch_trackbeds = Global.CreateSwitchTrackbeds ? 1 : 0;
    return result;
}

} // namespace

Scene::Scene()
    : live(settings()),
      options(mzt::mesh_options_for(&gfx::basic_vertex::position, &gfx::basic_vertex::normal,
                                    &gfx::basic_vertex::texture, &gfx::basic_vertex::tangent)),
      builder(options, [this](mzt_track id) { return request_of(*tracks.at(id)); }) {}

Scene &scene() {
    return current ? *current : current.emplace();
}

void shut_down() {
    current.reset();
}

void log_refusal(const mzt::Error &error) {
    // What is refused in one frame is usually refused in the next.
    if (std::exchange(scene().last_refusal, error.what()) != error.what()) {
        ErrorLog(std::string("Track geometry: ") + error.what());
    }
}

} // namespace track_adapter
