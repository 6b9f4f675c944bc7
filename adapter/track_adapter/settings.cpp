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

// Changes the descriptions of all the tracks that the scenery has entered.
template <class Change>
void edit_all(Change change) {
    const mzt::Snapshot before = scene().live.snapshot().clone();
    for (const auto &[id, track] : scene().tracks) {
        mzt_track_desc desc = before.desc(id);
        if (desc.passive == 0) {
            change(desc, scene().entries.at(track));
            scene().edit().update(id, desc);
        }
    }
}

void set_uneven(const std::string &value) {
    if (value != "yes" && value != "no") {
        refuse("trackuneven", "it takes yes or no, not \"" + value + "\"");
        return;
    }
    const bool is_uneven = value == "yes";
    if (std::exchange(choices().is_uneven, is_uneven) == is_uneven || existing_scene() == nullptr) {
        return;
    }
    guarded([is_uneven] {
        edit_all([is_uneven](mzt_track_desc &desc, const Entry &entry) {
            mzt_track_desc entered = mzt::track_desc(static_cast<mzt_kind>(desc.kind));
            const auto storage = mzt::Attributes::parse(is_uneven ? entry.attributes : "", entered);
            desc.uneven = entered.uneven;
        });
    });
}

mzt_choice choice(bool is_on) {
    return is_on ? MZT_CHOICE_YES : MZT_CHOICE_NO;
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
    return key == "trackuneven" || key == "turnouts" || key == "timbermodel" || key == "trackwaves";
}

} // namespace

Choices &choices() {
    static Choices kept;
    return kept;
}

bool draws_sleepers() {
    return !Global.LegacyRenderer && !Global.NvRenderer && Global.SleeperDistance > 0;
}

TModel3d *default_timber() {
    const std::string &name = choices().timber_model;
    return draws_sleepers() && !name.empty() ? TModelsManager::GetModel(name, false) : nullptr;
}

void set_as_entered(Entry &entry, mzt_track_desc &desc) {
    if (entry.spline_fidelity == 0) {
        entry.spline_fidelity = std::clamp(Global.SplineFidelity, 1.0F, 4.0F);
        entry.has_roll_fix = Global.bRollFix;
    }
    desc.spline_fidelity = entry.spline_fidelity;
    desc.roll_fix = choice(entry.has_roll_fix);
    if (const std::optional<bool> inherits = scene().inherits_ballast) {
        desc.inherits_ballast = choice(*inherits);
    }
}

void follow_trackbeds() {
    if (scene().has_trackbeds == Global.CreateSwitchTrackbeds) {
        return;
    }
    if (const std::optional<bool> inherits = scene().inherits_ballast) {
        edit_all([inherits](mzt_track_desc &desc, const Entry & /*entry*/) {
            desc.inherits_ballast = choice(*inherits);
        });
    }
    apply_settings(scene());
}

void apply_settings(Scene &to) {
    mzt::Network &network = to.edit();
    mzt_settings result = mzt::settings();
    to.has_trackbeds = Global.CreateSwitchTrackbeds;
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
    if (key == "trackuneven") {
        set_uneven(name);
    } else if (key == "turnouts") {
        set_turnouts(name);
    } else if (key == "timbermodel") {
        choices().timber_model = name == "none" ? "" : name;
    } else {
        set_waves(name);
    }
    if (existing_scene() != nullptr) {
        guarded([] {
            follow_trackbeds();
            apply_settings(scene());
        });
    }
    return true;
}

bool read_setting(const std::string &key, cParser &parser) {
    // A file's name keeps its capitals.
    return is_known(key) && set(key, parser.getToken<std::string>(key != "trackwaves"));
}

} // namespace track_adapter
