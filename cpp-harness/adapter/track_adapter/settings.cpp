// The settings of the simulator and of the adapter, for the library. MPL-2.0.
#include "scene.hpp"

#include "model/MdlMngr.h"
#include "utilities/Globals.h"
#include "utilities/Logs.h"
#include "utilities/parser.h"
#include "utilities/utilities.h"

#include <fstream>
#include <sstream>

namespace track_adapter {
namespace {

void refuse(std::string_view key, const std::string &why) {
    ErrorLog("Bad setting: `" + std::string(key) + "`: " + why);
}

void set_turnouts(const std::string &value) {
    const std::map<std::string, mzt_turnouts> names{
        {"off", MZT_TURNOUTS_OFF}, {"marked", MZT_TURNOUTS_MARKED}, {"all", MZT_TURNOUTS_ALL}};
    if (const auto named = names.find(value); named != names.end()) {
        choices().turnouts = named->second;
    } else {
        refuse("turnouts", "it takes off, marked or all, not \"" + value + "\"");
    }
}

// A table that cannot be used leaves the last one in force.
void set_waves(const std::string &path) {
    if (path == "none") {
        choices().waves.reset();
        return;
    }
    const std::ifstream file(path, std::ios::binary);
    if (!file) {
        refuse("trackwaves", "cannot open \"" + path + "\"");
        return;
    }
    std::ostringstream table;
    table << file.rdbuf();
    try {
        mzt::Network().set_waves(table.str());
        choices().waves = table.str();
    } catch (const mzt::Error &error) {
        refuse("trackwaves", path + ": " + error.what());
    }
}

bool is_known(std::string_view key) {
    return key == "turnouts" || key == "timbermodel" || key == "trackwaves";
}

} // namespace

Choices &choices() {
    static Choices kept;
    return kept;
}

bool draws_sleepers() {
    return !Global.LegacyRenderer && !Global.NvRenderer;
}

TModel3d *default_timber() {
    const std::string &name = choices().timber_model;
    return draws_sleepers() && !name.empty() ? TModelsManager::GetModel(name, false) : nullptr;
}

void apply_settings(mzt::Network &network) {
    mzt_settings result = mzt::settings();
    result.spline_fidelity = std::clamp(Global.SplineFidelity, 1.0F, 4.0F);
    result.roll_fix = Global.bRollFix ? 1 : 0;
    result.switch_trackbeds = Global.CreateSwitchTrackbeds ? 1 : 0;
    result.turnouts = choices().turnouts;
    result.keep_painted_sleepers = default_timber() != nullptr ? 0 : 1;
    network.configure(result);
    if (const std::optional<std::string> &table = choices().waves) {
        network.set_waves(*table);
    } else {
        network.reset_waves();
    }
}

bool set(std::string_view key, const std::string &value) {
    if (!is_known(key)) {
        return false;
    }
    std::string name = value;
    replace_slashes(name);
    if (key == "turnouts") {
        set_turnouts(name);
    } else if (key == "timbermodel") {
        choices().timber_model = name == "none" ? "" : name;
    } else {
        set_waves(name);
    }
    if (existing_scene() != nullptr) {
        guarded([] { apply_settings(scene().edit()); });
    }
    return true;
}

bool read_setting(const std::string &key, cParser &parser) {
    // A file's name keeps its capitals.
    return is_known(key) && set(key, parser.getToken<std::string>(key != "trackwaves"));
}

} // namespace track_adapter
