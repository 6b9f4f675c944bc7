// From the fields of the simulator's tracks to the library's descriptions. MPL-2.0.
#include "scene.hpp"

#include "model/MdlMngr.h"
#include "rendering/renderer.h"
#include "utilities/utilities.h"
#include "world/Track.h"

#include <fstream>

namespace track_adapter {
namespace {

constexpr int road_flag = 2;
constexpr int water_flag = 4;

mzt_material describe(material_handle handle, mzt_kind kind) {
    mzt_material result{static_cast<std::uint64_t>(handle), 0, 1};
    if (handle == 0) {
        return result;
    }
    const auto *material = GfxRenderer->Material(handle);
    result.texture_length_m = material->GetSize().y;
    if (kind == MZT_KIND_ROAD) {
        const auto &texture = GfxRenderer->Texture(material->GetTexture(0));
        if (texture.get_height() > 0) {
            result.aspect =
                static_cast<float>(texture.get_width()) / static_cast<float>(texture.get_height());
        }
    }
    return result;
}

mzt_path_desc describe(const segment_data &path) {
    mzt_path_desc result{};
    assign(result.start, path.points[0]);
    assign(result.start_control, path.points[1]);
    assign(result.end_control, path.points[2]);
    assign(result.end, path.points[3]);
    result.start_roll_deg = path.rolls[0];
    result.end_roll_deg = path.rolls[1];
    result.radius_m = path.radius;
    return result;
}

// Null if the file cannot be read.
const mzt_profile *profile_named(const std::string &name) {
    const auto [profile, is_new] = scene().profiles.try_emplace(name);
    if (!is_new) {
        return profile->second.get();
    }
    const std::string path = paths::models + ("tory/railprofile_" + name + ".txt");
    // Without a default file, the built-in profile serves, and nothing is wrong.
    if (name != "default" || std::ifstream(path).is_open()) {
        guarded([&path, &loaded = profile->second] { loaded = mzt::Profile::read(path); });
    }
    return profile->second.get();
}

bool load_model(TTrack &track, const std::string &name, std::string skin) {
    track.m_sleeper_model = TModelsManager::GetModel(name, false);
    if (track.m_sleeper_model == nullptr) {
        complain(track, "the model \"" + name + "\" is missing");
        return false;
    }
    replace_slashes(skin);
    track.m_sleeper_skin = skin.empty() || skin == "none" ? 0 : GfxRenderer->Fetch_Material(skin);
    return true;
}

// The renderer repeats one model along a track: its `sleepermodel`, else its `timbermodel`, else
// the default timber. The library is not told of a model that will not be drawn, since it would
// lower the ballast for it. The attributes stay, for the export.
void choose_sleepers(TTrack &track, mzt_track_desc &desc) {
    track.m_sleeper_model = nullptr;
    bool &has_sleepers = scene().entries[&track].has_sleeper_model;
    has_sleepers = track.m_sleeper_enabled && !track.m_sleeper_model_name.empty() &&
                   load_model(track, track.m_sleeper_model_name, track.m_sleeper_skin_name);
    if (has_sleepers) {
        const auto &offset = track.m_sleeper_offset;
        desc.sleepers = {
            track.m_sleeper_frequency, {offset.x, offset.y, offset.z}, track.m_sleeper_ballast_z};
        return;
    }
    if (desc.timber_model == nullptr || !draws_sleepers() ||
        !load_model(track, desc.timber_model,
                    desc.timber_skin != nullptr ? desc.timber_skin : "")) {
        desc.timber_model = desc.timber_skin = nullptr;
        track.m_sleeper_model = default_timber();
        track.m_sleeper_skin = 0;
    }
}

} // namespace

mzt_kind kind_of(const TTrack &track) {
    switch (track.eType) {
    case tt_Switch:
        return MZT_KIND_SWITCH;
    case tt_Table:
        return MZT_KIND_TURNTABLE;
    case tt_Cross:
        return MZT_KIND_CROSSING;
    case tt_Tributary:
        return MZT_KIND_TRIBUTARY;
    default:
        if (track.iCategoryFlag & road_flag) {
            return MZT_KIND_ROAD;
        }
        return track.iCategoryFlag & water_flag ? MZT_KIND_RIVER : MZT_KIND_PLAIN;
    }
}

mzt_track_desc describe(TTrack &track, mzt::Attributes &attributes) {
    Entry &entry = scene().entries[&track];
    const mzt_kind kind = kind_of(track);
    mzt_track_desc desc = mzt::track_desc(kind);
    attributes = mzt::Attributes::parse(entry.attributes, desc);
    if (!choices().is_uneven) {
        desc.uneven = mzt::track_desc(kind).uneven;
    }
    set_as_entered(entry, desc);
    for (std::size_t path = 0; path < track.m_paths.size(); ++path) {
        desc.paths[path] = describe(track.m_paths[path]);
    }
    // An event may have hidden a track that was entered as visible, and may show it again.
    desc.visible = track.visible() || track.m_material1 != 0 ? 1 : 0;
    desc.materials[0] = describe(track.m_material1, kind);
    desc.materials[1] = describe(track.m_material2, kind);
    if (kind == MZT_KIND_SWITCH) {
        desc.trackbed = describe(track.SwitchExtension->m_material3, kind);
    }
    mzt_material &ballast = kind == MZT_KIND_SWITCH ? desc.trackbed : desc.materials[1];
    if (std::cmp_equal(ballast.id, entry.inherited_ballast)) {
        ballast = describe(0, kind);
    }
    desc.width_m = track.fTrackWidth;
    desc.joint_spacing_m = track.fSoundDistance;
    desc.texture_length_m = track.fTexLength;
    // The simulator has negated a river's height, and the library takes it as entered.
    const float height_m = entered_height_m(track);
    desc.ballast_height_m = track.iCategoryFlag & water_flag ? -height_m : height_m;
    desc.ballast_shoulder_m = track.fTexWidth;
    desc.ballast_slope_m = track.fTexSlope;
    choose_sleepers(track, desc);
    if (!track.m_profile1.first.empty()) {
        desc.profile = profile_named(track.m_profile1.first);
    }
    if (desc.profile == nullptr) {
        desc.profile = profile_named("default");
    }
    desc.name_key = mzt::name_key(track.name());
    return desc;
}

float entered_height_m(const TTrack &track) {
    // Taking the lift off again would round, and so reshape a track whose height nobody changed.
    const Entry &entry = scene().entries[&track];
    return track.fTexHeight1 == entry.lifted_height_m ? entry.entered_height_m
                                                      : track.fTexHeight1 - track.fTexHeightOffset;
}

} // namespace track_adapter
