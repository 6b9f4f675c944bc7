// From the simulator's tracks to the library's. MPL-2.0.
#include "scene.hpp"

#include "rendering/renderer.h"
#include "utilities/Logs.h"
#include "utilities/parser.h"
#include "utilities/utilities.h"
#include "world/Track.h"

#include <numbers>

namespace track_adapter {
namespace {

constexpr int road_flag = 2;
constexpr int water_flag = 4;

void complain(const TTrack &track, const std::string &what) {
    ErrorLog("Bad track: \"" + track.name() + "\": " + what);
}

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
    if (is_new) {
        guarded([&name, &loaded = profile->second] {
            loaded = mzt::Profile::read(paths::models + ("tory/railprofile_" + name + ".txt"));
        });
    }
    return profile->second.get();
}

mzt_track_desc describe(const TTrack &track) {
    const mzt_kind kind = kind_of(track);
    mzt_track_desc desc = mzt::track_desc(kind);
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
    desc.width_m = track.fTrackWidth;
    desc.joint_spacing_m = track.fSoundDistance;
    desc.texture_length_m = track.fTexLength;
    // The simulator has negated a river's height, and the library takes it as entered.
    desc.ballast_height_m =
        track.iCategoryFlag & water_flag ? -track.fTexHeight1 : track.fTexHeight1;
    desc.ballast_shoulder_m = track.fTexWidth;
    desc.ballast_slope_m = track.fTexSlope;
    if (track.m_sleeper_enabled) {
        const auto &offset = track.m_sleeper_offset;
        desc.sleepers = {
            track.m_sleeper_frequency, {offset.x, offset.y, offset.z}, track.m_sleeper_ballast_z};
    }
    if (!track.m_entry.rail_profile.empty()) {
        desc.profile = profile_named(track.m_entry.rail_profile);
    }
    if (desc.profile == nullptr) {
        desc.profile = profile_named("default");
    }
    if (!track.m_entry.uneven.empty()) {
        std::string warnings;
        desc.uneven = mzt::parse_uneven(track.m_entry.uneven, kind, &warnings);
        if (!warnings.empty()) {
            complain(track, warnings);
        }
    }
    return desc;
}

void bind_segments(TTrack &track) {
    const mzt_track id = track.m_entry.id;
    const mzt::Network &network = scene().live.network();
    if (track.SwitchExtension) {
        std::uint32_t paths = 0;
        mzt_outline outline;
        for (const auto &segment : track.SwitchExtension->Segments) {
            if (!segment || mzt_network_outline(network.get(), id, paths, &outline) != MZT_OK) {
                break;
            }
            segment->bind(id, paths++, outline);
        }
        if (track.eType == tt_Cross) {
            track.SwitchExtension->iRoads = paths == 3 ? 3 : 4;
        }
    }
    // A switch's or a crossing's `Segment` is one of those above.
    if (track.eType != tt_Switch && track.eType != tt_Cross) {
        if (!track.Segment) {
            track.Segment = std::make_shared<TSegment>(&track);
        }
        track.Segment->bind(id, 0, network.outline(id));
    }
}

void add(TTrack &track, const mzt_track_desc &desc) {
    mzt_track &id = track.m_entry.id;
    try {
        id = scene().live.edit().add(desc);
    } catch (const mzt::Error &error) {
        // Events and vehicles may name the track, so it stays, with no length and no meshes.
        complain(track, error.what());
        mzt_track_desc empty = mzt::track_desc(kind_of(track));
        empty.passive = 1;
        id = scene().live.edit().add(empty);
    }
    scene().tracks[id] = &track;
    bind_segments(track);
    track.location(to_glm(scene().live.network().outline(id).middle));
}

// The library's name for the end that the simulator's direction code means: twice the path, plus 1
// for its end.
mzt_end end_of(const TTrack &track, int code) {
    if (track.eType != tt_Cross) {
        return static_cast<mzt_end>(code);
    }
    // A crossing's second path may run backwards.
    const auto path = scene().live.snapshot().path(track.m_entry.id, code / 2);
    return static_cast<mzt_end>(path.ends[code % 2].end);
}

// Where an axle leaves a path.
struct Exit {
    glm::dvec3 position{};
    glm::dvec3 direction{0, 0, 1};
    float roll_deg = 0;
};

Exit exit_of(const TSegment &from, int end) {
    Exit result;
    guarded([&] {
        const mzt_axle axle = end == 0 ? from.axle(0, -1) : from.axle(from.GetLength());
        const mzt::Snapshot &snapshot = scene().live.snapshot();
        const mzt_pose pose = snapshot.pose(axle);
        const glm::dvec3 along = to_glm(snapshot.place(axle.track, axle.path, axle.s_m).direction);
        result.position = to_glm(pose.design_position) + to_glm(pose.displacement);
        result.direction = along * (end == 0 ? -1.0 : 1.0);
        result.roll_deg =
            static_cast<float>((pose.cant_rad + pose.roll_offset_rad) * 180 / std::numbers::pi);
    });
    return result;
}

// Both ends are declared free: a link could take the place of one that the library has found there,
// and so move the track under the train. Starting at the axle's last pose makes the joint smooth.
void add_detached(TTrack &track, const Exit &exit, mzt_path_desc path) {
    assign(path.start, exit.position);
    path.start_roll_deg = exit.roll_deg;
    mzt_track_desc desc = mzt::track_desc(kind_of(track));
    desc.paths[0] = path;
    desc.visible = 0;
    desc.passive = 1;
    add(track, desc);
    guarded([&] {
        const mzt_track id = track.m_entry.id;
        scene().live.edit().unlink(id, MZT_END_P1);
        scene().live.edit().unlink(id, MZT_END_P2);
        scene().live.update_starting_at(id, desc, to_mzt(exit.position));
        bind_segments(track);
    });
}

} // namespace

void read_uneven(TTrack &track, cParser &parser) {
    auto token = parser.getToken<std::string>(true, " \t\r\n");
    // With no value, or with `18;endtrack`, the entry's last word has been read too.
    const std::string last_word = "endtrack";
    if (const std::size_t at = token.find(last_word); at != std::string::npos) {
        token.erase(at);
        parser.injectString(last_word);
    }
    if (token.empty()) {
        complain(track, "`uneven` has no value");
    }
    track.m_entry.uneven = token;
}

std::string uneven_text(const TTrack &track) {
    std::string text;
    guarded([&] {
        text = mzt::format_uneven(scene().live.network().desc(track.m_entry.id).uneven,
                                  kind_of(track));
    });
    return text;
}

void add(TTrack &track) {
    add(track, describe(track));
    scene().builder.add(track.m_entry.id, to_mzt(track.location()));
}

void link(const TTrack &track) {
    // Every link that the simulator makes has one of these on at least one side.
    if (track.eType != tt_Normal && track.eType != tt_Table) {
        return;
    }
    const auto declare = [&track](mzt_end end, const TTrack *other, int code) {
        if (other != nullptr) {
            const mzt_end other_end = end_of(*other, code);
            scene().live.edit().link(track.m_entry.id, end, other->m_entry.id, other_end);
        } else if (track.eType == tt_Table) {
            scene().live.edit().unlink(track.m_entry.id, end);
        }
    };
    guarded([&] { declare(MZT_END_P1, track.trPrev, track.iPrevDirection); });
    guarded([&] { declare(MZT_END_P2, track.trNext, track.iNextDirection); });
}

void update(TTrack &track) {
    guarded([&] {
        scene().live.edit().update(track.m_entry.id, describe(track));
        bind_segments(track);
        redraw_reshaped();
    });
}

void add_run_off(TTrack &track, const TSegment &from, int end) {
    const Exit exit = exit_of(from, end);
    mzt_path_desc path{};
    assign(path.end, exit.position + exit.direction * 450.0);
    path.end_roll_deg = 70; // The vehicle falls on its side.
    add_detached(track, exit, path);
}

void add_turning_loop(TTrack &out, TTrack &back, const TSegment &from, int end) {
    const Exit exit = exit_of(from, end);
    const glm::dvec3 ahead = exit.direction * 20.0;
    mzt_path_desc path{};
    assign(path.start_control, ahead);
    assign(path.end, exit.position + ahead * 2.0);
    assign(path.end_control, {-ahead.z, ahead.y, ahead.x});
    add_detached(out, exit, path);
    assign(path.end_control, {ahead.z, ahead.y, -ahead.x});
    add_detached(back, exit, path);
}

} // namespace track_adapter
