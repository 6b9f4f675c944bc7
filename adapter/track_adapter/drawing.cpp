// From the simulator's edits and moving parts to the drawing. MPL-2.0.
#include "drawing.hpp"

#include "utilities/Globals.h"
#include "world/Track.h"

namespace track_adapter {
namespace {

// NVRHI and an export take the material from the track, so inherited ballast is written there.
void inherit_ballast(TTrack &track, const mzt::Snapshot &snapshot) {
    const mzt_kind kind = kind_of(track);
    if (kind != MZT_KIND_PLAIN && kind != MZT_KIND_SWITCH) {
        return;
    }
    Entry &entry = scene().entries.at(&track);
    material_handle &ballast =
        kind == MZT_KIND_SWITCH ? track.SwitchExtension->m_material3 : track.m_material2;
    if (ballast == 0 || ballast == entry.inherited_ballast) {
        ballast = static_cast<material_handle>(snapshot.track(entry.id).ballast_material.id);
        entry.inherited_ballast = ballast;
    }
}

} // namespace

mzt_mesh_options mesh_options(mzt_topology topology) {
    using Vertex = gfx::basic_vertex;
    mzt_mesh_options options = mzt::mesh_options_for(&Vertex::position, &Vertex::normal,
                                                     &Vertex::texture, &Vertex::tangent);
    options.topology = topology;
    return options;
}

double drive_m(const TTrack &track) {
    // An event may give the drive any overtravel.
    return track.eType == tt_Switch ? std::clamp(track.SwitchExtension->fOffset, -1.0F, 1.0F)
                                    : MZT_DRIVE_MAIN_M;
}

void redraw() {
    Scene &all = scene();
    follow_trackbeds();
    if (!std::exchange(all.is_edited, false)) {
        return;
    }
    if (!all.drawing) {
        all.drawing = Global.NvRenderer ? static_drawing() : streamed_drawing();
    }
    const mzt::Snapshot &snapshot = all.live.snapshot();
    for (const mzt_change &change : all.drawing->follow(snapshot)) {
        if (change.kind != MZT_CHANGE_REMOVED) {
            inherit_ballast(*all.tracks.at(change.track), snapshot);
        }
    }
}

void draw(TTrack &track, const gfx::geometrybank_handle &bank) {
    guarded([&] {
        redraw();
        scene().drawing->draw(id_of(track), bank);
    });
}

void refresh(const ::scene::basic_node &node) {
    const auto *track = dynamic_cast<const TTrack *>(&node);
    // Switches are also set while the scenery loads, when there is nothing to move yet.
    if (track != nullptr && scene().drawing && id_of(*track) != 0) {
        guarded([&] { scene().drawing->refresh(id_of(*track)); });
    }
}

void move_blades(const TTrack &track) {
    refresh(track);
}

void move_turntable(TTrack &track) {
    guarded([&] {
        const mzt_track id = id_of(track);
        const glm::dvec3 start = track.Segment->FastGetPoint_0();
        const mzt::Snapshot before = scene().live.snapshot().clone();
        mzt_track_desc desc = before.desc(id);
        mzt_path_desc path{};
        assign(path.start, start);
        assign(path.end, track.Segment->FastGetPoint_1());
        path.radius_m = desc.paths[0].radius_m; // It chooses the number of vertices.
        desc.paths[0] = path;
        scene().update_starting_at(id, desc, start);
        // The track keeps its location: the simulator measures a traverser's travel from there.
        bind(*track.Segment, id, 0);
        redraw();
    });
}

} // namespace track_adapter
