// Adding, linking, editing and removing tracks. MPL-2.0.
#include "scene.hpp"

#include "simulation/simulation.h"
#include "utilities/Globals.h"
#include "world/Track.h"

namespace track_adapter {
namespace {

// The library's name for the end that the simulator's direction code means: twice the path, plus 1
// for its end.
mzt_end end_of(const TTrack &track, int code) {
    if (track.eType != tt_Cross) {
        return static_cast<mzt_end>(code);
    }
    // A crossing's second path may run backwards.
    const auto path = scene().live.snapshot().path(id_of(track), code / 2);
    return static_cast<mzt_end>(path.ends[code % 2].end);
}

// The roll fix raises a canted track, and its ballast grows by as much. The renderers go by that
// height to choose which ballast casts a shadow.
void lift_ballast(TTrack &track) {
    Entry &entry = scene().entries[&track];
    const double entered_m =
        track.m_paths[0].points[0].y + (track.iCategoryFlag & 1 ? rail_height_m : 0);
    const double lift_m = scene().live.network().outline(entry.id).controls[0][1] - entered_m;
    entry.entered_height_m = entered_height_m(track);
    track.fTexHeightOffset = lift_m > 1e-6 ? static_cast<float>(lift_m) : 0;
    track.fTexHeight1 = entry.lifted_height_m = entry.entered_height_m + track.fTexHeightOffset;
}

Filing filing_of(const TTrack &track) {
    return {track.location(), track.endpoints()};
}

// The region has no call that erases a track.
void unfile(TTrack &track) {
    const auto cell_at = [](const glm::dvec3 &point) {
        return simulation::Region->point_inside(point)
                   ? &simulation::Region->section(point).cell(point)
                   : nullptr;
    };
    // A run-off track, or one that the library refused, has no record of its filing.
    const Filing filing = scene().entries[&track].filing.value_or(filing_of(track));
    for (const glm::dvec3 &end : filing.ends) {
        if (auto *cell = cell_at(end)) {
            std::erase(cell->m_directories.paths, &track);
        }
    }
    auto *cell = cell_at(filing.location);
    if (cell == nullptr) {
        return;
    }
    std::erase(cell->m_paths, &track);
    // A switch or a turntable in motion is also on its cell's list.
    for (TTrack **at = &cell->tTrackAnim; *at != nullptr; at = &(*at)->SwitchExtension->pNextAnim) {
        if (*at == &track) {
            *at = std::exchange(track.SwitchExtension->pNextAnim, nullptr);
            break;
        }
    }
}

bool is_moving(const TTrack &track) {
    return track.eType == tt_Switch
               ? track.SwitchExtension->fOffset != track.SwitchExtension->fDesiredOffset
               : track.eType == tt_Table && track.SwitchExtension->CurrentIndex != 0;
}

void refile(TTrack &track) {
    unfile(track);
    simulation::Region->insert_and_register(&track);
    if (is_moving(track) && track.SwitchExtension->pOwner != nullptr) {
        track.SwitchExtension->pOwner->RaTrackAnimAdd(&track);
    }
}

// What follows from a description that the library has taken.
void settle(TTrack &track, const mzt_track_desc &desc) {
    lift_ballast(track);
    scene().entries[&track].filing = filing_of(track);
    if (const std::string warnings = mzt::warnings(desc); !warnings.empty()) {
        complain(track, warnings);
    }
}

} // namespace

void bind(TTrack &track) {
    const mzt_track id = id_of(track);
    const mzt::Network &network = scene().live.network();
    if (track.SwitchExtension) {
        std::uint32_t paths = 0;
        mzt_outline outline;
        for (const auto &segment : track.SwitchExtension->Segments) {
            if (!segment || mzt_network_outline(network.get(), id, paths, &outline) != MZT_OK) {
                break;
            }
            bind(*segment, id, paths++);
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
        bind(*track.Segment, id, 0);
    }
    track.location(to_glm(network.outline(id).middle));
    track.m_area.radius = -1; // To be worked out again.
}

bool add(TTrack &track, const mzt_track_desc &desc) {
    bool is_taken = true;
    mzt_track &id = scene().entries[&track].id;
    try {
        id = scene().edit().add(desc);
    } catch (const mzt::Error &error) {
        // Events and vehicles may name the track, so it stays, with no length and no meshes.
        complain(track, error.what());
        is_taken = false;
        mzt_track_desc empty = mzt::track_desc(kind_of(track));
        empty.passive = 1;
        id = scene().edit().add(empty);
    }
    scene().tracks[id] = &track;
    bind(track);
    return is_taken;
}

void add(TTrack &track) {
    mzt::Attributes attributes;
    const mzt_track_desc desc = describe(track, attributes);
    if (add(track, desc)) {
        settle(track, desc);
    }
}

void link(const TTrack &track) {
    // Every link that the simulator makes has one of these on at least one side.
    if (track.eType != tt_Normal && track.eType != tt_Table) {
        return;
    }
    const auto declare = [&track](mzt_end end, const TTrack *other, int code) {
        if (other != nullptr) {
            const mzt_end other_end = end_of(*other, code);
            scene().edit().link(id_of(track), end, id_of(*other), other_end);
        } else if (track.eType == tt_Table) {
            scene().edit().unlink(id_of(track), end);
        }
    };
    guarded([&] { declare(MZT_END_P1, track.trPrev, track.iPrevDirection); });
    guarded([&] { declare(MZT_END_P2, track.trNext, track.iNextDirection); });
}

void link(const std::deque<TTrack *> &tracks) {
    for (const TTrack *track : tracks) {
        link(*track);
    }
    guarded([] {
        follow_trackbeds();
        scene().inherits_ballast = Global.CreateSwitchTrackbeds;
        redraw();
    });
}

void update(TTrack &track) {
    guarded([&] {
        mzt::Attributes attributes;
        const mzt_track_desc desc = describe(track, attributes);
        scene().edit().update(id_of(track), desc);
        bind(track);
        if (filing_of(track) != scene().entries[&track].filing) {
            refile(track);
        }
        settle(track, desc);
        redraw();
        refresh(track);
    });
}

void remove(TTrack &track) {
    Scene *all = existing_scene();
    if (all == nullptr) {
        return;
    }
    if (const mzt_track id = id_of(track); id != 0) {
        guarded([&] {
            all->edit().remove(id);
            redraw();
        });
        unfile(track);
        all->tracks.erase(id);
        all->paths.erase(track.Segment.get());
        if (track.SwitchExtension) {
            for (const auto &segment : track.SwitchExtension->Segments) {
                all->paths.erase(segment.get());
            }
        }
    }
    all->entries.erase(&track);
}

} // namespace track_adapter
